//! A problem: a position, and what its record says about it.

use matein_core::board::retro::RetroPosition;
use matein_core::board::stipulations::Stipulation;
use matein_core::{Color, Query};

use super::convention::Case;
use super::error::{Result, error};
use super::score::Score;
use super::stipulation::Stated;
use crate::game::{Game, Move};

/// A position, and what its record says about it.
///
/// ```
/// let problem: matein::read::Problem = "kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra6; dm 2;".parse()?;
/// assert_eq!(problem.stated.map(|mate| mate.moves()), Some(2));
/// assert_eq!(problem.keys[0].mv.unwrap().to_string(), "a1a6");
/// # Ok::<(), matein::read::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The position to solve, with the moves that led to it.
    pub game: Game,
    /// Each case, if rights that the record leaves open exclude each other. `game` is then only the
    /// first; `render::Cases` solves them all.
    pub cases: Vec<Case>,
    /// The position as retrograde analysis sees it, if it is on 8×8.
    pub retro: Option<RetroPosition>,
    /// The mate that the record claims.
    pub stated: Option<Stated>,
    /// The mate that the record asks for without claiming it.
    pub within: Option<Stated>,
    /// What is asked, by the record or by [`Options`](super::Options), unless that is a direct mate.
    /// `stated` and `within` are then `None`.
    pub stipulation: Option<Stipulation>,
    /// Whether the record itself states that stipulation, and so claims that it can be met.
    pub claims_stipulation: bool,
    /// The first moves that the record claims.
    pub keys: Vec<StatedKey>,
    /// The line of play that the record stores.
    pub solution: Option<StoredSolution>,
    /// How many keys, or solutions of helpplay, the record says that there are.
    pub intended: Option<u32>,
    /// Whether it comes from a composer's file, so that cooks are of interest.
    pub is_composition: bool,
    /// The game that is played from here, under [`At::Whole`](super::At::Whole).
    pub score: Option<Score>,
    /// The problem's name, with that of its twin.
    pub id: Option<String>,
    /// Which twin it is, as in `b) move b4 f3`.
    pub twin: Option<String>,
    /// PGN's tags, a table's other columns, or EPD's `author "..."` and the like.
    pub tags: Tags,
    /// What the record's position leaves open.
    pub unstated: Unstated,
    /// What was assumed, dropped or not understood.
    pub warnings: Vec<String>,
    pub(crate) origin: Origin,
    /// The operations of EPD that an answer need not replace, as they were written.
    pub(crate) operations: Vec<String>,
}

/// A first move that a record claims.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StatedKey {
    /// As it was written, less its number and marks.
    pub name: String,
    /// `None` if it is illegal.
    pub mv: Option<Move>,
}

/// A line of play that a record gives as the solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredSolution {
    /// As many moves as are legal and can be read. `None` is a null move, as before a threat.
    pub moves: Vec<Option<Move>>,
    /// Why the line is wrong, if playing it through shows that, or
    /// [a search](crate::render::examine_solution) has.
    pub fault: Option<String>,
    /// Whether the search for a fault was cut short.
    pub(crate) is_open: bool,
    /// What follows the moves when they are written: an illegal move, or the mark of a mate.
    pub(super) ending: String,
}

/// The parts of a FEN that a record leaves out. Those of an ICN are never open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unstated {
    /// Neither the FEN nor any words tell who is to move.
    pub side_to_move: bool,
    /// The FEN has no castling field.
    pub castling: bool,
    /// The FEN has no en passant field, and no move has been played since.
    pub en_passant: bool,
}

/// Names and values, in the record's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of a tag, whose name may be in any case. PGN's `?` and `-` count as none.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(value).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn push(&mut self, name: &str, value: impl Into<String>) {
        self.0.push((name.to_owned(), value.into()));
    }

    /// The name of a game: its players, or else its event.
    pub(super) fn game_name(&self) -> Option<String> {
        let players: Vec<_> = ["white", "black"].iter().filter_map(|tag| self.get(tag)).collect();
        let players = Some(players.join(" - ")).filter(|players| !players.is_empty());
        players.or_else(|| self.get("event").map(str::to_owned))
    }
}

/// How the record arrives at its position.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// `startpos`, an ICN, or the fields of a FEN that were stated.
    pub(crate) start: String,
    /// The two counters, where the FEN has no room for them.
    pub(super) counters: [Option<String>; 2],
    pub(super) chess960: bool,
    /// Where a game in ICN stops, if not at its end.
    pub(crate) ply: Option<i32>,
    /// Played from there.
    pub(crate) moves: Vec<Move>,
}

impl Problem {
    /// Those of `author`, `source` and `award` that the record gives, each with its text.
    pub fn credits(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let names = [("author", "composer"), ("source", "origin"), ("award", "distinction")];
        let credit = |(name, other)| Some((name, self.tags.get(name).or(self.tags.get(other))?));
        names.into_iter().filter_map(credit)
    }

    /// The position after so many `plies` of the game that starts here, which claims nothing.
    pub(crate) fn later(&self, game: &Game, plies: usize) -> Self {
        let origin =
            Origin { ply: self.origin.ply.and(plies.try_into().ok()), ..self.origin.clone() };
        let (keys, warnings, operations) = Default::default();
        let (stated, within, stipulation, solution, intended) = Default::default();
        let (game, cases) = (game.clone(), Vec::new());
        Self {
            game,
            cases,
            retro: None,
            stated,
            within,
            stipulation,
            keys,
            solution,
            intended,
            warnings,
            origin,
            operations,
            ..self.clone()
        }
    }

    /// The question to ask. What the caller gives outranks what the record states.
    ///
    /// # Errors
    /// If neither gives a number of moves, or the problem is no direct mate.
    pub fn query(&self, moves: Option<u32>, attacker: Option<Color>) -> Result<Query> {
        if let Some(other) = self.stipulation {
            return Err(error!(Unsupported, "the stipulation '{other}' is not a direct mate"));
        }
        let (mover, asked) = (self.game.side_to_move(), self.stated.or(self.within));
        let attacker = attacker.or(asked.map(|asked| asked.attacker(mover)));
        let moves = moves.or(asked.map(Stated::moves)).ok_or_else(|| {
            error!(Stipulation, "no number of moves: give --in N, or state it as 'bm #N;'")
        })?;
        Ok(Query::least(attacker.unwrap_or(mover), moves))
    }
}
