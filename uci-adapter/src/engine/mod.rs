//! The UCI engine.
//!
//! One thread reads the input. Another obeys it and searches, looking at the input between slices
//! of a search, so that commands take effect in the order in which they were sent.

mod control;
mod go;
mod inbox;
mod material;
mod options;
mod perft;
mod play;
mod report;
mod retro;

use std::fmt::Display;
use std::io::{self, Write};
use std::process;

use anyhow::{Result, anyhow};
use matein_core::Slot;
use matein_core::board::retro::RetroPosition;
use matein_core::uci::{Command, Go, Reply, Start};

use crate::geometry::{AnyGame, Board, Game, Plane};
use crate::memory;
use crate::read::Line;
use crate::solver::Workspace;
use inbox::Inbox;
use options::{Effect, Options};

/// Serves a GUI until `quit` or the end of the input.
pub(crate) fn run() -> Result<()> {
    let mut session = Session {
        inbox: Inbox::open()?,
        options: Options::default(),
        game: Some(AnyGame::read(Start::Initial, "", false)?.0),
        retro: Some(RetroPosition::new(matein_core::board::Position::initial())),
        wants_memory: false,
        megabytes: 0,
        threads: 0,
    };
    let mut slots = Vec::new();
    loop {
        let ending = match session.game {
            Some(AnyGame::Plane(_)) => session.serve::<Plane>(&mut slots),
            _ => session.serve::<Board>(&mut slots),
        };
        match ending {
            Ending::Quit => return Ok(()),
            Ending::OtherGeometry => {}
            Ending::OtherHash => {
                // The old memory goes first, or the two together would exceed `Hash`.
                drop(slots);
                slots = session.allocate()?;
            }
        }
    }
}

struct Session {
    inbox: Inbox,
    options: Options,
    /// `None` after a bad `position`.
    game: Option<AnyGame>,
    retro: Option<RetroPosition>,
    /// Memory is taken only once the GUI has had its chance to set `Hash`.
    wants_memory: bool,
    /// The `Hash` and `Threads` for which it was taken.
    megabytes: u32,
    threads: u32,
}

/// Why a workspace is given up.
enum Ending {
    Quit,
    OtherGeometry,
    OtherHash,
}

impl Session {
    fn allocate(&mut self) -> Result<Vec<Slot>> {
        self.threads = self.options.threads;
        let slots = memory::allocate(self.options.hash, self.threads).or_else(|error| {
            self.options.hash = self.megabytes.max(1);
            complain(&format_args!("{error}; Hash is {}", self.options.hash));
            memory::allocate(self.options.hash, self.threads)
        });
        self.megabytes = self.options.hash;
        slots
    }

    fn lacks_memory(&self) -> bool {
        self.wants_memory
            && (self.megabytes, self.threads) != (self.options.hash, self.options.threads)
    }

    /// Obeys commands for as long as `slots`, laid out for `G`, suit them.
    fn serve<G: Game>(&mut self, slots: &mut [Slot]) -> Ending {
        let mut workspace = G::Workspace::new(slots, false);
        let mut used = false;
        while let Some(line) = self.inbox.next() {
            let command = match read(&line) {
                Ok(Some(command)) => command,
                Ok(None) => continue,
                Err(error) => {
                    complain(&error);
                    continue;
                }
            };
            self.wants_memory |=
                matches!(command, Command::IsReady | Command::NewGame | Command::Go(_));
            if self.lacks_memory() {
                self.inbox.put_back(line);
                return Ending::OtherHash;
            }
            let effect = self.obey::<G>(command, &line, &mut workspace);
            used |= matches!(command, Command::Go(_));
            if effect == Effect::ClearHash && std::mem::take(&mut used) {
                workspace.clear();
            }
            self.wants_memory |= effect == Effect::ResizeHash;
            if self.lacks_memory() {
                return Ending::OtherHash;
            }
            if self.game.as_ref().is_some_and(|game| G::inside(game).is_none()) {
                return Ending::OtherGeometry;
            }
        }
        Ending::Quit
    }

    fn obey<G: Game>(
        &mut self,
        command: Command<'_>,
        line: &Line,
        workspace: &mut G::Workspace<'_>,
    ) -> Effect {
        match command {
            Command::Uci => say(format_args!(
                "id name matein {}\nid author the matein developers\n{}uciok",
                env!("CARGO_PKG_VERSION"),
                options::declarations()
            )),
            Command::IsReady => say("readyok"),
            Command::SetOption { name, value } => match self.options.set(name, value) {
                Ok(effect) => return effect,
                Err(error) => complain(&error),
            },
            Command::NewGame => return Effect::ClearHash,
            Command::Position(position) => self.set_position(whole(line, position)),
            Command::Go(go) => self.go::<G>(whole(line, go), workspace),
            Command::Quit => self.inbox.close(),
            Command::Stop | Command::PonderHit => {}
            _ => complain(&"this command is not supported"),
        }
        Effect::None
    }

    fn set_position(&mut self, position: Result<(Start<'_>, &str)>) {
        let chess960 = self.options.chess960;
        let read = position.and_then(|(start, moves)| {
            let read = AnyGame::read(start, moves, chess960)?;
            self.retro = crate::retro::subject(&read.0, start, moves, chess960);
            Ok(read)
        });
        match &read {
            Ok((_, None)) => {}
            Ok((_, Some(warning))) => say(Reply::Warning(warning)),
            Err(error) => complain(error),
        }
        self.game = read.ok().map(|(game, _)| game);
    }

    fn go<G: Game>(&mut self, go: Result<Go<'_>>, workspace: &mut G::Workspace<'_>) {
        if let Some(game) = self.game.as_ref().and_then(G::inside) {
            let mut game = game.clone();
            if !self.options.draw_claims {
                game.set_draw_claims(false);
            }
            go::answer(&game, self.retro, go, &self.options, workspace, &mut self.inbox);
        } else {
            complain(&"there is no position: the last 'position' command was refused");
            say(Reply::NoMove);
        }
    }
}

/// The command on a line. One that is too long still counts as a bad `position` or `go`.
fn read(line: &Line) -> Result<Option<Command<'_>>> {
    match Command::parse(line.start()) {
        Ok(command @ Some(Command::Position(_) | Command::Go(_))) => Ok(command),
        other => whole(line, other),
    }
}

/// What was parsed from a line, provided that it was all of the line.
fn whole<T>(line: &Line, parsed: Result<T, impl Display>) -> Result<T> {
    line.text()?;
    parsed.map_err(|error| anyhow!("{error}"))
}

/// Sends lines in one write. Once nobody listens, there is nothing left to do.
fn say(lines: impl Display) {
    if io::stdout().write_all(format!("{lines}\n").as_bytes()).is_err() {
        process::exit(0);
    }
}

fn complain(error: &dyn Display) {
    say(Reply::Error(&format_args!("{error:#}")));
}
