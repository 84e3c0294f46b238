//! The tree in indented lines. As in print, the key is move 1 whoever makes it.

use std::fmt::{self, Formatter};

use super::{Attack, Defence, Tree, count};

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.set_play.is_empty() {
            f.write_str("\n\nSet play")?;
            defences(f, &self.set_play, 1, 1)?;
        }
        match self.tries.as_deref() {
            None => {
                f.write_str("\n\nTries are left out: there are too many first moves to list.")?
            }
            Some([]) => {}
            Some(tries) => {
                f.write_str("\n\nTries")?;
                tries.iter().try_for_each(|own| attack(f, own, 1, 1, "?"))?;
            }
        }
        if !self.keys.is_empty() || !self.defences.is_empty() {
            f.write_str("\n\nSolution")?;
            match count(&self.keys) {
                Some(0 | 1) => {}
                Some(keys) => write!(f, " (cooked: {keys} keys)")?,
                None => f.write_str(" (cooked: infinitely many keys)")?,
            }
            self.keys.iter().try_for_each(|key| attack(f, key, 1, 1, "!"))?;
            defences(f, &self.defences, 1, 1)?;
        }
        Ok(())
    }
}

fn new_line(f: &mut Formatter<'_>, level: usize) -> fmt::Result {
    write!(f, "\n{:1$}", "", 2 * level)
}

fn attack(
    f: &mut Formatter<'_>,
    own: &Attack,
    number: u32,
    level: usize,
    mark: &str,
) -> fmt::Result {
    new_line(f, level)?;
    write!(f, "{number}. {}{mark}", own.played.san)?;
    if let Some(range) = own.range {
        let (x, y) = range.first;
        write!(f, " [or {range}")?;
        if own.distance != Some(1) {
            write!(f, "; play shown for {x},{y}")?;
        }
        f.write_str("]")?;
    }
    if own.zugzwang {
        f.write_str(" zugzwang")?;
    } else if !own.threats.is_empty() {
        f.write_str(" threat:")?;
        continuations(f, &own.threats, number + 1, level + 2, "")?;
    }
    defences(f, &own.defences, number, level + 1)?;
    if let Some(refutation) = &own.refutation {
        new_line(f, level + 1)?;
        write!(f, "but {number}... {}!", refutation.san)?;
    }
    Ok(())
}

fn defences(f: &mut Formatter<'_>, all: &[Defence], number: u32, level: usize) -> fmt::Result {
    for defence in all {
        new_line(f, level)?;
        write!(f, "{number}... {}", defence.played.san)?;
        let is_dual = count(&defence.continuations).is_none_or(|moves| moves > 1);
        let mark = if is_dual { " (dual)" } else { "" };
        continuations(f, &defence.continuations, number + 1, level + 1, mark)?;
    }
    Ok(())
}

/// Last moves stay on the line of the move before them.
fn continuations(
    f: &mut Formatter<'_>,
    all: &[Attack],
    number: u32,
    level: usize,
    mark: &str,
) -> fmt::Result {
    if all.first().is_some_and(|first| first.distance == Some(1)) {
        let name = |last: &Attack| match last.range {
            Some(range) => format!("{} [or {range}]", last.played.san),
            None => last.played.san.clone(),
        };
        let names: Vec<_> = all.iter().map(name).collect();
        return write!(f, " {number}. {}{mark}", names.join(", "));
    }
    all.iter().try_for_each(|own| attack(f, own, number, level, mark))
}
