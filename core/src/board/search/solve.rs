//! One question, from the game's position to a verdict and its line.

use super::bounds::{Bounds, MAX_DEPTH, NEVER};
use super::context::{Context, Node};
use super::engine::Engine;
#[cfg(feature = "finder")]
use super::finder::Depth;
#[cfg(feature = "goals")]
use super::goals::Pursuit;
use super::line::{Walk, Wanted};
use super::refuter::TooManyMoves;
use super::{Frame, Prover};
use crate::board::Move;
use crate::board::cpu::Portable;
use crate::{Query, Reason, Verdict};

/// How a call to [`Search::step`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The budget is spent.
    Working,
    /// More is proven than before, and the search goes on.
    Progress,
    /// The search is over.
    Done,
}

enum Phase {
    Start,
    /// The engine is deciding the root.
    Root,
    /// The engine is answering the walk, which drafts the line of the shortest mate known.
    Line(Walk),
    /// The goal is not mate.
    #[cfg(feature = "goals")]
    Goal(Pursuit),
    Done,
}

/// A search in progress. It runs only within [`step`](Self::step) and [`run`](Self::run), and may
/// be dropped at any time.
///
/// The nodes that it visits do not depend on how its work is cut into steps.
///
/// ```
/// use matein_core::board::{Cache, Frame, Game, Position, Prover};
/// use matein_core::{Color, Query, Reason, Verdict};
///
/// let (game, mut cache) = (Game::new(Position::initial()), Cache::new(&mut []));
/// let mut frames = vec![Frame::EMPTY; Frame::needed(3)];
/// let prover = Prover::new(&mut cache, &game);
/// let mut search = prover.search(Query::least(Color::White, 3), &mut frames);
/// let stopped = search.run(&mut |_| Some(Reason::Stop));
/// assert!(matches!(stopped, Verdict::Unknown { reason: Reason::Stop, .. }));
/// assert_eq!(search.run(&mut |_| None).to_string(), "none white 3");
/// ```
pub struct Search<'a> {
    pub(super) context: Context<'a>,
    engine: Engine<'a>,
    frames: &'a mut [Frame],
    query: Query,
    phase: Phase,
    /// What is proven of the root.
    known: Bounds,
    /// The mate whose line is published.
    mate: Option<u8>,
    line_length: usize,
    /// The line's move beyond the frames, which only a goal other than mate can have.
    spare: Move,
    /// Whether the query's moves are only a bound.
    #[cfg(feature = "finder")]
    open_ended: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(prover: Prover<'a>, query: Query, frames: &'a mut [Frame]) -> Self {
        Self {
            context: Context::new(prover),
            engine: Engine::new(),
            frames,
            query,
            phase: Phase::Start,
            known: Bounds::UNKNOWN,
            mate: None,
            line_length: 0,
            spare: Move::NONE,
            #[cfg(feature = "finder")]
            open_ended: false,
        }
    }

    /// Lends `scratch` to the finder, which proves deep mates long before the exhaustive search
    /// reaches them. The slots need no clearing. About as many as the cache has are a good choice.
    #[cfg(feature = "finder")]
    #[must_use]
    pub fn finder(mut self, scratch: &'a mut [crate::Slot]) -> Self {
        if matches!(self.phase, Phase::Start) {
            self.engine.lend(scratch);
        }
        self
    }

    /// Declares that the query's moves are only a bound, and that a mate may be much shorter. The
    /// finder then hunts at several depths. This changes the time that a verdict takes, and no verdict.
    #[cfg(feature = "finder")]
    #[must_use]
    pub fn open_ended(self) -> Self {
        Self { open_ended: true, ..self }
    }

    /// Allows the side to move only these first moves; the verdict is then about them alone.
    /// It has no effect if none of them is legal, or after the first step.
    #[must_use]
    pub fn root_moves(mut self, moves: &'a [Move]) -> Self {
        let position = self.context.prover.game.position();
        if matches!(self.phase, Phase::Start)
            && position.find_move(|mv| moves.contains(&mv)).is_some()
        {
            self.context.root_moves = moves;
        }
        self
    }

    /// Declares this search to be number `index` of `count` that run the same query on threads of
    /// their own. They divide the work through the cache, and the first to finish has the answer.
    #[must_use]
    pub fn worker(mut self, index: usize, count: usize) -> Self {
        (self.context.worker, self.context.workers) = (index as u32, count as u32);
        self
    }

    /// Searches about `nodes` more nodes, or fewer if there is news.
    ///
    /// The last two moves are not interrupted, so a step may overrun by a few thousand nodes.
    pub fn step(&mut self, nodes: u64) -> Step {
        let until = self.context.nodes.saturating_add(nodes.max(1));
        let news = |search: &Self| (search.mate, search.mate.map_or(search.known.needed, |_| 0));
        let before = news(self);
        if matches!(self.phase, Phase::Start) {
            self.start();
        }
        loop {
            if matches!(self.phase, Phase::Done) {
                return Step::Done;
            } else if news(self) != before {
                return Step::Progress;
            } else if self.context.nodes >= until {
                return Step::Working;
            }
            #[cfg(feature = "goals")]
            if self.pursue(until) {
                continue;
            }
            let (context, frames) = (&mut self.context, &mut *self.frames);
            let answer = match context.prover.tuned {
                Some(cpu) => self.engine.run(cpu, context, frames, until),
                None => self.engine.run(Portable, context, frames, until),
            };
            match (answer, &mut self.phase) {
                (Err(TooManyMoves), phase) => *phase = Phase::Done,
                (Ok(Some(bounds)), Phase::Line(walk)) => {
                    let wanted = walk.answer(context, frames, bounds);
                    self.serve(wanted);
                }
                (Ok(Some(bounds)), _) => self.conclude(bounds),
                (Ok(None), Phase::Root) => {
                    let needed = self.engine.progress(self.frames);
                    self.known =
                        self.known.and(Bounds { enough: NEVER, ..needed }, self.root().attacking);
                }
                (Ok(None), _) => {}
            }
        }
    }

    /// What is proven so far. If that decides nothing and the search could go on, the verdict is
    /// unknown for `reason`. Once the search is done, `reason` is not used.
    pub fn verdict(&self, reason: Reason) -> Verdict {
        let Query { attacker, moves, .. } = self.query;
        let (needed, done) = (self.known.needed, matches!(self.phase, Phase::Done));
        match self.mate {
            Some(mate) if done && mate == needed => Verdict::Win { attacker, moves: mate.into() },
            Some(mate) => Verdict::WinWithin { attacker, moves: mate.into() },
            None if needed == NEVER || u32::from(needed) > moves => {
                Verdict::None { attacker, moves }
            }
            None => Verdict::Unknown {
                attacker,
                refuted: u32::from(needed).checked_sub(1),
                reason: if done { Reason::Capacity } else { reason },
            },
        }
    }

    /// Whether it is proven that no number of moves suffices.
    pub const fn is_never(&self) -> bool {
        self.known.needed == NEVER
    }

    /// For a win, its main line: all its moves, ending in mate, and never offering a draw claim.
    /// With [`Verdict::Win`] the defender holds out longest.
    ///
    /// For [`Verdict::None`] with the defender to move, a move that holds, unless the question was
    /// decided without one. Otherwise nothing.
    ///
    /// With another goal the line ends at its first position in that goal, after either side's move.
    pub fn line(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        (0..self.line_length).map(|ply| self.frames.get(ply).map_or(self.spare, |frame| frame.line))
    }

    /// If the line of a win ends in a family: its positions, starting with that one.
    #[cfg(feature = "goals")]
    pub fn family(&self) -> impl ExactSizeIterator<Item = crate::board::Position> {
        let members = if self.mate.is_some() { self.context.judge.family() } else { &[] };
        members.iter().map(|&board| crate::board::Position { board, fullmove: 1 })
    }

    /// The number of positions made so far.
    pub const fn nodes(&self) -> u64 {
        self.context.nodes
    }

    /// The first move that is being worked on, if one is.
    pub fn current_move(&self) -> Option<Move> {
        self.engine.first_move(self.frames).filter(|_| matches!(self.phase, Phase::Root))
    }

    /// The finder's estimate of the work that a mate needs, on a scale of its own. It is infinite
    /// while there is none. Of the two sides, the one with less is far likelier to have a mate.
    /// Where there is one, it is seldom above 10,000.
    #[cfg(feature = "finder")]
    pub fn effort(&self) -> f32 {
        self.engine.effort()
    }

    /// The game's position, at the greatest depth that is still of interest.
    fn root(&self) -> Node {
        let board = self.context.prover.game.position().board;
        let room = (self.frames.len() / 2).min(MAX_DEPTH.into()) as u32;
        let depth =
            self.mate.map_or(self.query.moves.min(room) as u8, |mate| mate.saturating_sub(1));
        Node { board, attacking: board.turn == self.query.attacker, depth }
    }

    /// Applies the rules that only the game's position can meet.
    fn start(&mut self) {
        let (game, root) = (self.context.prover.game, self.root());
        #[cfg(feature = "goals")]
        if self.query.goal != crate::Goal::Mate {
            self.phase = Phase::Goal(Pursuit::new(&mut self.context, self.query, root));
            return;
        }
        let over = game.position().find_move(|_| true).is_none();
        self.conclude(if over && !root.attacking && game.position().is_check() {
            Bounds::exactly(0)
        } else if over || self.context.prover.starts_drawn(root.attacking) {
            Bounds::at_least(NEVER)
        } else {
            Bounds::at_least(1)
        });
    }

    /// Works on a goal other than mate, and returns whether there is such.
    #[cfg(feature = "goals")]
    fn pursue(&mut self, until: u64) -> bool {
        let Phase::Goal(pursuit) = &mut self.phase else { return false };
        match self.context.prover.tuned {
            Some(cpu) => pursuit.run(cpu, &mut self.context, self.frames, until),
            None => pursuit.run(Portable, &mut self.context, self.frames, until),
        }
        self.known = pursuit.known;
        if let Some(line) = pursuit.finished_line() {
            self.mate = Some(self.known.enough).filter(|&moves| moves != NEVER);
            ((self.line_length, self.spare), self.phase) = (line, Phase::Done);
        }
        true
    }

    /// Takes in new bounds on the root, and sets the next task.
    fn conclude(&mut self, bounds: Bounds) {
        let root = self.root();
        // The cache may know of a longer win, but not whether the clock leaves time for it.
        let enough = if bounds.wins(root.depth) { bounds.enough } else { NEVER };
        self.known = self.known.and(Bounds { enough, ..bounds }, root.attacking);
        let known = self.known;
        let shorter = known.wins(root.depth) && self.mate != Some(known.enough);
        // The line of a mate that has just proved least is drafted again, with the best defence.
        if shorter || self.mate == Some(known.needed) {
            let (walk, wanted) = Walk::begin(&self.context, self.frames, root, known);
            self.phase = Phase::Line(walk);
            self.serve(wanted);
        } else if known.needed > root.depth {
            self.phase = Phase::Done;
            let holds = !root.attacking && known.best != Move::NONE;
            if let Some(frame) = self.frames.first_mut().filter(|_| holds) {
                (frame.line, self.line_length) = (known.best, 1);
            }
        } else {
            self.ask_root();
        }
    }

    fn ask_root(&mut self) {
        (self.phase, self.context.at_root) = (Phase::Root, true);
        #[cfg(feature = "finder")]
        if self.open_ended {
            self.engine.depth = self.mate.map_or(Depth::Open, |_| Depth::Shortening);
        }
        self.engine.ask(self.root(), self.known);
    }

    fn serve(&mut self, wanted: Wanted) {
        match wanted {
            Wanted::Answer(node, at_root) => {
                self.context.at_root = at_root;
                #[cfg(feature = "finder")]
                {
                    self.engine.depth = Depth::Given;
                }
                self.engine.ask(node, Bounds::UNKNOWN);
            }
            Wanted::Shorter(bounds) => self.conclude(bounds),
            Wanted::Finished(length) => {
                self.frames[..length].iter_mut().for_each(|frame| frame.line = frame.draft);
                (self.mate, self.line_length) = (Some(self.known.enough), length);
                if self.query.least && self.known.needed < self.known.enough {
                    self.ask_root();
                } else {
                    self.phase = Phase::Done;
                }
            }
        }
    }
}

impl core::fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Search")
            .field("query", &self.query)
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}
