//! What the tag `Variant` means for a game: where it starts, and whether it has a border.

use super::fields::{Field, Header};
use super::{IcnError, IcnErrorKind};
use crate::plane::geometry::Square;
use crate::plane::position::{Position, SetupError};
use crate::plane::rules::Border;
use crate::{Color, Piece, Role};

/// A rank of White's pieces: the square of its first sign, and a sign for each file.
///
/// Black's pieces mirror them between ranks 4 and 5. Pawns, rooks and kings have their right.
type Row = (i64, i64, &'static str);

const CLASSICAL: &[Row] = &[(1, 2, "PPPPPPPP"), (1, 1, "RNBQKBNR")];
const CLASSICAL_PLUS: &[Row] =
    &[(3, 4, "P..P"), (1, 2, "PPPPPPPP"), (0, 1, "PRNBQKBNRP"), (1, 0, "PPP..PPP")];
const CORE: &[Row] = &[
    (2, 5, "P....P"),
    (1, 4, "P......P"),
    (-3, 3, "P..............P"),
    (-2, 2, "P..PPPPPPPP..P"),
    (0, 1, "NRNBQKBNRN"),
    (0, 0, "P........P"),
    (-1, -1, "P...PPPP...P"),
];

impl Header<'_> {
    /// Refuses the variants in which the orthodox pieces move otherwise.
    pub(super) fn check_variant(&self) -> Result<(), IcnError> {
        match self.variant {
            Some(("4x4x4x4_Chess" | "4×4×4×4 Chess" | "5D_Chess" | "5D Chess", tag)) => {
                Err(tag.unsupported("a variant with more than two dimensions"))
            }
            _ => Ok(()),
        }
    }

    /// Sets up the start of the variant, if one is named, for a game that lists no pieces.
    pub(super) fn start(&self, position: &mut Position) -> Option<Result<(), IcnError>> {
        let (name, tag) = self.variant?;
        let rows = match name {
            "Classical" | "Chess" => CLASSICAL,
            "Classical+" | "Classical_Plus" => CLASSICAL_PLUS,
            "Core" => CORE,
            _ => return Some(Err(tag.error(IcnErrorKind::UnknownStart))),
        };
        position.rules.adopt_site_rules();
        // The site writes the rules out. Tags alone, as people type them, stand for the usual ones.
        if self.last == Some(Field::Tag) {
            position.rules.move_limit = Some(100);
            for (promotion, rank) in position.rules.promotions.iter_mut().zip([8, 1]) {
                promotion.ranks.push(rank);
            }
        }
        Some(set_up(position, rows).map_err(|error| tag.error(IcnErrorKind::Setup(error))))
    }

    /// In the variant Chess, a game that gives no border has one just around its pieces.
    pub(super) fn enclose(&self, position: &mut Position) {
        if matches!(self.variant, Some(("Chess", _))) && position.rules.border == Border::NONE {
            let files = || position.pieces().map(|(square, _)| square.x);
            let ranks = || position.pieces().map(|(square, _)| square.y);
            let (left, right) = (files().min(), files().max());
            let border = Border { left, right, bottom: ranks().min(), top: ranks().max() };
            position.rules.border = border;
            position.rules.adopt_site_rules();
        }
    }
}

fn set_up(position: &mut Position, rows: &[Row]) -> Result<(), SetupError> {
    for color in [Color::White, Color::Black] {
        for &(first, rank, signs) in rows {
            let y = if color == Color::White { rank } else { 9 - rank };
            for (x, role) in (first..).zip(signs.chars().map(Role::from_letter)) {
                let Some(role) = role else { continue };
                position.put(Square::new(x, y), Piece { color, role })?;
                if matches!(role, Role::Pawn | Role::Rook | Role::King) {
                    position.entitle_last();
                }
            }
        }
    }
    Ok(())
}
