//! One face for all boards, so that all else is written once.

mod board;
mod error;
mod geometry;
mod moves;
mod plane;
mod space;

use std::fmt;
use std::str::FromStr;

use matein_core::uci::Start;
use matein_core::{Color, Piece};

pub(crate) use board::after_null_move;
pub use error::GameError;
use geometry::Geometry;
pub use moves::Move;
pub(crate) use plane::read as read_icn;
pub(crate) use space::{UNICORN, flattened};

pub(crate) type Board = matein_core::board::Game;
pub(crate) type Plane = matein_core::plane::Position;
pub(crate) type Space = matein_core::space::Position;

/// The longest list of legal moves that is written out.
const MAX_LISTED: usize = 10_000;

/// A file and a rank, each counted from 1 on 8×8.
pub(crate) type Point = (i64, i64);

/// The pieces in one plane of a board.
pub(crate) struct Layer {
    /// The coordinates after the first two.
    pub(crate) beyond: Vec<i64>,
    pub(crate) pieces: Vec<(Point, Piece)>,
}

impl Layer {
    fn only(pieces: Vec<(Point, Piece)>) -> Vec<Self> {
        vec![Self { beyond: Vec::new(), pieces }]
    }
}

/// A position, with as much of its history as the rules need. It displays as FEN or ICN.
///
/// ```
/// let mut game: matein::Game = "startpos".parse()?;
/// game.play_all("f2f3 e7e5 g2g4")?;
/// let mate = game.parse_move("d8h4")?;
/// assert_eq!(game.name(mate)?, "Qh4#");
/// assert_eq!(game.after(mate)?.winner(), Some(matein::Color::Black));
/// # Ok::<(), matein::GameError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Game {
    /// On the 8×8 board.
    Board(Box<Board>),
    /// On the infinite board.
    Plane(Box<Plane>),
    /// On the infinite board of three or four dimensions.
    Space(Box<Space>),
}

impl Game {
    /// Sets up a game as UCI's `position` does. With it comes a warning if impossible flags of a
    /// FEN had to be dropped, or an ICN can be read in two ways.
    ///
    /// # Errors
    /// If the text is no valid position.
    pub fn set_up(start: Start<'_>, chess960: bool) -> Result<(Self, Option<String>), GameError> {
        match start {
            Start::Initial => Ok((Self::default(), None)),
            Start::Fen(fen) => board::read(fen, chess960),
            Start::Icn(icn) => plane::read(icn, None),
            _ => Err(GameError::Form),
        }
    }

    fn geometry(&self) -> &dyn Geometry {
        match self {
            Self::Board(game) => &**game,
            Self::Plane(game) => &**game,
            Self::Space(game) => &**game,
        }
    }

    fn geometry_mut(&mut self) -> &mut dyn Geometry {
        match self {
            Self::Board(game) => &mut **game,
            Self::Plane(game) => &mut **game,
            Self::Space(game) => &mut **game,
        }
    }

    /// The game as the core has it, if it is on the 8×8 board.
    pub fn as_board(&self) -> Option<&Board> {
        if let Self::Board(game) = self { Some(game) } else { None }
    }

    /// The game as the core has it, if it is on the infinite board.
    pub fn as_plane(&self) -> Option<&Plane> {
        if let Self::Plane(game) = self { Some(game) } else { None }
    }

    /// The game as the core has it, if it has three or four dimensions.
    pub fn as_space(&self) -> Option<&Space> {
        if let Self::Space(game) = self { Some(game) } else { None }
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.geometry().side_to_move()
    }

    /// The side that has already won.
    pub fn winner(&self) -> Option<Color> {
        self.geometry().winner()
    }

    /// Whether the game is drawn by repetition or the move rule, or a draw can be claimed.
    pub fn is_drawable(&self) -> bool {
        self.geometry().is_drawable()
    }

    /// Turns draw claims on 8×8 on or off. On the plane a draw comes by rule, and needs no claim.
    pub fn set_draw_claims(&mut self, allowed: bool) {
        if let Self::Board(game) = self {
            game.set_draw_claims(allowed);
        }
    }

    /// All legal moves, or `None` if they are more than 10,000.
    pub fn legal_moves(&self) -> Option<Vec<Move>> {
        self.geometry().legal_moves()
    }

