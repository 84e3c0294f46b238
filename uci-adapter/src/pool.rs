//! Threads that answer the command line's questions, each with its share of the memory.

use std::iter::{self, Peekable};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};
use matein_core::{Query, Reason, Slot, Verdict};

use crate::geometry::{AnyGame, Board, Plane, Position};
use crate::limits::Meter;
use crate::memory::{self, DEFAULT_MEGABYTES, MAX_MEGABYTES};
use crate::solver::{Finding, MAX_THREADS, Supervisor, Workspace};
use crate::whole::{Candidates, Examiner, Parts, Wanted, Whole};

pub(crate) const REDRAW: Duration = Duration::from_millis(100);

/// What the user grants a command.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Resources {
    /// Give up on a problem after so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time: Option<Duration>,
    /// Threads: all on one problem, or one problem each if there are several
    #[arg(long, value_name = "T", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_THREADS)))]
    pub(crate) threads: u32,
    /// Memory for the search, in MiB, for all threads together
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEGABYTES)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_MEGABYTES)))]
    pub(crate) hash: u32,
    #[arg(skip)]
    pub(crate) portable: bool,
}

pub(crate) fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().context("expected a number of seconds, such as 10 or 0.5")?;
    Duration::try_from_secs_f64(seconds).context("the time is negative or too long")
}

pub(crate) struct Question {
    pub(crate) game: AnyGame,
    pub(crate) query: Query,
    /// The only first move to consider, in UCI or ICN form. It must be legal.
    pub(crate) first_move: Option<String>,
    pub(crate) wanted: Wanted,
    pub(crate) candidates: Candidates,
}

impl Question {
    /// Asks only for the verdict and its line.
    pub(crate) fn new(game: AnyGame, query: Query) -> Self {
        let (wanted, candidates) = Default::default();
        Self { game, query, first_move: None, wanted, candidates }
    }
}

pub(crate) struct Answer {
    pub(crate) verdict: Verdict,
    /// In UCI or ICN form.
    pub(crate) pv: Vec<String>,
    pub(crate) nodes: u64,
    pub(crate) whole: Whole,
}

/// An answer that is being worked on.
pub(crate) struct Pending(Receiver<Result<Answer>>);

impl Pending {
    pub(crate) fn wait(self) -> Result<Answer> {
        self.0.recv().context("the search thread has ended")?
    }
}

type Request = (Question, SyncSender<Result<Answer>>);

/// Its threads end once it is dropped and they have answered, or with the process.
pub(crate) struct Pool(Sender<Request>);

impl Pool {
    /// Starts a pool whose threads work on one question at a time, together.
    pub(crate) fn together(resources: Resources, bar: &ProgressBar) -> Result<Self> {
        let threads = memory::affordable(resources.threads, resources.hash);
        Self::start(Resources { threads, ..resources }, 1, bar)
    }

    /// Starts a pool whose threads take one question each. There is at most one for each megabyte,
    /// or searches on the plane would not reach their full depth.
    pub(crate) fn side_by_side(resources: Resources, bar: &ProgressBar) -> Result<Self> {
        let teams = memory::affordable(resources.threads, resources.hash).min(resources.hash);
        Self::start(Resources { threads: 1, ..resources }, teams, bar)
    }

    fn start(resources: Resources, teams: u32, bar: &ProgressBar) -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let receiver = Arc::new(Mutex::new(receiver));
        let mut unlent = memory::allocate(resources.hash, teams * resources.threads)?.leak();
        let share = unlent.len() / teams as usize;
        for _ in 0..teams {
            let slots = unlent.split_off_mut(..share).unwrap_or_default();
            let (receiver, team) = (Arc::clone(&receiver), Team { resources, bar: bar.clone() });
            let requests = iter::from_fn(move || receiver.lock().ok()?.recv().ok());
            let serve = move || team.serve(requests.peekable(), slots);
            thread::Builder::new().spawn(serve).context("cannot start a thread")?;
        }
        Ok(Self(sender))
    }

    pub(crate) fn ask(&self, question: Question) -> Pending {
        let (sender, receiver) = mpsc::sync_channel(1);
        // If no thread is left to take it, waiting for the answer says so.
        _ = self.0.send((question, sender));
        Pending(receiver)
    }
}

struct Team {
    resources: Resources,
    bar: ProgressBar,
}

impl Team {
    fn serve(&self, mut requests: Peekable<impl Iterator<Item = Request>>, slots: &mut [Slot]) {
        while let Some((question, _)) = requests.peek() {
            match question.game {
                AnyGame::Board(_) => self.serve_geometry::<Board>(&mut requests, slots),
                AnyGame::Plane(_) => self.serve_geometry::<Plane>(&mut requests, slots),
            }
        }
    }

    /// Answers with one cache until a question is of another geometry.
    fn serve_geometry<G: Parts>(
        &self,
        requests: &mut Peekable<impl Iterator<Item = Request>>,
        slots: &mut [Slot],
    ) {
        let mut workspace = G::Workspace::new(slots, self.resources.portable);
        while let Some((question, reply)) = requests.peek()
            && let Some(game) = G::inside(&question.game)
        {
            _ = reply.send(self.answer(game, question, &mut workspace));
            requests.next();
        }
    }

    fn answer<G: Parts>(
        &self,
        game: &G,
        question: &Question,
        workspace: &mut G::Workspace<'_>,
    ) -> Result<Answer> {
        let &Question { query, wanted, .. } = question;
        game.check_goal(query.goal)?;
        game.offers(query, wanted)?;
        let first_move = question.first_move.as_deref();
        let first_move = first_move.map(|text| game.position().read_move(text)).transpose()?;
        let root_moves = first_move.as_ref().map(std::slice::from_ref);
        let meter = Meter::new(self.resources.time, None);
        let mut watch = Watch { meter, bar: &self.bar, proven: String::new(), redraw: REDRAW };
        let threads = self.resources.threads;
        let finding = workspace.solver(game, threads).prove(query, root_moves, &mut watch);
        let decided = finding.is_exact();
        let Finding { verdict, line, family } = finding;
        let mut whole = Whole { goal: query.goal, family, ..Whole::default() };
        if decided {
            let mut examiner = Examiner { workspace, threads, supervisor: &mut watch };
            let best = line.first().copied();
            whole.rate(game, (verdict, best), &question.candidates, &mut examiner)?;
            whole.complete(game, (query, verdict), wanted, &mut examiner)?;
        }
        let pv = line.into_iter().map(|mv| G::Position::write_move(mv, false)).collect();
        Ok(Answer { verdict, pv, nodes: watch.meter.nodes(), whole })
    }
}

/// Holds a search to its time, and shows how far a long one has come.
struct Watch<'a> {
    meter: Meter,
    bar: &'a ProgressBar,
    proven: String,
    redraw: Duration,
}

impl<M> Supervisor<M> for Watch<'_> {
    fn allow(&mut self, spent: u64) -> Result<u64, Reason> {
        if self.meter.count(spent) && self.meter.elapsed() >= self.redraw {
            self.redraw = self.meter.elapsed() + REDRAW;
            self.bar.set_message(format!(
                "{} nodes{}",
                HumanCount(self.meter.nodes()),
                self.proven
            ));
            self.bar.tick();
        }
        self.meter.allowance()
    }

    fn progress(&mut self, finding: &Finding<M>) {
        self.proven = match finding.verdict {
            Verdict::WinWithin { moves, .. } => format!(", mate in at most {moves}"),
            Verdict::Unknown { refuted: Some(moves), .. } => format!(", no mate in {moves}"),
            _ => String::new(),
        };
    }
}
