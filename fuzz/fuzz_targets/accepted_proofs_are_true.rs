//! The checker refuses a proof file with a message, or else the search does not contradict its claim.

#![no_main]

use libfuzzer_sys::fuzz_target;
use matein_core::board::{Game, Position};
use matein_core::proof::{self, Claim, Start};
use matein_core::{Query, Verdict};
use matein_fuzz::solver::{needed, search, search_plane};

fuzz_target!(|input: &[u8]| {
    // No fuzzer guesses a checksum, so the last four bytes are mended.
    let (contents, _) = input.split_last_chunk::<4>().unwrap_or((input, &[0; 4]));
    let file = [contents, &proof::checksum(contents)].concat();
    match matein::proof::verify(&file) {
        Ok(verified) => {
            assert!(file == input || matein::proof::verify(input).is_err());
            let mut claim = verified.claim();
            claim.moves = if verified.is_never() { 20 } else { claim.moves };
            let (verdict, moves) = (solve(&claim), u32::from(claim.moves));
            let agrees =
                if claim.wins { needed(verdict) <= moves } else { verdict.mate().is_none() };
            assert!(agrees, "{claim:?} is accepted, but the search says {verdict}");
        }
        Err(fault) => assert!(!fault.to_string().is_empty()),
    }
});

fn solve(claim: &Claim<'_>) -> Verdict {
    let query = Query::least(claim.attacker(), claim.moves.into());
    match claim.game {
        Start::Board { fen, history, draw_claims } => {
            let mut game = Game::new(Position::from_fen(fen).unwrap().0);
            game.set_draw_claims(draw_claims);
            for word in history.split_ascii_whitespace() {
                game.play(game.position().parse_uci(word).unwrap()).unwrap();
            }
            search(&game, query, 1024, 0, false).0
        }
        Start::Plane { icn } => search_plane(&icn.parse().unwrap(), query, 256).verdict(),
        // `Start` is non-exhaustive. A later kind must fail here, and not pass unchecked.
        other => {
            panic!("a proof is accepted for a kind of game that is not solved here: {other:?}")
        }
    }
}
