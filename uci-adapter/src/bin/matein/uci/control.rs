//! One `go` as it runs: when its search ends, what the GUI sees of it, and when it is answered.

use std::fmt::{Display, Write};
use std::time::{Duration, Instant};

use matein::analysis::Analysis;
use matein::uci::{Go, Info, Mode, Reply};
use matein::{Color, Game, Limits, Line, Move, Observer, Progress, Reason, Score, Status};

use super::inbox::Inbox;
use super::options::Options;
use super::output::{complain, say};

/// How often a search with nothing new shows that it lives.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How long a search with no limit goes on while the queue of commands is full. A `stop` might
/// wait behind them, but so might the next problems of a script.
const FULL_QUEUE_PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct Control<'a> {
    inbox: &'a mut Inbox,
    game: &'a Game,
    pub(super) chess960: bool,
    start: Instant,
    time: Option<Duration>,
    deadline: Option<Instant>,
    pub(super) node_limit: Option<u64>,
    infinite: bool,
    pondering: bool,
    /// Whether anything but `stop` ends the search.
    bounded: bool,
    /// Set once the GUI has said `stop`, or can no longer say it.
    ended: Option<Reason>,
    depth: u32,
    status: Option<Status>,
    pub(super) nodes: u64,
    next_heartbeat: Duration,
}

impl<'a> Control<'a> {
    pub(super) fn new(
        go: &Go<'_>,
        game: &'a Game,
        options: &Options,
        inbox: &'a mut Inbox,
    ) -> Self {
        let time = time_limit(*go, game.side_to_move(), options.move_overhead);
        let (time, start) = (time.map(Duration::from_millis), Instant::now());
        Self {
            inbox,
            game,
            chess960: options.chess960,
            start,
            time,
            deadline: time.filter(|_| !go.ponder).and_then(|time| start.checked_add(time)),
            node_limit: go.nodes,
            infinite: go.infinite,
            pondering: go.ponder,
            bounded: go.mode != Mode::Play
                || time.is_some()
                || go.nodes.is_some()
                || go.depth.is_some(),
            ended: None,
            depth: 1,
            status: None,
            nodes: 0,
            next_heartbeat: HEARTBEAT,
        }
    }

    pub(super) fn limits(&mut self) -> Limits<'_> {
        Limits::default().nodes(self.node_limit).observer(self)
    }

    /// Why the search must end now, if the GUI or the clock says so.
    pub(super) fn interruption(&mut self) -> Option<Reason> {
        self.look();
        self.ended.or(self.deadline.filter(|&end| Instant::now() >= end).map(|_| Reason::Time))
    }

    /// Gives the answer, as soon as the GUI wants it.
    pub(super) fn conclude(mut self, analysis: &Analysis) {
        self.nodes = self.nodes.max(analysis.nodes);
        if self.is_held() {
            say(self.info_lines(analysis.depth, &analysis.lines));
            if let Some(verdict) = analysis.verdict {
                say(Reply::Verdict(verdict));
            }
            self.look();
        }
        while self.is_held() {
            self.inbox.wait();
            self.look();
        }
        let mut text = self.info_lines(analysis.depth, &analysis.lines);
        analysis.family.iter().for_each(|member| _ = write!(text, "\ninfo string family {member}"));
        let mut add = |reply: Reply<'_>| _ = write!(text, "\n{reply}");
        analysis.verdict.map(Reply::Verdict).map(&mut add);
        let best = analysis.lines.first().map_or(&[][..], |line| &line.moves);
        let mut moves = best.iter().map(|mv| mv.uci(self.chess960));
        match (moves.next(), moves.next()) {
            (Some(best), reply) => {
                add(Reply::BestMove(&best, reply.as_ref().map(|reply| reply as &dyn Display)));
            }
            (None, _) => add(Reply::NoMove),
        }
        say(text);
    }

    /// Whether the answer must wait for `stop` or `ponderhit`.
    fn is_held(&self) -> bool {
        (self.infinite || self.pondering) && self.ended.is_none()
    }

    fn look(&mut self) {
        let signals = self.inbox.look();
        if signals.ponder_hit && std::mem::take(&mut self.pondering) {
            self.deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        }
        let needs_stop = self.is_held() || !self.bounded;
        let is_overdue = self.deadline.is_none()
            && self.node_limit.is_none()
            && self.start.elapsed() >= FULL_QUEUE_PATIENCE;
        if self.ended.is_some() {
        } else if signals.stop || signals.end_of_input && needs_stop {
            self.ended = Some(Reason::Stop);
        } else if signals.full && (needs_stop || is_overdue) {
            complain(&"the queue of commands is full, so the search ends");
            self.ended = Some(Reason::Capacity);
        }
    }

    fn info(&self, depth: u32, rank: Option<u32>, score: Option<Score>, pv: &[Move]) -> String {
        let mut info = Info::new(depth, self.nodes, pv.iter().map(|mv| mv.uci(self.chess960)));
        info.time = self.start.elapsed().as_millis().try_into().ok();
        (info.multipv, info.score) = (rank, score);
        info.hashfull = self.status.map(|status| status.cache_permille);
        info.to_string()
    }

    fn info_lines(&self, depth: u32, lines: &[Line]) -> String {
        if lines.is_empty() {
            let over = self.game.winner().map_or(Score::Cp(0), |_| Score::Mate(0));
            return self.info(0, None, Some(over), &[]);
        }
        let info = |(line, rank): (&Line, u32)| {
            self.info(depth, Some(rank), Some(line.score), &line.moves)
        };
        lines.iter().zip(1..).map(info).collect::<Vec<_>>().join("\n")
    }
}

impl Observer for Control<'_> {
    fn poll(&mut self, nodes: u64) -> Option<Reason> {
        self.nodes = nodes;
        let elapsed = self.start.elapsed();
        if elapsed >= self.next_heartbeat {
            self.next_heartbeat = elapsed + HEARTBEAT;
            let mut text = self.info(self.depth, None, None, &[]);
            if let Some(mv) = self.status.and_then(|status| status.current_move) {
                _ = write!(text, " currmove {}", mv.uci(self.chess960));
            }
            if let Some(percent) = self.status.and_then(|status| status.tables_percent) {
                _ = write!(text, "\ninfo string building endgame tables, about {percent}%");
            }
            say(text);
        }
        self.interruption()
    }

    fn progress(&mut self, progress: Progress<'_>, nodes: u64) {
        self.nodes = nodes;
        match progress {
            Progress::Depth(depth) => self.depth = depth,
            Progress::Lines(depth, lines) => say(self.info_lines(depth, lines)),
            Progress::RuledOut(none) => say(format_args!("info string proven {none}")),
            Progress::Status(status) => self.status = Some(status),
            _ => {}
        }
    }
}

/// The milliseconds to search. A clock is charged the `overhead` too, but `movetime` is not.
fn time_limit(mut go: Go<'_>, mover: Color, overhead: u32) -> Option<u64> {
    let fixed = go.movetime.take();
    let share = go.time_limit(mover).map(|share| share.saturating_sub(overhead.into()));
    share.into_iter().chain(fixed).min()
}
