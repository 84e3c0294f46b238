//! ICN, the notation of infinitechess.org: `w K20,4|Q2,2|R5,3|k6,4` and `2,2>5,5`.

mod fields;
mod foreign;
mod game;
mod promotion;
mod reader;
mod starts;
mod variant;
#[cfg(feature = "site-rules")]
mod warning;
mod write;

use core::fmt;
use core::str::FromStr;

use foreign::ForeignRules;
use reader::Reader;
#[cfg(feature = "site-rules")]
pub use warning::{IcnWarning, icn_warnings};

use super::geometry::Move;
use super::position::{IllegalMove, Position, SetupError};
use crate::Color;

/// Why and where a text is not a position or a move in ICN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IcnError {
    /// The cause.
    pub kind: IcnErrorKind,
    /// The place, in bytes from the start of the text. It displays as a column, counted from 1.
    pub offset: usize,
}

/// The cause of an [`IcnError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IcnErrorKind {
    /// Something else stands where the named thing should.
    Expected(&'static str),
    /// The named part of ICN is beyond the rules that are implemented.
    Unsupported(&'static str),
    /// The pieces do not make a position.
    Setup(SetupError),
    /// The named field comes too late, or twice.
    Misplaced(&'static str),
    /// The game lists no pieces, and the start of its variant is not known.
    UnknownStart,
    /// The ply with this number, counted from 1, cannot be played.
    Illegal(u32, IllegalMove),
    /// The game has only this many plies, and a position outside them was asked for.
    Plies(u32),
}

impl fmt::Display for IcnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            IcnErrorKind::Expected(what) => write!(f, "expected {what}"),
            IcnErrorKind::Unsupported(what) => {
                write!(f, "{what} is not supported")?;
                foreign::reason(what).map_or(Ok(()), |reason| write!(f, ": {reason}"))
            }
            IcnErrorKind::Setup(error) => error.fmt(f),
            IcnErrorKind::Misplaced(what) => write!(f, "{what} is out of order"),
            _ if !super::rules::SITE_RULES => Ok(()),
            IcnErrorKind::UnknownStart => {
                f.write_str("the pieces are missing, and this is no variant of infinitechess.org")
            }
            IcnErrorKind::Illegal(ply, error) => write!(f, "ply {ply} is illegal: {error}"),
            IcnErrorKind::Plies(plies) => return write!(f, "the game ends at ply {plies}"),
        }?;
        write!(f, " (column {})", self.offset + 1)
    }
}

impl core::error::Error for IcnError {}

impl Position {
    /// Reads a game in ICN and stops after `ply` plies, or if that is negative, so many before the end.
    ///
    /// ```
    /// use matein_core::plane::Position;
    ///
    /// let game = "w 0/100 1 K0,0|k5,5 0,0>1,1|5,5>6,6|1,1>2,2";
    /// assert_eq!(Position::at_ply(game, 1)?.to_string(), "b 1/100 1 K1,1|k5,5");
    /// assert_eq!(Position::at_ply(game, -1)?.to_string(), "w 2/100 2 K1,1|k6,6");
    /// # Ok::<(), matein_core::plane::IcnError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`str::parse`], except that later moves need not be legal, or if there is no such ply.
    #[cfg(feature = "site-rules")]
    pub fn at_ply(text: &str, ply: i32) -> Result<Self, IcnError> {
        let (mut reader, mut position) = (Reader::new(text), Self::empty(Color::White));
        let foreign = reader.start(&mut position)?;
        let (mut ahead, mut plies) = (reader, 0_u32);
        while ahead.listed_move()?.is_some() {
            plies = plies.saturating_add(1);
        }
        let wanted = u32::try_from(ply).ok().or(plies.checked_add_signed(ply));
        let wanted = wanted.filter(|&wanted| wanted <= plies);
        let wanted = wanted.ok_or(ahead.error(IcnErrorKind::Plies(plies)))?;
        position.replay(reader, wanted, &foreign)?;
        Ok(position)
    }

    /// Plays up to so many `plies`. A foreign rule is refused first, as it may be why one is illegal.
    fn replay(
        &mut self,
        mut moves: Reader<'_>,
        plies: u32,
        foreign: &ForeignRules,
    ) -> Result<(), IcnError> {
        let played = (1..=plies)
            .map_while(|ply| Some((ply, moves.listed_move().transpose()?)))
            .try_for_each(|(ply, next)| {
                let (mv, place) = next?;
                self.play(mv).map_err(|error| place.error(IcnErrorKind::Illegal(ply, error)))
            });
        foreign.dismiss(self).and(played)
    }
}

/// Reads a position, or a game up to its last position. `docs/icn.md` has the fields.
impl FromStr for Position {
    type Err = IcnError;

    fn from_str(text: &str) -> Result<Self, IcnError> {
        let (mut reader, mut position) = (Reader::new(text), Self::empty(Color::White));
        let foreign = reader.start(&mut position)?;
        if super::rules::SITE_RULES {
            position.replay(reader, u32::MAX, &foreign)?;
        }
        Ok(position)
    }
}

impl FromStr for Move {
    type Err = IcnError;

    fn from_str(text: &str) -> Result<Self, IcnError> {
        let mut reader = Reader::new(text);
        let mv = reader.mv()?;
        reader.finish("the end of the move")?;
        Ok(mv)
    }
}
