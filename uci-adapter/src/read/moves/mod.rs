//! The moves that a record gives for a position: a game, or the solution of a problem.

mod language;
mod notation;

use matein_core::Color;
use matein_core::board::{self, MoveError};

use super::error::{Error, Result, error, require};
use super::stipulation::Stated;
use super::text::{self, excerpt};
use crate::game::{self, Game, GameError, Move};
pub use language::Language;
use notation::Number;
pub(super) use notation::bare;

/// No game that obeys the seventy-five-move rule is as long.
const MAX_PLIES: usize = 20_000;
const RESULTS: [&str; 11] =
    ["*", "1-0", "0-1", "1/2-1/2", "½-½", "1/2", "½", "1:0", "0:1", "½:½", "0.5-0.5"];

pub(super) fn is_result(word: &str) -> bool {
    RESULTS.contains(&word)
}

struct Word {
    text: String,
    line: u64,
    number: Option<Number>,
}

/// A main line as it is written. Which moves its words stand for depends on the position.
#[derive(Default)]
pub(super) struct Movetext {
    words: Vec<Word>,
    /// The number that stands before the next move.
    number: Option<Number>,
    /// Whether the last move is marked as a mate.
    claims_mate: bool,
    /// Whether the first move is marked as a mistake, so that the line is a try and no solution.
    is_try: bool,
}

impl Movetext {
    /// The moves in a cell or on a line, less what stands in brackets.
    pub(super) fn of(text: &str) -> Result<Self> {
        let (mut moves, mut depth) = (Self::default(), 0_usize);
        for part in text::plain(text).split_inclusive([' ', '(', ')', '{', '}', '|']) {
            let word = part.trim_end_matches([' ', '(', ')', '{', '}', '|']);
            if depth == 0 && !is_result(word) {
                // Commas also part the coordinates of ICN.
                word.split(|sign| sign == ',' && !word.contains('>'))
                    .try_for_each(|word| moves.push(word, 0))?;
            }
            depth = (depth + usize::from(part.ends_with(['(', '{'])))
                .saturating_sub(part.ends_with([')', '}']).into());
        }
        Ok(moves)
    }

