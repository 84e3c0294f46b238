//! Lists the games of an exact length that reach a diagram.

use matein_core::board::stipulations::Stipulation;
use matein_core::board::{Position, proof_games};
use matein_core::{Color, Reason, Verdict};

use super::{Examiner, Outcome, Solutions};

impl Examiner<'_> {
    pub(crate) fn proof_games(&mut self, diagram: &Position, stipulation: Stipulation) -> Outcome {
        let (room, supervisor) = (self.room(), &mut *self.supervisor);
        let (mut lines, mut counted) = (Solutions::default(), 0);
        let mut poll =
            |nodes| supervisor.allow(nodes - std::mem::replace(&mut counted, nodes)).err();
        let mut keep = |game: &[_]| (!lines.push_within(game, room)).then_some(Reason::Capacity);
        let plies = stipulation.plies();
        let ended = self.workspace.scratch(|memory| {
            proof_games::solve(diagram, plies, memory.slots(), &mut poll, &mut keep)
        });
        lines.sort();
        let (attacker, moves) = (Color::White, stipulation.moves());
        let verdict = match ended {
            _ if !lines.is_empty() => Verdict::Win { attacker, moves },
            Ok(()) => Verdict::None { attacker, moves },
            Err(reason) => Verdict::Unknown { attacker, refuted: None, reason },
        };
        Outcome { verdict, lines, unfinished: ended.err() }
    }
}
