//! Solves a problem on each board with nothing but memory on the stack.

use std::error::Error;

use matein_core::{Color, Query, Slot, Verdict, board, plane};

const MOVES: u32 = 2;
/// Beyond what the depth needs, 1,024 slots are enough for a cache and the finder.
const SLOTS: usize = board::slots_needed(MOVES) + 1024;

fn main() -> Result<(), Box<dyn Error>> {
    let query = Query::least(Color::White, MOVES);
    let mut slots = [Slot::EMPTY; SLOTS];

    let game = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1".parse()?;
    let solution = board::solve(&game, query, &[], &mut slots, &mut |_| None);
    let (verdict, key) = (solution.verdict(), solution.line()[0]);
    println!("8×8: {verdict}, key {key}");
    assert_eq!(verdict, Verdict::Win { attacker: Color::White, moves: 2 });
    assert_eq!(key, game.position().parse_uci("a1a6")?);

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
