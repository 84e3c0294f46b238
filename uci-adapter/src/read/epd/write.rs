//! A problem as one line, which reads back as the same problem.

use crate::game::Move;
use crate::read::problem::Problem;
use crate::read::stipulation::{Demand, mover_among};
use crate::read::text::quoted;

impl Problem {
    /// The problem as one line of EPD, from which `parse` gives it back. Its tags are left out.
    pub fn to_line(&self) -> String {
        let origin = &self.origin;
        let written = |mv: Move| mv.uci(origin.chess960).to_string();
        let operation = |opcode: &str, words: Vec<String>| {
            (!words.is_empty()).then(|| format!("{opcode} {}", words.join(" ")))
        };
        let solution = self.solution.as_ref();
        // Any move that is illegal everywhere can stand for a key that is illegal here.
        let keys = self.keys.iter().map(|key| key.mv.map_or_else(|| "a1a1".to_owned(), written));
        let [clock, number] = &origin.counters;
        let operations = [
            clock.as_ref().map(|clock| format!("hmvc {clock}")),
            number.as_ref().map(|number| format!("fmvn {number}")),
            origin.chess960.then(|| "variant chess960".to_owned()),
            origin.ply.map(|ply| format!("ply {ply}")),
            operation("moves", origin.moves.iter().copied().map(written).collect()),
            self.stipulation.map(|other| format!("stipulation {other}")),
            self.stated.map(|stated| format!("bm {stated}")),
            self.within
                .filter(|_| self.stated.is_none())
                .map(|asked| format!("within {}", asked.0)),
            operation("bm", keys.collect()),
            solution.map(|solution| {
                let moves = solution.moves.iter().map(|mv| mv.map_or("0000".to_owned(), written));
                format!("pv {}{}", moves.collect::<Vec<_>>().join(" "), solution.ending)
            }),
            self.id.as_deref().map(|id| {
                // A name such as "White mates in 2" must not change the question when it is read again.
                let is_mute = matches!(Demand::among(id), Ok(None)) && mover_among(id).is_none();
                format!("{} {}", if is_mute { "id" } else { "plain_id" }, quoted(id))
            }),
        ];
        let operations = operations.into_iter().flatten();
        operations
            .fold(format!("{};", origin.start), |line, operation| format!("{line} {operation};"))
    }
}
