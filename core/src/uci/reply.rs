//! The lines that the engine sends.

use core::fmt::{self, Display, Write};

use crate::{Color, Verdict};

/// The worth of a line to the side to move. It displays as `cp 35` or `mate -2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate in hundredths of a pawn.
    Cp(i32),
    /// A proven mate in so many moves; negative if the side to move is mated.
    Mate(i32),
}

impl Score {
    /// The mate score that `verdict` proves with `mover` to move, if it proves one.
    pub fn proven(verdict: Verdict, mover: Color) -> Option<Self> {
        let moves = i32::try_from(verdict.mate()?).ok()?;
        Some(Self::Mate(if verdict.attacker() == mover { moves } else { -moves }))
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cp(centipawns) => write!(f, "cp {centipawns}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// An `info` line. Fields that are `None`, and an empty `pv`, are left out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Info<P> {
    /// The plies looked ahead.
    pub depth: u32,
    /// The rank of this line, from 1.
    pub multipv: Option<u32>,
    /// What the line is worth.
    pub score: Option<Score>,
    /// The nodes searched.
    pub nodes: u64,
    /// The milliseconds taken, from which `nps` follows.
    pub time: Option<u64>,
    /// The thousandths of the cache in use.
    pub hashfull: Option<u32>,
    /// The moves of the line: an iterator of things that display as moves.
    pub pv: P,
}

impl<P> Info<P> {
    /// A line with no optional field.
    pub const fn new(depth: u32, nodes: u64, pv: P) -> Self {
        Self { depth, multipv: None, score: None, nodes, time: None, hashfull: None, pv }
    }
}

impl<P: Iterator<Item: Display> + Clone> Display for Info<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "info depth {}", self.depth)?;
        field(f, "multipv", self.multipv)?;
        field(f, "score", self.score)?;
        field(f, "nodes", Some(self.nodes))?;
        let nps = self.time.and_then(|time| self.nodes.saturating_mul(1000).checked_div(time));
        field(f, "nps", nps)?;
        field(f, "hashfull", self.hashfull)?;
        field(f, "time", self.time)?;
        let mut pv = self.pv.clone();
        field(f, "pv", pv.next())?;
        pv.try_for_each(|next| write!(f, " {next}"))
    }
}

fn field(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

/// A line from the engine, other than [`Info`] and the fixed words of the handshake.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// `info string error MESSAGE`
    Error(&'a dyn Display),
    /// `info string warning MESSAGE`
    Warning(&'a dyn Display),
    /// `info string verdict VERDICT`
    Verdict(Verdict),
    /// `bestmove MOVE [ponder MOVE]`
    BestMove(&'a dyn Display, Option<&'a dyn Display>),
    /// `bestmove (none)`
    NoMove,
}

impl fmt::Debug for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Error(message) => write!(OneLine(f), "info string error {message}"),
            Self::Warning(message) => write!(OneLine(f), "info string warning {message}"),
            Self::Verdict(verdict) => write!(f, "info string verdict {verdict}"),
            Self::BestMove(best, ponder) => {
                write!(f, "bestmove {best}")?;
                field(f, "ponder", ponder)
            }
            Self::NoMove => f.write_str("bestmove (none)"),
        }
    }
}

/// Messages quote their input, whose control characters must not start a new line.
struct OneLine<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for OneLine<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.0.write_char(if c.is_control() { '?' } else { c }))
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn info_shows_only_what_it_has() {
        assert_eq!(Info::new(0, 0, [""; 0].iter()).to_string(), "info depth 0 nodes 0");
        let mut info = Info::new(2, 500, ["a8b8", "h1h8"].iter());
        let verdict = Verdict::Win { attacker: Color::White, moves: 1 };
        info.score = Score::proven(verdict, Color::Black);
        (info.multipv, info.time, info.hashfull) = (Some(1), Some(2), Some(7));
        assert_eq!(
            info.to_string(),
            "info depth 2 multipv 1 score mate -1 nodes 500 nps 250000 hashfull 7 time 2 \
             pv a8b8 h1h8"
        );
    }

    #[test]
    fn replies_are_single_lines() {
        assert_eq!(Reply::Error(&"a\rbestmove").to_string(), "info string error a?bestmove");
        assert_eq!(Reply::BestMove(&"e2e4", None).to_string(), "bestmove e2e4");
        assert_eq!(Reply::BestMove(&"a", Some(&"b")).to_string(), "bestmove a ponder b");
    }
}
