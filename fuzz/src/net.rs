//! Positions on the 8×8 board that are built round their last move. Few positions that are merely
//! composed hold a mate, and next to none a mate by promotion, castling or en passant.

use matein_core::board::retro::RetroPosition;
use matein_core::board::{Move, Position, Square};
use matein_core::{Color, Piece, Role};

use crate::Choices;

/// The most pieces that are put or taken to close a net.
const CHANGES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Plain,
    Promotion(Role),
    Castling,
    EnPassant,
}

impl Finish {
    fn of(position: &Position, mv: Move) -> Self {
        let passes = position.captured(mv).is_some() && position.piece_at(mv.to()).is_none();
        match mv.promotion() {
            Some(role) => Self::Promotion(role),
            None if mv.is_castling() => Self::Castling,
            None if passes => Self::EnPassant,
            None => Self::Plain,
        }
    }
}

/// What stands on each square, from a1 to h8, and the other fields of a FEN.
#[derive(Clone)]
struct Sketch {
    squares: [Option<Piece>; 64],
    fields: String,
}

impl Sketch {
    fn with(&self, at: usize, piece: Option<Piece>) -> Self {
        let mut changed = self.clone();
        changed.squares[at] = piece;
        changed
    }

    /// The position, if it is valid. Rights that are impossible are dropped.
    fn position(&self) -> Option<Position> {
        let letters = self.squares.map(|piece| piece.map_or('1', Piece::letter));
        let rows: Vec<String> = letters.chunks(8).rev().map(String::from_iter).collect();
        let fen = format!("{} {}", rows.join("/"), self.fields);
        Position::from_fen_chess960(&fen).ok().map(|(position, _)| position)
    }

    fn after(&self, mv: Move) -> Option<Position> {
        self.position()?.play(mv).ok()
    }
}

/// About `most` pieces, changed until a move of `attacker` mates or, without `check`, stalemates.
/// Up to two plies are then taken back.
pub fn woven(
    choices: &mut Choices<'_>,
    attacker: Color,
    most: usize,
    check: bool,
) -> Option<Position> {
    let back: Vec<_> = (0..choices.pick(&[0, 0, 1, 2, 2])).map(|_| choices.below(256)).collect();
    let styles = [(); 4].map(|()| choices.below(4));
    let (mut sketch, last) = with_last_move(choices, attacker, most, check)?;
    for style in styles.into_iter().cycle().take(CHANGES) {
        let after = sketch.after(last)?;
        let Some(defence) = after.legal_moves().next() else { break };
        let stops = |changed: &Sketch| {
            changed
                .after(last)
                .is_some_and(|it| it.is_check() == check && it.play(defence).is_err())
        };
        let remedies = remedies(&after, defence, style);
        let remedies =
            remedies.filter(|&(at, piece)| piece.is_none() || sketch.squares[at].is_none());
        let changed = remedies.map(|(at, piece)| sketch.with(at, piece)).find(stops);
        let Some(changed) = changed else { break };
        sketch = changed;
    }
    let mut position = sketch.position()?;
    for choice in back {
        let now = RetroPosition::new(position);
        let earlier: Vec<_> = now.retractions().filter(|it| it.captured().is_none()).collect();
        let Some(&retraction) = earlier.get(choice % earlier.len().max(1)) else { break };
        position = now.retract(retraction)?.position();
    }
    Some(position)
}

/// Scatters pieces, sets up a kind of move, and puts the defending king where such a move checks,
/// or where it does not.
fn with_last_move(
    choices: &mut Choices<'_>,
    attacker: Color,
    most: usize,
    check: bool,
) -> Option<(Sketch, Move)> {
    use Finish::{Castling, EnPassant, Plain, Promotion};
    let role = choices.pick(&[Role::Knight, Role::Queen, Role::Knight, Role::Rook, Role::Bishop]);
    let finish = choices.pick(&[Plain, Promotion(role), Promotion(role), Castling, EnPassant]);
    let [file, mut king, first, choice] = [8, 64, 64, 256].map(|count| choices.below(count));
    let (turn, flip, passed) = if attacker == Color::White { ('w', 0, 6) } else { ('b', 56, 3) };
    let clock = choices.pick(&[0, 0, 0, 96, 97, 98, 99, 100]);
    let fields = format!("{turn} KQkq {}{passed} {clock} 1", char::from(b"abcdefgh"[file]));
    let mut sketch = Sketch { squares: [None; 64], fields };
    for _ in 0..choices.below(most.min(20) + 1) {
        let (piece, at) =
            (Piece::from_letter(choices.pick(b"QRBNPqrbnp").into())?, choices.below(64));
        sketch.squares[at] =
            Some(piece).filter(|_| piece.role != Role::Pawn || (8..56).contains(&at));
    }
    let own = |role| Some(Piece { color: attacker, role });
    let theirs = |role| Some(Piece { color: !attacker, role });
    let mut put = |at: usize, piece| sketch.squares[at ^ flip] = piece;
    match finish {
        Plain => {}
        Promotion(_) => put(48 + file, own(Role::Pawn)),
        Castling => {
            king = 1 + king % 6;
            (0..8).for_each(|at| put(at, own(Role::Rook).filter(|_| at == 7 * (file % 2))));
        }
        EnPassant => {
            put(32 + file, theirs(Role::Pawn));
            put(32 + (file ^ 1), own(Role::Pawn));
        }
    }
    put(king, own(Role::King));
    let free =
        (0..64).map(|step| (first + 37 * step) % 64).filter(|&at| sketch.squares[at].is_none());
    free.map(|at| sketch.with(at, theirs(Role::King))).find_map(|sketch| {
        let position = sketch.position()?;
        let checks = |mv| position.play(mv).is_ok_and(|after| after.is_check());
        let fits = |&mv: &Move| Finish::of(&position, mv) == finish && checks(mv) == check;
        let moves: Vec<_> = position.legal_moves().filter(fits).collect();
        Some((sketch, *moves.get(choice % moves.len().max(1))?))
    })
}

/// Changes of one square that may stop `defence`: the king's flight is blocked or guarded, or else
/// the piece that moves is taken away.
fn remedies(
    after: &Position,
    defence: Move,
    style: usize,
) -> impl Iterator<Item = (usize, Option<Piece>)> + use<> {
    let index = |square: Square| usize::from(8 * square.rank() + square.file());
    let (defender, flight) = (after.side_to_move(), index(defence.to()));
    let piece = |color: Color, role| Some(Piece { color, role });
    let flees = after.piece_at(defence.from()) == piece(defender, Role::King);
    let block = (style < 2).then_some((flight, piece(defender, Role::Pawn)));
    let guard = [(Role::Pawn, 1), (Role::Knight, 2), (Role::Pawn, 1), (Role::Bishop, 3)][style];
    let guards = [guard, (Role::Knight, 2)].into_iter().flat_map(move |(role, reach)| {
        let distance =
            move |at: usize| (at % 8).abs_diff(flight % 8).max((at / 8).abs_diff(flight / 8));
        (0..64).filter(move |&at| distance(at) == reach).map(move |at| (at, piece(!defender, role)))
    });
    block.into_iter().chain(guards).filter(move |_| flees).chain([(index(defence.from()), None)])
}
