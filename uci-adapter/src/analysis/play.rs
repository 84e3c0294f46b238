//! Chooses a move in a game: a proven mate, else the best-looking move that is not proven to lose,
//! else the longest resistance.
//!
//! It works in rounds of growing depth. Each search in a round gets a ration of nodes, so that one
//! that cannot finish does not starve the others.

use matein_core::uci::Score;
use matein_core::{Query, plane};

use super::material;
use super::report::Report;
use crate::limits::Line;
use crate::search::Searcher;

/// The deepest round, in plies.
const MAX_DEPTH: u32 = 255;
/// The least ration in the last round, which is enough to decide most mates in five.
const LAST_RATION: u64 = 1 << 22;
/// Finding mates is the engine's trade, so that search gets so many rations.
const ATTACK_RATIONS: u64 = 4;

pub(super) fn choose(
    depth_limit: Option<u32>,
    searcher: &mut dyn Searcher,
    report: &mut Report<'_, '_>,
) {
    let last = depth_limit.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
    let mut player = Player::new(report);
    let mut depth = 1;
    while !player.is_done() {
        let ration = ration(depth);
        player.ration = if depth == last { ration.max(LAST_RATION) } else { ration };
        // Mates far beyond a full search are often easy to find, so the attack looks further.
        // On the plane a greater depth costs nothing, and lets the chase begin.
        let far = if player.report.game.is_bounded() {
            (2 * depth * depth).min(MAX_DEPTH)
        } else {
            2 * plane::MAX_MOVES
        };
        player.attack(depth_limit.map_or(far, |_| depth), searcher);
        if !player.weed(depth, searcher) {
            player.resist(depth, searcher);
        }
        if player.is_done() {
            break;
        }
        player.report.deepen(depth);
        if depth == last {
            break;
        }
        player.report.show();
        depth = last.min(next_depth(depth));
    }
}

/// The nodes for one search in the round of this depth.
pub(super) fn ration(depth: u32) -> u64 {
    512 * u64::from(depth).pow(3)
}

/// Deep rounds are left to the finder, which gains nothing from small steps.
pub(super) fn next_depth(depth: u32) -> u32 {
    MAX_DEPTH.min(depth + (depth / 4).max(1))
}

pub(super) struct Player<'a, 'r, 'l> {
    pub(super) report: &'a mut Report<'r, 'l>,
    pub(super) ration: u64,
    material_depth: u32,
}

impl<'a, 'r, 'l> Player<'a, 'r, 'l> {
    pub(super) fn new(report: &'a mut Report<'r, 'l>) -> Self {
        Self { report, ration: 0, material_depth: 1 }
    }

    pub(super) fn is_done(&mut self) -> bool {
        self.report.settled.len() >= self.report.wanted || self.report.meter.spend(0).is_err()
    }

    fn hand_out(&mut self, ration: u64) {
        self.report.ration_end = self.report.meter.nodes().saturating_add(ration);
    }

    fn attack(&mut self, depth: u32, searcher: &mut dyn Searcher) {
        let mover = self.report.game.side_to_move();
        let moves = match self.report.tentative {
            Some(Line { score: Score::Mate(..=0), .. }) => return,
            Some(Line { score: Score::Mate(moves), .. }) => moves.unsigned_abs(),
            _ => self.report.game.moves_within(depth, mover),
        };
        self.hand_out(ATTACK_RATIONS * self.ration);
        self.report.settle_more(Query::least(mover, moves), searcher);
    }

    /// The opponent's mate within `depth` plies.
    fn threat(&self, depth: u32) -> Query {
        let opponent = !self.report.game.side_to_move();
        Query::least(opponent, self.report.game.moves_within(depth, opponent))
    }

    /// Goes down the material search's order until enough moves are not proven to lose. Returns
    /// false if all that it tried are.
    pub(super) fn weed(&mut self, depth: u32, searcher: &mut dyn Searcher) -> bool {
        let mates = self.report.tentative.iter().filter(|line| line.moves.len() % 2 == 1).count();
        let wanted = self.report.wanted.saturating_sub(self.report.settled.len() + mates);
        if wanted == 0 || self.is_done() {
            return true;
        }
        let (order, threat) = (self.rank(depth), self.threat(depth));
        let mut survivors = 0;
        for candidate in &order {
            if self.report.try_to_beat(candidate.moves[0], threat, self.ration, searcher) {
            } else if self.is_done() {
                // The old order stands, as its best move has been tested further.
                return true;
            } else {
                survivors += 1;
                if survivors == wanted {
                    break;
                }
            }
        }
        self.report.estimates = order;
        survivors > 0
    }

    /// The open moves, best first, searched one ply deeper than before if the ration allows.
    fn rank(&mut self, depth: u32) -> Vec<Line> {
        let (game, open) = (self.report.game, self.report.open());
        self.hand_out(self.ration);
        if let Some(order) =
            material::rank(game, &open, self.material_depth.min(depth), self.report)
        {
            self.material_depth += 1;
            return order;
        }
        let known = self.report.estimates.iter().filter(|line| open.contains(&line.moves[0]));
        let known: Vec<_> = known.cloned().collect();
        if known.len() == open.len() { known } else { self.report.glance(&open) }
    }

    /// Every move in view loses, so asks for the longest resistance. On the plane that may turn up
    /// a slide that was not in view, and holds.
    fn resist(&mut self, depth: u32, searcher: &mut dyn Searcher) {
        let query = self.threat(depth);
        while !self.is_done() {
            self.hand_out(self.ration.max(LAST_RATION));
            let finding = searcher.prove(query, self.report.unsettled().as_deref(), self.report);
            if finding.verdict.mate().is_none() {
                let holding = finding.line.first().filter(|mv| !self.report.moves.contains(mv));
                self.report.moves.extend(holding);
                return;
            }
            if !self.report.settle(&finding) {
                return;
            }
        }
    }
}
