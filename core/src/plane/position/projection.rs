//! Which rules of the site a search can meet at all.

use super::Position;
use crate::plane::geometry;
use crate::plane::rules::Rules;
use crate::{Color, Goal, Piece, Query, Role};

/// The most moves of one side on which the answer to a query depends.
fn moves_in_view(query: Query) -> i64 {
    let beyond = match query.goal {
        Goal::Mate => 0,
        // The line may end in one more move of the defender.
        #[cfg(feature = "goals")]
        Goal::Stalemate => 1,
        // Play then goes on through a family, by a ply from each member.
        #[cfg(feature = "goals")]
        Goal::Draw { repetition } => 1 + repetition.div_ceil(2),
    };
    // The defender may move first, and also answers the attacker's last move.
    i64::from(query.moves) + 1 + i64::from(beyond)
}

impl Position {
    /// Whether the defender has a king that for `moves` moves meets nothing beyond the paper's rules:
    /// no fairy piece, no special move, and no edge among its flights. Draws and a far border only
    /// hinder its foes.
    #[cfg(feature = "deep")]
    pub(in crate::plane) fn leaves_all_flights(&self, attacker: Color, moves: u32) -> bool {
        let is_special = || {
            self.en_passant.is_some()
                || self.pieces.iter().any(|placed| placed.right)
                || self.rules.promotions.iter().any(|side| !side.ranks.is_empty())
        };
        let has_room = |king: geometry::Square| {
            let reach = |outward: geometry::Vector| outward.dot(king.vector()) + i64::from(moves);
            self.rules.border.edges().all(|(outward, edge)| outward.dot(edge) > reach(outward))
        };
        self.king(!attacker)
            .filter(|_| self.fairy_role().is_none())
            .is_some_and(|king| self.has_paper_rules() || !is_special() && has_room(king))
    }

    /// The same position under the paper's rules, if no rule of the site can change the answer to
    /// `query`. Proofs and the goal of a draw need that.
    ///
    /// ```
    /// use matein_core::{Color, Query, plane::Position};
    ///
    /// let game: Position = "w 90/100 (8|1) K0,0|Q1,1|k5,6 1,1>2,2".parse()?;
    /// let within = |moves| game.under_paper_rules(Query::least(Color::White, moves));
    /// assert_eq!(within(2), Some("b K0,0|Q2,2|k5,6".parse()?));
    /// assert_eq!(within(5), None);
    /// # Ok::<(), matein_core::plane::IcnError>(())
    /// ```
    pub fn under_paper_rules(&self, query: Query) -> Option<Self> {
        let mut projected = self.clone();
        projected.project(query);
        projected.has_paper_rules().then_some(projected)
    }

    /// As [`under_paper_rules`](Self::under_paper_rules), for play that stays within `reach` of where
    /// the defender's king stands. A border that is farther away then cannot matter either.
    #[cfg(feature = "site-rules")]
    pub fn unbounded(&self, query: Query, reach: i64) -> Option<Self> {
        let (king, mut open) = (self.king(!query.attacker)?.vector(), self.clone());
        let is_far = |(outward, edge): (geometry::Vector, _)| {
            i128::from(outward.dot(edge)) - i128::from(outward.dot(king)) > reach.into()
        };
        let border = core::mem::replace(&mut open.rules.border, crate::plane::Border::NONE);
        let has_room = border.edges().all(is_far)
            && king.length().saturating_add(reach) <= crate::plane::MAX_COORDINATE;
        open.under_paper_rules(query).filter(|_| has_room)
    }

    /// Drops the rules that can change nothing in the answer to `query`. If none is left, the
    /// position has the paper's rules.
    pub(in crate::plane) fn project(&mut self, query: Query) {
        let moves = moves_in_view(query);
        self.rules.move_limit.take_if(|limit| i64::from(*limit - self.clock) >= 2 * moves);
        for color in [Color::White, Color::Black] {
            let pawn = Piece { color, role: Role::Pawn };
            let pawns = self.pieces.iter().filter(|it| it.piece == pawn);
            self.rules.promotions[color as usize].ranks.retain(|&mut rank| {
                pawns.clone().any(|it| {
                    let steps = geometry::forward(color).y * (rank - it.square.y);
                    (1..=moves + i64::from(it.right)).contains(&steps)
                })
            });
        }
        self.en_passant = self.en_passant.filter(|&passed| {
            let pawn = Piece { color: self.turn, role: Role::Pawn };
            let pawns = self.pieces.iter().filter(|it| it.piece == pawn);
            let mut offsets = pawns.map(|it| passed.vector() - it.square.vector());
            offsets.any(|offset| self.movement(pawn).takes_by_leap(offset))
        });
        // A shortest win visits no position twice, so only one that has come twice can draw.
        if self.history.has_repetition() || self.history.is_incomplete() {
            return;
        }
        let entitled = self.pieces.iter().any(|it| it.right && it.piece.role == Role::Pawn)
            || [Color::White, Color::Black].iter().any(|&it| self.partners(it).next().is_some());
        if !(entitled || self.rules.has_any() || self.en_passant.is_some()) {
            self.rules = Rules::PAPER;
            self.pieces.iter_mut().for_each(|placed| placed.right = false);
            (self.clock, self.move_number) = (0, 1);
            self.history.clear();
        }
    }
}
