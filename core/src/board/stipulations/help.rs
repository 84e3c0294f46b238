//! Helpplay: every line in which the two sides reach the aim together.
//!
//! Each search reports the solutions of just its plies, and tells whether there is one of that
//! length or shorter. So a failure also holds for a position that is reached with less time.

use super::reach::Army;
use super::worker::{Moves, Rule, Worker};
use super::{Gallery, Play};
use crate::Reason;
use crate::board::Move;
use crate::board::cpu::{Cpu, outlined};
use crate::board::state::Board;

/// Shorter play is searched faster than its pictures are listed. For this many plies or fewer, a
/// long list is put aside.
const FEW_PLIES: u8 = 4;

/// How many pictures of the gallery are within reach, unless the search does without it.
type Live = Option<usize>;

impl<C: Cpu> Worker<'_, C> {
    /// Reports the solutions of just `plies` that begin with `first`.
    pub(super) fn help_from(
        &mut self,
        board: &Board,
        first: Move,
        plies: u8,
        gallery: &mut Gallery<'_>,
    ) -> Result<(), Reason> {
        if plies == 1 {
            if self.reaches(board, first) {
                (self.found)(&[first]);
            }
            return Ok(());
        }
        let question = (*board, self.play, self.aim, plies);
        let is_listed = match gallery.kept.take() {
            Some((asked, is_listed)) if asked == question => is_listed,
            _ if self.paints(plies, gallery) => {
                let waiting = if self.play == Play::SeriesHelp { board.passed() } else { *board };
                gallery.chart(board, self.hunt(&waiting, plies).0);
                self.collect(&waiting, plies, gallery)?.is_some()
            }
            _ => false,
        };
        let live = is_listed.then(|| gallery.len());
        outlined!(self.cpu, self.help_by(board, first, plies - 1, gallery, live))?;
        gallery.kept = Some((question, is_listed));
        Ok(())
    }

    fn paints(&self, plies: u8, gallery: &Gallery<'_>) -> bool {
        plies >= FEW_PLIES && gallery.has_room() && self.uses(Rule::Picture)
    }

    /// Lists the pictures within `plies`, unless a search without them would end sooner.
    #[inline(never)]
    fn collect(
        &mut self,
        board: &Board,
        plies: u8,
        gallery: &mut Gallery<'_>,
    ) -> Result<Live, Reason> {
        let (hunter, moves) = self.hunt(board, plies);
        let Some(armies) = Army::both(board, hunter, moves) else { return Ok(None) };
        gallery.open(board, &armies);
        let effort = 16u64.saturating_pow(u32::from(plies) - 1);
        let is_whole = self.paint(&armies, effort, |goals| gallery.hang(goals))?;
        Ok(is_whole.then(|| gallery.len()))
    }

    /// Goes on with `mv`, after which `plies` are left.
    #[inline(always)]
    fn help_by(
        &mut self,
        board: &Board,
        mv: Move,
        plies: u8,
        gallery: &mut Gallery<'_>,
        live: Live,
    ) -> Result<bool, Reason> {
        self.count_node()?;
        let next = board.after(self.cpu, mv);
        // A look at many pictures would take longer than the search that it may save.
        let live = live.filter(|&live| plies > FEW_PLIES || live < 1 << (4 * plies));
        let step = live.map(|live| gallery.play(board, mv, live, self.hunt(&next, plies).1));
        let live = step.as_ref().map(|step| step.live);
        self.line.push(mv);
        let solved = live != Some(0)
            && if plies == 1 {
                self.finish(&next)
            } else {
                self.help(&next, plies, gallery, live)?
            };
        self.line.pop();
        if let Some(step) = &step {
            gallery.take_back(step);
        }
        Ok(solved)
    }

    #[inline(always)]
    fn finish(&mut self, board: &Board) -> bool {
        let ends = self.ending(board).is_some();
        if ends {
            self.report_endings(board);
        }
        ends
    }

    #[cold]
    fn report_endings(&mut self, board: &Board) {
        let mut moves = Moves::new();
        self.list(board, &mut moves);
        for mv in moves {
            if self.reaches(board, mv) {
                self.line.push(mv);
                (self.found)(&self.line);
                self.line.pop();
            }
        }
    }

    fn help(
        &mut self,
        board: &Board,
        plies: u8,
        gallery: &mut Gallery<'_>,
        live: Live,
    ) -> Result<bool, Reason> {
        let cpu = self.cpu;
        outlined!(cpu, {
            let entry = self.entry(board, plies);
            if self.known(&entry, plies) == Some(false) {
                return Ok(false);
            }
            let nodes = self.nodes;
            let solved = self.branch(board, plies, gallery, live)?;
            if !solved {
                entry.store(plies, false, self.nodes - nodes);
            }
            Ok(solved)
        })
    }

    /// In a series, the side that ends it is to move in `start`, and passes until the last ply.
    #[inline(always)]
    fn branch(
        &mut self,
        start: &Board,
        plies: u8,
        gallery: &mut Gallery<'_>,
        mut live: Live,
    ) -> Result<bool, Reason> {
        let (cpu, mut board, mut moves, mut solved) = (self.cpu, *start, Moves::new(), false);
        if self.play == Play::SeriesHelp {
            solved = self.ending(&board).is_some();
            if board.checkers(cpu) != 0 {
                return Ok(solved);
            }
            board = board.passed();
        }
        self.list(&board, &mut moves);
        if moves.is_empty() && self.play == Play::Help {
            return Ok(plies.is_multiple_of(2) && self.is_reached(&board));
        }
        // There were too many pictures so far, so no list is in use.
        if live.is_none() && plies > FEW_PLIES && self.paints(plies, gallery) {
            live = self.collect(start, plies, gallery)?;
        }
        for &mv in moves.iter().filter(|_| plies > 2 && live.is_none()) {
            self.entry(&board.after(cpu, mv), plies - 1).prefetch();
        }
        for &mv in &moves {
            solved |= self.help_by(&board, mv, plies - 1, gallery, live)?;
        }
        Ok(solved)
    }
}
