//! Working out the main line of a win.
//!
//! The line of a mate in m has exactly m moves of the attacker. If m is the least number, the
//! defender's move that holds for m - 1 gives the longest resistance. If m is only an upper bound,
//! the walk may find that a node on its way is won faster than it thought. It then goes back and
//! tries another defence, and if none is left, the mate was shorter and the walk starts again.

use super::Frame;
use super::bounds::Bounds;
use super::context::{Context, Node};
use crate::board::Move;
use crate::board::cpu::Portable;
use crate::board::state::Board;

/// What the walk wants next.
pub(super) enum Wanted {
    /// Bounds that decide this node. It is the root if the flag is set.
    Answer(Node, bool),
    /// Nothing more: this many frames hold the line as their draft.
    Finished(usize),
    /// Nothing more: the root is won within this smaller number of moves.
    Shorter(Bounds),
}

pub(super) struct Walk {
    /// Its depth is the length that the line is to have.
    root: Node,
    least: bool,
    /// The number of moves drafted.
    length: usize,
}

impl Walk {
    /// Begins the line of a win that `win` proves.
    pub(super) fn begin(
        context: &Context<'_>,
        frames: &mut [Frame],
        root: Node,
        win: Bounds,
    ) -> (Self, Wanted) {
        let root = Node { depth: win.enough, ..root };
        let mut walk = Self { root, least: win.needed == win.enough, length: 0 };
        let wanted = if root.attacking {
            walk.answer(context, frames, win)
        } else {
            walk.defend(context, frames, None)
        };
        (walk, wanted)
    }

    /// Goes on, given bounds that decide the node last wanted.
    pub(super) fn answer(
        &mut self,
        context: &Context<'_>,
        frames: &mut [Frame],
        bounds: Bounds,
    ) -> Wanted {
        let node = self.node_at(frames, self.length);
        if !node.attacking {
            return self.reply(frames, &node, bounds.best);
        }
        if bounds.enough >= node.depth {
            frames[self.length].draft = bounds.best;
            self.length += 1;
            return self.defend(context, frames, None);
        }
        let Some(before) = self.length.checked_sub(1) else { return Wanted::Shorter(bounds) };
        self.length = before;
        self.defend(context, frames, Some(frames[before].draft))
    }

    /// Chooses the defender's move at the end of the draft: the one after `tried`, if any was.
    fn defend(
        &mut self,
        context: &Context<'_>,
        frames: &mut [Frame],
        mut tried: Option<Move>,
    ) -> Wanted {
        loop {
            let node = self.node_at(frames, self.length);
            if node.depth == 0 {
                return Wanted::Finished(self.length);
            }
            if self.least && node.depth > 1 {
                return Wanted::Answer(Node { depth: node.depth - 1, ..node }, self.length == 0);
            }
            if let Some(ply) = self.earlier_occurrence(context, frames, &node) {
                self.length = ply;
                return Wanted::Answer(
                    Node { depth: node.depth, ..self.node_at(frames, ply) },
                    ply == 0,
                );
            }
            let restricted = self.length == 0 && !context.root_moves.is_empty();
            let mut skipping = tried;
            let reply = node.board.find_move(Portable, &mut |mv| {
                let skipped = skipping.is_some();
                skipping.take_if(|last| *last == mv);
                !skipped && (!restricted || context.root_moves.contains(&mv))
            });
            if let Some(reply) = reply {
                return self.reply(frames, &node, reply);
            }

            // Every reply loses sooner, or there is none and this is mate. So the move before wins
            // sooner too. The cache is told, to spare the walk this detour next time.
            let enough = if tried.is_some() { node.depth - 1 } else { 0 };
            let mut shorter = Bounds { enough, ..Bounds::UNKNOWN };
            if let Some(ply) = self.length.checked_sub(1) {
                shorter = Bounds { enough: enough + 1, best: frames[ply].draft, ..shorter };
                if ply > 0 {
                    let node = self.node_at(frames, ply);
                    let place = context.prover.place(Portable, &node.board, true, node.depth);
                    context.prover.cache.store(&place, shorter, 0);
                }
            }
            let Some(before) = self.length.checked_sub(2) else { return Wanted::Shorter(shorter) };
            (self.length, tried) = (before, Some(frames[before].draft));
        }
    }

    fn reply(&mut self, frames: &mut [Frame], node: &Node, reply: Move) -> Wanted {
        frames[self.length].draft = reply;
        self.length += 1;
        Wanted::Answer(node.after(Portable, reply), false)
    }

    /// A ply of the draft to whose position the defender could return from `node`. A line must not
    /// offer that, for it could allow a claim; and that position is won in the moves left now,
    /// since it is so even with the higher clock.
    fn earlier_occurrence(
        &self,
        context: &Context<'_>,
        frames: &[Frame],
        node: &Node,
    ) -> Option<usize> {
        let mut earlier = self.root;
        for (ply, frame) in frames[..self.length].iter().enumerate() {
            let board = &earlier.board;
            let mut returns =
                |mv| Board { clock: board.clock, ..node.board.after_cold(mv) } == *board;
            // With only some moves allowed, the root is not won as fast as its position is.
            if earlier.attacking
                && (ply > 0 || context.root_moves.is_empty())
                && (board.occupied() ^ node.board.occupied()).count_ones() == 2
                && node.board.find_move(Portable, &mut returns).is_some()
            {
                return Some(ply);
            }
            earlier = earlier.after(Portable, frame.draft);
        }
        None
    }

    fn node_at(&self, frames: &[Frame], ply: usize) -> Node {
        frames[..ply].iter().fold(self.root, |node, frame| node.after(Portable, frame.draft))
    }
}
