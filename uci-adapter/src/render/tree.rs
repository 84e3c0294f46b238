//! The tree in indented lines. As in print, the key is move 1 whoever makes it.

use std::fmt::{self, Formatter};

use super::replay::Replay;
use crate::solution::{Attack, Defence, Tree};

pub(super) fn write(f: &mut Formatter<'_>, at: &Replay, tree: &Tree, grouped: bool) -> fmt::Result {
    let printer = Printer { grouped };
    if !tree.set_play.is_empty() {
        f.write_str("\n\nSet play")?;
        printer.defences(f, &at.passed(), &tree.set_play, 1, 1)?;
    }
    match tree.tries.as_deref() {
        None => f.write_str("\n\nTries are left out: there are too many first moves to list.")?,
        Some([]) => {}
        Some(tries) => {
            f.write_str("\n\nTries")?;
            tries.iter().try_for_each(|own| printer.attack(f, at, own, 1, 1, "?"))?;
        }
    }
    if !tree.keys.is_empty() || !tree.defences.is_empty() {
        f.write_str("\n\nSolution")?;
        match Attack::count(&tree.keys) {
            Some(0 | 1) => {}
            Some(keys) => write!(f, " (cooked: {keys} keys)")?,
            None => f.write_str(" (cooked: infinitely many keys)")?,
        }
        tree.keys.iter().try_for_each(|key| printer.attack(f, at, key, 1, 1, "!"))?;
        printer.defences(f, at, &tree.defences, 1, 1)?;
    }
    Ok(())
}

fn new_line(f: &mut Formatter<'_>, level: usize) -> fmt::Result {
    write!(f, "\n{:1$}", "", 2 * level)
}

#[derive(Clone, Copy)]
struct Printer {
    /// Whether defences with the same answer share a line.
    grouped: bool,
}

impl Printer {
    fn attack(
        self,
        f: &mut Formatter<'_>,
        at: &Replay,
        own: &Attack,
        number: u32,
        level: usize,
        mark: &str,
    ) -> fmt::Result {
        new_line(f, level)?;
        write!(f, "{number}. {}{mark}", at.name(own.mv))?;
        if let Some(range) = &own.range {
            write!(f, " [or {range}")?;
            if own.distance != Some(1) {
                write!(f, "; play shown for {}", range.first)?;
            }
            f.write_str("]")?;
        }
        let next = at.after(own.mv);
        if own.is_cut && own.threats.is_empty() && own.defences.is_empty() {
            f.write_str(" etc.")?;
        }
        if own.zugzwang {
            f.write_str(" zugzwang")?;
        } else if !own.threats.is_empty() {
            f.write_str(" threat:")?;
            self.continuations(f, &next.passed(), &own.threats, number + 1, level + 2, "")?;
        }
        self.defences(f, &next, &own.defences, number, level + 1)?;
        if let Some(refutation) = &own.refutation {
            new_line(f, level + 1)?;
            write!(f, "but {number}... {}!", next.name(**refutation))?;
        }
        Ok(())
    }

    fn defences(
        self,
        f: &mut Formatter<'_>,
        at: &Replay,
        all: &[Defence],
        number: u32,
        level: usize,
    ) -> fmt::Result {
        let answer = |defence: &Defence, f: &mut Formatter<'_>| {
            let (next, mark) =
                (at.after(defence.mv), if defence.is_dual() { " (dual)" } else { "" });
            self.continuations(f, &next, &defence.continuations, number + 1, level + 1, mark)
        };
        let mut groups: Vec<(Vec<String>, String)> = Vec::new();
        for defence in all {
            if !self.grouped {
                new_line(f, level)?;
                write!(f, "{number}... {}", at.name(defence.mv))?;
                answer(defence, f)?;
                continue;
            }
            let text = fmt::from_fn(|f| answer(defence, f)).to_string();
            match groups.iter_mut().find(|group| group.1 == text) {
                Some((names, _)) => names.push(at.name(defence.mv)),
                None => groups.push((vec![at.name(defence.mv)], text)),
            }
        }
        groups.iter().try_for_each(|(names, answer)| {
            new_line(f, level)?;
            write!(f, "{number}... {}{answer}", names.join(", "))
        })
    }

    /// Last moves stay on the line of the move before them.
    fn continuations(
        self,
        f: &mut Formatter<'_>,
        at: &Replay,
        all: &[Attack],
        number: u32,
        level: usize,
        mark: &str,
    ) -> fmt::Result {
        if all.first().is_some_and(|first| first.distance == Some(1)) {
            let name = |last: &Attack| match &last.range {
                Some(range) => format!("{} [or {range}]", at.name(last.mv)),
                None => at.name(last.mv),
            };
            let names: Vec<_> = all.iter().map(name).collect();
            return write!(f, " {number}. {}{mark}", names.join(", "));
        }
        all.iter().try_for_each(|own| self.attack(f, at, own, number, level, mark))
    }
}