    /// Whether `mv` can be played.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.geometry().is_legal(mv)
    }

    /// Reads a move in UCI or ICN form.
    ///
    /// # Errors
    /// If it is no move, or not a legal one.
    pub fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        self.geometry().parse_move(text)
    }

    /// A move as people write it: SAN, or the long form of ICN.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn name(&self, mv: Move) -> Result<String, GameError> {
        self.is_legal(mv).then(|| self.name_legal(mv)).ok_or(GameError::Illegal(mv))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If it is not legal. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), GameError> {
        self.geometry_mut().try_play(mv).then_some(()).ok_or(GameError::Illegal(mv))
    }

    /// Lets the side to move pass, as analysis does. No earlier position can then be repeated.
    ///
    /// # Errors
    /// In check, and on the infinite board.
    pub fn play_null_move(&mut self) -> Result<(), GameError> {
        let game = self.as_board().ok_or(GameError::NullMove)?;
        let mut next = Board::new(after_null_move(game.position()).ok_or(GameError::NullMove)?);
        next.set_draw_claims(game.has_draw_claims());
        *self = Self::Board(Box::new(next));
        Ok(())
    }

    /// Plays moves in UCI or ICN form, parted by spaces. `0000` is a null move.
    ///
    /// # Errors
    /// At the first bad one. Those before it are played.
    pub fn play_all(&mut self, moves: &str) -> Result<(), GameError> {
        for (text, number) in moves.split_whitespace().zip(1..) {
            let in_list =
                |cause| GameError::InList { number, text: text.to_owned(), cause: Box::new(cause) };
            match text {
                "0000" => self.play_null_move(),
                _ => self.parse_move(text).and_then(|mv| self.play(mv)),
            }
            .map_err(in_list)?;
        }
        Ok(())
    }

    /// The game after a move.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn after(&self, mv: Move) -> Result<Self, GameError> {
        let mut next = self.clone();
        next.play(mv).map(|()| next)
    }

    /// The attacker's moves among the next `plies`.
    pub fn moves_within(&self, plies: u32, attacker: Color) -> u32 {
        if attacker == self.side_to_move() { plies.div_ceil(2) } else { plies / 2 }
    }

    /// The game after a move that is known to be legal.
    pub(crate) fn followed_by(&self, mv: Move) -> Self {
        self.after(mv).expect("the move was listed or checked")
    }

    pub(crate) fn name_legal(&self, mv: Move) -> String {
        self.geometry().name(mv)
    }

    /// The game as if the side to move had passed, unless it is in check. It has no history.
    pub(crate) fn passed(&self) -> Option<Self> {
        self.geometry().passed()
    }

    /// The legal moves in ASCII order, so that no output depends on the generator.
    pub(crate) fn sorted_moves(&self) -> Option<Vec<Move>> {
        let mut moves = self.legal_moves()?;
        moves.sort_by_cached_key(Move::to_string);
        Some(moves)
    }

    /// The planes that hold a piece, in ascending order. With two dimensions there is always one.
    pub(crate) fn layers(&self) -> Vec<Layer> {
        self.geometry().layers()
    }

    /// Those of all planes.
    pub(crate) fn pieces(&self) -> Vec<(Point, Piece)> {
        self.layers().into_iter().flat_map(|layer| layer.pieces).collect()
    }

    pub(crate) fn move_number(&self) -> u32 {
        self.geometry().move_number()
    }

    /// Whether this is the 8×8 board.
    pub(crate) fn is_bounded(&self) -> bool {
        self.as_board().is_some()
    }
}

/// The initial position of orthodox chess.
impl Default for Game {
    fn default() -> Self {
        matein_core::board::Position::initial().into()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.geometry().position().fmt(f)
    }
}

/// Reads `startpos`, a FEN of four to six fields or an ICN, then perhaps `moves` and a list. What
/// [`Game::set_up`] would only warn of is an error. For positions as people type them, see
/// [`Problem`](crate::read::Problem).
impl FromStr for Game {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let text = text.trim();
        let listed = text.split_once(" moves ").filter(|(_, moves)| !moves.contains([']', '}']));
        let (position, moves) = listed.unwrap_or((text, ""));
        let start = match position.split_whitespace().next().unwrap_or_default() {
            "startpos" if position.trim_end() == "startpos" => Start::Initial,
            first if first.contains('/') && !first.contains(',') && !first.starts_with('[') => {
                let is_move_rule = first.matches('/').count() == 1 && position.contains(',');
                if is_move_rule { Start::Icn(position) } else { Start::Fen(position) }
            }
            _ => Start::Icn(position),
        };
        match Self::set_up(start, false)? {
            (_, Some(doubt)) => Err(GameError::Doubtful(doubt)),
            (mut game, None) => game.play_all(moves).map(|()| game),
        }
    }
}
