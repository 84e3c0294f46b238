//! Problems from a text or a file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use matein::read::{self, Options, Record, Source};
use pyo3::prelude::*;

use crate::errors::{bad_input, of_reading};

/// A position, and what its record says about it.
#[pyclass(frozen, module = "matein")]
pub(crate) struct Problem {
    pub(crate) inner: read::Problem,
    /// The first line of its record.
    #[pyo3(get)]
    pub(crate) line: u64,
}

impl Problem {
    fn of(record: Result<Record, read::Error>) -> PyResult<Self> {
        let Record { line, problem, .. } = record.map_err(|it| of_reading(&it, None))?;
        Ok(Self { inner: problem.map_err(|it| of_reading(&it, Some(line)))?, line })
    }
}

#[pymethods]
impl Problem {
    #[new]
    #[pyo3(signature = (text, *, stipulation=None, chess960=false, conventions=true))]
    fn new(
        text: String,
        stipulation: Option<&str>,
        chess960: bool,
        conventions: bool,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.stipulation = stipulation.map(str::parse).transpose().map_err(bad_input)?;
        (options.chess960, options.conventions) = (chess960, conventions);
        let mut records =
            Source::Text(text).problems(options).map_err(|it| of_reading(&it, None))?;
        let problem = Self::of(records.next().ok_or_else(|| bad_input("there is no position"))?)?;
        records
            .next()
            .map_or(Ok(problem), |_| Err(bad_input("there are several problems; use read()")))
    }

    /// The FEN or ICN.
    #[getter]
    fn position(&self) -> String {
        self.inner.game.to_string()
    }

    /// Its name, if it has one.
    #[getter]
    fn id(&self) -> Option<&str> {
        self.inner.id.as_deref()
    }

    /// What the record asks, such as `#3` or `h#2`.
    #[getter]
    fn stipulation(&self) -> Option<String> {
        let direct = self.inner.stated.or(self.inner.within).map(|it| format!("#{}", it.moves()));
        self.inner.stipulation.map(|it| it.to_string()).or(direct)
    }

    /// PGN's tags, or a table's other columns.
    #[getter]
    fn tags(&self) -> BTreeMap<&str, &str> {
        self.inner.tags.iter().collect()
    }

    /// What was assumed, dropped or not understood.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.inner.warnings.clone()
    }

    fn __repr__(&self) -> String {
        format!("<Problem {}>", self.position())
    }
}

type Records = Box<dyn Iterator<Item = Result<Record, read::Error>> + Send>;

/// The problems of a file. It goes on after one that raises an error.
#[pyclass(frozen, module = "matein._native")]
pub(crate) struct Reader(Mutex<Records>);

#[pymethods]
impl Reader {
    #[new]
    fn new(path: PathBuf, at: Option<&str>, language: &str) -> PyResult<Self> {
        let mut options = Options::default();
        options.at = at.map(str::parse).transpose().map_err(bad_input)?.unwrap_or_default();
        options.language = language.parse().map_err(bad_input)?;
        let records = Source::File(path).problems(options).map_err(|it| of_reading(&it, None))?;
        Ok(Self(Mutex::new(Box::new(records))))
    }

    fn next(&self, py: Python<'_>) -> PyResult<Option<Problem>> {
        let record = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next());
        record.map(Problem::of).transpose()
    }
}
