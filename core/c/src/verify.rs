//! Checking a proof file.

use matein_core::proof::{Fault, Proof, Start};

use crate::failure::Failure;
use crate::memory::{self, Bytes};
use crate::text::Text;
use crate::types::{self, Claim};

/// The least memory for checking `file`.
pub(crate) fn memory_needed(file: &[u8]) -> Result<usize, Failure<'static>> {
    let words = Proof::read(file).and_then(|proof| proof.words_needed());
    words.map(memory::room::<u64>).map_err(Failure::Proof)
}

/// Returns what `file` proves, and writes its game to `text`.
pub(crate) fn verify(
    file: &[u8],
    memory: &mut Bytes,
    text: &mut Text<'_>,
) -> Result<Claim, Failure<'static>> {
    let needed = memory_needed(file)?;
    memory::require(needed, memory)?;
    let proof = Proof::read(file).map_err(Failure::Proof)?;
    proof.check(memory::fill(&mut memory[..needed], &0), &mut |_| {}).map_err(Failure::Proof)?;
    let mut claim = Claim {
        verdict: if proof.claim.wins { types::WIN_WITHIN } else { types::NONE },
        attacker: types::side_code(proof.claim.attacker()),
        moves: proof.claim.moves.into(),
        ..Claim::default()
    };
    match proof.claim.game {
        Start::Board { fen, history, draw_claims } => {
            let moves = if history.trim_ascii().is_empty() { "" } else { "moves" };
            let words = [fen, moves, history].into_iter().flat_map(str::split_ascii_whitespace);
            words.for_each(|word| text.push(&word));
            claim.flags = if draw_claims { 0 } else { types::NO_DRAW_CLAIMS };
        }
        Start::Plane { icn } => {
            text.push(&icn);
            claim.on_plane = 1;
        }
        _ => return Err(Failure::Proof(Fault::Game)),
    }
    Ok(claim)
}
