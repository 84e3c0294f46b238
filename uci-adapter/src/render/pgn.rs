//! The tree as a PGN game. A threat and set play follow a null move, `--`.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use matein_core::Color;

use super::replay::Replay;
use super::{stipulated, words};
use crate::game::Move;
use crate::read::{Problem, quoted};
use crate::solution::{Attack, Defence, Tree};
use crate::solver::Answer;

const COLUMNS: usize = 79;
const GOOD: &str = "$1";
const BAD: &str = "$2";

/// The game in which the first key of the answer's tree is the main line. There is none on the
/// infinite board, whose squares PGN cannot name.
pub fn pgn(problem: &Problem, answer: &Answer) -> Option<impl Display> {
    let position = problem.game.as_board()?.position();
    Some(fmt::from_fn(move |f| {
        write_tags(f, problem)?;
        f.write_str("\n")?;
        let mut text = Filler::new(f);
        text.put(&format!("{{{}}}", words::summary(answer)))?;
        let black = u64::from(position.side_to_move() == Color::Black);
        let ply = 2 * u64::from(position.fullmove_number()) + black;
        let lines = stipulated::lines(answer);
        let first = match answer.tree() {
            Some(tree) => first_moves(tree),
            None => lines.iter().map(|line| Branch::Line(line)).collect(),
        };
        write_moves(&mut text, &Replay::new(&problem.game), &first, ply)?;
        text.put(result(problem))?;
        f.write_str("\n")
    }))
}

