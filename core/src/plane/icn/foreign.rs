//! Rules of the site that are not implemented. Each is refused only where it can matter.

use arrayvec::ArrayVec;

use super::IcnError;
use super::reader::Reader;
use crate::plane::geometry;
use crate::plane::position::Position;
use crate::plane::rules::{Promotion, SITE_RULES};
use crate::{Color, Piece, Role};

const SIDES: [Color; 2] = [Color::White, Color::Black];

/// Why something that is refused by this name stays outside, where the name does not tell.
pub(super) fn reason(name: &str) -> Option<&'static str> {
    const REASONS: [(&str, &str); 5] = [
        ("huygen", "it moves by primes, which linear arithmetic cannot express"),
        ("royal queen", "the search needs a king with finitely many moves"),
        ("promotion to a king", "only the mate of a single king is decided"),
        ("win condition", "only checkmate is decided"),
        ("imitates", "its pieces jump between boards; give squares more coordinates instead"),
    ];
    REASONS.iter().find(|(part, _)| SITE_RULES && name.contains(part)).map(|&(_, reason)| reason)
}

/// What a position must have for a rule to matter. No move brings any of these about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    /// A pawn of this side with a promotion rank ahead.
    Promotion(Color),
    /// A slider, or a pawn that may become one.
    Slide,
    King(Color),
    NoKing(Color),
}

/// For each trigger, the refusal of the first rule that it sets off.
#[derive(Default)]
pub(super) struct ForeignRules(ArrayVec<(Trigger, IcnError), { if SITE_RULES { 7 } else { 0 } }>);

impl ForeignRules {
    pub(super) fn note(&mut self, trigger: Trigger, error: IcnError) {
        if self.0.iter().all(|known| known.0 != trigger) {
            self.0.push((trigger, error));
        }
    }

    /// Refuses a rule that can matter from `position` on, or else drops what is left of them.
    pub(super) fn dismiss(&self, position: &mut Position) -> Result<(), IcnError> {
        for &(trigger, error) in &self.0 {
            if position.has(trigger) {
                return Err(error);
            }
            if let Trigger::Promotion(color) = trigger {
                position.rules.promotions[color as usize] = Promotion::NONE;
                // A pawn that has just promoted by a double step may still be taken en passant.
                if position.en_passant.is_some() && !position.has_passer() {
                    return Err(error);
                }
            }
        }
        Ok(())
    }
}

impl Position {
    fn has(&self, trigger: Trigger) -> bool {
        match trigger {
            Trigger::Promotion(color) => {
                let ranks = &self.rules.promotions[color as usize].ranks;
                ranks.iter().any(|&rank| self.has_pawn_before(color, rank))
            }
            Trigger::Slide => {
                self.pieces().any(|(_, piece)| self.movement(piece).is_slider())
                    || SIDES.into_iter().any(|color| self.has(Trigger::Promotion(color)))
            }
            Trigger::King(color) => self.king(color).is_some(),
            Trigger::NoKing(color) => self.king(color).is_none(),
        }
    }

    /// Whether a side has a pawn that may yet land on a rank.
    pub(super) fn has_pawn_before(&self, color: Color, rank: i64) -> bool {
        self.pieces().any(|(at, piece)| {
            piece == Piece { color, role: Role::Pawn }
                && geometry::forward(color).y * (rank - at.y) > 0
                && self.rules.border.contains(geometry::Square::new(at.x, rank))
        })
    }

    /// Whether a pawn of the side that has moved, promoted or not, is past the en passant square.
    pub(super) fn has_passer(&self) -> bool {
        self.passer().and_then(|at| Some((at, self.piece_at(at)?))).is_some_and(|(at, piece)| {
            let origin = (at.vector() - geometry::forward(piece.color) * 2).square();
            let promoted = !(piece.role.is_royal() || piece.role.is_neutral())
                && self.rules.promotes(piece.color, at.y);
            piece.color != self.turn
                && (piece.role == Role::Pawn || promoted)
                && self.rules.border.contains(origin)
        })
    }
}

impl Reader<'_> {
    /// One list of conditions for both sides, or White's and Black's.
    pub(super) fn win_conditions(&mut self, foreign: &mut ForeignRules) -> Result<(), IcnError> {
        let field = self.field().trim_matches(['(', ')']);
        let (white, black) = field.split_once('|').unwrap_or((field, field));
        for (color, list) in SIDES.into_iter().zip([white, black]) {
            let names = list.split([',', '|']);
            let mates = names.clone().any(|name| name == "checkmate");
            for name in names {
                // The first two need the capture of a king, which checkmate forestalls.
                let (what, trigger) = match name {
                    "checkmate" => continue,
                    "royalcapture" => ("the win condition royalcapture", None),
                    "allroyalscaptured" => ("the win condition allroyalscaptured", None),
                    "allpiecescaptured" => {
                        ("the win condition allpiecescaptured", Some(Trigger::NoKing(!color)))
                    }
                    "koth" => ("the win condition koth", Some(Trigger::King(color))),
                    "threecheck" => ("the win condition threecheck", Some(Trigger::King(!color))),
                    _ => return Err(self.expected("a win condition, such as checkmate")),
                };
                // Without checkmate, the other king may stand in check.
                for trigger in trigger.into_iter().chain((!mates).then_some(Trigger::King(!color)))
                {
                    foreign.note(trigger, self.unsupported(what));
                }
            }
        }
        self.skip_field();
        Ok(())
    }

    /// A block in braces. The only rule that the site has for it is a limit on slides.
    pub(super) fn extra_rules(&mut self, foreign: &mut ForeignRules) -> Result<(), IcnError> {
        let error = self.unsupported("a block of extra rules");
        let (block, rest) = self.rest[1..].split_once('}').ok_or(error)?;
        let limit = block.split_once(':').filter(|(key, _)| key.trim() == "\"slideLimit\"");
        match limit {
            Some((_, steps)) if steps.trim().parse::<u128>().is_ok() => {
                foreign.note(Trigger::Slide, error);
            }
            _ if block.trim().is_empty() => {}
            _ => return Err(error),
        }
        self.rest = rest;
        self.end_field("a space after this field")
    }
}
