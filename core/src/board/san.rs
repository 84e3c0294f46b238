//! Standard algebraic notation.

use core::fmt::{self, Write};

use super::{Move, MoveError, Position, Square};
use crate::Role;

impl Position {
    /// The legal move `mv` in SAN, with `+` or `#`. An illegal one is written in UCI.
    pub fn san(&self, mv: Move) -> impl fmt::Display + use<> {
        let position = *self;
        fmt::from_fn(move |f| {
            let Ok(next) = position.play(mv) else { return write!(f, "{}", mv.uci(false)) };
            position.write_san(mv, f)?;
            match (next.is_check(), next.is_checkmate()) {
                (_, true) => f.write_char('#'),
                (true, false) => f.write_char('+'),
                (false, false) => Ok(()),
            }
        })
    }

    fn write_san(&self, mv: Move, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (mv.from(), mv.to());
        if mv.is_castling() {
            return f.write_str(if to > from { "O-O" } else { "O-O-O" });
        }
        let (role, captures) = (self.board.kind_on(from).role(), self.captured(mv).is_some());
        let (mut with_file, mut with_rank) = (captures, false);
        if role != Role::Pawn {
            f.write_char(role.letter())?;
            let rival = |shares: &dyn Fn(Square) -> bool| {
                let twin = |other: Move| other.kind() == mv.kind() && other.to() == to;
                self.find_move(|other| other != mv && twin(other) && shares(other.from())).is_some()
            };
            with_rank = rival(&|other| other.file() == from.file());
            with_file = rival(&|other| !with_rank || other.rank() == from.rank());
        }
        for (wanted, letter) in
            [(with_file, from.file_letter()), (with_rank, from.rank_digit()), (captures, 'x')]
        {
            if wanted {
                f.write_char(letter)?;
            }
        }
        write!(f, "{to}")?;
        mv.promotion().map_or(Ok(()), |role| write!(f, "={}", role.letter()))
    }

    /// The legal move that `text` stands for in SAN. Marks such as `x`, `+` and `!` are not
    /// checked, and `0-0`, `e8Q` and `Ng1-f3` are understood too.
    ///
    /// # Errors
    /// If `text` is not a move, or fits no legal move, or fits several.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        if let "O-O" | "0-0" | "O-O-O" | "0-0-0" = text {
            let short = text.len() == 3;
            let castling = self.find_move(|mv| mv.is_castling() && (mv.to() > mv.from()) == short);
            return castling.ok_or(MoveError::Illegal);
        }
        let (role, rest) = match text.as_bytes() {
            [letter @ b'A'..=b'Z', rest @ ..] => (role_of(*letter)?, rest),
            rest => (Role::Pawn, rest),
        };
        let (promotion, rest) = match rest {
            [rest @ .., b'=', letter] | [rest @ .., letter @ b'A'..=b'Z'] => {
                (Some(role_of(*letter)?), rest)
            }
            rest => (None, rest),
        };
        let (origin, to) = rest.split_last_chunk::<2>().ok_or(MoveError::Syntax)?;
        let to = Square::parse(to).ok_or(MoveError::Syntax)?;
        let origin = if let [origin @ .., b'x' | b'-' | b':'] = origin { origin } else { origin };
        let (file, rank) = match *origin {
            // A pawn that names no file stays on its own.
            [] => ((role == Role::Pawn).then_some(to.file()), None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
            _ => return Err(MoveError::Syntax),
        };
        let fits = |mv: Move| {
            (mv.to(), mv.promotion(), mv.is_castling()) == (to, promotion, false)
                && self.board.kind_on(mv.from()).role() == role
                && file.is_none_or(|file| file == mv.from().file())
                && rank.is_none_or(|rank| rank == mv.from().rank())
        };
        let mv = self.find_move(fits).ok_or(MoveError::Illegal)?;
        self.find_move(|other| other != mv && fits(other))
            .map_or(Ok(mv), |_| Err(MoveError::Ambiguous))
    }
}

fn role_of(letter: u8) -> Result<Role, MoveError> {
    Role::from_letter(letter.into()).ok_or(MoveError::Syntax)
}
