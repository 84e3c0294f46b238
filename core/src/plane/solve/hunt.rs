//! Gives the finder turns within the exact search, which keeps its cache and so loses little.

use super::{Deepening, Line};
use crate::plane::Move;
use crate::plane::search::WIDTHS;
use crate::{Reason, Verdict};

/// Most problems are decided within this many nodes, and never meet the finder.
const FIRST_TURN: u64 = 4096;
/// A turn gets one part in so many of the nodes so far: if any win will do, and if not.
const SHARES: [u64; 2] = [1, 12];

/// A win that the finder has proven.
#[derive(Clone, Copy)]
struct Find {
    moves: u32,
    width: u8,
}

pub(super) struct Hunt<'a> {
    /// The most moves of a win that would be news.
    ceiling: u32,
    next_turn: u64,
    /// For each width, the moves with which it is known to fail.
    failed: [u32; WIDTHS.len()],
    best: Option<Find>,
    /// That of the best find. A line is too large to move about the stack.
    line: &'a mut Line,
}

impl<'a> Hunt<'a> {
    pub(super) const fn new(ceiling: u32, line: &'a mut Line) -> Self {
        Self { ceiling, next_turn: FIRST_TURN, failed: [0; WIDTHS.len()], best: None, line }
    }
}

fn copy(moves: &[Move], line: &mut Line) {
    line.clear();
    line.extend(moves.iter().copied());
}

impl Deepening<'_, '_> {
    /// [`good_move`](Self::good_move), or `None` once the finder has made that needless.
    pub(super) fn good_move_or_find(&mut self, moves: u32) -> Result<Option<Option<Move>>, Reason> {
        while !self.hunt.best.as_ref().is_some_and(|find| find.moves == moves || !self.query.least)
        {
            self.search.pause_at(self.hunt.next_turn);
            let outcome = self.good_move_together(moves);
            if let Some(good) = self.search.unless_paused(outcome)? {
                return Ok(Some(good));
            }
            let end = self.search.nodes + self.search.nodes / SHARES[usize::from(self.query.least)];
            for index in 0..WIDTHS.len() {
                // Each width leaves half of the turn's rest to the wider ones.
                let rest = end.saturating_sub(self.search.nodes);
                let allowance = if index + 1 < WIDTHS.len() { rest / 2 } else { rest };
                let outcome = self.hunt(index, moves.max(1), allowance);
                self.search.restrict(None);
                outcome?;
            }
            self.hunt.next_turn = 2 * self.search.nodes;
        }
        Ok(None)
    }

    /// Deepens one width of the finder, from `fewest` moves.
    fn hunt(&mut self, index: usize, fewest: u32, allowance: u64) -> Result<(), Reason> {
        let (width, end) = (WIDTHS[index], self.search.nodes + allowance);
        for moves in fewest.max(self.hunt.failed[index] + 1)..=self.hunt.ceiling {
            self.search.restrict(Some(width));
            self.search.pause_at(end);
            let outcome = self.good_move(moves);
            let Some(good) = self.search.unless_paused(outcome)? else { break };
            self.hunt.failed[index] = moves;
            if good.is_some() == self.search.is_attacking()
                && self.play_out(good, moves, width, Some(width))?
            {
                self.search.report_found(moves, self.hunt.line);
                self.hunt.best = Some(Find { moves, width });
                self.hunt.ceiling = if self.query.least { moves - 1 } else { 0 };
                break;
            }
        }
        Ok(())
    }

    /// Plays out a win of the finder, as the hunt's line. The defender holds out longest against an
    /// attacker of `feared` width.
    ///
    /// A cached win may rest on a move that is no candidate in another position of its guard. Then
    /// the result is false, and the line stays as it was.
    #[inline(never)]
    fn play_out(
        &mut self,
        key: Option<Move>,
        moves: u32,
        width: u8,
        feared: Option<u8>,
    ) -> Result<bool, Reason> {
        let mut line = Line::new();
        self.widths = [Some(width), feared];
        let outcome = self.complete(key, moves, &mut line);
        self.widths = [None; 2];
        self.search.restrict(None);
        self.search.rewind(self.query.attacker);
        match outcome {
            Err(Reason::Capacity) => Ok(false),
            outcome => outcome.map(|()| copy(&line, self.hunt.line)).and(Ok(true)),
        }
    }

    /// The verdict of a find that is the fastest win, if the query asks for that.
    pub(super) fn confirm_find(&mut self, line: &mut Line) -> Result<Verdict, Reason> {
        let (true, Some(Find { moves, width })) = (self.query.least, self.hunt.best) else {
            return self.settle_for_find(line).ok_or(Reason::Capacity);
        };
        if self.play_out(None, moves, width, None)? {
            copy(self.hunt.line, line);
        } else {
            self.complete(None, moves, line)?;
        }
        Ok(Verdict::Win { attacker: self.query.attacker, moves })
    }

    /// The verdict of the best find, if there is one.
    pub(super) fn settle_for_find(&self, line: &mut Line) -> Option<Verdict> {
        let find = self.hunt.best.as_ref()?;
        copy(self.hunt.line, line);
        Some(Verdict::WinWithin { attacker: self.query.attacker, moves: find.moves })
    }
}
