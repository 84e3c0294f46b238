//! The library's modules import only those below them, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The modules in the first column of the library's table, from the top.
fn layers() -> Vec<&'static str> {
    let page = include_str!("../../../docs/architecture.md");
    let section = page.split("\n## ").find(|section| section.starts_with("The library")).unwrap();
    let cells = section.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

#[test]
fn imports_run_downward() {
    let (layers, root) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let rank = |module: &str| {
        let rank = layers.iter().position(|&layer| layer == module);
        rank.unwrap_or_else(|| panic!("docs/architecture.md does not list `{module}`"))
    };
    for file in sources(&root) {
        let top = Path::new(file.strip_prefix(&root).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap();
        if ["bin", "lib"].contains(&module) {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let imported = path.split(|sign: char| !sign.is_alphanumeric() && sign != '_').next();
            let imported = imported.unwrap();
            assert!(rank(imported) >= rank(module), "{} imports {imported}", file.display());
        }
    }
}
