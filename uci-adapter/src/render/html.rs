//! A page of problems, fit to print: [`HEAD`], an [`entry`] for each, and the [`foot`].
//!
//! It has no script, and loads nothing.

use std::fmt::{self, Display};

use matein_core::Color;

use super::svg::{draw, escaped};
use super::{Cases, Style, words};
use crate::read::Problem;
use crate::solver::Answer;

/// The start of the page.
pub const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Problems</title>
<style>
body { font: 11pt/1.35 Georgia, serif; max-width: 48rem; margin: 1rem auto; padding: 0 1rem; counter-reset: problem }
article { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; padding: 1rem 0; border-bottom: 1px solid #bbb; break-inside: avoid }
figure { margin: 0; width: 15rem; text-align: center; overflow-wrap: anywhere }
h2 { font-size: 1em; margin: 0 }
h2::before { counter-increment: problem; content: counter(problem) ". " }
svg { width: 100%; height: auto; print-color-adjust: exact }
figcaption { display: flex; justify-content: space-between; margin: -.6rem .6rem 0 1rem }
pre { flex: 1 1 18rem; margin: 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere }
aside { font-style: italic; padding: .4rem 0; overflow-wrap: anywhere }
</style>"#;

/// Text, with its line breaks, that a browser takes for nothing else.
fn quoted(text: impl Display) -> String {
    let text = text.to_string();
    text.lines().map(|line| escaped(&words::printable(line))).collect::<Vec<_>>().join("\n")
}

/// A problem with its diagram and its solution, or one such for each of its cases.
pub fn entry(cases: &Cases, style: Style) -> impl Display {
    fmt::from_fn(move |f| {
        for (index, (problem, answer)) in cases.iter().enumerate() {
            let name = quoted(problem.id.as_deref().unwrap_or_default());
            writeln!(f, "<article>\n<figure>\n<h2>{name}</h2>")?;
            problem
                .credits()
                .try_for_each(|(_, text)| writeln!(f, "<div>{}</div>", quoted(text)))?;
            f.write_str(&draw(&problem.game, !answer.verdict().attacker(), &[]))?;
            let pieces = problem.game.pieces();
            let [white, black] = [Color::White, Color::Black]
                .map(|color| pieces.iter().filter(|(_, piece)| piece.color == color).count());
            let (asked, count) = (stipulation(problem, answer), format!("({white}+{black})"));
            writeln!(f, "<figcaption><b>{asked}</b><span>{count}</span></figcaption>\n</figure>")?;
            let case = cases.assumption(index).map(|assumption| format!("If {assumption}:\n"));
            let mover = words::side(problem.game.side_to_move());
            let findings = style.findings(problem, answer);
            let text = format_args!("{}{mover} to move. {findings}", case.unwrap_or_default());
            writeln!(f, "<pre>{}</pre>\n</article>", quoted(text))?;
        }
        Ok(())
    })
}

fn stipulation(problem: &Problem, answer: &Answer) -> String {
    match (answer.stipulation(), problem.stated, answer.asked()) {
        (Some(other), ..) => other.to_string(),
        (_, Some(stated), _) => stated.to_string(),
        (_, _, asked) => asked.map(|moves| format!("#{moves}")).unwrap_or_default(),
    }
}

/// A remark between the entries, such as why a problem is left out.
pub fn remark(text: impl Display) -> String {
    format!("<aside>{}</aside>", quoted(text))
}

/// The end of the page, with a `summary`.
pub fn foot(summary: impl Display) -> String {
    format!("{}\n</html>", remark(summary))
}
