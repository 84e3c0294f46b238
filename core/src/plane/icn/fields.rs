//! The fields of ICN that stand before the pieces.

use super::IcnError;
use super::foreign::{ForeignRules, Trigger};
use super::reader::Reader;
use crate::Color;
use crate::plane::position::Position;
use crate::plane::rules::{Border, SITE_RULES};

/// The kinds of field, in the order in which they have to come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Tag,
    Turn,
    EnPassant,
    MoveRule,
    MoveNumber,
    Promotion,
    Border,
    WinCondition,
    ExtraRules,
    Annotation,
}

impl Field {
    /// Tells a field by its looks. Pieces and moves are none.
    fn of(word: &str) -> Option<Self> {
        let made_of = |signs: &[u8]| word.bytes().all(|b| b.is_ascii_digit() || signs.contains(&b));
        let commas = word.bytes().filter(|&byte| byte == b',').count();
        let bare = word.trim_start_matches('(');
        let is_words = !bare.is_empty()
            && bare.bytes().all(|byte| byte.is_ascii_lowercase() || b",|:)".contains(&byte));
        Some(match word.bytes().next()? {
            b'[' => Self::Tag,
            b'{' => Self::ExtraRules,
            _ if word == "w" || word == "b" || (is_words && word.contains(':')) => Self::Turn,
            _ if is_words && bare.len() > 3 => Self::WinCondition,
            b'(' => Self::Promotion,
            _ if word.starts_with("Squares:") || word.starts_with("Rays:") => Self::Annotation,
            _ if made_of(b"") => Self::MoveNumber,
            _ if made_of(b"/") => Self::MoveRule,
            _ if commas == 1 && made_of(b",-") => Self::EnPassant,
            _ if commas > 1 && made_of(b",-_") => Self::Border,
            _ => return None,
        })
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Tag => "a tag",
            Self::Turn => "the turn",
            Self::EnPassant => "an en passant square",
            Self::MoveRule => "the move rule",
            Self::MoveNumber => "the move number",
            Self::Promotion => "a promotion rank",
            Self::Border => "a world border",
            Self::WinCondition => "a win condition",
            Self::ExtraRules => "a block of extra rules",
            Self::Annotation => "an annotation",
        }
    }
}

/// What the fields say besides what they set in the position.
#[derive(Default)]
pub(super) struct Header<'a> {
    /// The value of the tag `Variant`, and where that tag stands.
    pub variant: Option<(&'a str, Reader<'a>)>,
    /// The values of the tags `UTCDate` and `UTCTime`.
    pub played: [&'a str; 2],
    /// Where the en passant square stands.
    pub en_passant: Option<Reader<'a>>,
    /// Where the promotion ranks stand.
    pub promotions: Option<Reader<'a>>,
    pub foreign: ForeignRules,
    pub last: Option<Field>,
}

