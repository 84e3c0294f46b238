//! Solves a problem on each board with nothing but memory on the stack.

use std::error::Error;

use matein_core::board::{Cache, Frame, Game, Position, Prover, Step};
use matein_core::{Color, Query, Reason, Slot, Verdict, plane};

const MOVES: u32 = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let query = Query::least(Color::White, MOVES);
    let mut slots = [Slot::EMPTY; 512];
    let mut frames = [Frame::EMPTY; Frame::needed(MOVES)];

    let (position, _) = Position::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")?;
    let game = Game::new(position);
    let mut cache = Cache::new(&mut slots);
    let mut search = Prover::new(&mut cache, &game).search(query, &mut frames);
    while search.step(u64::MAX) != Step::Done {}
    let (verdict, key) = (search.verdict(Reason::Stop), search.line().next().ok_or("no key")?);
    println!("8×8: {verdict}, key {}", key.uci(false));
    assert_eq!(verdict, Verdict::Win { attacker: Color::White, moves: 2 });
    assert_eq!(key, position.parse_uci("a1a6")?);

    // The same slots now serve the infinite board.
    let position = "w k0,0|B1,-2|Q-999999999998,999999999999|R1,1".parse()?;
    let solution = plane::solve(&position, query, &[], &mut slots, &mut |_| None);
    let (verdict, key) = (solution.verdict(), solution.line()[0]);
    println!("infinite: {verdict}, key {key}");
    assert_eq!(verdict, Verdict::Win { attacker: Color::White, moves: 1 });
    assert_eq!(key.to, plane::Square::new(-999_999_999_998, -999_999_999_998));
    Ok(())
}

#[test]
fn runs() -> Result<(), Box<dyn Error>> {
    main()
}
