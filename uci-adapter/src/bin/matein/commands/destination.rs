//! Files that a command writes beside its output.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Refuses, before a long search, a file that has no folder or would replace the `input`.
pub(super) fn check(flag: &str, path: &Path, input: &Path) -> Result<()> {
    let name = path.display();
    ensure!(path != Path::new("-"), "{flag} needs a file, not standard output");
    ensure!(folder(path).is_dir(), "cannot write '{name}': its folder does not exist");
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    // Renaming would replace a link that leads to no file, as /dev/stdout does in a pipe.
    let existing = path.canonicalize().ok().filter(|existing| existing.is_file());
    let existing =
        existing.with_context(|| format!("cannot write '{name}': it is not a regular file"))?;
    ensure!(input.canonicalize().ok() != Some(existing), "'{name}' is the input");
    Ok(())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Leaves either the old file or the whole new one, whenever the process ends.
pub(super) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// The same for contents that come a part at a time.
pub(super) fn write_with(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<()> {
    // A link keeps pointing to its file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || -> std::io::Result<()> {
        // Opened plainly, the file gets the user's usual permissions and not private ones.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder(&target), create)?;
        contents(&mut file)?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write '{}'", path.display()))
}