impl<'a> Reader<'a> {
    /// Reads all fields into an empty position.
    pub(super) fn header(&mut self, position: &mut Position) -> Result<Header<'a>, IcnError> {
        let mut header = Header::default();
        while let Some(field) = Field::of(self.field()).filter(|_| !(SITE_RULES && self.at_moves()))
        {
            let repeats = matches!(field, Field::Tag | Field::Annotation);
            if header.last > Some(field) || (header.last == Some(field) && !repeats) {
                return Err(self.error(super::IcnErrorKind::Misplaced(field.name())));
            }
            header.last = Some(field);
            match field {
                Field::Turn => position.turn = self.turn()?,
                Field::MoveNumber if !SITE_RULES => self.skip_field(),
                Field::MoveNumber => position.move_number = self.count("a smaller move number")?,
                _ => {
                    self.needs_site_rules(field.name())?;
                    self.rule(field, position, &mut header)?;
                }
            }
            self.skip_space();
        }
        Ok(header)
    }

    fn turn(&mut self) -> Result<Color, IcnError> {
        let turn = match self.field() {
            "w" | "w:b" => Color::White,
            "b" | "b:w" => Color::Black,
            _ => return Err(self.unsupported("a turn order other than w:b and b:w")),
        };
        self.skip_field();
        Ok(turn)
    }

    fn rule(
        &mut self,
        field: Field,
        position: &mut Position,
        header: &mut Header<'a>,
    ) -> Result<(), IcnError> {
        let start = *self;
        match field {
            Field::Tag => {
                match self.tag()? {
                    ("Variant", value) => header.variant = Some((value, start)),
                    ("UTCDate", value) => header.played[0] = value,
                    ("UTCTime", value) => header.played[1] = value,
                    #[cfg(feature = "fairy")]
                    (code, value) => start.definition(code, value, position)?,
                    #[cfg(not(feature = "fairy"))]
                    _ => {}
                }
                return Ok(());
            }
            Field::EnPassant => {
                position.en_passant = Some(self.square()?);
                header.en_passant = Some(start);
            }
            Field::MoveRule => {
                position.clock = self.count("the plies played, as in 0/100")?;
                self.expect('/', "`/` in the move rule")?;
                let limit = self.count("the limit of the move rule, as in 0/100")?;
                if limit == 0 || position.clock > limit {
                    return Err(start.expected("a move rule within a limit above 0, as in 0/100"));
                }
                position.rules.move_limit = Some(limit);
            }
            Field::Promotion => {
                header.promotions = Some(start);
                self.promotions(&|_, _| false, &mut header.foreign)?;
            }
            Field::Border => position.rules.border = self.border(&mut header.foreign)?,
            Field::WinCondition => return self.win_conditions(&mut header.foreign),
            Field::ExtraRules => return self.extra_rules(&mut header.foreign),
            Field::Annotation => {
                self.skip_field();
                return Ok(());
            }
            _ => return Err(self.unsupported(field.name())),
        }
        position.rules.adopt_site_rules();
        self.end_field("a space after this field")
    }

    fn tag(&mut self) -> Result<(&'a str, &'a str), IcnError> {
        const FORM: &str = "a tag in the form [Key \"value\"]";
        self.expect('[', FORM)?;
        let key = self.take_while(|next| next.is_ascii_alphanumeric());
        self.skip_space();
        self.expect('"', FORM)?;
        let value = self.take_while(|next| next != '"');
        self.expect('"', FORM)?;
        self.expect(']', FORM)?;
        Ok((key, value))
    }

    /// Takes in the tag that stands here, if its key is the code of a custom piece.
    #[cfg(feature = "fairy")]
    fn definition(&self, code: &str, value: &str, position: &mut Position) -> Result<(), IcnError> {
        use crate::plane::MovementError;
        use crate::{Piece, Role};
        let role = Piece::from_code(code).map(|piece| piece.role);
        let Some(role) = role.filter(|role| Role::CUSTOM.contains(role)) else { return Ok(()) };
        if position.movement_of(role).is_some() {
            return Err(self.expected("only one definition of each custom piece"));
        }
        let movement =
            value.parse().map_err(|error| self.expected(MovementError::expected(error)))?;
        position
            .define(role, movement)
            .map_err(|error| self.error(super::IcnErrorKind::Setup(error)))
    }

    fn border(&mut self, foreign: &mut ForeignRules) -> Result<Border, IcnError> {
        const FORM: &str = "a border in the form left,right,bottom,top";
        let (start, mut sides) = (*self, [None; 4]);
        for (index, side) in sides.iter_mut().enumerate() {
            if index > 0 {
                self.expect(',', FORM)?;
            }
            if !self.eat('_') {
                let too_far = self.unsupported("a border beyond 2^63 - 1");
                let is_outwards = self.rest.starts_with('-') == (index % 2 == 0);
                *side = self.integer()?;
                match side {
                    Some(_) => {}
                    None if is_outwards => foreign.note(Trigger::Slide, too_far),
                    None => return Err(too_far),
                }
            }
        }
        let [left, right, bottom, top] = sides;
        let crossed = |least: Option<i64>, most| least.zip(most).is_some_and(|(a, b)| a > b);
        if crossed(left, right) || crossed(bottom, top) {
            return Err(start.expected(FORM));
        }
        Ok(Border { left, right, bottom, top })
    }
}
