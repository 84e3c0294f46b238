//! The files that `solve` writes beside its output.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use matein::read::Problem;
use matein::{Answer, render};

use crate::commands::coq::Coq;
use crate::commands::destination::{self, write_atomically};
use crate::terminal;

#[derive(clap::Args)]
pub(super) struct Files {
    /// Write a proof of the verdict, which `matein verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Write the diagram as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    pub(super) coq: Coq,
}

impl Files {
    pub(super) fn any(&self) -> bool {
        self.paths().next().is_some()
    }

    pub(super) fn need_proof(&self) -> bool {
        self.proof.is_some() || self.coq.file.is_some()
    }

    fn paths(&self) -> impl Iterator<Item = (&str, &Path)> {
        let flags = [("--proof", &self.proof), ("--svg", &self.svg), ("--coq", &self.coq.file)];
        flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    /// Refuses, before a long search, what cannot be written.
    pub(super) fn check(&self, input: &Path) -> Result<()> {
        for (index, (flag, path)) in self.paths().enumerate() {
            for (earlier, other) in self.paths().take(index) {
                ensure!(other != path, "{earlier} and {flag} name one file");
            }
            destination::check(flag, path, input)?;
        }
        Ok(())
    }

    pub(super) fn write(&self, problem: &Problem, answer: &Answer) -> Result<()> {
        if let Some(path) = &self.svg {
            write_atomically(path, render::svg(problem, answer).as_bytes())?;
        }
        match (&self.proof, answer.proof()) {
            (Some(path), Some(file)) => write_atomically(path, file)?,
            (Some(_), None) if answer.failures().is_empty() => {
                terminal::tell("warning: no proof is written: the work is unfinished");
            }
            (Some(_), None) => terminal::tell("warning: no proof is written"),
            (None, _) => {}
        }
        self.coq.write_mate(problem, answer)
    }
}
