//! The files that `solve` writes beside its output.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use matein::read::Problem;
use matein::{Answer, render};

use crate::terminal;

#[derive(clap::Args)]
pub(super) struct Files {
    /// Write a proof of the verdict, which `matein verify` checks
    #[arg(long, value_name = "FILE")]
    pub(super) proof: Option<PathBuf>,
    /// Write the diagram as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Files {
    pub(super) fn any(&self) -> bool {
        self.paths().next().is_some()
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.proof.as_deref().into_iter().chain(self.svg.as_deref())
    }

    /// Refuses, before a long search, a file that has no folder or would replace the `input`.
    pub(super) fn check(&self, input: &Path) -> Result<()> {
        ensure!(self.proof.is_none() || self.proof != self.svg, "--proof and --svg name one file");
        for path in self.paths() {
            let name = path.display();
            ensure!(path != Path::new("-"), "--proof and --svg need a file, not standard output");
            ensure!(folder(path).is_dir(), "cannot write '{name}': its folder does not exist");
            if path.symlink_metadata().is_err() {
                continue;
            }
            // Renaming would replace a link that leads to no file, as /dev/stdout does in a pipe.
            let existing = path.canonicalize().ok().filter(|existing| existing.is_file());
            let existing = existing
                .with_context(|| format!("cannot write '{name}': it is not a regular file"))?;
            ensure!(input.canonicalize().ok() != Some(existing), "'{name}' is the input");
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
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Leaves either the old file or the whole new one, whenever the process ends.
fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // A link keeps pointing to its file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || -> std::io::Result<()> {
        // Opened plainly, the file gets the user's usual permissions and not private ones.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder(&target), create)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write '{}'", path.display()))
}
