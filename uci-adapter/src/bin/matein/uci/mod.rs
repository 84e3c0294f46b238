//! The UCI engine.
//!
//! One thread reads the input. Another obeys it and searches, looking at the input between slices
//! of a search, so that commands take effect in the order in which they were sent.

mod control;
mod go;
mod inbox;
mod options;
mod output;
mod perft;
mod retro;

use std::fmt::Display;

use anyhow::{Result, anyhow};
use matein::read::Line;
use matein::retro::RetroPosition;
use matein::uci::{Command, Go, Reply, Start};
use matein::{Game, Solver};

use inbox::Inbox;
use options::{Effect, Options};
use output::{complain, say, warn};

/// Serves a GUI until `quit` or the end of the input.
pub(crate) fn run() -> Result<()> {
    let mut session = Session {
        inbox: Inbox::open()?,
        options: Options::default(),
        game: None,
        retro: None,
        solver: None,
        size: (0, 0),
    };
    session.set_position(Ok((Start::Initial, "")));
    while let Some(line) = session.inbox.next() {
        match read(&line) {
            Ok(Some(command)) => session.obey(command, &line)?,
            Ok(None) => {}
            Err(error) => complain(&error),
        }
    }
    Ok(())
}

struct Session {
    inbox: Inbox,
    options: Options,
    /// `None` after a bad `position`.
    game: Option<Game>,
    retro: Option<RetroPosition>,
    /// Memory is taken only once the GUI has had its chance to set `Hash`.
    solver: Option<Solver>,
    /// The `Hash` and `Threads` for which it was taken.
    size: (u32, u32),
}

impl Session {
    fn obey(&mut self, command: Command<'_>, line: &Line) -> Result<()> {
        if matches!(command, Command::IsReady | Command::NewGame | Command::Go(_)) {
            self.fit_solver()?;
        }
        match command {
            Command::Uci => say(format_args!(
                "id name matein {}\nid author the matein developers\n{}uciok",
                env!("CARGO_PKG_VERSION"),
                options::declarations()
            )),
            Command::IsReady => say("readyok"),
            Command::SetOption { name, value } => match self.options.set(name, value) {
                Ok(Effect::ClearHash) => self.solver.iter_mut().for_each(Solver::clear),
                Ok(Effect::ResizeHash) => self.fit_solver()?,
                Ok(Effect::None) if self.solver.is_some() => self.fit_solver()?,
                Ok(Effect::None) => {}
                Err(error) => complain(&error),
            },
            Command::NewGame => self.solver.iter_mut().for_each(Solver::clear),
            Command::Position(position) => self.set_position(whole(line, position)),
            Command::Go(go) => self.go(whole(line, go)),
            Command::Quit => self.inbox.close(),
            Command::Stop | Command::PonderHit => {}
            _ => complain(&"this command is not supported"),
        }
        Ok(())
    }

    /// Makes a solver as the options say, unless there is one.
    fn fit_solver(&mut self) -> Result<()> {
        let threads = self.options.threads;
        if self.size == (self.options.hash, threads) {
            return Ok(());
        }
        // The old memory goes first, or the two together would exceed `Hash`.
        self.solver = None;
        self.solver = Some(Solver::with_threads(self.options.hash, threads).or_else(|error| {
            self.options.hash = self.size.0.max(1);
            complain(&format_args!("{error}; Hash is {}", self.options.hash));
            Solver::with_threads(self.options.hash, threads)
        })?);
        self.size = (self.options.hash, threads);
        Ok(())
    }

    fn set_position(&mut self, position: Result<(Start<'_>, &str)>) {
        let chess960 = self.options.chess960;
        let read = position.and_then(|(start, moves)| {
            let (mut game, warning) = Game::set_up(start, chess960)?;
            game.play_all(moves)?;
            self.retro = matein::read::retro_position(&game, start, moves, chess960);
            warning.inspect(|warning| warn(warning));
            Ok(game)
        });
        self.game = read.inspect_err(|error| complain(error)).ok();
    }

    fn go(&mut self, go: Result<Go<'_>>) {
        if let (Some(game), Some(solver)) = (&mut self.game, &mut self.solver) {
            game.set_draw_claims(self.options.draw_claims);
            go::answer(game, self.retro, go, &self.options, solver, &mut self.inbox);
        } else {
            complain(&"there is no position: the last 'position' command was refused");
            say(Reply::NoMove);
        }
    }
}

/// The command on a line. One that is too long still counts as a bad `position` or `go`.
fn read(line: &Line) -> Result<Option<Command<'_>>> {
    match Command::parse_with(line.start(), &mut |skipped| warn(&skipped)) {
        Ok(command @ Some(Command::Position(_) | Command::Go(_))) => Ok(command),
        other => whole(line, other),
    }
}

/// What was parsed from a line, provided that it was all of the line.
fn whole<T>(line: &Line, parsed: Result<T, impl Display>) -> Result<T> {
    line.text()?;
    parsed.map_err(|error| anyhow!("{error}"))
}
