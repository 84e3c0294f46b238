//! A solver's answers, limits and errors.

use std::thread;

use matein::read::Problem;
use matein::solution::Merit;
use matein::{
    Answer, Color, Error, Game, GameError, Goal, Limits, Observer, Progress, Query, Question,
    Reason, Solver, Verdict, proof, render,
};

const TWO_KEYS: &str = "k7/8/2K5/8/8/8/8/7R w - -";
const EVERGREEN: &str = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -";
const LADDER: &str = "w k0,0|K2,-1|R2,-3|R-3,4|R1,1";

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn white(moves: u32) -> Query {
    Query::least(Color::White, moves)
}

fn solve(text: &str, question: impl Into<Question>) -> Result<Answer, Error> {
    Solver::new(4)?.solve(&game(text), question, Limits::default())
}

#[test]
fn one_solver_serves_both_boards_in_turn_and_on_any_thread() {
    let mut solver = Solver::with_threads(4, 2).unwrap();
    let work = move || {
        for (text, moves) in [(TWO_KEYS, 2), (LADDER, 4), (EVERGREEN, 4)] {
            let mut game = game(text);
            let answer = solver.solve(&game, white(5), Limits::default()).unwrap();
            assert_eq!(answer.verdict(), Verdict::Win { attacker: Color::White, moves });
            answer.line().iter().for_each(|&mv| game.play(mv).unwrap());
            assert_eq!(game.winner(), Some(Color::White));
        }
    };
    thread::spawn(work).join().unwrap();
}

#[test]
fn the_cache_is_kept_until_it_is_cleared() {
    let mut solver = Solver::new(4).unwrap();
    let nodes = |solver: &mut Solver| {
        solver.solve(&Game::default(), white(5), Limits::default()).unwrap().nodes()
    };
    let cold = nodes(&mut solver);
    assert!(100 * nodes(&mut solver) < cold);
    solver.clear();
    assert_eq!(nodes(&mut solver), cold);
}

#[test]
fn an_observer_hears_progress_and_ends_the_search() {
    struct Impatient(Option<u32>);
    impl Observer for Impatient {
        fn poll(&mut self, _nodes: u64) -> Option<Reason> {
            (self.0 >= Some(4)).then_some(Reason::Stop)
        }

        fn progress(&mut self, progress: Progress<'_>, _nodes: u64) {
            if let Progress::Proven(Verdict::Unknown { refuted, .. }, _) = progress {
                self.0 = refuted;
            }
        }
    }
    for text in ["startpos", "w K20,4|Q2,2|R5,3|k6,4|r90,80"] {
        let mut observer = Impatient(None);
        let limits = Limits::default().observer(&mut observer);
        let answer = Solver::new(4).unwrap().solve(&game(text), white(30), limits).unwrap();
        let Verdict::Unknown { refuted, reason: Reason::Stop, .. } = answer.verdict() else {
            panic!("{text}: {}", answer.verdict());
        };
        assert!(refuted >= observer.0 && refuted >= Some(4));
    }
}

#[test]
fn all_parts_come_as_moves() {
    let (start, mut question) = (game(TWO_KEYS), Question::new(white(3)));
    let [key, slow, unrated] = ["c6c7", "h1h2", "h1b1"].map(|mv| start.parse_move(mv).unwrap());
    (question.keys, question.tree, question.proof) = (true, true, true);
    (question.rated, question.tolerated) = (vec![key, slow], 3);
    let answer = solve(TWO_KEYS, question).unwrap();
    let merits = [key, slow, unrated].map(|mv| answer.merit(mv));
    assert_eq!(merits, [Some(Merit::Best), Some(Merit::Slower), None]);
    assert!(answer.keys().unwrap().iter().any(|found| (found.mv, found.distance) == (slow, 3)));
    assert_eq!(answer.tree().unwrap().keys.len(), answer.keys().unwrap().len());
    assert_eq!(proof::verify(answer.proof().unwrap()).unwrap().claim().moves, 2);
}

#[test]
fn any_mate_can_have_a_proof() {
    let mut question = Question::new(Query::any(Color::White, 9));
    question.proof = true;
    let answer = solve(EVERGREEN, question).unwrap();
    let claimed = proof::verify(answer.proof().unwrap()).unwrap().claim().moves;
    assert_eq!(Some(claimed.into()), answer.verdict().mate());
}

#[test]
fn what_cannot_be_asked_is_a_typed_error() {
    let foreign = game(LADDER).parse_move("1,1>1,2").unwrap();
    let mut question = Question::new(white(2));
    question.first_moves = vec![foreign];
    let refused = solve(TWO_KEYS, question.clone());
    assert!(matches!(refused, Err(Error::Game(GameError::Illegal(mv))) if mv == foreign));
    // A proof among some first moves would be of another question than its file states.
    question.proof = true;
    assert!(matches!(solve(LADDER, question), Err(Error::Unsupported(_))));
    let draw = white(2).with_goal(Goal::Draw { repetition: 9999 });
    assert!(matches!(solve(TWO_KEYS, draw), Err(Error::Unsupported(_))));
    assert!(matches!(Solver::new(u32::MAX), Err(Error::Memory { .. })));
}

#[test]
fn parsing_drops_nothing_in_silence() {
    let error = |text: &str| text.parse::<Game>().unwrap_err();
    assert!(matches!(error("k7/8/2K5/8/8/8/8/7R w K -"), GameError::Doubtful(_)));
    assert!(matches!(error("k7/8/2K5 w - -"), GameError::Fen(_)));
    assert!(matches!(error("w k0,0|K"), GameError::Icn(_)));
    assert!(matches!(error("startpos moves e2e4 e2e4"), GameError::InList { number: 2, .. }));
    assert!(game("0/100 k0,0|K5,5").as_plane().is_some());
    assert_eq!(game("startpos moves g1f3").side_to_move(), Color::Black);
}

#[test]
fn an_answer_about_another_game_renders_without_a_panic() {
    let mut question = Question::new(white(2));
    question.tree = true;
    let (answer, problem) = (solve(TWO_KEYS, question).unwrap(), "startpos".parse::<Problem>());
    let problem = problem.unwrap();
    assert!(render::text(&problem, &answer).to_string().contains("c6b6!"));
    assert!(render::pgn(&problem, &answer).unwrap().to_string().contains("c6b6"));
}

#[test]
fn a_name_does_not_change_the_question_when_a_problem_is_written_as_a_line() {
    let game = "[Event \"White mates in 2\"]\n\n1. e4 e5 *\n";
    let mut records = matein::read::Problems::new(game.as_bytes(), Default::default()).unwrap();
    let problem = records.next().unwrap().unwrap().problem.unwrap();
    let again: Problem = problem.to_line().parse().unwrap();
    assert_eq!((again.id.as_deref(), again.stated), (Some("White mates in 2"), problem.stated));
}