/// The seven tags that every game has, then the position, then the record's other tags.
pub(super) fn write_tags(f: &mut Formatter<'_>, problem: &Problem) -> fmt::Result {
    let (fen, own) = (problem.game.to_string(), |name| problem.tags.get(name));
    let has_players = own("White").or(own("Black")).is_some();
    let event = own("Event").or(problem.id.as_deref().filter(|_| !has_players));
    let mut tags = vec![("Event", event.unwrap_or("?"))];
    let roster =
        [("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
    tags.extend(roster.map(|(name, unknown)| (name, own(name).unwrap_or(unknown))));
    tags.push(("Result", result(problem)));
    if problem.score.is_none() || own("FEN").is_some() {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }
    let castling = fen.split(' ').nth(2).unwrap_or_default();
    if castling.contains(|flag| !"KQkq-".contains(flag)) {
        tags.push(("Variant", "Chess960"));
    }
    let stipulation = problem.stated.map(|stated| stated.to_string());
    let stipulation = stipulation.as_deref().filter(|_| own("Stipulation").is_some());
    let other = problem.stipulation.map(|other| other.to_string());
    let stipulation = other.as_deref().or(stipulation);
    tags.extend(stipulation.map(|stipulation| ("Stipulation", stipulation)));
    let mut written = HashSet::new();
    let others =
        problem.tags.iter().filter(|(name, _)| problem.score.is_some() || !is_outdated(name));
    tags.into_iter().chain(others).try_for_each(|(name, value)| {
        let name = name.replace(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_', "");
        if name.is_empty() || !written.insert(name.to_ascii_lowercase()) {
            return Ok(());
        }
        writeln!(f, "[{name} {}]", words::printable(&quoted(value)))
    })
}

/// Whether a tag speaks of the input's moves or of its first position, which the output replaces.
fn is_outdated(name: &str) -> bool {
    ["PlyCount", "Stipulation", "CurrentPosition"].iter().any(|tag| tag.eq_ignore_ascii_case(name))
}

/// The record's result, which must also end the moves.
pub(super) fn result(problem: &Problem) -> &str {
    problem.tags.get("Result").filter(|it| ["1-0", "0-1", "1/2-1/2"].contains(it)).unwrap_or("*")
}

/// A move or a null move, with what is said about it.
#[derive(Clone, Copy)]
enum Branch<'a> {
    Attack(&'a Attack, &'static [&'static str]),
    Defence(&'a Defence),
    Refutation(Move),
    Threats(&'a [Attack]),
    SetPlay(&'a [Defence]),
    /// A solution of helpplay, or what is left of it.
    Line(&'a [Option<Move>]),
}

fn first_moves(tree: &Tree) -> Vec<Branch<'_>> {
    let key =
        |(index, key)| Branch::Attack(key, if index == 0 { &[GOOD] } else { &[GOOD, "{cook}"] });
    let mut first: Vec<_> = tree.keys.iter().enumerate().map(key).collect();
    first.extend(tree.defences.iter().map(Branch::Defence));
    first.extend(tree.tries.iter().flatten().map(|own| Branch::Attack(own, &[BAD, "{try}"])));
    first.extend((!tree.set_play.is_empty()).then_some(Branch::SetPlay(&tree.set_play)));
    first
}

impl Branch<'_> {
    fn mv(self) -> Option<Move> {
        match self {
            Self::Attack(&Attack { mv, .. }, _)
            | Self::Defence(&Defence { mv, .. })
            | Self::Refutation(mv) => Some(mv),
            Self::Line(line) => line[0],
            Self::Threats(_) | Self::SetPlay(_) => None,
        }
    }

    fn notes(self) -> Vec<&'static str> {
        match self {
            Self::Attack(own, notes) => {
                notes.iter().copied().chain(own.zugzwang.then_some("{zugzwang}")).collect()
            }
            Self::Defence(_) | Self::Line(_) => Vec::new(),
            Self::Refutation(_) => vec![GOOD],
            Self::Threats(_) => vec!["{threat}"],
            Self::SetPlay(_) => vec!["{set play}"],
        }
    }

    /// What may follow, the main move first.
    fn next(self) -> Vec<Self> {
        match self {
            Self::Attack(own, _) => {
                let refutation = own.refutation.as_deref().copied().map(Self::Refutation);
                let threats = (!own.threats.is_empty()).then_some(Self::Threats(&own.threats));
                let defences = own.defences.iter().map(Self::Defence);
                refutation.into_iter().chain(defences).chain(threats).collect()
            }
            Self::Defence(own) => {
                let notes: &[_] = if own.continuations.len() > 1 { &["{dual}"] } else { &[] };
                own.continuations.iter().map(|next| Self::Attack(next, notes)).collect()
            }
            Self::Line([_, rest @ ..]) if !rest.is_empty() => vec![Self::Line(rest)],
            Self::Refutation(_) | Self::Line(_) => Vec::new(),
            Self::Threats(all) => all.iter().map(|threat| Self::Attack(threat, &[])).collect(),
            Self::SetPlay(all) => all.iter().map(Self::Defence).collect(),
        }
    }
}

/// Writes alternatives. `ply` is twice their move number, plus one for Black.
fn write_moves(
    text: &mut Filler<'_, '_>,
    at: &Replay,
    all: &[Branch<'_>],
    ply: u64,
) -> fmt::Result {
    let Some((&main, others)) = all.split_first() else { return Ok(()) };
    let name = |text: &mut Filler<'_, '_>, branch: Branch<'_>| {
        let dots = if ply.is_multiple_of(2) { "." } else { "..." };
        let san = branch.mv().map_or("--".to_owned(), |mv| at.name(mv));
        text.put(&format!("{}{dots} {san}", ply / 2))?;
        branch.notes().into_iter().try_for_each(|note| text.put(note))
    };
    let follow = |text: &mut Filler<'_, '_>, branch: Branch<'_>| {
        let next = branch.mv().map_or_else(|| at.passed(), |mv| at.after(mv));
        write_moves(text, &next, &branch.next(), ply + 1)
    };
    name(text, main)?;
    for &other in others {
        text.put("(")?;
        name(text, other)?;
        follow(text, other)?;
        text.put(")")?;
    }
    follow(text, main)
}

/// Breaks lines as the words come, so that a large tree is never held as text.
pub(super) struct Filler<'a, 'f> {
    f: &'a mut Formatter<'f>,
    column: usize,
}

impl<'a, 'f> Filler<'a, 'f> {
    pub(super) fn new(f: &'a mut Formatter<'f>) -> Self {
        Self { f, column: 0 }
    }

    pub(super) fn put(&mut self, words: &str) -> fmt::Result {
        for word in words.split(' ') {
            let gap;
            (gap, self.column) = match self.column + 1 + word.len() {
                _ if self.column == 0 => ("", word.len()),
                end if end > COLUMNS => ("\n", word.len()),
                end => (" ", end),
            };
            write!(self.f, "{gap}{word}")?;
        }
        Ok(())
    }
}
