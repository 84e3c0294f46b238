//! What is known of a distance to mate, and how such knowledge combines.

use matein::{Query, Reason, Verdict};

/// Bounds on the attacker's moves to mate, counted from the problem's position.
#[derive(Clone, Default)]
pub(super) struct Bounds {
    /// There is no mate within so many moves. `None` is less than any number.
    pub(super) refuted: Option<u32>,
    /// There is a mate within so many moves.
    pub(super) mate: Option<u32>,
    /// The line of the mate. Without one, a first move that holds, or nothing.
    pub(super) pv: Vec<String>,
}

impl Bounds {
    /// What the `verdict` of a search tells that starts after the attacker has `made` some moves.
    pub(super) fn of(verdict: Verdict, made: u32, pv: Vec<String>) -> Self {
        let refuted = match verdict {
            Verdict::Win { moves, .. } => (made + moves).checked_sub(1),
            Verdict::None { moves, .. } | Verdict::Unknown { refuted: Some(moves), .. } => {
                Some(made + moves)
            }
            _ => None,
        };
        Self { refuted, mate: verdict.mate().map(|moves| made + moves), pv }
    }

    pub(super) fn is_consistent(&self) -> bool {
        self.mate.is_none() || self.refuted < self.mate
    }

    /// Both are true of the same job.
    pub(super) fn and(self, other: Self) -> Self {
        let refuted = self.refuted.max(other.refuted);
        let key = |bounds: &Self| (bounds.mate.is_none(), bounds.mate, bounds.pv.is_empty());
        Self { refuted, ..if key(&other) < key(&self) { other } else { self } }
    }

    /// The attacker picks the quicker of two moves.
    pub(super) fn quicker(self, other: Self) -> Self {
        Self { refuted: self.refuted.min(other.refuted), ..self.and(other) }
    }

    /// The defender picks the slower of two moves.
    pub(super) fn slower(self, other: Self) -> Self {
        let refuted = self.refuted.max(other.refuted);
        let key = |bounds: &Self| (bounds.mate.is_none(), bounds.mate, bounds.refuted);
        Self { refuted, ..if key(&other) > key(&self) { other } else { self } }
    }

    pub(super) fn verdict(&self, query: Query, reason: Reason) -> Verdict {
        let Query { attacker, moves: asked, .. } = query;
        match self.mate {
            Some(moves) if self.refuted == moves.checked_sub(1) => Verdict::Win { attacker, moves },
            Some(moves) => Verdict::WinWithin { attacker, moves },
            None if self.refuted >= Some(asked) => Verdict::None { attacker, moves: asked },
            None => Verdict::Unknown { attacker, refuted: self.refuted, reason },
        }
    }
}
