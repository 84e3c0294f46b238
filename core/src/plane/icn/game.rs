//! The pieces of ICN, and the list of moves after them.

use super::foreign::ForeignRules;
use super::reader::Reader;
use super::{IcnError, IcnErrorKind};
use crate::plane::geometry::Move;
use crate::plane::position::{Position, SetupError};
use crate::plane::rules::{Promotion, SITE_RULES};

impl Reader<'_> {
    /// Reads everything up to the moves. The rules that it returns are yet to be dismissed.
    pub(super) fn start(&mut self, position: &mut Position) -> Result<ForeignRules, IcnError> {
        let mut header = self.header(position)?;
        let unlisted = SITE_RULES && (self.rest.is_empty() || self.at_moves());
        if SITE_RULES {
            header.check_variant()?;
        }
        match unlisted.then(|| header.start(position)) {
            None => self.pieces(position)?,
            Some(Some(outcome)) => outcome?,
            Some(None) => {
                return Err(self.expected("the pieces, or a tag such as [Variant \"Classical\"]"));
            }
        }
        if SITE_RULES {
            header.enclose(position);
            if let Some(field) = header.promotions {
                // If there is no room for all ranks, those that no pawn can use are left out.
                let is_of_use = |color, rank| {
                    position.has_pawn_before(color, rank)
                        || position.passer().is_some_and(|passer| passer.y == rank)
                };
                let read = { field }
                    .promotions(&|_, _| true, &mut header.foreign)
                    .or_else(|_| { field }.promotions(&is_of_use, &mut header.foreign))?;
                let mut roles = read.sides.iter().flat_map(Promotion::roles);
                if let Some(role) = roles.find(|&role| !position.knows(role)) {
                    return Err(field.error(IcnErrorKind::Setup(SetupError::Undefined(role))));
                }
                position.rules.promotions = read.sides;
            }
            if let (Some(field), Some(passed)) = (header.en_passant, position.en_passant)
                && !position.has_passer()
            {
                return Err(field.error(IcnErrorKind::Setup(SetupError::EnPassant(passed))));
            }
        }
        if !self.rest.is_empty() {
            if !self.at_moves() {
                return Err(self.expected("`|`, a move or the end of the position"));
            }
            self.needs_site_rules("a list of moves")?;
            position.rules.adopt_site_rules();
        }
        if position.has_paper_rules() {
            position.move_number = 1;
        }
        Ok(header.foreign)
    }

    fn pieces(&mut self, position: &mut Position) -> Result<(), IcnError> {
        loop {
            let start = *self;
            let (piece, square) = (self.piece()?, self.square()?);
            position.put(square, piece).map_err(|error| start.error(IcnErrorKind::Setup(error)))?;
            if self.rest.starts_with('+') {
                self.needs_site_rules("the special right `+`")?;
                self.eat('+');
                position.entitle_last();
            }
            if !self.eat('|') {
                return self.end_field("`|`, a move or the end of the position");
            }
        }
    }

    /// Whether a move or its number comes next.
    pub(super) fn at_moves(mut self) -> bool {
        let is_numbered = self.skip_move_number();
        self.take_while(|next| next.is_ascii_alphabetic());
        let square = self.take_while(|next| next.is_ascii_digit() || matches!(next, ',' | '-'));
        is_numbered || (square.contains(',') && self.rest.trim_start().starts_with(['>', 'x']))
    }

    fn skip_move_number(&mut self) -> bool {
        let mut ahead = *self;
        let digits = ahead.take_while(|next| next.is_ascii_digit());
        let found = !digits.is_empty() && !ahead.take_while(|next| next == '.').is_empty();
        if found {
            self.rest = ahead.rest.trim_start();
        }
        found
    }

    /// The next move of a list and where it stands, unless the text has ended.
    pub(super) fn listed_move(&mut self) -> Result<Option<(Move, Self)>, IcnError> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        self.skip_move_number();
        let (start, mv) = (*self, self.mv()?);
        while self.eat('{') {
            self.take_while(|next| next != '}');
            self.expect('}', "`}` after the comment")?;
            self.skip_space();
        }
        if self.eat('|') {
            self.skip_space();
            if self.rest.is_empty() {
                return Err(self.expected("a move after `|`"));
            }
        }
        Ok(Some((mv, start)))
    }
}

impl Position {
    /// Reads a game in ICN, gives `visit` each of its moves, and returns its first position.
    ///
    /// # Errors
    /// If the text is no ICN. The moves need not be legal.
    #[cfg(feature = "site-rules")]
    pub fn with_moves(text: &str, mut visit: impl FnMut(Move)) -> Result<Self, IcnError> {
        let (mut reader, mut position) = (Reader::new(text), Self::empty(crate::Color::White));
        let foreign = reader.start(&mut position)?;
        foreign.dismiss(&mut position)?;
        while let Some((mv, _)) = reader.listed_move()? {
            visit(mv);
        }
        Ok(position)
    }

    /// Gives the piece that was put last its special right. A neutral one has no use for any.
    pub(super) fn entitle_last(&mut self) {
        self.rules.adopt_site_rules();
        if let Some(last) = self.pieces.last_mut() {
            last.right = !last.piece.role.is_neutral();
        }
    }
}
