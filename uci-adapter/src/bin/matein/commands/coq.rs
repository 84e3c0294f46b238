//! `--coq`, which `solve` and `retro` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use matein::coq::{self, Script};
use matein::read::{Problem, Record};
use matein::retro::Analysis;
use matein::{Answer, Error, proof};

use super::destination;
use super::flags::ONE_CASE;
use crate::terminal;

#[derive(clap::Args)]
pub(super) struct Coq {
    /// Write the findings as theorems, which `coqc FILE` checks
    #[arg(long = "coq", id = "coq", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
}

impl Coq {
    /// Refuses, before any search, what cannot be written, and hands the records on.
    pub(super) fn admit<E, R: Iterator<Item = Result<Record, E>>>(
        &self,
        input: &Path,
        mut records: R,
    ) -> Result<impl Iterator<Item = Result<Record, E>> + use<E, R>> {
        let mut only = None;
        if let Some(path) = &self.file {
            destination::check("--coq", path, input)?;
            only = records.next();
            ensure!(records.next().is_none(), "--coq takes one problem, and the input has more");
            match only.as_ref().map(|record| record.as_ref().map(|record| &record.problem)) {
                Some(Ok(Ok(problem))) => {
                    coq::admit(&problem.game)?;
                    ensure!(problem.cases.is_empty(), "--coq {ONE_CASE}");
                }
                Some(Ok(Err(error))) if error.check_out_of_turn().is_some() => {
                    bail!("--coq needs a position in which the side that waits is not in check")
                }
                _ => {}
            }
            if !is_module(path) {
                terminal::tell(
                    "warning: coqc takes only a name like my_proof.v: a letter, \
                     then letters, digits or _, and .v",
                );
            }
        }
        Ok(only.into_iter().chain(records))
    }

    pub(super) fn write_mate(&self, problem: &Problem, answer: &Answer) -> Result<()> {
        let Some(path) = &self.file else { return Ok(()) };
        let proof = answer.proof().map(proof::verify).transpose()?;
        write(path, proof.map(|proof| coq::mate(&proof, problem.id.as_deref())))
    }

    pub(super) fn write_retro(&self, problem: &Problem, analysis: &Analysis) -> Result<()> {
        let Some(path) = &self.file else { return Ok(()) };
        let is_finished = analysis.undecided().is_empty();
        write(path, is_finished.then(|| coq::retro(analysis, problem.id.as_deref())))
    }
}

fn write(path: &Path, script: Option<Result<Script, Error>>) -> Result<()> {
    let Some(script) = script else {
        terminal::tell("warning: no Coq file is written: the work is unfinished");
        return Ok(());
    };
    let script = script.context("no Coq file is written")?;
    destination::write_atomically(path, script.text().as_bytes())?;
    for finding in script.left_out() {
        terminal::tell(format_args!("warning: left out of the Coq file: {finding}"));
    }
    Ok(())
}

/// Coq names a module after its file.
fn is_module(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".v"));
    name.is_some_and(|name| {
        name.starts_with(|sign: char| sign.is_alphabetic() || sign == '_')
            && name.chars().all(|sign| sign.is_alphanumeric() || "_'".contains(sign))
    })
}
