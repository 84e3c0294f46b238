//! Long wins against a lone king, and their proofs.

use matein::{Answer, Color, Game, Limits, Query, Question, Solver, Verdict, proof};

const QUEEN_ROOK_KNIGHT: &str = "w Q2,-2|R-2,-1|N-1,0|k10,-6";

fn chase(solver: &mut Solver, game: &Game, moves: u32, proof: bool) -> Answer {
    let mut question = Question::new(Query::any(Color::White, moves));
    question.proof = proof;
    solver.solve(game, question, Limits::default().nodes(20_000_000)).unwrap()
}

#[test]
fn long_wins_have_proofs_with_fairy_pieces_and_far_borders_too() {
    for icn in [
        QUEEN_ROOK_KNIGHT,
        "b K4,4|R-2,0|R4,2|k12,3",
        "w 1 -1000000000000004,1000000000000012,-1000000000000006,1000000000000003 AM-4,-3|AM4,3|rc12,-6",
    ] {
        let answer = chase(&mut Solver::new(64).unwrap(), &icn.parse().unwrap(), 250, true);
        let file = answer.proof().unwrap_or_else(|| panic!("{icn}: {answer:?}"));
        let verified = proof::verify(file).unwrap();
        assert!(verified.claim().wins);
        assert_eq!(Some(verified.claim().moves.into()), answer.verdict().mate());
    }
}

#[test]
fn the_win_is_played_out_against_a_king_that_runs() {
    for icn in [QUEEN_ROOK_KNIGHT, "w K4,4|R-2,0|R4,2|k12,3", "w AR-3,3|AR-1,-1|AR-5,-2|k14,11"] {
        let (mut solver, mut game) = (Solver::new(64).unwrap(), icn.parse::<Game>().unwrap());
        let mut left = 250;
        while game.winner().is_none() {
            let answer = chase(&mut solver, &game, left, false);
            left = answer.verdict().mate().unwrap_or_else(|| panic!("{game}")) - 1;
            game.play(answer.line()[0]).unwrap();
            let steps = game.as_plane().unwrap().notable_moves();
            let farthest = steps.max_by_key(|mv| mv.to.x.abs() + mv.to.y.abs());
            farthest.into_iter().for_each(|mv| game.play(mv.into()).unwrap());
        }
        assert_eq!(game.winner(), Some(Color::White));
    }
}

#[test]
fn a_near_border_is_not_ignored_and_a_failed_chase_refutes_nothing() {
    for icn in ["w -9,12,-9,9 Q2,-2|R-2,-1|N-1,0|k10,-6", "w K0,0|N1,0|N2,0|B3,0|B4,0|k90,90"] {
        let mut question = Question::new(Query::any(Color::White, 250));
        question.proof = true;
        let limits = Limits::default().nodes(300_000);
        let solved = Solver::new(64).unwrap().solve(&icn.parse().unwrap(), question, limits);
        if let Ok(answer) = solved {
            assert!(answer.proof().is_none() && !matches!(answer.verdict(), Verdict::None { .. }));
        } else {
            assert!(icn.contains("-9,12"), "{solved:?}");
        }
    }
}
