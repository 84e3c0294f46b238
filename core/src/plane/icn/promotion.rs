//! The field of ICN that says where pawns promote, and to what.

use super::foreign::{ForeignRules, Trigger};
use super::reader::Reader;
use super::{IcnError, IcnErrorKind};
use crate::plane::rules::Promotion;
use crate::{Color, Role};

/// Whether a side's rank is kept.
type Keep<'k> = &'k dyn Fn(Color, i64) -> bool;

/// What the field says.
pub(super) struct Promotions {
    pub sides: [Promotion; 2],
    /// Whether the two versions of the site give White different choices.
    #[cfg_attr(not(feature = "site-rules"), expect(dead_code, reason = "nothing warns then"))]
    pub is_ambiguous: bool,
}

/// The pieces listed after a side's ranks.
#[derive(Clone, Copy, PartialEq)]
struct Choices {
    allowed: u32,
    /// The first that is not implemented.
    foreign: Option<IcnError>,
}

const USUAL: Choices = Choices { allowed: Promotion::USUAL_BITS, foreign: None };

impl Reader<'_> {
    pub(super) fn promotions(
        &mut self,
        keep: Keep,
        foreign: &mut ForeignRules,
    ) -> Result<Promotions, IcnError> {
        self.expect('(', "`(`")?;
        let (white, own_list) = (self.ranks(Color::White, keep)?, self.choices()?);
        self.expect('|', "`|` between White's and Black's promotion ranks")?;
        let (black, last_list) = (self.ranks(Color::Black, keep)?, self.choices()?);
        if self.rest.starts_with('|') {
            return Err(self.unsupported("a third player"));
        }
        self.expect(')', "`)` after the promotion ranks")?;
        // Newer versions of the site write one list for both sides, at the end.
        let last_list = last_list.unwrap_or(USUAL);
        let is_ambiguous = white.1 && black.1 && own_list.is_none() && last_list != USUAL;
        let sides = [
            (Color::White, white.0, own_list.unwrap_or(last_list)),
            (Color::Black, black.0, last_list),
        ];
        let sides = sides.map(|(color, side, choices)| {
            choices.foreign.inspect(|&error| foreign.note(Trigger::Promotion(color), error));
            if side.ranks.is_empty() {
                side
            } else {
                Promotion { allowed: choices.allowed, ..side }
            }
        });
        Ok(Promotions { sides, is_ambiguous })
    }

    /// The ranks of one side that are kept, and whether it has any at all.
    fn ranks(&mut self, color: Color, keep: Keep) -> Result<(Promotion, bool), IcnError> {
        let (mut side, any) = (Promotion::NONE, !self.rest.starts_with([';', '|', ')']));
        let mut more = any;
        while more {
            let (too_many, rank) = (self.unsupported("a ninth promotion rank"), self.coordinate()?);
            if keep(color, rank) && !side.ranks.contains(&rank) {
                side.ranks.try_push(rank).or(Err(too_many))?;
            }
            more = self.eat(',');
        }
        Ok((side, any))
    }

    fn choices(&mut self) -> Result<Option<Choices>, IcnError> {
        if !self.eat(';') {
            return Ok(None);
        }
        let mut choices = Choices { allowed: 0, foreign: None };
        loop {
            let start = *self;
            let role = self.piece().and_then(|piece| match piece.role {
                Role::Pawn => Err(start.unsupported("promotion to a pawn")),
                role if role.is_royal() => Err(start.unsupported("promotion to a king")),
                role if role.is_neutral() => Err(start.unsupported("promotion to a neutral piece")),
                role => Ok(role),
            });
            match role {
                Ok(role) => choices.allowed |= Promotion::bit(role),
                Err(error @ IcnError { kind: IcnErrorKind::Unsupported(_), .. }) => {
                    choices.foreign.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
            if !self.eat(',') {
                return Ok(Some(choices));
            }
        }
    }
}
