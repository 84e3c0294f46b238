//! One game of a PGN file, and the problem that it poses.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use super::lines::Line;
use super::sequence::Sequence;
use super::stated::Stated;
use super::{statement, text};

/// The tags that are kept. One that comes again starts the next game.
const TAGS: [&str; 12] = [
    "event",
    "site",
    "date",
    "round",
    "white",
    "black",
    "result",
    "fen",
    "setup",
    "variant",
    "stipulation",
    "timecontrol",
];
const RESULTS: [&str; 6] = ["*", "1-0", "0-1", "1/2-1/2", "½-½", "1/2"];

/// Which position of a game to solve.
#[derive(Clone, Copy, Default)]
pub enum At {
    /// The first of a problem with its solution, and the last of any other game.
    #[default]
    Problem,
    /// So many plies after the start.
    After(u16),
    /// So many plies before the end.
    Before(u16),
}

impl FromStr for At {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let at = match (text, text.strip_prefix('-')) {
            ("start", _) => Ok(Self::After(0)),
            ("end", _) => Ok(Self::Before(0)),
            (_, Some(plies)) => plies.parse().map(Self::Before),
            (plies, None) => plies.parse().map(Self::After),
        };
        at.ok().context("expected start, end, or a number of plies such as 10 or -3")
    }
}

#[derive(Default)]
pub(super) struct Game {
    pub(super) line: u64,
    tags: [Option<String>; TAGS.len()],
    /// The first comment that comes before the moves and announces a mate.
    announcement: Option<String>,
    main_line: Option<Sequence>,
    /// The variations that are open.
    pub(super) depth: u64,
    pub(super) has_moves: bool,
    pub(super) is_over: bool,
    pub(super) is_recorded: bool,
    fault: Option<Line>,
}

impl Game {
    pub(super) fn new(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    fn get(&self, name: &str) -> Option<&str> {
        let value = self.tags[TAGS.iter().position(|&tag| tag == name)?].as_deref();
        value.filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Whether a tag is this game's, and not the next one's.
    pub(super) fn wants(&self, name: &str, after_blank: bool) -> bool {
        let repeats = TAGS.iter().zip(&self.tags).any(|(&tag, old)| tag == name && old.is_some());
        !(self.has_moves || repeats || after_blank && name == "event")
    }

    pub(super) fn tag(&mut self, name: &str, value: &str) {
        if let Some(index) = TAGS.iter().position(|&tag| tag == name) {
            self.tags[index] = Some(value.trim().replace("\\\"", "\"").replace("\\\\", "\\"));
        }
    }

    pub(super) fn remark(&mut self, comment: &str) {
        if self.announcement.is_none() && !self.has_moves {
            let comment = comment.trim();
            let is_stipulation = comment.starts_with('#') && Stated::read(comment).is_ok();
            if is_stipulation || Stated::announced(comment, None).is_some() {
                self.announcement = Some(comment.to_owned());
            }
        }
    }

    pub(super) fn word(&mut self, word: &str) -> Result<()> {
        self.has_moves = true;
        match word {
            "(" => self.depth += 1,
            ")" => self.depth = self.depth.checked_sub(1).context("this ')' ends no variation")?,
            "}" => bail!("this '}}' ends no comment"),
            _ if self.depth > 0 => {}
            _ if RESULTS.contains(&word) => self.is_over = true,
            _ if self.fault.is_some() => {}
            _ => {
                let moves = word.strip_suffix('*');
                self.is_over = moves.is_some();
                self.main_line()?.take(moves.unwrap_or(word))?;
            }
        }
        Ok(())
    }

    fn main_line(&mut self) -> Result<&mut Sequence> {
        let main_line = match self.main_line.take() {
            Some(main_line) => main_line,
            None => {
                let lacks_fen = self.get("setup") == Some("1") && self.get("fen").is_none();
                ensure!(!lacks_fen, "the game has a SetUp tag but no FEN tag");
                Sequence::new(self.get("fen").unwrap_or("startpos"), self.is_chess960()?)?
            }
        };
        Ok(self.main_line.insert(main_line))
    }

    fn is_chess960(&self) -> Result<bool> {
        statement::is_chess960(self.get("variant").unwrap_or_default())
    }

    /// Keeps the first fault. One that keeps the game from being set up is in its tags.
    pub(super) fn fail(&mut self, line: u64, error: Error) {
        let in_tags = self.has_moves && self.main_line.is_none() && self.main_line().is_err();
        self.fault.get_or_insert(Line::new(if in_tags { self.line } else { line }, Err(error)));
    }

    pub(super) fn record(&mut self, at: At) -> Option<Line> {
        if std::mem::replace(&mut self.is_recorded, true) {
            return None;
        }
        self.fault.take().or_else(|| Some(Line::new(self.line, self.problem(at))))
    }

    fn problem(&mut self, at: At) -> Result<String> {
        self.main_line()?;
        let game = self.main_line.as_ref().context("the game is not set up")?;
        let (own_ply, stated) = self.own_problem(game)?;
        let too_short = || format!("the game has only {} plies", game.plies());
        let ply = match at {
            At::Problem => own_ply,
            At::After(plies) => {
                Some(plies).filter(|&p| p <= game.plies()).with_context(too_short)?
            }
            At::Before(plies) => game.plies().checked_sub(plies).with_context(too_short)?,
        };
        let line = game.line(ply, stated.filter(|_| ply == own_ply), game.mate_after(ply));
        let players: Vec<_> = ["white", "black"].iter().filter_map(|tag| self.get(tag)).collect();
        let name = Some(players.join(" - ")).filter(|name| !name.is_empty());
        Ok(line + &text::id_operation(name.as_deref().or(self.get("event")).unwrap_or_default()))
    }

    /// The ply at which the game's problem stands, and the mate that is stated for it.
    fn own_problem(&self, game: &Sequence) -> Result<(u16, Option<Stated>)> {
        let stipulated = self.get("stipulation").map(Stated::read).transpose()?.or(game.stated);
        let was_played = self.get("timecontrol").is_some() || self.is_chess960()?;
        if self.get("fen").is_none() || was_played && stipulated.is_none() {
            return Ok((game.plies(), stipulated));
        }
        let comment = self.announcement.as_deref();
        let words = [comment, self.get("white"), self.get("black"), self.get("event")];
        let announced = words
            .into_iter()
            .flatten()
            .find_map(|words| Stated::announced(words, Some(game.first_mover)));
        let announced = announced.or_else(|| Stated::read(comment?).ok());
        let start = game.lead_in(stipulated);
        let solved = game.mate_after(start).filter(|_| game.plies() > 0);
        Ok(match stipulated.or(solved).or(announced) {
            None => (game.plies(), None),
            stated => (start, stated),
        })
    }
}
