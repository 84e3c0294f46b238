//! The layout of a file: the library, the diagram, the theorems, and what is left out.

use matein_core::board::Position;

use super::terms;
use crate::render::{counted, printable};

const COLUMNS: usize = 100;
const PREAMBLE: &str = "\
(* Written by matein, for `coqc`. The theorems stand at the end, under \"Findings\". What they mean
   is defined first, in the parts that say that they must be trusted. *)
";

/// The text of a Coq file.
#[derive(Clone, Debug)]
pub struct Script {
    text: String,
    left_out: Vec<String>,
}

impl Script {
    /// The whole file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The findings that are no theorems, each with the reason. The file names them in comments.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// Starts with the files of the library, which then need not import each other.
    pub(super) fn new(library: &[&str]) -> Self {
        let mut script = Self { text: PREAMBLE.to_owned(), left_out: Vec::new() };
        for file in library {
            let lines = file.lines().filter(|line| !line.starts_with("From Matein "));
            script.paragraph(&lines.collect::<Vec<_>>().join("\n"));
        }
        script
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        self.text.extend(["\n", text, "\n"]);
    }

    /// Defines `diagram`, and `problem` as `term`.
    pub(super) fn problem(&mut self, name: Option<&str>, fen: &str, shown: &Position, term: &str) {
        self.paragraph("(** * Findings *)");
        if let Some(name) = name {
            self.paragraph(&comment(name));
        }
        let (fen, diagram) = (comment(fen), terms::diagram(shown));
        let problem = fold(&format!("Definition problem := {term}."));
        self.paragraph(&format!("{fen}\n{diagram}\n{problem}"));
    }

    /// `tactic` must leave a computation that gives `true`.
    pub(super) fn theorem(&mut self, name: &str, words: &str, statement: &str, tactic: &str) {
        let (words, statement) = (comment(words), fold(&format!("  {statement}.")));
        let proof = fold(&format!("Proof. {tactic}; computation. Qed."));
        self.paragraph(&format!(
            "{words}\nTheorem {name} :\n{statement}\n{proof}\nPrint Assumptions {name}."
        ));
    }

    /// Ends with the size, from which a reader can tell how long Coq will take.
    pub(super) fn finish(mut self, size: u64, unit: &str) -> Self {
        self.paragraph(&comment(&format!("Size: {}.", counted(size, unit))));
        self
    }

    pub(super) fn leave_out(&mut self, finding: &str, reason: &str) {
        let note = format!("{} ({reason})", finding.trim_end_matches('.'));
        self.paragraph(&comment(&format!("Left out: {note}.")));
        self.left_out.push(note);
    }
}

/// Breaks long lines between the items of a list.
fn fold(text: &str) -> String {
    let (mut folded, mut width) = (String::new(), 0);
    for item in text.split_inclusive("; ") {
        if width > 0 && width + item.len() > COLUMNS {
            folded.pop();
            folded += "\n    ";
            width = 4;
        }
        folded += item;
        width += item.len();
    }
    folded
}

/// Comments nest in Coq, and a quote opens a string even within one.
pub(super) fn comment(text: &str) -> String {
    let text = printable(text).replace('"', "'").replace("(*", "( *").replace("*)", "* )");
    let options =
        textwrap::Options::new(COLUMNS - 3).initial_indent("(* ").subsequent_indent("   ");
    textwrap::fill(&text, options) + " *)"
}
