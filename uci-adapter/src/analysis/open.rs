//! Analysis when told nothing: a hunt for a mate by either side, at any depth.
//!
//! The hunt never starts again. Now and then it lends a few nodes to a round of [`Player`], so that
//! there is a sound move to show for as long as there is no mate.

use matein_core::uci::Score;
use matein_core::{Query, Reason, Verdict};

use super::play::{Player, next_depth, ration};
use super::report::Report;
use crate::limits::{Line, Status};
use crate::search::{Finding, Searcher, Supervisor, open_query};

/// The rounds get so many nodes at once, which keeps a move on a short clock safe,
const FIRST_NODES: u64 = 30_000;
/// and then one part in so many.
const ROUNDS_SHARE: u64 = 16;

pub(super) fn analyse(searcher: &mut dyn Searcher, report: &mut Report<'_, '_>) {
    let query = open_query(report.game, report.game.side_to_move());
    let mut watch =
        Watch { player: Player::new(report), depth: 1, lent: 0, seen: [0; 2], ranked: None };
    while !watch.player.is_done() {
        let first_moves = watch.player.report.unsettled();
        let finding = searcher.seek(query, true, first_moves.as_deref(), &mut watch);
        if finding.verdict.mate().is_none() {
            // If all is decided at once, no round has been played.
            return watch.interlude(searcher);
        } else if !watch.player.report.settle(&finding) {
            return;
        }
    }
}

struct Watch<'a, 'r, 'l> {
    player: Player<'a, 'r, 'l>,
    /// That of the next round.
    depth: u32,
    /// The nodes that the rounds have had.
    lent: u64,
    /// The plies within which the side to move, and its opponent, are proven not to mate.
    seen: [u32; 2],
    /// The loss that was shown when the other moves were last ranked.
    ranked: Option<Line>,
}

impl Watch<'_, '_, '_> {
    /// Where every move loses within `moves`, the proof is at hand for each.
    fn rank_losses(&mut self, moves: u32, searcher: &mut dyn Searcher) {
        let report = &mut *self.player.report;
        report.lost.retain(|line| line.moves.len() <= 2 * moves as usize);
        let query = Query::any(!report.game.side_to_move(), moves);
        for mv in report.open() {
            report.try_to_beat(mv, query, u64::MAX, searcher);
        }
        report.show();
    }
}

impl Supervisor for Watch<'_, '_, '_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        self.player.report.meter.spend(spent)
    }

    fn progress(&mut self, finding: &Finding) {
        let report = &mut *self.player.report;
        let side = usize::from(finding.verdict.attacker() != report.game.side_to_move());
        if finding.verdict.mate().is_some() {
            return report.progress(finding);
        } else if !report.settled.is_empty() {
            return;
        }
        self.seen[side] = report.plies_seen(finding.verdict).unwrap_or(0);
        if matches!(finding.verdict, Verdict::None { .. }) {
            report.rule_out(finding.verdict);
        }
        report.deepen(self.seen[0].min(self.seen[1]));
    }

    fn status(&mut self, status: Status) {
        self.player.report.status(status);
    }

    fn interlude(&mut self, searcher: &mut dyn Searcher) {
        let report = &mut *self.player.report;
        let before = report.meter.nodes();
        let unfilled = report.wanted.saturating_sub(report.settled.len() + 1) > 0;
        let last = report.tentative.as_ref().or(report.settled.last());
        match last {
            Some(loss @ Line { score: Score::Mate(moves @ ..=0), .. }) => {
                if unfilled && self.ranked.as_ref() != Some(loss) {
                    let moves = moves.unsigned_abs();
                    self.ranked = Some(loss.clone());
                    self.rank_losses(moves, searcher);
                }
            }
            _ if self.lent > FIRST_NODES + before / ROUNDS_SHARE => {}
            _ if report.tentative.is_some() && !unfilled => {}
            _ => {
                self.player.ration = ration(self.depth);
                self.player.weed(self.depth, searcher);
                if !self.player.is_done() {
                    self.player.report.deepen(self.depth);
                    self.player.report.show();
                }
                self.depth = next_depth(self.depth);
                self.lent +=
                    (self.player.report.meter.nodes() - before).max(self.player.ration / 4);
            }
        }
    }
}
