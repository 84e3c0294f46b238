//! A position and the moves that a file gives for it: a game, or the solution of a problem.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use matein_core::Color;
use matein_core::board::{Move, MoveError, Position};
use matein_core::uci::Start;

use super::stated::Stated;
use super::statement::Statement;
use super::text::excerpt;

/// No game that obeys the seventy-five-move rule is as long.
const MAX_PLIES: u16 = 20_000;

pub(super) struct Sequence {
    /// The problem line of the first position.
    start: String,
    chess960: bool,
    /// What that line states.
    pub(super) stated: Option<Stated>,
    pub(super) first_mover: Color,
    moves: Vec<Move>,
    end: Position,
}

impl Sequence {
    pub(super) fn new(start: &str, chess960: bool) -> Result<Self> {
        let mut statement = Statement::read(start)?;
        statement.grant_castling();
        ensure!(statement.moves.is_empty(), "the position has moves of its own");
        let chess960 = chess960 || statement.chess960;
        let read = if chess960 { Position::from_fen_chess960 } else { Position::from_fen };
        let end = match statement.start() {
            Start::Initial => Position::initial(),
            Start::Fen(fen) => read(fen).context("bad FEN")?.0,
            _ => bail!("'{}' is no FEN", excerpt(start)),
        };
        let (stated, first_mover) = (statement.stated, end.side_to_move());
        Ok(Self { start: start.to_owned(), chess960, stated, first_mover, moves: Vec::new(), end })
    }

    /// Plays a word of movetext, in SAN or UCI form. Numbers and marks are passed over.
    pub(super) fn take(&mut self, word: &str) -> Result<()> {
        let Some(text) = bare_move(word) else { return Ok(()) };
        ensure!(self.plies() < MAX_PLIES, "the game is longer than {MAX_PLIES} plies");
        let mv = read_move(&self.end, text);
        let dots = if self.end.side_to_move() == Color::White { "." } else { "..." };
        let number = self.end.fullmove_number();
        let mv = mv.with_context(|| format!("bad move '{number}{dots} {}'", excerpt(text)))?;
        self.end = self.end.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    pub(super) fn plies(&self) -> u16 {
        self.moves.len() as u16
    }

    /// The mate that the moves show after their first `plies`, if they end in one.
    pub(super) fn mate_after(&self, plies: u16) -> Option<Stated> {
        self.end.is_checkmate().then(|| Stated::after(self.plies() - plies))
    }

    /// The plies before the solver's first move. A solution that ends in the mate of the side that
    /// began it starts with the opponent's last move, unless that side is stated to be mated.
    pub(super) fn lead_in(&self, stated: Option<Stated>) -> u16 {
        let is_mated = self.mate_after(0).is_some_and(|mate| mate.0 < 0);
        (is_mated && stated.is_none_or(|stated| stated.0 > 0)).into()
    }

    /// The problem line of the position after so many plies, which count as its history.
    pub(super) fn line(
        &self,
        plies: u16,
        stated: Option<Stated>,
        within: Option<Stated>,
    ) -> String {
        let mut line = format!("{};", self.start.trim_end_matches([';', ' ']));
        if self.chess960 {
            line += " variant chess960;";
        }
        if plies > 0 {
            line += " moves";
            for mv in &self.moves[..plies.into()] {
                _ = write!(line, " {}", mv.uci(self.chess960));
            }
            line += ";";
        }
        match (stated, within) {
            (Some(stated), _) => _ = write!(line, " bm {stated};"),
            (None, Some(within)) => _ = write!(line, " within {};", within.0),
            (None, None) => {}
        }
        line
    }
}

/// A word of movetext without its number and marks, unless it is nothing else.
pub(crate) fn bare_move(word: &str) -> Option<&str> {
    let unnumbered = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let has_number = unnumbered.is_empty() || unnumbered.starts_with(['.', '…']);
    let text = if has_number { unnumbered.trim_start_matches(['.', '…']) } else { word };
    match text.trim_end_matches(is_mark).trim_end_matches("e.p.") {
        // A null move consists of marks.
        "" if word.ends_with("--") => Some(word),
        "" | "ep" | "N" | "mate" => None,
        text => Some(text),
    }
}

/// Reads a move in SAN or UCI form.
pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    position.parse_uci(text).or_else(|_| position.parse_san(&english(text)))
}

/// Whether a sign is one of those that follow a move to judge it.
fn is_mark(sign: char) -> bool {
    "+#!?=-/~,†‡±∓∞⩲⩱□⨀".contains(sign)
}

/// Puts letters for figurines, and `N` for the problemists' `S`.
fn english(san: &str) -> String {
    let letter = |sign| match sign {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' | 'S' => 'N',
        '×' => 'x',
        _ => sign,
    };
    san.chars().map(letter).collect()
}
