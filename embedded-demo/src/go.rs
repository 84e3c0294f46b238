//! Answers `go`.

use matein_core::uci::{Go, Info, Mode, Reply, Score};
use matein_core::{Color, Query, Reason, Verdict};

use crate::control::{Control, Limits};
use crate::fault::Fault;
use crate::geometry::{self, Geometry};
use crate::inbox::Inbox;
use crate::memory::Memory;
use crate::serial::{reply, say};

/// A `go` that no longer needs its line, so that the next ones can be read.
pub(crate) struct Task {
    /// `None` for either side.
    attacker: Option<Color>,
    moves: u32,
    /// Whether a verdict is wanted, and not only a move.
    solving: bool,
    limits: Limits,
}

impl Task {
    /// Stands in for a bad `go`, since the GUI waits for a move.
    pub(crate) const ANY_MOVE: Self = Self {
        attacker: None,
        moves: 0,
        solving: false,
        limits: Limits { nodes: 0, time: 0, infinite: false, ponder: false, bounded: true },
    };

    /// `mate_in` is the option of that name.
    pub(crate) fn read<'a>(
        go: &Go<'a>,
        mate_in: u32,
        geometry: &mut dyn Geometry,
    ) -> Result<Self, Fault<'a>> {
        go.searchmoves.split_ascii_whitespace().try_for_each(|word| geometry.allow(word))?;
        let mover = geometry.mover();
        let side = go.attacker.unwrap_or(mover);
        let (attacker, moves, solving) = match go.mode {
            Mode::Play if mate_in == 0 => (None, geometry.deepest(), false),
            Mode::Play => (Some(side), mate_in, true),
            Mode::MateIn(moves) => (Some(side), moves, true),
            Mode::Mate(moves) => (go.attacker, moves, true),
            _ => return Err(Fault::Plain("the firmware lacks this form of 'go'")),
        };
        let plies = go.depth.unwrap_or(u32::MAX);
        let moves = moves.min(if side == mover { plies.div_ceil(2) } else { plies / 2 });
        let time = go.time_limit(mover);
        let limits = Limits {
            nodes: go.nodes.unwrap_or(u64::MAX),
            time: time.unwrap_or(u64::MAX),
            infinite: go.infinite,
            ponder: go.ponder,
            bounded: solving || time.is_some() || go.nodes.is_some() || go.depth.is_some(),
        };
        Ok(Self { attacker, moves, solving, limits })
    }

    pub(crate) fn answer(
        &self,
        geometry: &mut dyn Geometry,
        memory: &mut Memory,
        inbox: &mut Inbox,
    ) {
        let control = &mut Control::new(inbox, self.limits);
        let verdict = if self.moves > geometry.deepest() {
            reply(Reply::Error(&Fault::TooDeep(geometry.deepest())));
            let attacker = self.attacker.unwrap_or(geometry.mover());
            Verdict::Unknown { attacker, refuted: None, reason: Reason::Capacity }
        } else if let Some(attacker) = self.attacker {
            geometry.prove(Query::least(attacker, self.moves), memory, control)
        } else {
            prove_either(self.moves, geometry, memory, control)
        };
        show(verdict, geometry, control);
        memory.log(verdict, control);
        control.wait_for_release();
        if self.solving {
            reply(Reply::Verdict(verdict));
        }
        let mut line = geometry::line(geometry);
        match (line.next(), line.next()) {
            (Some(best), Some(ponder)) => reply(Reply::BestMove(&best, Some(&ponder))),
            (Some(best), None) => reply(Reply::BestMove(&best, None)),
            (None, _) => reply(Reply::NoMove),
        }
    }
}

/// Deepens for both sides in turn. The verdict is about the side that mates, or else about the side
/// to move, whose line is then a move that holds for as long as was seen.
fn prove_either(
    limit: u32,
    geometry: &mut dyn Geometry,
    memory: &mut Memory,
    control: &mut Control<'_>,
) -> Verdict {
    let attacker = geometry.mover();
    let mut moves = 0;
    loop {
        let own = geometry.prove(Query::least(attacker, moves), memory, control);
        match own {
            Verdict::None { .. } => {}
            // The last round has proven more than this one may have.
            Verdict::Unknown { reason, .. } => {
                return Verdict::Unknown { attacker, refuted: moves.checked_sub(1), reason };
            }
            _ => return own,
        }
        match geometry.prove(Query::least(!attacker, moves), memory, control) {
            loss if loss.mate().is_some() => return loss,
            _ if moves == limit => return own,
            Verdict::Unknown { reason, .. } => {
                return Verdict::Unknown { attacker, refuted: Some(moves), reason };
            }
            _ if moves > 0 && geometry.line_length() > 0 => show(own, geometry, control),
            _ => {}
        }
        moves += 1;
    }
}

/// The firmware has no evaluation: where no mate is proven, its score is 0.
fn show(verdict: Verdict, geometry: &dyn Geometry, control: &Control<'_>) {
    let (mover, plies) = (geometry.mover(), geometry.line_length() as u32);
    let refuted = match verdict {
        Verdict::None { moves, .. } | Verdict::Unknown { refuted: Some(moves), .. } => moves,
        _ => 0,
    };
    let seen = (2 * refuted).saturating_sub((verdict.attacker() == mover).into());
    let depth = if plies == 0 { 0 } else { seen.max(plies) };
    let mut info = Info::new(depth, control.nodes, geometry::line(geometry));
    let unproven = if geometry.is_won() { Score::Mate(0) } else { Score::Cp(0) };
    info.score = Some(Score::proven(verdict, mover).unwrap_or(unproven));
    info.time = Some(control.elapsed().into());
    say(format_args!("{info}"));
}
