//! Writes squares, moves and positions in ICN.

use core::fmt::{self, Display, Formatter};

use crate::plane::geometry::{Move, Square};
use crate::plane::position::Position;
use crate::plane::rules::{Border, Promotion, SITE_RULES};
use crate::{Color, Piece};

/// Without fairy pieces a letter is enough, and takes no table.
fn code(piece: Piece) -> impl Display {
    #[cfg(feature = "fairy")]
    return piece.code();
    #[cfg(not(feature = "fairy"))]
    piece.letter()
}

impl Display for Square {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)?;
        let color = if self.to.y < self.from.y { Color::Black } else { Color::White };
        let promotion = self.promotion.filter(|_| SITE_RULES);
        promotion.map_or(Ok(()), |role| write!(f, "={}", code(Piece { color, role })))
    }
}

/// `left,right,bottom,top`, with `_` for an open side.
impl Display for Border {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        list(f, [self.left, self.right, self.bottom, self.top], |f, side| match side {
            Some(line) => write!(f, "{line}"),
            None => f.write_str("_"),
        })
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "fairy")]
        for role in crate::Role::CUSTOM {
            if let Some(movement) = self.movement_of(role) {
                write!(f, "[{} \"{movement}\"] ", Piece { color: Color::White, role }.code())?;
            }
        }
        f.write_str(if self.turn == Color::White { "w" } else { "b" })?;
        if !self.has_paper_rules() && self.shows_rules() {
            self.write_rules(f)?;
        }
        self.pieces.iter().enumerate().try_for_each(|(index, placed)| {
            let (sign, right) = (if index == 0 { ' ' } else { '|' }, placed.right);
            write!(f, "{sign}{}{}", code(placed.piece), placed.square)?;
            if SITE_RULES && right { f.write_str("+") } else { Ok(()) }
        })
    }
}

impl Position {
    /// Whether the text has more than the paper's rules need. Repetition alone has no field.
    fn shows_rules(&self) -> bool {
        self.rules.has_any() || self.en_passant.is_some() || self.pieces.iter().any(|it| it.right)
    }

    fn write_rules(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(passed) = self.en_passant {
            write!(f, " {passed}")?;
        }
        if let Some(limit) = self.rules.move_limit {
            write!(f, " {}/{limit}", self.clock)?;
        }
        write!(f, " {}", self.move_number)?;
        let sides = &self.rules.promotions;
        if sides.iter().any(|side| !side.ranks.is_empty()) {
            // A list for each side, or for neither, is read alike by all versions of the site.
            let listed = sides.iter().any(|side| side.allowed != Promotion::USUAL_BITS);
            for (sign, side) in [" (", "|"].into_iter().zip(sides) {
                f.write_str(sign)?;
                list(f, &side.ranks, |f, rank| write!(f, "{rank}"))?;
                if listed && !side.ranks.is_empty() {
                    f.write_str(";")?;
                    list(f, side.roles(), |f, role| {
                        code(Piece { color: Color::Black, role }).fmt(f)
                    })?;
                }
            }
            f.write_str(")")?;
        }
        if self.rules.border != Border::NONE {
            write!(f, " {}", self.rules.border)?;
        }
        Ok(())
    }
}

/// Writes items with commas between them.
fn list<T>(
    f: &mut Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { "," })?;
        write(f, item)
    })
}
