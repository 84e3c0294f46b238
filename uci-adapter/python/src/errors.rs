//! The library's errors as the package's exceptions.

use pyo3::exceptions::PyMemoryError;
use pyo3::{PyErr, import_exception};

import_exception!(matein.errors, Error);
import_exception!(matein.errors, InputError);
import_exception!(matein.errors, InvalidProofError);
import_exception!(matein.errors, UnsupportedError);

pub(crate) fn bad_input(cause: impl ToString) -> PyErr {
    InputError::new_err(cause.to_string())
}

pub(crate) fn of_reading(error: &matein::read::Error, line: Option<u64>) -> PyErr {
    match error.kind() {
        matein::read::ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
        matein::read::ErrorKind::Unsupported => {
            UnsupportedError::new_err((error.to_string(), line))
        }
        _ => InputError::new_err((error.to_string(), line)),
    }
}

pub(crate) fn of_solving(error: matein::Error) -> PyErr {
    match error {
        matein::Error::Game(cause) => bad_input(cause),
        matein::Error::Unsupported(cause) => UnsupportedError::new_err(cause),
        matein::Error::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => Error::new_err(error.to_string()),
    }
}
