//! What the tag `Variant` means for a game: where it starts, and whether it has a border.

use super::fields::{Field, Header};
use super::reader::Reader;
use super::starts::{REFUSED, SIGNS, STARTS, Start};
use super::{IcnError, IcnErrorKind};
use crate::plane::geometry::Square;
use crate::plane::position::{Position, SetupError};
use crate::plane::rules::Border;
use crate::{Color, Piece, Role};

impl Header<'_> {
    /// Refuses the variants in which the orthodox pieces move otherwise.
    pub(super) fn check_variant(&self) -> Result<(), IcnError> {
        match self.variant {
            Some(("4x4x4x4_Chess" | "4×4×4×4 Chess" | "5D_Chess" | "5D Chess", tag)) => {
                Err(tag.unsupported("a board that imitates four dimensions"))
            }
            _ => Ok(()),
        }
    }

    /// Sets up the start of the variant, if one is named, for a game that lists no pieces.
    pub(super) fn start(&mut self, position: &mut Position) -> Option<Result<(), IcnError>> {
        let (name, tag) = self.variant?;
        let is_meant = |start: &&Start| start.names.contains(&name) && start.since <= self.moment();
        let Some(start) = STARTS.iter().find(is_meant) else {
            let refused = REFUSED.iter().find(|(names, _)| names.contains(&name));
            let kind =
                refused.map_or(IcnErrorKind::UnknownStart, |it| IcnErrorKind::Unsupported(it.1));
            return Some(Err(tag.error(kind)));
        };
        position.rules.adopt_site_rules();
        // The site writes the rules out. Tags alone, as people type them, stand for the usual ones.
        if self.last == Some(Field::Tag) {
            match Reader::new(start.rules).header(position) {
                Ok(usual) => self.promotions = usual.promotions,
                Err(error) => return Some(Err(error)),
            }
        }
        Some(start.set_up(position).map_err(|error| tag.error(IcnErrorKind::Setup(error))))
    }

    /// When the game was played, as [`Start::since`] has it. One without a date is of today.
    fn moment(&self) -> u64 {
        let number = |text: &str, digits| {
            let all = text.chars().filter_map(|sign| sign.to_digit(10));
            (all.clone().count() == digits).then(|| all.fold(0, |sum, it| 10 * sum + u64::from(it)))
        };
        let [date, time] = self.played;
        number(date, 8).map_or(u64::MAX, |date| date * 1_000_000 + number(time, 6).unwrap_or(0))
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

impl Start {
    fn set_up(&self, position: &mut Position) -> Result<(), SetupError> {
        for mirror in [None].into_iter().chain(self.mirror.map(Some)) {
            for &(first, rank, signs) in self.rows.iter().copied().flatten() {
                let has_king = |color| {
                    signs
                        .chars()
                        .filter_map(piece)
                        .any(|it| it.color == color && it.role.is_royal())
                };
                for (x, sign) in (first..).zip(signs.chars()) {
                    let Some(Piece { color, role }) = piece(sign) else { continue };
                    let (y, side) = mirror.map_or((rank, color), |sum| (sum - rank, !color));
                    position.put(Square::new(x, y), Piece { color: side, role })?;
                    if self.entitled.contains(sign.to_ascii_uppercase())
                        && (role == Role::Pawn || has_king(color))
                    {
                        position.entitle_last();
                    }
                }
            }
        }
        Ok(())
    }
}

fn piece(sign: char) -> Option<Piece> {
    let fairy = SIGNS.iter().find(|known| known.0.eq_ignore_ascii_case(&sign)).map(|known| known.1);
    let color = if sign.is_ascii_lowercase() { Color::Black } else { Color::White };
    Some(Piece { color, role: Role::from_letter(sign).or(fairy)? })
}
