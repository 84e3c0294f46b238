//! Searches that release the interpreter's lock, and end on Ctrl-C.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use matein::render::{self, Cases, Style};
use matein::{Color, Goal, Limits, Observer, Question, Reason, retro};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pythonize::pythonize;

use crate::errors::{UnsupportedError, bad_input, of_solving};
use crate::problems::Problem;

/// Looking for a signal takes the interpreter's lock, so it is done only this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// A question without a number of moves seldom ends by itself.
const OPEN_TIME: Duration = Duration::from_secs(10);

#[pyclass(frozen, module = "matein._native")]
pub(crate) struct Solver(Mutex<matein::Solver>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Terms {
    moves: Option<u32>,
    attacker: Option<String>,
    goal: String,
    repetition: Option<u32>,
    keys: bool,
    tree: bool,
    proof: bool,
    draw_claims: bool,
}

impl Terms {
    fn question(&self, problem: &matein::read::Problem) -> PyResult<Question> {
        let attacker =
            self.attacker.as_deref().map(str::parse::<Color>).transpose().map_err(bad_input)?;
        let mut question = Question::about(problem, self.moves, attacker).map_err(of_solving)?;
        question.query.goal = match (self.goal.as_str(), self.repetition) {
            ("mate", None) => Goal::Mate,
            ("stalemate", None) => Goal::Stalemate,
            ("draw", Some(repetition)) => Goal::Draw { repetition },
            _ => {
                return Err(bad_input(
                    "the goal is 'mate', 'stalemate', or 'draw' with a repetition",
                ));
            }
        };
        if self.proof && !problem.cases.is_empty() {
            return Err(UnsupportedError::new_err(
                "a proof needs the castling and en passant fields",
            ));
        }
        (question.keys, question.tree, question.proof) = (self.keys, self.tree, self.proof);
        question.never = true;
        question.rated = problem.keys.iter().filter_map(|key| key.mv).collect();
        question.tolerated = if problem.stated.is_some() { 0 } else { question.query.moves };
        Ok(question)
    }
}

struct Signals {
    due: Instant,
    raised: Option<PyErr>,
}

impl Observer for Signals {
    fn poll(&mut self, _: u64) -> Option<Reason> {
        if self.raised.is_none() && Instant::now() >= self.due {
            self.raised = Python::attach(|py| py.check_signals()).err();
            self.due = Instant::now() + SIGNAL_INTERVAL;
        }
        self.raised.as_ref().map(|_| Reason::Stop)
    }
}

fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    seconds.map(Duration::try_from_secs_f64).transpose().map_err(bad_input)
}

impl Solver {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut matein::Solver, &mut Signals) -> Result<T, matein::Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let mut signals = Signals { due: Instant::now() + SIGNAL_INTERVAL, raised: None };
            let outcome =
                work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), &mut signals);
            signals.raised.map_or(outcome.map_err(of_solving), Err)
        })
    }
}

type Solved<'py> = (Bound<'py, PyAny>, Option<String>, Option<Bound<'py, PyBytes>>);

#[pymethods]
impl Solver {
    #[new]
    fn new(megabytes: u32, threads: u32) -> PyResult<Self> {
        matein::Solver::with_threads(megabytes, threads)
            .map(|it| Self(it.into()))
            .map_err(of_solving)
    }

    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |solver, _| {
            solver.clear();
            Ok(())
        })
    }

    /// The fields of `solve --json`, the text if there is a tree, and the proof.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        problem: &Problem,
        terms: Terms,
        time: Option<f64>,
        nodes: Option<u64>,
    ) -> PyResult<Solved<'py>> {
        let (question, count) = (terms.question(&problem.inner)?, problem.inner.cases.len().max(1));
        let time =
            duration(time)?.or((question.is_open_ended() && nodes.is_none()).then_some(OPEN_TIME));
        let cases = self.run(py, |solver, signals| {
            Cases::solve(problem.inner.clone(), |case| {
                let mut game = case.game.clone();
                if !terms.draw_claims {
                    game.set_draw_claims(false);
                }
                let mut solve = |game: &_, question| {
                    let limits =
                        Limits::default().time(time.map(|it| it / count as u32)).nodes(nodes);
                    solver.solve(game, question, limits.observer(signals))
                };
                let mut question = question.clone();
                question.rated.retain(|&mv| game.is_legal(mv));
                let answer = solve(&game, question)?;
                render::examine_solution(case, &game, &answer, |game, query| {
                    solve(game, query.into()).map(|it| it.verdict())
                })?;
                Ok(answer)
            })
        })?;
        let text = terms.tree.then(|| cases.text(Style::default()).to_string());
        let proof = cases.worst().1.proof().map(|it| PyBytes::new(py, it));
        Ok((pythonize(py, &cases.json(problem.line))?, text, proof))
    }

    /// The fields of `retro --json`, and the text.
    fn retro<'py>(
        &self,
        py: Python<'py>,
        problem: &Problem,
        plies: u32,
        deduce: bool,
        prove: bool,
        time: Option<f64>,
    ) -> PyResult<(Bound<'py, PyAny>, String)> {
        let Problem { inner: problem, line } = problem;
        let position =
            problem.retro.ok_or_else(|| UnsupportedError::new_err("retro needs the 8×8 board"))?;
        let (mut question, time) = (retro::Question::new(plies), duration(time)?);
        (question.deduce, question.prove) = (deduce, prove);
        let analysis = self.run(py, |solver, signals| {
            solver.retro(&position, question, Limits::default().time(time).observer(signals))
        })?;
        let fields = pythonize(py, &render::retro::json(*line, problem, &analysis))?;
        Ok((fields, render::retro::text(problem, &analysis)))
    }
}
