//! The `go` command: what to search for, and within which limits.

use core::num::IntErrorKind;

use super::error::{Error, Fault};
use super::skipped::{Warn, skip};
use super::words::Words;
use crate::Color;

/// What a `go` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// A move to play.
    #[default]
    Play,
    /// `mate N`: the first proven mate within N moves, for either side.
    Mate(u32),
    /// `matein N`: the shortest mate within N moves, or a proof that there is none.
    MateIn(u32),
    /// `stalematein N`: as `matein`, but a stalemate counts too.
    #[cfg(feature = "goals")]
    StalemateIn(u32),
    /// `drawin N repetition K`: as `matein`, but a family of at most K positions counts too.
    #[cfg(feature = "goals")]
    DrawIn {
        /// N.
        moves: u32,
        /// K.
        repetition: u32,
    },
    /// `perft D`: the number of move sequences of D plies.
    Perft(u32),
    /// `retro D`: the last moves from which D plies can be taken back.
    Retro(u32),
}

/// The parameters of `go`. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Go<'a> {
    /// What is asked for.
    pub mode: Mode,
    /// The side that tries to mate, if one is named.
    pub attacker: Option<Color>,
    /// The only first moves to consider, parted by white space. Empty for all.
    pub searchmoves: &'a str,
    /// The most plies to look ahead.
    pub depth: Option<u32>,
    /// The most nodes to search.
    pub nodes: Option<u64>,
    /// The most time to take. See also [`time_limit`](Self::time_limit).
    pub movetime: Option<u64>,
    /// Whether `bestmove` waits for `stop`.
    pub infinite: bool,
    /// Whether `bestmove`, and the clock, wait for `ponderhit`.
    pub ponder: bool,
    clock: [Option<u64>; 2],
    increment: [Option<u64>; 2],
    moves_to_go: Option<u64>,
}

/// The moves that a clock is assumed to have to last for, at most.
const MOVES_AHEAD: u64 = 30;
/// Milliseconds kept back for the answer to reach the GUI.
const OVERHEAD: u64 = 30;

const KEYWORDS: &str = "mate matein perft attacker searchmoves depth nodes movetime infinite \
                        ponder wtime btime winc binc movestogo stalematein drawin repetition retro";

