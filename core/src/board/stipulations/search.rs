//! The search as callers see it: one first move and one length at a time.

use arrayvec::ArrayVec;

use super::worker::{Moves, Worker};
use super::{Gallery, Play, Stipulation};
use crate::board::cpu::{Cpu, Portable, Tuned};
use crate::board::{Cache, Move, Position};
use crate::{Monitor, Reason, Slot};

/// The longest solution that is searched for, in the moves of both sides.
pub const MAX_PLIES: u32 = 250;

/// What searches have proven, for any number of problems. A full memory only costs time.
#[derive(Debug)]
pub struct Memory<'m>(Cache<'m>);

impl<'m> Memory<'m> {
    /// Clears `slots` and keeps its entries there.
    pub fn new(slots: &'m mut [Slot]) -> Self {
        Self(Cache::new(slots))
    }
}

/// One problem. Threads may share it, and each take other first moves.
///
/// Neither repetition nor the fifty-move rule applies. A search recurses once for each ply, with
/// about 4 KiB of stack, and needs 96 KiB more.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    pub(super) cache: &'a Cache<'a>,
    position: Position,
    pub(super) stipulation: Stipulation,
    portable: bool,
    #[cfg(test)]
    pub(super) without: Option<super::worker::Rule>,
}

impl<'a> Search<'a> {
    /// The side to move in `position` begins. There is no search for a proof game here.
    pub fn new(
        memory: &'a mut Memory<'_>,
        position: &Position,
        stipulation: Stipulation,
    ) -> Option<Self> {
        memory.0.age();
        let search = Self {
            cache: &memory.0,
            position: *position,
            stipulation,
            portable: false,
            #[cfg(test)]
            without: None,
        };
        (stipulation.play() != Play::ProofGame).then_some(search)
    }

    /// Does without the large tables and the CPU's special instructions. The nodes are the same.
    #[must_use]
    pub const fn portable(self) -> Self {
        Self { portable: true, ..self }
    }

    /// Searches the play that begins with `first`, as if `moves` were stipulated.
    ///
    /// In helpplay, `found` gets every solution of just that length. Otherwise it gets one line,
    /// with the longest defence, if `first` is a key within that length. The monitor is polled at
    /// the start and at the end too, with the nodes of this call. A thread keeps its `gallery` from
    /// call to call, so that the first moves share its pictures.
    ///
    /// # Errors
    /// The monitor's reason, or [`Reason::Capacity`] beyond [`MAX_PLIES`].
    pub fn after(
        &self,
        first: Move,
        moves: u32,
        gallery: &mut Gallery<'_>,
        monitor: &mut dyn Monitor<Move>,
        found: &mut dyn FnMut(&[Move]),
    ) -> Result<(), Reason> {
        if moves == 0 || !self.position.is_legal(first) {
            return Ok(());
        }
        let plies = self.stipulation.with_moves(moves).map(Stipulation::plies);
        let plies = plies.filter(|&plies| plies <= MAX_PLIES).ok_or(Reason::Capacity)? as u8;
        match Tuned::detect().filter(|_| !self.portable) {
            Some(cpu) => self.run(cpu, first, plies, gallery, monitor, found),
            None => self.run(Portable, first, plies, gallery, monitor, found),
        }
    }

    fn run(
        &self,
        cpu: impl Cpu,
        first: Move,
        plies: u8,
        gallery: &mut Gallery<'_>,
        monitor: &mut dyn Monitor<Move>,
        found: &mut dyn FnMut(&[Move]),
    ) -> Result<(), Reason> {
        let (mut worker, board) = (Worker::new(cpu, self, monitor, found), &self.position.board);
        worker.poll()?;
        if self.stipulation.is_cooperative() {
            worker.help_from(board, first, plies, gallery)?;
        } else {
            worker.force_from(board, first, plies)?;
        }
        // The work is done, whatever the monitor says.
        _ = worker.poll();
        Ok(())
    }
}

/// Gives `found` every solution of helpplay, or else one line for each key, the shortest first.
/// A quarter of `memory` is the [`Gallery`].
///
/// # Errors
/// The monitor's reason, or [`Reason::Capacity`] for a proof game and beyond [`MAX_PLIES`]. What was
/// found until then holds.
pub fn solve(
    position: &Position,
    stipulation: Stipulation,
    memory: &mut [Slot],
    monitor: &mut dyn Monitor<Move>,
    found: &mut dyn FnMut(&[Move]),
) -> Result<(), Reason> {
    let (cache, room) = memory.split_at_mut(memory.len() - memory.len() / 4);
    let (mut memory, mut gallery) = (Memory::new(cache), Gallery::new(room));
    let search = Search::new(&mut memory, position, stipulation).ok_or(Reason::Capacity)?;
    let (mut open, mut nodes): (Moves, u64) = (position.legal_moves().collect(), 0);
    for moves in 1..=stipulation.moves() {
        for first in core::mem::replace(&mut open, ArrayVec::new()) {
            let (before, mut is_key) = (nodes, false);
            let mut poll = |spent| {
                nodes = before + spent;
                monitor.poll(nodes)
            };
            search.after(first, moves, &mut gallery, &mut poll, &mut |line| {
                is_key = !stipulation.is_cooperative();
                found(line);
            })?;
            open.extend((!is_key).then_some(first));
        }
    }
    Ok(())
}
