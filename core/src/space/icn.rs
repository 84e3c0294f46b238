//! ICN with more coordinates: `w K0,0,0|Q1,5,1|k3,3,3` and `1,5,1>3,5,3`.

use core::fmt;
use core::str::FromStr;

use arrayvec::ArrayVec;

use super::{IllegalMove, MAX_DIMENSIONS, Move, Piece, Position, SetupError, Square};
use crate::Color;

/// Why and where a text is not a position, a move or a square.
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
    /// The named part of ICN exists only on the plane.
    OnlyOnPlane(&'static str),
    /// The pieces do not make a position.
    Setup(SetupError),
    /// The ply with this number, counted from 1, cannot be played.
    Illegal(u32, IllegalMove),
    /// The game has only this many plies, and a position outside them was asked for.
    Plies(u32),
}

impl fmt::Display for IcnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            IcnErrorKind::Expected(what) => write!(f, "expected {what}"),
            IcnErrorKind::OnlyOnPlane(what) => {
                write!(f, "{what} is not supported in more than two dimensions")
            }
            IcnErrorKind::Setup(error) => error.fmt(f),
            IcnErrorKind::Illegal(ply, error) => write!(f, "ply {ply} is illegal: {error}"),
            IcnErrorKind::Plies(plies) => return write!(f, "the game ends at ply {plies}"),
        }?;
        write!(f, " (column {})", self.offset + 1)
    }
}

impl core::error::Error for IcnError {}

/// Whether a text in ICN lists a piece with more than two coordinates, so that it is for this module
/// to read or to refuse, and not for [`plane`](crate::plane).
pub fn is_spatial(text: &str) -> bool {
    let mut reader = Reader::new(text);
    while reader.tag() {}
    let before_comments = reader.rest.split('{').next().unwrap_or_default();
    before_comments.split(|sign: char| sign == '|' || sign.is_whitespace()).any(|word| {
        let mut word = Reader::new(word);
        !word.take_while(|sign| sign.is_ascii_alphabetic()).is_empty()
            && word.take_while(is_in_square).split(',').filter(|it| !it.is_empty()).count() > 2
    })
}