impl<'a> Go<'a> {
    pub(super) fn parse(mut words: Words<'a>, warn: Warn<'_, 'a>) -> Result<Self, Error<'a>> {
        let mut go = Self::default();
        #[cfg(feature = "goals")]
        let mut family = None;
        loop {
            skip(words.until(KEYWORDS), warn);
            let Some(word) = words.next() else { break };
            match word {
                "mate" | "matein" | "stalematein" | "drawin" | "perft" | "retro"
                    if go.mode != Mode::Play =>
                {
                    return Err(Error(Fault::Misplaced(word)));
                }
                "mate" => go.mode = Mode::Mate(count(word, words.next())?),
                "matein" => go.mode = Mode::MateIn(count(word, words.next())?),
                "perft" => go.mode = Mode::Perft(count(word, words.next())?),
                "retro" => go.mode = Mode::Retro(count(word, words.next())?),
                "attacker" => go.attacker = Some(side(word, words.next())?),
                "searchmoves" => go.searchmoves = words.until(KEYWORDS),
                "depth" => go.depth = Some(count(word, words.next())?),
                "nodes" => go.nodes = Some(amount(word, words.next())?),
                "movetime" => go.movetime = Some(amount(word, words.next())?),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "wtime" => go.clock[0] = Some(amount(word, words.next())?),
                "btime" => go.clock[1] = Some(amount(word, words.next())?),
                "winc" => go.increment[0] = Some(amount(word, words.next())?),
                "binc" => go.increment[1] = Some(amount(word, words.next())?),
                "movestogo" => go.moves_to_go = Some(amount(word, words.next())?),
                #[cfg(feature = "goals")]
                "stalematein" => go.mode = Mode::StalemateIn(count(word, words.next())?),
                #[cfg(feature = "goals")]
                "drawin" => {
                    go.mode = Mode::DrawIn { moves: count(word, words.next())?, repetition: 0 };
                }
                #[cfg(feature = "goals")]
                "repetition" => family = Some(count(word, words.next())?),
                _ => return Err(Error(Fault::Unsupported(word))),
            }
        }
        #[cfg(feature = "goals")]
        if let Mode::DrawIn { repetition, .. } = &mut go.mode {
            *repetition = family.ok_or(Error::wanted("drawin", "'repetition K'", None))?;
        } else if family.is_some() {
            return Err(Error(Fault::Misplaced("repetition")));
        }
        if go.attacker.is_some() && matches!(go.mode, Mode::Play | Mode::Perft(_) | Mode::Retro(_))
        {
            return Err(Error(Fault::Misplaced("attacker")));
        }
        Ok(go)
    }

    /// The milliseconds that `mover` may spend: `movetime`, or its share of the clock if less.
    ///
    /// Where only the opponent's clock is given, that stands in for the mover's.
    pub fn time_limit(&self, mover: Color) -> Option<u64> {
        let increment = self.increment[mover as usize];
        let clock = self.clock[mover as usize].or(self.clock[!mover as usize]).or(increment);
        let share = clock.map(|clock| {
            let usable = clock.saturating_sub(OVERHEAD);
            let moves = self.moves_to_go.filter(|&moves| moves > 0).unwrap_or(MOVES_AHEAD);
            // The increment comes only after the move, so the cap leaves it out.
            (usable / moves.min(MOVES_AHEAD))
                .saturating_add(increment.unwrap_or(0) / 2)
                .min(usable / 2)
        });
        share.into_iter().chain(self.movetime).min()
    }
}

fn count<'a>(after: &'a str, word: Option<&'a str>) -> Result<u32, Error<'a>> {
    let text = word.ok_or(Error::wanted(after, "a number", None))?;
    text.parse().map_err(|_| Error::wanted(after, "a number from 0 to 4294967295", word))
}

/// GUIs send negative clocks once a flag has fallen, and huge numbers for "no limit".
fn amount<'a>(after: &'a str, word: Option<&'a str>) -> Result<u64, Error<'a>> {
    match word.ok_or(Error::wanted(after, "a number", None))?.parse::<i64>() {
        Ok(number) => Ok(number.try_into().unwrap_or(0)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        Err(_) => Err(Error::wanted(after, "a whole number", word)),
    }
}

fn side<'a>(after: &'a str, word: Option<&'a str>) -> Result<Color, Error<'a>> {
    match word {
        Some("white") => Ok(Color::White),
        Some("black") => Ok(Color::Black),
        _ => Err(Error::wanted(after, "'white' or 'black'", word)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(text: &str) -> Go<'_> {
        Go::parse(Words(text), &mut |skipped| panic!("{skipped}")).unwrap()
    }

    #[test]
    fn searchmoves_end_at_the_next_keyword() {
        let go = go("searchmoves e2e4  2,2>5,5 matein 3 attacker black nodes 9 infinite");
        assert_eq!(go.searchmoves, "e2e4  2,2>5,5");
        assert_eq!((go.mode, go.attacker), (Mode::MateIn(3), Some(Color::Black)));
        assert_eq!((go.nodes, go.infinite, go.ponder), (Some(9), true, false));
    }

    #[test]
    fn the_time_limit_stays_well_within_the_clock() {
        for (text, limit) in [
            ("depth 3", None),
            ("movetime 250", Some(250)),
            ("wtime 1 btime 3030", Some(100)),
            ("wtime 3030", Some(100)),
            ("btime 3030 binc 100 winc 9000", Some(150)),
            ("btime 3030 movetime 7", Some(7)),
            ("btime 3030 movestogo 3", Some(1000)),
            ("btime 3030 movestogo 1", Some(1500)),
            ("btime 3030 movestogo 0", Some(100)),
            ("btime 130 binc 60000", Some(50)),
            ("btime -20", Some(0)),
            ("movetime 99999999999999999999", Some(u64::MAX)),
        ] {
            assert_eq!(go(text).time_limit(Color::Black), limit, "{text}");
        }
    }
}
