//! Searches in slices from a main loop that has other work to do.

use matein_core::board::{Cache, Frame, Game, Position, Prover, Step};
use matein_core::{Color, Query, Reason, Slot, Verdict};

const MOVES: u32 = 4;
/// The nodes between two turns of the other work.
const SLICE: u64 = 500;

fn main() {
    let (mut slots, mut scratch) = ([Slot::EMPTY; 512], [Slot::EMPTY; 512]);
    let mut frames = [Frame::EMPTY; Frame::needed(MOVES)];
    let game = Game::new(Position::initial());
    let mut cache = Cache::new(&mut slots);
    let query = Query::least(Color::White, MOVES);
    let prover = Prover::new(&mut cache, &game);
    // The finder proves deep mates early. A chip that cannot spare its 16 KiB does without it.
    let mut search = prover.search(query, &mut frames).finder(&mut scratch);

    let mut turns = 0;
    loop {
        match search.step(SLICE) {
            Step::Done => break,
            // A verdict can be had at any time. It says what is proven so far.
            Step::Progress => println!("if stopped now: {}", search.verdict(Reason::Stop)),
            _ => {}
        }
        // Here firmware would scan its buttons, draw its display, or drop the search.
        turns += 1;
    }

    let verdict = search.verdict(Reason::Stop);
    println!("{verdict}, after {} nodes and {turns} turns of other work", search.nodes());
    assert_eq!(verdict, Verdict::None { attacker: Color::White, moves: MOVES });
    assert!(turns > MOVES, "the search paused only to report progress");
}

#[test]
fn runs() {
    main();
}
