//! A question with the parts that it asks for, and the answer.

use matein_core::board::stipulations::Stipulation;
use matein_core::{Color, Goal, Query, Reason, Verdict};

use crate::error::Error;
use crate::game::{Game, GameError, Move};
use crate::limits::Meter;
use crate::proof;
use crate::search::{self, Examiner, Finding, Halt, Workspace};
use crate::solution::{self, Cut, Key, Merit, Solutions, Tree};

/// The nodes for which duals are counted where no tree is asked for.
const DUALS_NODES: u64 = 20_000_000;

/// A [`Query`], and what is wanted beyond its verdict.
///
/// ```
/// use matein::{Color, Limits, Query, Question, Solver};
///
/// let mut question = Question::new(Query::least(Color::White, 2));
/// question.keys = true;
/// let game = "k7/8/2K5/8/8/8/8/7R w - -".parse()?;
/// let answer = Solver::new(1)?.solve(&game, question, Limits::default())?;
/// let keys: Vec<_> = answer.keys().unwrap().iter().map(|key| key.mv.to_string()).collect();
/// assert_eq!(keys, ["c6b6", "c6c7"]);
/// # Ok::<(), matein::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// What the verdict answers.
    pub query: Query,
    /// If there is one, it is asked in place of the query. The side to move begins.
    pub stipulation: Option<Stipulation>,
    /// If not empty, the only first moves: the verdict is about a game in which the side to move
    /// has no others. Nothing beyond the verdict can then be asked for.
    pub first_moves: Vec<Move>,
    /// Whether to list every first move that wins.
    pub keys: bool,
    /// Whether to work out the solution tree.
    pub tree: bool,
    /// What the tree leaves out.
    pub cut: Cut,
    /// Whether to count the duals of a direct win, if that takes no more than some seconds.
    pub duals: bool,
    /// Whether to spend some milliseconds on showing that a `none` holds for any number of moves,
    /// where the search has not shown that already, and to let its proof file say so.
    pub never: bool,
    /// Whether to write a proof file.
    pub proof: bool,
    /// First moves to rate if there is a least mate; see [`Answer::merit`].
    pub rated: Vec<Move>,
    /// The most moves that a rated move may take and be [`Merit::Slower`] rather than wrong.
    pub tolerated: u32,
    /// If the query's moves are only a bound: whether the other side's mate is sought too.
    either_side: Option<bool>,
}

impl Question {
    /// Asks only for the verdict and its line.
    pub fn new(query: Query) -> Self {
        let (first_moves, rated) = (Vec::new(), Vec::new());
        let (stipulation, [keys, tree, proof]) = (None, [false; 3]);
        let (cut, duals, either_side) = (Cut::default(), false, None);
        Self {
            query,
            stipulation,
            first_moves,
            keys,
            tree,
            cut,
            duals,
            never: false,
            proof,
            rated,
            tolerated: 0,
            either_side,
        }
    }

    /// Asks for the shortest mate of whatever length, by `attacker` or else by either side. That
    /// seldom ends without a limit. Further parts are about the mate that is proven shortest.
    pub fn any_mate(game: &Game, attacker: Option<Color>) -> Self {
        let query = search::open_query(game, attacker.unwrap_or(game.side_to_move()));
        Self { either_side: Some(attacker.is_none()), ..Self::new(query) }
    }

    /// Whether this is [`any_mate`](Self::any_mate).
    pub fn is_open_ended(&self) -> bool {
        self.either_side.is_some()
    }

    /// Refuses what cannot be given, before any search.
    pub(super) fn check(&self, game: &Game) -> Result<(), Error> {
        search::check_goal(game, self.query)?;
        if self.is_open_ended() && self.query.goal != Goal::Mate {
            return Err(Error::unsupported(
                "the goals stalemate and draw need a number of moves: give --in N",
            ));
        }
        let mut moves = self.first_moves.iter().chain(&self.rated);
        if let Some(&mv) = moves.find(|&&mv| !game.is_legal(mv)) {
            return Err(GameError::Illegal(mv).into());
        }
        let wants_more = self.keys || self.tree || self.proof || !self.rated.is_empty();
        if wants_more && !self.first_moves.is_empty() {
            return Err(Error::unsupported("keys, trees and proofs need all first moves"));
        }
        if self.tree && self.either_side != Some(true) {
            solution::refuse_sliders(game, !self.query.attacker)?;
        }
        if self.proof && self.either_side != Some(true) {
            proof::admit(game, self.query)?;
        }
        Ok(())
    }
}

