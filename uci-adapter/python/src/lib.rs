//! The native part of the Python package. `matein/__init__.py` is its public face.

// The wheel's `matein` command is the executable's own source, so the two cannot differ.
#[path = "../../src/bin/matein/arguments.rs"]
mod arguments;
#[path = "../../src/bin/matein/commands/mod.rs"]
mod commands;
#[path = "../../src/bin/matein/examples.rs"]
mod examples;
#[path = "../../src/bin/matein/terminal.rs"]
mod terminal;
#[path = "../../src/bin/matein/uci/mod.rs"]
mod uci;

mod errors;
mod problems;
mod solver;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::problems::{Problem, Reader};
    #[pymodule_export]
    use crate::solver::Solver;

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| crate::arguments::run(arguments).into())
    }

    /// The statement of a valid proof, its attacker, whether that wins, the moves, and whether it is "never".
    #[pyfunction]
    fn verify(py: Python<'_>, file: &[u8]) -> PyResult<(String, String, bool, u8, bool)> {
        let verified = py.detach(|| matein::proof::verify(file));
        let verified =
            verified.map_err(|it| crate::errors::InvalidProofError::new_err(it.to_string()))?;
        let (claim, text) = (verified.claim(), matein::render::claim(&verified));
        Ok((text, claim.attacker().to_string(), claim.wins, claim.moves, verified.is_never()))
    }
}