fn is_in_square(sign: char) -> bool {
    sign.is_ascii_digit() || matches!(sign, ',' | '-')
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    len: usize,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { len: text.len(), rest: text.trim_start() }
    }

    fn error(self, kind: IcnErrorKind) -> IcnError {
        IcnError { kind, offset: self.len - self.rest.len() }
    }

    fn expected(self, what: &'static str) -> IcnError {
        self.error(IcnErrorKind::Expected(what))
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start_matches(wanted);
        let all = core::mem::replace(&mut self.rest, rest);
        &all[..all.len() - rest.len()]
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start();
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    /// Passes over `[Key "value"]`, if that comes next.
    fn tag(&mut self) -> bool {
        let after = || {
            let value = self.rest.strip_prefix('[')?.split_once('"')?.1;
            value.split_once('"')?.1.strip_prefix(']')
        };
        after().map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn square(&mut self) -> Result<Square, IcnError> {
        let (start, mut coordinates) = (*self, ArrayVec::<i64, MAX_DIMENSIONS>::new());
        let too_far = start.expected("coordinates within the limit of 10^18");
        while coordinates.is_empty() || self.eat(',') {
            let sign = if self.eat('-') { -1 } else { 1 };
            let digits = self.take_while(|sign| sign.is_ascii_digit());
            if digits.is_empty() {
                return Err(self.expected("a coordinate"));
            }
            let coordinate = sign * digits.parse::<i64>().or(Err(too_far))?;
            coordinates.try_push(coordinate).or(Err(start.expected("at most four coordinates")))?;
        }
        if coordinates.len() == 1 {
            return Err(self.expected("a comma between the coordinates"));
        }
        Square::new(&coordinates).ok_or(too_far)
    }

    fn piece(&mut self) -> Result<Piece, IcnError> {
        let start = *self;
        let name = self.take_while(|sign| sign.is_ascii_alphabetic());
        name.parse().ok().and_then(Piece::from_letter).ok_or_else(|| match name.len() {
            2 => start.error(IcnErrorKind::OnlyOnPlane("a fairy piece, an obstacle or a void")),
            _ => start.expected("a piece: one of KQRBUNP or kqrbunp, then its square"),
        })
    }

    /// A move in short or long form. The piece, `x` and the marks after it are not checked.
    fn mv(&mut self) -> Result<Move, IcnError> {
        if self.rest.starts_with(|sign: char| sign.is_ascii_alphabetic()) {
            self.piece()?;
        }
        let from = self.square()?;
        self.skip_space();
        if !self.eat('x') && !self.eat('>') {
            return Err(self.expected("`>` between the squares"));
        }
        self.skip_space();
        let to = self.square()?;
        if self.rest.starts_with('=') {
            return Err(self.error(IcnErrorKind::OnlyOnPlane("promotion")));
        }
        self.take_while(|sign| sign.is_whitespace() || matches!(sign, '+' | '#' | '!' | '?'));
        Ok(Move::new(from, to))
    }

    /// The tags, the turn and the move number. Any other field is a rule of infinitechess.org.
    fn header(&mut self) -> Result<Color, IcnError> {
        while self.tag() {}
        let mut turn = None;
        loop {
            let mut ahead = *self;
            let field = ahead.take_while(|sign| !sign.is_whitespace());
            let refuse = |what| Err(self.error(IcnErrorKind::OnlyOnPlane(what)));
            let is_made_of = |wanted: fn(char) -> bool| field.chars().all(wanted);
            match field {
                "w" | "w:b" if turn.is_none() => turn = Some(Color::White),
                "b" | "b:w" if turn.is_none() => turn = Some(Color::Black),
                "" => return Err(self.expected("a list of pieces")),
                _ if is_made_of(|sign| sign.is_ascii_digit()) => {}
                _ if is_made_of(|sign| sign.is_ascii_digit() || sign == '/') => {
                    return refuse("the move rule");
                }
                _ if is_made_of(|sign| is_in_square(sign) || sign == '_') => {
                    return refuse("a world border or an en passant square");
                }
                _ if field.len() > 3 && is_made_of(|sign| !sign.is_ascii_digit()) => {
                    return refuse("a win condition or another turn order");
                }
                _ if field.starts_with('(') => return refuse("a promotion rank"),
                _ => return Ok(turn.unwrap_or(Color::White)),
            }
            self.rest = ahead.rest.trim_start();
        }
    }

    /// All that comes before the moves.
    fn start(&mut self) -> Result<Position, IcnError> {
        let mut position = Position::empty(self.header()?);
        loop {
            let place = *self;
            let (piece, square) = (self.piece()?, self.square()?);
            position.put(square, piece).map_err(|why| place.error(IcnErrorKind::Setup(why)))?;
            if self.rest.starts_with('+') {
                let right = "a right to castle or to make a double step";
                return Err(self.error(IcnErrorKind::OnlyOnPlane(right)));
            }
            let is_parted = !self.take_while(char::is_whitespace).is_empty();
            let has_bar = self.eat('|');
            self.skip_space();
            match (has_bar, self.rest) {
                (_, "") => return Ok(position),
                (true, _) => {}
                _ if is_parted => return Ok(position),
                _ => return Err(self.expected("`|` between the pieces")),
            }
        }
    }

    /// The next move of a game and its place, past any bar, move number and comment.
    fn listed_move(&mut self) -> Result<Option<(Move, Self)>, IcnError> {
        loop {
            self.take_while(|sign| sign.is_whitespace() || matches!(sign, '|' | '.'));
            let after_number = self.rest.trim_start_matches(|sign: char| sign.is_ascii_digit());
            if after_number.starts_with('.') {
                self.rest = after_number;
            } else if self.rest.starts_with('{') {
                let unclosed = self.expected("`}` at the end of this comment");
                self.rest = self.rest.split_once('}').ok_or(unclosed)?.1;
            } else {
                let place = *self;
                return (!self.rest.is_empty()).then(|| Ok((self.mv()?, place))).transpose();
            }
        }
    }

    /// Plays up to so many `plies` of the moves that are left.
    fn replay(mut self, position: &mut Position, plies: u32) -> Result<(), IcnError> {
        for ply in 1..=plies {
            let Some((mv, place)) = self.listed_move()? else { break };
            position.play(mv).map_err(|why| place.error(IcnErrorKind::Illegal(ply, why)))?;
        }
        Ok(())
    }

    fn finish<T>(self, value: T, what: &'static str) -> Result<T, IcnError> {
        self.rest.trim_start().is_empty().then_some(value).ok_or(self.expected(what))
    }
}

impl Position {
    /// Reads a game in ICN and stops after `ply` plies, or if that is negative, so many before the end.
    ///
    /// # Errors
    /// As for [`str::parse`], except that later moves need not be legal, or if there is no such ply.
    pub fn at_ply(text: &str, ply: i32) -> Result<Self, IcnError> {
        let mut reader = Reader::new(text);
        let mut position = reader.start()?;
        let mut ahead = reader;
        let mut moves = core::iter::from_fn(|| ahead.listed_move().transpose());
        let plies = moves.try_fold(0_u32, |plies, mv| mv.map(|_| plies.saturating_add(1)))?;
        match u32::try_from(ply).ok().or(plies.checked_add_signed(ply)) {
            Some(wanted) if wanted <= plies => reader.replay(&mut position, wanted)?,
            _ => return Err(ahead.error(IcnErrorKind::Plies(plies))),
        }
        Ok(position)
    }
}

/// Reads a position, or a game up to its last position. Tags and a move number are passed over.
impl FromStr for Position {
    type Err = IcnError;

    fn from_str(text: &str) -> Result<Self, IcnError> {
        let mut reader = Reader::new(text);
        let mut position = reader.start()?;
        reader.replay(&mut position, u32::MAX).map(|()| position)
    }
}

impl FromStr for Move {
    type Err = IcnError;

    fn from_str(text: &str) -> Result<Self, IcnError> {
        let mut reader = Reader::new(text);
        reader.mv().and_then(|mv| reader.finish(mv, "the end of the move"))
    }
}

impl FromStr for Square {
    type Err = IcnError;

    fn from_str(text: &str) -> Result<Self, IcnError> {
        let mut reader = Reader::new(text);
        reader.square().and_then(|square| reader.finish(square, "the end of the square"))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.side_to_move() == Color::White { "w" } else { "b" })?;
        self.pieces().enumerate().try_for_each(|(index, (square, piece))| {
            write!(f, "{}{}{square}", if index == 0 { ' ' } else { '|' }, piece.letter())
        })
    }
}