impl From<Query> for Question {
    fn from(query: Query) -> Self {
        Self::new(query)
    }
}

/// A verdict, and the parts that were asked for as far as they were finished. A part that fails
/// costs neither the verdict nor the other parts.
#[derive(Debug)]
pub struct Answer {
    verdict: Verdict,
    goal: Goal,
    line: Vec<Move>,
    nodes: u64,
    family: Vec<Game>,
    never: bool,
    pub(super) stipulation: Option<Stipulation>,
    pub(super) solutions: Option<Solutions>,
    pub(super) merits: Vec<(Move, Merit)>,
    pub(super) keys: Option<Vec<Key>>,
    defences: Option<Vec<Key>>,
    /// The moves that were asked for.
    pub(super) asked: Option<u32>,
    duals: Option<u64>,
    tree: Option<Tree>,
    proof: Option<Vec<u8>>,
    pub(super) unfinished: Option<Reason>,
    failures: Vec<Error>,
}

impl Answer {
    /// An answer about mate that was reached elsewhere, to be rendered. Nothing is checked.
    pub fn new(verdict: Verdict, line: Vec<Move>, nodes: u64) -> Self {
        Self {
            verdict,
            goal: Goal::Mate,
            line,
            nodes,
            family: Vec::new(),
            never: false,
            stipulation: None,
            solutions: None,
            merits: Vec::new(),
            keys: None,
            defences: None,
            asked: None,
            duals: None,
            tree: None,
            proof: None,
            unfinished: None,
            failures: Vec::new(),
        }
    }

    /// What is proven.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether a verdict of `none` is proven for any number of moves.
    pub fn is_never(&self) -> bool {
        self.never
    }

    /// What the verdict is about.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// What was asked, unless that is a direct mate or a [`Goal`].
    pub fn stipulation(&self) -> Option<Stipulation> {
        self.stipulation
    }

    /// In helpplay and proof games, every solution. Those of helpplay include the lines that are
    /// shorter by whole moves. If the list is cut short, [`unfinished`](Self::unfinished) says why.
    pub fn solutions(&self) -> Option<&Solutions> {
        self.solutions.as_ref()
    }

    /// The main line of a win. Otherwise a move that holds if the defender is to move, or nothing.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The nodes searched, for all parts.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// If the line of a draw ends in a family: its positions, that one first.
    pub fn family(&self) -> &[Game] {
        &self.family
    }

    /// How good a move of [`Question::rated`] is, or the first move of a least mate's line.
    pub fn merit(&self, mv: Move) -> Option<Merit> {
        self.merits.iter().find(|&&(rated, _)| rated == mv).map(|&(_, merit)| merit).or_else(|| {
            let is_best =
                matches!(self.verdict, Verdict::Win { .. }) && self.line.first() == Some(&mv);
            is_best.then_some(Merit::Best)
        })
    }

    /// Every first move that wins, the fastest first.
    pub fn keys(&self) -> Option<&[Key]> {
        self.keys.as_deref()
    }

    /// On the plane, with the keys of a refutation of mate in which the defender is to move: every move that
    /// holds. Their distance is the query's moves.
    pub fn defences(&self) -> Option<&[Key]> {
        self.defences.as_deref()
    }

    /// The [duals](Tree::duals) of a direct win, if they were counted.
    pub fn duals(&self) -> Option<u64> {
        self.duals
    }

    pub(crate) fn asked(&self) -> Option<u32> {
        self.asked
    }

    /// The solution tree. If it is [`unfinished`](Self::unfinished), it has the play that was finished.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }

    /// The proof file, which has passed the checker.
    pub fn proof(&self) -> Option<&[u8]> {
        self.proof.as_deref()
    }

    /// The limit for which a part is missing although the verdict is decided, or for which the list
    /// of solutions is cut short.
    pub fn unfinished(&self) -> Option<Reason> {
        self.unfinished
    }

    /// Why parts are missing that no limit cut short.
    pub fn failures(&self) -> &[Error] {
        &self.failures
    }

