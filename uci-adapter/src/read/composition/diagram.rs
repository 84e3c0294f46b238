//! A board as composers fill it: by lists of pieces, in Forsyth's notation, and by a twin's changes.

use matein_core::board::Square;
use matein_core::{Color, Piece, Role};

use super::words::{Words, meaning};
use crate::read::error::{Error, Result, error, require};
use crate::read::text::excerpt;

/// Those without a colour are fairy chess.
const COLORS: [(&str, Option<Color>); 4] = [
    ("white", Some(Color::White)),
    ("black", Some(Color::Black)),
    ("neutral", None),
    ("totalinvisible", None),
];

/// By rank and file.
#[derive(Clone, Default)]
pub(super) struct Diagram([[Option<Piece>; 8]; 8]);

/// Reads squares that are written without a space, as in `a2b2`.
pub(super) fn squares(word: &str) -> Option<Vec<Square>> {
    let read = |pair: &[u8]| match *pair {
        [file, rank] => {
            Square::new(file.to_ascii_lowercase().checked_sub(b'a')?, rank.checked_sub(b'1')?)
        }
        _ => None,
    };
    word.as_bytes().chunks(2).map(read).collect::<Option<_>>().filter(|_| !word.is_empty())
}

pub(super) fn square(word: &str) -> Option<Square> {
    squares(word).filter(|all| all.len() == 1)?.pop()
}

/// The orthodox piece with this name.
pub(super) fn role(name: &str) -> Result<Role> {
    Ok(match name.to_ascii_uppercase().as_str() {
        "K" => Role::King,
        "Q" => Role::Queen,
        "R" => Role::Rook,
        "B" => Role::Bishop,
        "S" => Role::Knight,
        "P" => Role::Pawn,
        "N" => return Err(fairy("N, the nightrider (a knight is S),")),
        other => return Err(fairy(&format!("'{}'", excerpt(other)))),
    })
}

fn fairy(piece: &str) -> Error {
    error!(Unsupported, "the fairy piece {piece} is not supported")
}

/// Takes a name of one or two signs with its squares: `Pa2b2`, or `P a2b2`.
fn take_group(words: &mut Words<'_, '_>) -> Option<(String, Vec<Square>)> {
    let length = words.peek()?.len();
    if length <= 2 {
        let squares = squares(words.second()?)?;
        return words.next().zip(words.next().and(Some(squares)));
    }
    words.take(|word| {
        let (name, rest) = word.split_at_checked(2 - length % 2)?;
        Some((name.to_owned(), squares(rest)?))
    })
}

impl Diagram {
    pub(super) fn get(&self, at: Square) -> Option<Piece> {
        self.0[usize::from(at.rank())][usize::from(at.file())]
    }

    /// Gives what stood there.
    pub(super) fn put(&mut self, at: Square, piece: Option<Piece>) -> Option<Piece> {
        std::mem::replace(&mut self.0[usize::from(at.rank())][usize::from(at.file())], piece)
    }

    pub(super) fn remove(&mut self, at: Square) -> Result<Piece> {
        self.put(at, None).ok_or_else(|| error!(Position, "the twin needs a piece on {at}"))
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let squares = (0..64).filter_map(|index| Square::new(index % 8, index / 8));
        squares.filter_map(|at| Some((at, self.get(at)?)))
    }

    /// Moves and changes every piece. `change` takes and gives a file, a rank and a piece.
    pub(super) fn map(&mut self, change: impl Fn(i8, i8, Piece) -> (i8, i8, Piece)) -> Result<()> {
        for (from, piece) in std::mem::take(self).pieces() {
            let (file, rank, piece) =
                change(from.file().cast_signed(), from.rank().cast_signed(), piece);
            let to = Square::new(file.cast_unsigned(), rank.cast_unsigned());
            let to = to.ok_or_else(|| error!(Position, "the piece on {from} leaves the board"))?;
            self.put(to, Some(piece));
        }
        Ok(())
    }

    /// Reads colours, each with its pieces, and gives them in words. Only a twin `may_replace` one.
    pub(super) fn add(&mut self, words: &mut Words<'_, '_>, may_replace: bool) -> Result<String> {
        let mut side = Some(words.expect("white or black", |word| meaning(word, &COLORS))?);
        let mut written = Vec::new();
        while let Some(color) = side {
            let color = color.ok_or_else(|| fairy("that is neutral or invisible"))?;
            written.push(color.to_string());
            let before = written.len();
            while let Some((name, squares)) = take_group(words) {
                let piece = Piece { color, role: role(&name)? };
                for at in squares {
                    let is_free = self.put(at, Some(piece)).is_none();
                    require!(is_free || may_replace, Position, "two pieces stand on {at}");
                    written.push(format!("{}{at}", name.to_ascii_uppercase()));
                }
            }
            side = words.keyword(&COLORS);
            if written.len() == before && side.is_none() {
                let word = excerpt(words.peek().unwrap_or_default());
                return Err(error!(Unsupported, "'{word}' is no orthodox piece with its square"));
            }
        }
        Ok(written.join(" "))
    }

    /// Reads a board from a8 on. The `/` and the last empty squares may be left out.
    pub(super) fn add_forsyth(&mut self, mut text: &str) -> Result<()> {
        let mut index = 0_u32;
        while let Some(sign) = text.chars().next() {
            let digits = text.len() - text.trim_start_matches(|it: char| it.is_ascii_digit()).len();
            let (token, rest) = text.split_at(digits.max(sign.len_utf8()));
            text = rest;
            match sign {
                '/' if index.is_multiple_of(8) => {}
                '/' => return Err(error!(Position, "rank {} has not 8 squares", 8 - index / 8)),
                '0'..='9' => index += token.parse::<u8>().map_or(65, u32::from),
                '+' | '-' => {
                    let color = if sign == '+' { Color::White } else { Color::Black };
                    let (name, rest) = text.split_at_checked(1).unwrap_or((text, ""));
                    self.put_nth(&mut index, Piece { color, role: role(name)? })?;
                    text = rest;
                }
                '=' => return Err(fairy("that is neutral")),
                '.' => return Err(fairy(&format!("'{}'", text.get(..2).unwrap_or(".")))),
                _ => {
                    let color = if sign.is_lowercase() { Color::Black } else { Color::White };
                    self.put_nth(&mut index, Piece { color, role: role(token)? })?;
                }
            }
            require!(index <= 64, Position, "the board has more than 64 squares");
        }
        Ok(())
    }

    fn put_nth(&mut self, index: &mut u32, piece: Piece) -> Result<()> {
        let rank = 7_u32.checked_sub(*index / 8);
        if let Some(at) = rank.and_then(|rank| Square::new((*index % 8) as u8, rank as u8)) {
            require!(self.put(at, Some(piece)).is_none(), Position, "two pieces stand on {at}");
        }
        *index += 1;
        Ok(())
    }

    /// The first field of a FEN.
    pub(super) fn board(&self) -> String {
        let rank = |rank: &[Option<Piece>; 8]| {
            let runs = rank.chunk_by(|one, next| one.is_none() && next.is_none());
            runs.map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))
                .collect()
        };
        self.0.iter().rev().map(rank).collect::<Vec<String>>().join("/")
    }
}