    /// Takes a word: a move, its number, or marks.
    pub(super) fn push(&mut self, word: &str, line: u64) -> Result<()> {
        let (unnumbered, number) = notation::unnumbered(word);
        self.number = number.or(self.number);
        // A square of ICN may start with a minus.
        let is_icn = word.contains(',') && word.contains('>');
        let text = if is_icn {
            Some(unnumbered.trim_end_matches(['+', '#', '!', '?']))
        } else {
            bare(word)
        };
        if let Some(text) = text.filter(|_| !word.starts_with('$')) {
            require!(self.len() < MAX_PLIES, Limit, "the game is longer than {MAX_PLIES} plies");
            self.words.push(Word { text: text.to_owned(), line, number: self.number.take() });
            self.claims_mate = false;
        }
        self.claims_mate |= !self.words.is_empty() && word.contains(['#', '‡']);
        let is_mistake =
            matches!(word, "$2" | "$4") || word.ends_with('?') && !word.ends_with("!?");
        self.is_try |= self.len() == 1 && is_mistake;
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether the first move is numbered as Black's.
    pub(super) fn black_begins(&self) -> bool {
        self.words.first().is_some_and(|word| word.number == Some(Number::Black))
    }

    /// Whether the first move is in UCI form.
    pub(super) fn is_uci(&self) -> bool {
        self.words.first().is_some_and(|word| starts_with_uci(&word.text))
    }

    /// Plays as many of the moves as can be played.
    pub(super) fn play(&self, start: &Game, language: Language) -> Sequence {
        let mut sequence = self.play_in(start, language);
        if let Some(stop) = &mut sequence.stop {
            let reads = |&other: &Language| self.play_in(start, other).stop.is_none();
            if let Some(other) = Language::all().filter(|&other| other != language).find(reads) {
                let advice = format!("the moves read as {other}, with --language {}", other.code());
                (stop.error, stop.illegal) = (error!(Move, "{}; {advice}", stop.error), None);
            }
        }
        sequence
    }

    fn play_in(&self, start: &Game, language: Language) -> Sequence {
        let (mut spot, mut plies) = (Spot::of(start), Vec::with_capacity(self.len()));
        let (mut gap, mut stop, mut written) = (None, None, self.len());
        for word in &self.words {
            let cause = match spot.play(&word.text, language) {
                Ok(ply) => {
                    plies.push(ply);
                    continue;
                }
                Err(cause) => cause,
            };
            let name = format!("{} {}", spot.number(), excerpt(&word.text));
            // After a mate, and under Black's number in White's turn, another variation begins.
            let is_branch = spot.is_mate() || word.number == Some(Number::Black) && spot.is_white();
            let is_illegal = cause == MoveError::Illegal && !is_branch;
            let fault = Stop {
                ply: plies.len(),
                line: word.line,
                error: error!(Move, "bad move '{name}': {cause}"),
                illegal: is_illegal.then(|| language.to_english(&word.text)),
            };
            // Problemists write a threat without the move that is not made: `1. Kb6 2. Rh8#`.
            let may_be_threat = word.number == Some(Number::White) && plies.len() % 2 == 1;
            if let Some(mut passed) = spot.passed().filter(|_| may_be_threat)
                && let Ok(threat) = passed.play(&word.text, language)
            {
                plies.extend([None, threat]);
                (spot, written) = (passed, written + 1);
                gap.get_or_insert(fault);
                continue;
            }
            stop = Some(fault);
            break;
        }
        let is_mate = spot.is_mate();
        let written = if is_mate { plies.len() } else { written };
        Sequence {
            plies,
            written,
            is_mate,
            claims_mate: self.claims_mate,
            is_try: self.is_try,
            gap,
            stop,
        }
    }
}

/// Whether a text starts with a move in UCI form.
pub(super) fn starts_with_uci(text: &str) -> bool {
    let start = text.trim_start_matches(|sign: char| sign == '"' || sign.is_whitespace());
    matches!(start.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
}

/// Reads one move of a game, or `None` for a null move.
pub(super) fn read(game: &Game, text: &str, language: Language) -> Result<Option<Move>, MoveError> {
    Spot::of(game).play(text, language)
}

/// A word that cannot be played.
pub(super) struct Stop {
    /// The plies before it.
    pub(super) ply: usize,
    pub(super) line: u64,
    pub(super) error: Error,
    /// The move in English, if it can be read but is not legal.
    pub(super) illegal: Option<String>,
}

/// A main line that has been played.
pub(super) struct Sequence {
    /// Those that could be played. `None` is a null move.
    pub(super) plies: Vec<Option<Move>>,
    /// How many are written, if not all could be played.
    pub(super) written: usize,
    pub(super) is_mate: bool,
    pub(super) claims_mate: bool,
    pub(super) is_try: bool,
    /// Where a move is left out, as it is before a threat.
    gap: Option<Stop>,
    pub(super) stop: Option<Stop>,
}

impl Sequence {
    /// The first fault within so many plies, which keeps them from being a game.
    pub(super) fn fault_within(&self, plies: usize) -> Option<&Stop> {
        self.gap.iter().chain(&self.stop).find(|stop| stop.ply < plies)
    }

    /// The mate that the moves show or claim after their first `plies`, if they end in one.
    pub(super) fn mate_after(&self, plies: usize) -> Option<Stated> {
        let left = self.written.checked_sub(plies)?;
        (self.is_mate || self.claims_mate && left > 0).then(|| Stated::after(left))
    }

    /// The plies before the solver's first move. A solution that ends in the mate of the side that
    /// began it starts with the opponent's last move, unless that side is stated to be mated.
    pub(super) fn lead_in(&self, stated: Option<Stated>) -> usize {
        let is_mated = self.mate_after(0).is_some_and(|mate| mate.0 < 0);
        (is_mated && stated.is_none_or(|stated| stated.0 > 0)).into()
    }
}

/// A position without its history, which reading a move does not need.
enum Spot {
    Board(board::Position),
    /// Infinite boards keep no history apart.
    Infinite(Game),
}

impl Spot {
    fn of(game: &Game) -> Self {
        match game {
            Game::Board(game) => Self::Board(*game.position()),
            Game::Plane(_) | Game::Space(_) => Self::Infinite(game.clone()),
        }
    }

    fn play(&mut self, text: &str, language: Language) -> Result<Option<Move>, MoveError> {
        if notation::is_null(text) {
            *self = self.passed().ok_or(MoveError::Illegal)?;
            return Ok(None);
        }
        Ok(Some(match self {
            Self::Board(position) => {
                let mv = notation::read(position, text, language)?;
                *position = position.play(mv)?;
                Move::Board(mv)
            }
            Self::Infinite(game) => {
                let mv = game.parse_move(text).map_err(|error| match error {
                    GameError::PlaneNotation(_) | GameError::SpaceNotation(_) => MoveError::Syntax,
                    _ => MoveError::Illegal,
                })?;
                game.play(mv).map_err(|_| MoveError::Illegal)?;
                mv
            }
        }))
    }

    fn passed(&self) -> Option<Self> {
        let Self::Board(position) = self else { return None };
        game::after_null_move(position).map(Self::Board)
    }

    fn is_mate(&self) -> bool {
        match self {
            Self::Board(position) => position.is_checkmate(),
            Self::Infinite(game) => game.winner().is_some(),
        }
    }

    fn is_white(&self) -> bool {
        Color::White
            == match self {
                Self::Board(position) => position.side_to_move(),
                Self::Infinite(game) => game.side_to_move(),
            }
    }

    /// The next move's number, as in `12.` or `12...`.
    fn number(&self) -> String {
        let number = match self {
            Self::Board(position) => position.fullmove_number(),
            Self::Infinite(game) => game.move_number(),
        };
        format!("{number}{}", if self.is_white() { "." } else { "..." })
    }
}