    /// Adds the wanted parts to a decided verdict.
    fn complete(&mut self, game: &Game, question: &Question, examiner: &mut Examiner<'_>) {
        let (query, won) = match self.verdict.mate() {
            Some(moves) if question.is_open_ended() => {
                (Query::least(self.verdict.attacker(), moves), true)
            }
            mate => (question.query, mate.is_some()),
        };
        self.asked = Some(query.moves);
        if question.never
            && !won
            && !self.never
            && self.goal == Goal::Mate
            && question.first_moves.is_empty()
        {
            self.never = examiner.is_never(game, self.verdict.attacker());
        }
        if let (Verdict::Win { attacker, moves }, Goal::Mate) = (self.verdict, self.goal) {
            for &mv in &question.rated {
                if self.merit(mv).is_none() {
                    let won = Query::least(attacker, moves);
                    let merit = solution::rate(game, mv, won, question.tolerated, examiner);
                    let merit = self.keep(merit.map_err(Halt::from));
                    self.merits.extend(merit.map(|merit| (mv, merit)));
                }
            }
        }
        if question.keys {
            let any = won && game.side_to_move() == query.attacker;
            let keys = if any { solution::keys(game, query, examiner) } else { Ok(Vec::new()) };
            self.keys = self.keep(keys.map_err(Halt::from));
            let has_king = game.as_plane().is_some_and(|it| it.king(!query.attacker).is_some());
            if !won && has_king && game.side_to_move() != query.attacker && self.goal == Goal::Mate
            {
                self.defences =
                    self.keep(solution::keys(game, query, examiner).map_err(Halt::from));
            }
        }
        if question.tree {
            let grown = self.keep(solution::grow(game, query, won, question.cut, examiner));
            let (tree, stopped) = grown.unzip();
            (self.tree, self.unfinished) = (tree, self.unfinished.or(stopped.flatten()));
        }
        if question.duals && won {
            let cut = Cut { solution_only: true, brief: true, depth: None };
            let grown =
                examiner.rationed(DUALS_NODES, |it| solution::grow(game, query, won, cut, it));
            self.duals =
                grown.ok().filter(|grown| grown.1.is_none()).and_then(|grown| grown.0.duals());
        }
        if question.proof {
            self.proof =
                self.keep(proof::write(game, self.verdict, self.never && question.never, examiner));
        }
    }

    /// The part, or else a note of why it is missing.
    fn keep<T>(&mut self, part: Result<T, Halt>) -> Option<T> {
        part.map_err(|halt| match halt {
            Halt::Limit(reason) => self.unfinished = Some(reason),
            Halt::Failure(error) => self.failures.push(error),
        })
        .ok()
    }
}

pub(super) fn find(
    game: &Game,
    question: &Question,
    workspace: &mut Workspace,
    meter: &mut Meter<'_>,
) -> Result<Answer, Error> {
    if let Some(stipulation) = question.stipulation {
        return super::stipulated::find(game, question, stipulation, workspace, meter);
    }
    question.check(game)?;
    let query = question.query;
    // Later positions of a drawn line repeat, which would bar the goal under the site's rules.
    let plain =
        matches!(query.goal, Goal::Draw { .. }).then(|| game.under_paper_rules(query)).flatten();
    let game = plain.as_ref().unwrap_or(game);
    let first_moves = Some(&question.first_moves[..]).filter(|moves| !moves.is_empty());
    workspace.prepare(game, query.moves);
    let finding = workspace.search(game, |search| match question.either_side {
        Some(either) => search.seek(query, either, first_moves, meter),
        None => search.prove(query, first_moves, meter),
    });
    let decided = finding.answers(query);
    let Finding { verdict, line, family, never } = finding;
    let mut answer = Answer { goal: query.goal, family, never, ..Answer::new(verdict, line, 0) };
    if decided {
        answer.complete(game, question, &mut Examiner { workspace, supervisor: meter });
    } else if question.proof && verdict.mate().is_some() && game.as_plane().is_some() {
        // A win of the chase is seldom proven least, and its proof needs no further search.
        let proof =
            proof::write(game, verdict, false, &mut Examiner { workspace, supervisor: meter });
        answer.proof = answer.keep(proof);
    }
    answer.nodes = meter.nodes();
    Ok(answer)
}
