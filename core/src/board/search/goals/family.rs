//! Whether a position belongs to a family: a small set of positions that the defender cannot leave.
//!
//! The set grows from the position. It takes in every reply of the defender, and one move of the
//! attacker wherever none leads back into it; those moves are tried by backtracking. The work is
//! exponential in the family's size, so it is done in portions.

use arrayvec::ArrayVec;

use super::MAX_REPETITION;
use crate::Color;
use crate::board::cpu::{Cpu, outlined};
use crate::board::state::Board;

/// The positions made between two pauses.
const PORTION: u64 = 512;

/// The attacker's move at one member.
struct Choice {
    member: usize,
    /// How many of its moves have been tried.
    tried: u32,
    /// The number of members before this move added any.
    size: usize,
}

pub(super) struct Family {
    attacker: Color,
    limit: usize,
    /// Their clocks are 0, so that equal positions are equal boards.
    members: ArrayVec<Board, { MAX_REPETITION as usize }>,
    /// Empty unless the work is paused.
    choices: ArrayVec<Choice, { MAX_REPETITION as usize }>,
}

impl Family {
    /// `limit` is at most [`MAX_REPETITION`].
    pub(super) const fn new(attacker: Color, limit: u32) -> Self {
        Self {
            attacker,
            limit: limit as usize,
            members: ArrayVec::new_const(),
            choices: ArrayVec::new_const(),
        }
    }

    /// The family just found, starting with the position that was asked about.
    pub(super) fn members(&self) -> &[Board] {
        &self.members
    }

    pub(super) fn is_paused(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Whether some family holds `board`. After `None`, ask the same again to go on.
    pub(super) fn holds(&mut self, cpu: impl Cpu, board: &Board, nodes: &mut u64) -> Option<bool> {
        let (board, pause) = (Board { clock: 0, ..*board }, *nodes + PORTION);
        if !self.is_paused() || self.members[0] != board {
            self.members.clear();
            self.choices.clear();
            if !self.admit(cpu, board, nodes) {
                self.members.clear();
                return Some(false);
            }
            self.choose_from(cpu, 0);
        }
        while let Some(choice) = self.choices.pop() {
            self.members.truncate(choice.size);
            let (from, mut tried) = (self.members[choice.member], 0);
            let fitting = from.find_move(cpu, &mut |mv| {
                tried += 1;
                tried > choice.tried && {
                    self.members.truncate(choice.size);
                    self.admit(
                        cpu,
                        Board { clock: 0, ..outlined!(cpu, from.after(cpu, mv)) },
                        nodes,
                    )
                }
            });
            if fitting.is_some() {
                self.choices.push(Choice { tried, ..choice });
                if !self.choose_from(cpu, choice.member + 1) {
                    self.choices.clear();
                    return Some(true);
                }
            }
            if *nodes >= pause && self.is_paused() {
                return None;
            }
        }
        self.members.clear();
        Some(false)
    }

    /// Adds a position that is not yet a member, and all the defender's replies in it. Returns
    /// whether the set can still grow into a family.
    fn admit(&mut self, cpu: impl Cpu, board: Board, nodes: &mut u64) -> bool {
        *nodes += 1;
        // The replies are distinct members, beside this one.
        let replies = outlined!(cpu, board.count_moves(cpu)) as usize;
        let defending = board.turn != self.attacker;
        if replies == 0 || defending && replies >= self.limit || !self.add(board) {
            return false;
        }
        let mut overflows = |mv| {
            *nodes += 1;
            let next = Board { clock: 0, ..outlined!(cpu, board.after(cpu, mv)) };
            !self.members.contains(&next) && !self.add(next)
        };
        if defending && board.find_move(cpu, &mut overflows).is_some() {
            return false;
        }
        self.members.len() + self.members_lacking() <= self.limit
    }

    fn add(&mut self, board: Board) -> bool {
        self.members.len() < self.limit && self.members.try_push(board).is_ok()
    }

    /// The attacker's moves leave the defending king where it is. So each of its squares that only
    /// members with the attacker to move have calls for one more member.
    fn members_lacking(&self) -> usize {
        let (mut before, mut after) = (0, 0);
        for member in &self.members {
            if member.turn == self.attacker {
                before |= member.their_king.bit();
            } else {
                after |= member.our_king.bit();
            }
        }
        u64::count_ones(before & !after) as usize
    }

    /// Opens a choice at the next member from `first` on whose attacker has no move into the set,
    /// and returns whether there is such. A move into the set adds nothing, so none is better.
    fn choose_from(&mut self, cpu: impl Cpu, first: usize) -> bool {
        let returns = |from: &Board| {
            let fits = |to: &Board| to.turn != from.turn && to.us & !from.them == 0;
            let mut leads_in = |mv| {
                self.members.contains(&Board { clock: 0, ..outlined!(cpu, from.after(cpu, mv)) })
            };
            self.members.iter().any(fits) && from.find_move(cpu, &mut leads_in).is_some()
        };
        let is_open = |from: &Board| from.turn == self.attacker && !returns(from);
        let open = self.members[first..].iter().position(is_open);
        let size = self.members.len();
        self.choices.extend(open.map(|index| Choice { member: first + index, tried: 0, size }));
        open.is_some()
    }
}
