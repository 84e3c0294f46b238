//! What a record says, in any format, before its parts are checked against each other.

use matein_core::Color;
use matein_core::board::stipulations::Play;

use super::error::{Result, error, require};
use super::moves::Movetext;
use super::position::{Fen, Start};
use super::problem::Tags;
use super::score::Score;
use super::stipulation::{self, Demand, Stated};
use super::text::{self, excerpt};

/// Each format fills one in, and `set_up` makes the problem of it.
pub(super) struct Draft {
    pub(super) start: Start,
    /// The side to move, where a field of its own states it.
    pub(super) side: Option<Color>,
    pub(super) chess960: bool,
    /// Where in a game in ICN to stop, if not at its end.
    pub(super) ply: Option<i32>,
    /// In UCI or ICN form, to be played first.
    pub(super) moves: String,
    /// Where the start and the moves are a `history`: the position to which they must lead.
    pub(super) reached: Option<Fen>,
    /// What fields of their own stipulate. They must agree.
    pub(super) stipulations: Vec<Demand>,
    /// A mate that follows from a score or a move, and counts only if none is stated.
    pub(super) implied: Option<Stated>,
    /// A question that claims no answer.
    pub(super) within: Option<Stated>,
    /// The words that name the keys.
    pub(super) keys: String,
    pub(super) solution: Option<(Movetext, Opening)>,
    /// Titles and comments. What they say counts where no field says it.
    pub(super) remarks: Vec<String>,
    pub(super) intended: Option<u32>,
    pub(super) score: Option<Score>,
    pub(super) id: Option<String>,
    pub(super) tags: Tags,
    pub(super) operations: Vec<String>,
    pub(super) warnings: Vec<String>,
}

/// Whose move a stored solution starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    /// The one to be found.
    Solver,
    /// The opponent's, which sets the puzzle.
    Opponent,
    /// The line has to show it.
    Either,
}

impl Draft {
    pub(super) fn new(start: Start) -> Self {
        Self {
            start,
            side: None,
            chess960: false,
            ply: None,
            moves: String::new(),
            reached: None,
            stipulations: Vec::new(),
            implied: None,
            within: None,
            keys: String::new(),
            solution: None,
            remarks: Vec::new(),
            intended: None,
            score: None,
            id: None,
            tags: Tags::default(),
            operations: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Takes a field that holds a stipulation.
    pub(super) fn stipulate(&mut self, text: &str) -> Result<()> {
        self.stipulations.push(Demand::read(text)?);
        stipulation::mover_among(text).map_or(Ok(()), |side| self.set_side(side))
    }

    /// Takes a field that holds the side to move.
    pub(super) fn state_side(&mut self, text: &str) -> Result<()> {
        let side = stipulation::side(text).ok_or_else(|| {
            error!(Position, "the side to move must be white or black, not '{}'", excerpt(text))
        })?;
        self.set_side(side)
    }

    pub(super) fn set_side(&mut self, side: Color) -> Result<()> {
        let agrees = self.side.replace(side).is_none_or(|other| other == side);
        require!(agrees, Contradiction, "both sides are said to be to move");
        Ok(())
    }

    /// Takes a field that names the rules. Only orthodox chess and Chess960 are played.
    pub(super) fn state_rules(&mut self, name: &str) -> Result<()> {
        match text::letters(name).as_str() {
            "" | "standard" | "normal" | "chess" | "orthodox" | "none" | "fromposition" => {}
            "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" => self.chess960 = true,
            _ => {
                return Err(error!(
                    Unsupported,
                    "the variant '{}' is not supported",
                    excerpt(name)
                ));
            }
        }
        Ok(())
    }

    /// Takes a tag, a cell or an operation whose name means the same in every format, and tells
    /// whether it is one. `name` is in lower case, without spaces.
    pub(super) fn take_field(&mut self, name: &str, value: &str) -> Result<bool> {
        match name {
            "stipulation" | "stip" | "mate" | "matein" | "mateinn" | "dm" | "movestomate" => {
                self.stipulate(value)?;
            }
            // A number may count the moves, or be a program's code for a side.
            "turn" if value.trim().parse::<f32>().is_ok() => {
                if matches!(&self.start, Start::Fen(fen) if fen.unstated().side_to_move) {
                    let number = excerpt(value);
                    self.warnings.push(format!("the turn '{number}' names no side to move"));
                }
                return Ok(false);
            }
            "side" | "sidetomove" | "tomove" | "toplay" | "stm" | "turn" | "activecolor" => {
                self.state_side(value)?;
            }
            "variant" | "condition" | "conditions" => self.state_rules(value)?,
            "castling" | "castlingrights" => self.state_in_fen(2, value)?,
            "enpassant" | "ep" => self.state_in_fen(3, value)?,
            "hmvc" | "halfmove" | "halfmoveclock" => self.state_in_fen(4, value)?,
            "fmvn" | "fullmove" | "fullmovenumber" => self.state_in_fen(5, value)?,
            "solutions" | "intendedsolutions" if stipulation::count(value).is_some() => {
                self.intended = stipulation::count(value);
                return Ok(false);
            }
            "twin" | "twins" => {
                self.warnings.push(format!("the twin '{}' is not solved", excerpt(value)));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Fills a field that the FEN leaves out.
    fn state_in_fen(&mut self, index: usize, value: &str) -> Result<()> {
        let value = text::plain(value);
        let value = value.trim().trim_end_matches(".0");
        let own = match &mut self.start {
            Start::Fen(fen) => fen.fields[index].get_or_insert_with(|| value.to_owned()),
            _ => "",
        };
        require!(
            !value.contains([' ', ';']),
            Position,
            "'{}' is no field of a FEN",
            excerpt(value)
        );
        if own != value {
            self.warnings
                .push(format!("'{}' is not used: the position has its own", excerpt(value)));
        }
        Ok(())
    }

    /// Takes each direct stalemate that the record names for a mate of the same length, and tells
    /// whether there was one.
    pub(super) fn equate_stalemates(&mut self) -> bool {
        let as_mate = |demand: Demand| {
            let stalemate = demand.other().filter(|other| other.play() == Play::Direct)?;
            Some(Demand::from(Stated(stalemate.moves().cast_signed())))
        };
        let mut found = false;
        for demand in &mut self.stipulations {
            if let Some(mate) = as_mate(*demand) {
                (*demand, found) = (mate, true);
            }
        }
        for remark in self.remarks.iter_mut().filter(|_| self.stipulations.is_empty()) {
            let lower = remark.to_lowercase();
            let mate = lower.replace("stalemate", "mate").replace("patt ", "matt ");
            if mate != lower && matches!(Demand::among(&mate), Ok(None | Some(Demand::Mate(..)))) {
                (*remark, found) = (mate, true);
            }
        }
        found
    }

    /// What the record stipulates: in fields, or else in its remarks.
    pub(super) fn stipulated(&self) -> Result<Vec<Demand>> {
        if !self.stipulations.is_empty() {
            return Ok(self.stipulations.clone());
        }
        let said: Vec<_> =
            self.remarks.iter().map(|text| Demand::among(text)).collect::<Result<_>>()?;
        let is_open = self.within.is_none() && self.implied.is_none();
        Ok(said.into_iter().flatten().take(is_open.into()).collect())
    }

    /// The side to move according to the remarks.
    pub(super) fn remarked_side(&self) -> Option<Color> {
        self.remarks.iter().find_map(|text| stipulation::mover_among(text))
    }
}
