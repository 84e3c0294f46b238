//! A cursor over ICN, which reads its smallest parts: numbers, squares, pieces and moves.

use super::{IcnError, IcnErrorKind};
use crate::Piece;
use crate::plane::geometry::{Move, Square};
use crate::plane::movement::FAIRY;
use crate::plane::position::SetupError;
use crate::plane::rules::SITE_RULES;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    text: &'a str,
    pub rest: &'a str,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start() }
    }

    pub(super) fn error(&self, kind: IcnErrorKind) -> IcnError {
        IcnError { kind, offset: self.text.len() - self.rest.len() }
    }

    pub(super) fn expected(&self, what: &'static str) -> IcnError {
        self.error(IcnErrorKind::Expected(what))
    }

    pub(super) fn unsupported(&self, what: &'static str) -> IcnError {
        self.error(IcnErrorKind::Unsupported(what))
    }

    /// Refuses the named part of ICN, unless the rules of the site are compiled in.
    #[inline(always)]
    pub(super) fn needs_site_rules(&self, what: &'static str) -> Result<(), IcnError> {
        if SITE_RULES { Ok(()) } else { Err(self.unsupported(what)) }
    }

    pub(super) fn peek_while(&self, wanted: fn(char) -> bool) -> &'a str {
        self.rest.split(|next| !wanted(next)).next().unwrap_or_default()
    }

    pub(super) fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let taken = self.peek_while(wanted);
        self.rest = &self.rest[taken.len()..];
        taken
    }

    pub(super) fn field(&self) -> &'a str {
        self.peek_while(|next| !next.is_whitespace())
    }

    pub(super) fn skip_space(&mut self) {
        self.rest = self.rest.trim_start();
    }

    pub(super) fn skip_field(&mut self) {
        self.rest = self.rest[self.field().len()..].trim_start();
    }

    pub(super) fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn expect(&mut self, sign: char, what: &'static str) -> Result<(), IcnError> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(what)) }
    }

    pub(super) fn end_field(&mut self, what: &'static str) -> Result<(), IcnError> {
        if !self.field().is_empty() {
            return Err(self.expected(what));
        }
        self.skip_space();
        Ok(())
    }

    pub(super) fn finish(&mut self, what: &'static str) -> Result<(), IcnError> {
        self.skip_space();
        self.end_field(what)
    }

    pub(super) fn count(&mut self, what: &'static str) -> Result<u32, IcnError> {
        let error = self.expected(what);
        self.take_while(|next| next.is_ascii_digit()).parse().or(Err(error))
    }

    pub(super) fn coordinate(&mut self) -> Result<i64, IcnError> {
        let out_of_range = self.error(IcnErrorKind::Setup(SetupError::OutOfRange));
        self.integer()?.filter(|&value| Square::new(value, 0).in_range()).ok_or(out_of_range)
    }

    /// A coordinate of any size, which is `None` unless it fits in 63 bits and a sign.
    pub(super) fn integer(&mut self) -> Result<Option<i64>, IcnError> {
        let sign = if self.eat('-') { -1 } else { 1 };
        let digits = self.take_while(|next| next.is_ascii_digit());
        if digits.is_empty() {
            return Err(self.expected("a coordinate"));
        }
        Ok(digits.parse().ok().map(|value: i64| sign * value))
    }

    pub(super) fn square(&mut self) -> Result<Square, IcnError> {
        let x = self.coordinate()?;
        self.expect(',', "a comma between the coordinates")?;
        Ok(Square::new(x, self.coordinate()?))
    }

    pub(super) fn piece(&mut self) -> Result<Piece, IcnError> {
        let start = *self;
        let player = self.take_while(|next| next.is_ascii_digit());
        let name = self.take_while(|next| next.is_ascii_alphabetic());
        if !player.is_empty() && !name.is_empty() {
            return Err(start.unsupported("a piece of another player"));
        }
        let known = if FAIRY {
            Piece::from_code(name)
        } else {
            name.parse().ok().and_then(Piece::from_letter)
        };
        known.ok_or_else(|| start.error(unknown_piece(name)))
    }

    /// A move in short or long form. The piece, `x` and the marks after it are not checked.
    pub(super) fn mv(&mut self) -> Result<Move, IcnError> {
        if SITE_RULES && self.rest.starts_with(|next: char| next.is_ascii_alphabetic()) {
            self.piece()?;
        }
        let from = self.square()?;
        self.skip_space();
        if !self.eat('x') {
            self.expect('>', "`>` between the squares")?;
        }
        self.skip_space();
        let mut mv = Move::new(from, self.square()?);
        self.skip_space();
        if self.rest.starts_with('=') {
            self.needs_site_rules("promotion")?;
            self.eat('=');
            mv.promotion = Some(self.piece()?.role);
        }
        self.take_while(|next| next.is_whitespace() || matches!(next, '+' | '#' | '!' | '?'));
        Ok(mv)
    }
}

fn unknown_piece(name: &str) -> IcnErrorKind {
    const OTHERS: [(&str, &str); 16] = [
        ("am", "the fairy piece amazon"),
        ("ar", "the fairy piece archbishop"),
        ("ca", "the fairy piece camel"),
        ("ce", "the fairy piece centaur"),
        ("ch", "the fairy piece chancellor"),
        ("gi", "the fairy piece giraffe"),
        ("gu", "the fairy piece guard"),
        ("ha", "the fairy piece hawk"),
        ("hu", "the fairy piece huygen"),
        ("nr", "the fairy piece knightrider"),
        ("rc", "the fairy piece royal centaur"),
        ("ro", "the fairy piece rose"),
        ("rq", "the fairy piece royal queen"),
        ("ze", "the fairy piece zebra"),
        ("ob", "an obstacle"),
        ("vo", "a void"),
    ];
    match OTHERS.iter().find(|(short, _)| short.eq_ignore_ascii_case(name)) {
        Some(&(short, long)) if !FAIRY || matches!(short, "hu" | "rq") => {
            IcnErrorKind::Unsupported(long)
        }
        Some(_) => {
            IcnErrorKind::Expected("a code all in one case, and `ob` and `vo` in lower case")
        }
        None if FAIRY => IcnErrorKind::Expected("a piece, such as K, q, AM or ob, then its square"),
        None => IcnErrorKind::Expected("a piece: one of KQRBNP or kqrbnp, then its square"),
    }
}
