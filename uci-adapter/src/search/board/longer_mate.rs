//! Refuting the opponent's mate by a longer one of the side to move.
//!
//! A side that can force mate is never mated: it need only follow that strategy. Where a mate is
//! asked for in too few moves, finding it is mostly far less work than refuting the opponent.

use matein_core::board::{Frame, Move, Prover, Search, Step};
use matein_core::{Query, Reason, Slot, Verdict};

use crate::search::Finding;

/// The mate may be so many moves longer than was asked for.
const MORE_MOVES: u32 = 8;
/// The hunt gets one node for so many of the questions'.
const SHARE: u64 = 12;
/// It ends at this [`Search::effort`], which most quiet positions of games show at once.
const HOPELESS: f32 = 10_000.0;

pub(super) struct LongerMate<'a> {
    search: Search<'a>,
    is_over: bool,
}

impl<'a> LongerMate<'a> {
    pub(super) const fn frames(own: Query) -> usize {
        Frame::needed(own.moves.saturating_add(MORE_MOVES))
    }

    /// `own` is the question of the side to move.
    pub(super) fn new(
        prover: Prover<'a>,
        own: Query,
        first_moves: &'a [Move],
        frames: &'a mut [Frame],
        scratch: &'a mut [Slot],
    ) -> Self {
        let longer = Query::any(own.attacker, own.moves.saturating_add(MORE_MOVES));
        Self {
            search: prover
                .search(longer, frames)
                .finder(scratch)
                .open_ended()
                .root_moves(first_moves),
            is_over: false,
        }
    }

    /// Hunts for about `nodes`, if that is due after the questions have had `others`. Returns the
    /// nodes spent and, once there is a mate, the finding on the query of the `opponent`.
    pub(super) fn step(
        &mut self,
        nodes: u64,
        others: u64,
        opponent: Query,
    ) -> (u64, Option<Finding>) {
        let before = self.search.nodes();
        if self.is_over || before + nodes > others / SHARE {
            return (0, None);
        }
        self.is_over = self.search.step(nodes) == Step::Done
            || (HOPELESS..f32::INFINITY).contains(&self.search.effort());
        let mates = self.search.verdict(Reason::Stop).mate().is_some();
        let refuted = Verdict::None { attacker: opponent.attacker, moves: opponent.moves };
        let finding = mates.then(|| Finding::new(refuted, self.search.line().take(1)));
        (self.search.nodes() - before, finding)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use matein_core::Color;
    use matein_core::board::{self, Cache, Game};
    use matein_tests::random;

    use super::*;

    #[test]
    fn the_hunt_soon_ends_in_a_quiet_position() {
        let fen = "rnb1kbnr/pp1p1pp1/2p1p3/7p/4P3/2QP1P2/PPP2P1P/RNB1KB1R b KQkq - 0 1";
        let game = Game::new(fen.parse().unwrap());
        let (own, opponent) = (Query::any(Color::Black, 8), Query::any(Color::White, 8));
        let (mut slots, mut scratch) = (vec![Slot::EMPTY; 1 << 14], vec![Slot::EMPTY; 1 << 16]);
        let mut frames = vec![Frame::EMPTY; LongerMate::frames(own)];
        let mut cache = Cache::new(&mut slots);
        let prover = Prover::new(&mut cache, &game);
        let mut longer = LongerMate::new(prover, own, &[], &mut frames, &mut scratch);
        let spent: u64 = (0..500).map(|_| longer.step(1000, u64::MAX, opponent).0).sum();
        assert!((1000..50_000).contains(&spent), "{spent}");
    }

    /// The plain search confirms each finding, and that its move is allowed and holds.
    #[test]
    fn a_longer_mate_settles_only_what_the_search_refutes() {
        let (mut rng, mut settled, mut lost) = (Rng::with_seed(5), 0, 0);
        let (mut slots, mut scratch) = (vec![Slot::EMPTY; 1 << 10], vec![Slot::EMPTY; 1 << 12]);
        for _ in 0..600 {
            let game = Game::new(random::composed(&mut rng, "QRBNqrbn"));
            let side = game.position().side_to_move();
            let (own, opponent) = (Query::any(side, 2), Query::any(!side, 2));
            let allowed: Vec<_> = game.position().legal_moves().filter(|_| rng.bool()).collect();
            let mut frames = vec![Frame::EMPTY; LongerMate::frames(own)];
            let mut cache = Cache::new(&mut slots);
            let prover = Prover::new(&mut cache, &game);
            let mut longer = LongerMate::new(prover, own, &allowed, &mut frames, &mut scratch);
            let found = (0..20).find_map(|_| longer.step(1000, u64::MAX, opponent).1);

            let mut plain = |first_moves: &[Move]| {
                board::solve(&game, opponent, first_moves, &mut slots, &mut |_| None).verdict()
            };
            lost += u32::from(plain(&allowed).mate().is_some());
            if let Some(Finding { verdict, line, .. }) = found {
                let key = line[0].as_board().unwrap();
                assert!(allowed.is_empty() || allowed.contains(&key), "{}", game.position());
                assert_eq!(verdict, plain(&[key]), "{}", game.position());
                settled += 1;
            }
        }
        assert!(settled > 50 && lost > 5, "{settled} settled, {lost} lost");
    }
}
