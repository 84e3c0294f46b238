//! What a composition asks, and its signs.

use core::fmt;
use core::str::FromStr;

use crate::{Color, ParseError};

/// How the two sides play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Play {
    /// The side that begins forces the aim against any defence.
    Direct,
    /// `h`: both sides work towards the aim, which the last move reaches.
    Help,
    /// `s`: the side that begins forces the other to reach the aim.
    SelfPlay,
    /// `r`: the same, but either side must reach the aim when it can in one move.
    Reflex,
    /// `ser-h`: one side makes all its moves, checking with none but the last. Then the other
    /// reaches the aim in one.
    SeriesHelp,
    /// `dia`: a game from the initial position reaches the diagram, in exactly so many moves.
    ProofGame,
}

/// What the last move brings about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aim {
    /// `#`: the other side is mated.
    Mate,
    /// `=`: the other side is stalemated. A mate does not count.
    Stalemate,
    /// The diagram of a proof game.
    Diagram,
}

/// A kind of play, its aim and its length. It parses from its signs, and displays as them.
///
/// ```
/// use matein_core::Color;
/// use matein_core::board::stipulations::{Aim, Play, Stipulation};
///
/// let stipulation: Stipulation = "h#2.5".parse()?;
/// assert_eq!((stipulation.play(), stipulation.aim()), (Play::Help, Aim::Mate));
/// assert_eq!((stipulation.moves(), stipulation.plies()), (3, 5));
/// assert_eq!(stipulation.conventional_mover(), Color::White);
/// for text in ["#3", "=3", "h=3", "s#3", "r#2", "ser-h#8", "dia12.5"] {
///     assert_eq!(text.parse::<Stipulation>()?.to_string(), text);
/// }
/// # Ok::<(), matein_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stipulation {
    play: Play,
    aim: Aim,
    /// At least 1, with a half move counted as one.
    moves: u16,
    has_half_move: bool,
}

/// Longer signs come first, so that `ser-h` is not read as `s`.
const PLAYS: [(&str, Play); 6] = [
    ("ser-h", Play::SeriesHelp),
    ("dia", Play::ProofGame),
    ("h", Play::Help),
    ("s", Play::SelfPlay),
    ("r", Play::Reflex),
    ("", Play::Direct),
];

impl Stipulation {
    /// How the sides play.
    pub const fn play(self) -> Play {
        self.play
    }

    /// What the last move brings about.
    pub const fn aim(self) -> Aim {
        self.aim
    }

    /// The number in the signs, rounded up. Verdicts count in the same way.
    pub const fn moves(self) -> u32 {
        self.moves as u32
    }

    /// The moves of both sides in a solution of full length.
    pub const fn plies(self) -> u32 {
        match self.play {
            Play::Direct => 2 * self.moves() - 1,
            Play::SeriesHelp => self.moves() + 1,
            Play::Help | Play::SelfPlay | Play::Reflex | Play::ProofGame => {
                2 * self.moves() - self.has_half_move as u32
            }
        }
    }

    /// The same with other [`moves`](Self::moves), if they are from 1 to 65535. A half move stays.
    pub fn with_moves(self, moves: u32) -> Option<Self> {
        Some(Self { moves: moves.try_into().ok().filter(|&moves| moves > 0)?, ..self })
    }

    /// Whether this is `#N`.
    pub const fn is_direct_mate(self) -> bool {
        matches!((self.play, self.aim), (Play::Direct, Aim::Mate))
    }

    /// Whether the sides work together, so that a solution is a line rather than a key.
    pub const fn is_cooperative(self) -> bool {
        matches!(self.play, Play::Help | Play::SeriesHelp | Play::ProofGame)
    }

    /// Who is to move in a diagram that does not say.
    pub const fn conventional_mover(self) -> Color {
        match (self.play, self.has_half_move) {
            (Play::Help, false) | (Play::SeriesHelp, _) | (Play::ProofGame, true) => Color::Black,
            _ => Color::White,
        }
    }

    /// The side that a verdict names, if `mover` is to move: in helpplay the one that moves last,
    /// in a proof game White, and otherwise the one that begins.
    pub fn attacker(self, mover: Color) -> Color {
        match self.play {
            Play::ProofGame => Color::White,
            _ if self.conventional_mover() == Color::White => mover,
            _ => !mover,
        }
    }

    fn read(text: &str) -> Option<Self> {
        let (play, rest) = PLAYS.into_iter().find_map(|(signs, play)| {
            let (start, rest) = text.split_at_checked(signs.len())?;
            start.eq_ignore_ascii_case(signs).then_some((play, rest.trim_start()))
        })?;
        let (aim, length) = match (play, rest.strip_prefix('=')) {
            (Play::ProofGame, _) => (Aim::Diagram, rest),
            (_, Some(length)) => (Aim::Stalemate, length),
            (_, None) => (Aim::Mate, rest.strip_prefix('#')?),
        };
        let (whole, has_half_move) = match length.split_once('.') {
            None => (length, false),
            Some((whole, "0")) => (whole, false),
            Some((whole, "5")) if matches!(play, Play::Help | Play::ProofGame) => (whole, true),
            Some(_) => return None,
        };
        let whole: u16 = whole.trim_start().parse().ok().filter(|_| !whole.contains('+'))?;
        let moves = u32::from(whole) + u32::from(has_half_move);
        Self { play, aim, moves: 1, has_half_move }.with_moves(moves)
    }
}

impl FromStr for Stipulation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.trim()).ok_or(ParseError::expected(
            "a stipulation such as #3, =3, h#2.5, h=3, s#3, r#2, ser-h#8 or dia12.5",
        ))
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let play = PLAYS.into_iter().find(|&(_, play)| play == self.play).map_or("", |it| it.0);
        let aim = match self.aim {
            Aim::Mate => "#",
            Aim::Stalemate => "=",
            Aim::Diagram => "",
        };
        let half = if self.has_half_move { ".5" } else { "" };
        write!(f, "{play}{aim}{}{half}", self.moves - u16::from(self.has_half_move))
    }
}
