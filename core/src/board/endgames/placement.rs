//! The men of an ending, and where a position of it is kept.
//!
//! The attacker is always White here. The defender's king is no part of a placement: its square is
//! the bit in a word, so that one operation serves 64 positions.

use crate::Color;
use crate::board::bits::{BACK_RANKS, Squares, forward, pawn_attacks, rank_of};
use crate::board::cpu::Cpu;
use crate::board::moves::Kind;
use crate::board::state::Board;
use crate::board::{Square, attacks};

/// The most men of a table, with both kings.
pub(super) const MAX_MEN: usize = 5;
/// Where the attacker's king stands in a table without pawns: a1, d1, d4 and between.
const TRIANGLE: u64 = 0x080c_0e0f;
const PIECES: [Kind; 4] = [Kind::QUEEN, Kind::ROOK, Kind::BISHOP, Kind::KNIGHT];

#[derive(Clone, Copy)]
pub(super) struct Man {
    pub(super) kind: Kind,
    pub(super) color: Color,
    pub(super) at: Square,
}

impl Man {
    /// What tells tables apart. Pawns never return, so each square of one has a table of its own.
    #[inline(always)]
    fn code(self) -> u8 {
        let code = if self.kind == Kind::PAWN { 64 | self.at.index() } else { self.kind.index() };
        (self.color as u8) << 7 | code as u8
    }

    #[inline(always)]
    pub(super) fn attacks(self, cpu: impl Cpu, occupied: u64) -> u64 {
        self.kind.attacks(cpu, self.color, self.at, occupied)
    }

    /// Where a pawn can go without a capture.
    #[inline(always)]
    pub(super) fn advances(self, occupied: u64) -> u64 {
        let step = forward(self.color);
        let one = self.at.bit().rotate_left(step) & !occupied;
        one | (one & rank_of(self.color, 2)).rotate_left(step) & !occupied
    }

    /// What it can be once it has moved to `to`.
    #[inline(always)]
    pub(super) fn arrivals(self, to: Square) -> impl Iterator<Item = Self> {
        let promotes = self.kind == Kind::PAWN && to.bit() & BACK_RANKS != 0;
        let kinds = if promotes { PIECES } else { [self.kind; 4] };
        kinds.into_iter().take(if promotes { 4 } else { 1 }).map(move |kind| Self {
            kind,
            at: to,
            ..self
        })
    }
}

/// The attacker's king, and then the men that are no kings.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    men: [Man; MAX_MEN - 1],
    count: usize,
}

impl Placement {
    const fn new(king: Square) -> Self {
        Self { men: [Man { kind: Kind::KING, color: Color::White, at: king }; _], count: 1 }
    }

    /// That of the men on `squares`, at most three, and the square of the defender's king.
    #[inline(always)]
    pub(super) fn of(board: &Board, attacker: Color, squares: u64) -> (Self, Square) {
        let seen = |at: Square| Square::at(at.index() as u32 ^ (56 * attacker as u32));
        let kings = [board.our_king, board.their_king].map(seen);
        let defends = usize::from(board.turn != attacker);
        let mut placement = Self::new(kings[defends]);
        for at in Squares(squares) {
            let attacks = board.side(attacker) & at.bit() != 0;
            let color = if attacks { Color::White } else { Color::Black };
            placement.add(Man { kind: board.kind_on(at), color, at: seen(at) });
        }
        (placement, kings[1 - defends])
    }

    /// The position with the defender's king on `king`, and no right to capture en passant.
    pub(super) fn board(&self, king: Square, turn: Color) -> Board {
        let with = |wanted: fn(Kind) -> bool| self.squares(|man| wanted(man.kind));
        let white = Board {
            us: self.squares(|man| man.color == Color::White),
            them: self.squares(|man| man.color == Color::Black) | king.bit(),
            pawns: with(|kind| kind == Kind::PAWN),
            knights: with(Kind::leaps),
            diagonal: with(Kind::diagonal),
            straight: with(Kind::straight),
            our_king: self.king(),
            their_king: king,
            ..Board::EMPTY
        };
        if turn == Color::White { white } else { white.passed() }
    }

    #[inline(always)]
    fn add(&mut self, man: Man) {
        self.men[self.count] = man;
        self.count += 1;
    }

    #[inline(always)]
    pub(super) fn men(&self) -> &[Man] {
        &self.men[..self.count]
    }

    #[inline(always)]
    pub(super) const fn king(&self) -> Square {
        self.men[0].at
    }

    #[inline(always)]
    pub(super) fn squares(&self, wanted: impl Fn(&Man) -> bool) -> u64 {
        self.men().iter().filter(|man| wanted(man)).fold(0, |set, man| set | man.at.bit())
    }

    /// What the attacker attacks, through the defender's king.
    #[inline(always)]
    pub(super) fn attacked(&self, cpu: impl Cpu, occupied: u64) -> u64 {
        let mut attacked = attacks::king(self.king());
        for man in &self.men()[1..] {
            attacked |= if man.color == Color::White { man.attacks(cpu, occupied) } else { 0 };
        }
        attacked
    }

    /// Where the defender's king can stand with the attacker to move.
    #[inline(always)]
    pub(super) fn refuges(&self, cpu: impl Cpu) -> u64 {
        let occupied = self.squares(|_| true);
        !(occupied | self.attacked(cpu, occupied))
    }

    #[inline(always)]
    pub(super) const fn with(mut self, number: usize, man: Man) -> Self {
        self.men[number] = man;
        self
    }

    #[inline(always)]
    pub(super) const fn without(mut self, number: usize) -> Self {
        self.count -= 1;
        self.men[number] = self.men[self.count];
        self
    }

    /// Its material, unless the attacker has only its king. The men get that material's order.
    #[inline(always)]
    pub(super) fn classify(&mut self) -> Option<Material> {
        for (a, b) in [(1, 2), (2, 3), (1, 2)] {
            if b < self.count && self.men[a].code() < self.men[b].code() {
                self.men.swap(a, b);
            }
        }
        let key = self.men()[1..].iter().rev().fold(0, |key, man| key << 8 | u32::from(man.code()));
        (self.count > 1 && self.men[self.count - 1].color == Color::White).then_some(Material(key))
    }

    /// The image of it that tables keep.
    #[inline(always)]
    pub(super) fn symmetry(&self) -> Symmetry {
        if self.men().iter().any(|man| man.kind == Kind::PAWN) {
            return Symmetry::NONE;
        }
        let king = self.king();
        let flips = (7 * u32::from(king.file() > 3)) | (56 * u32::from(king.rank() > 3));
        let flipped = Square::at(king.index() as u32 ^ flips);
        Symmetry { flips, transposes: flipped.rank() > flipped.file() }
    }

    /// The number of its image in its table: a digit for the king, and one for each piece.
    #[inline(always)]
    pub(super) fn index(&self, symmetry: Symmetry) -> usize {
        let king = symmetry.square(self.king());
        let (mut pieces, mut width, mut has_pawn) = (0, 0, false);
        for man in &self.men()[1..] {
            if man.kind == Kind::PAWN {
                has_pawn = true;
            } else {
                (pieces, width) = (pieces << 6 | symmetry.square(man.at).index(), width + 6);
            }
        }
        let below = (TRIANGLE & (king.bit() - 1)).count_ones() as usize;
        (if has_pawn { king.index() } else { below }) << width | pieces
    }
}

/// The codes of the men that are no kings, in descending order from the lowest byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material(pub(super) u32);

impl Material {
    fn codes(self) -> impl Iterator<Item = u8> {
        self.0.to_le_bytes().into_iter().take_while(|&code| code != 0)
    }

    /// With both kings.
    pub(super) fn men(self) -> u32 {
        self.codes().count() as u32 + 2
    }

    #[inline(always)]
    pub(super) const fn has_pawn(self) -> bool {
        self.0 & 0x4040_4040 != 0
    }

    #[inline(always)]
    fn pieces(self) -> u32 {
        (39 - self.0.leading_zeros()) / 8 - (self.0 & 0x4040_4040).count_ones()
    }

    /// The number of placements in its table, which is a multiple of 64.
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (if self.has_pawn() { 64 } else { TRIANGLE.count_ones() as usize }) << (6 * self.pieces())
    }

    /// The placement with this number, and for each man the shift of its digit.
    #[inline(always)]
    pub(super) fn placement(self, index: usize) -> (Placement, [u32; MAX_MEN - 1]) {
        let mut shifts = [6 * self.pieces(); MAX_MEN - 1];
        let (mut shift, digit) = (shifts[0], index >> shifts[0]);
        let king =
            if self.has_pawn() { digit as u8 } else { [0, 1, 2, 3, 9, 10, 11, 18, 19, 27][digit] };
        let mut placement = Placement::new(Square::at(king.into()));
        for code in self.codes() {
            let color = if code & 128 == 0 { Color::White } else { Color::Black };
            let (kind, at) = if code & 64 == 0 {
                shift -= 6;
                (Kind::of(false, code & 2 != 0, code & 4 != 0, code & 8 != 0), index >> shift)
            } else {
                (Kind::PAWN, code.into())
            };
            shifts[placement.count] = shift;
            placement.add(Man { kind, color, at: Square::at(at as u32 & 63) });
        }
        (placement, shifts)
    }

    /// Gives `visit` each material that a capture or a pawn's move can lead to.
    pub(super) fn successors(self, visit: &mut dyn FnMut(Self)) {
        let placement = self.placement(0).0;
        let pawns = placement.squares(|man| man.kind == Kind::PAWN);
        let mut reach = |mut next: Placement| next.classify().into_iter().for_each(&mut *visit);
        let others = || placement.men().iter().copied().enumerate().skip(1);
        for (number, man) in others() {
            reach(placement.without(number));
            if man.kind != Kind::PAWN {
                continue;
            }
            for arrival in Squares(man.advances(pawns)).flat_map(|to| man.arrivals(to)) {
                reach(placement.with(number, arrival));
            }
            for (victim, other) in others().filter(|(_, other)| other.color != man.color) {
                let room = if other.kind == Kind::PAWN { other.at.bit() } else { !pawns };
                let targets = Squares(pawn_attacks(man.color, man.at.bit()) & room);
                for arrival in targets.flat_map(|to| man.arrivals(to)) {
                    reach(placement.with(number, arrival).without(victim));
                }
            }
        }
    }
}

/// A turn or a reflection of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symmetry {
    /// The bits of a square's number that change first.
    flips: u32,
    /// Whether files and ranks then change places.
    transposes: bool,
}

impl Symmetry {
    pub(super) const NONE: Self = Self { flips: 0, transposes: false };

    /// A king on the long diagonal has two images in its table. This gives the second.
    #[inline(always)]
    pub(super) fn twin(self, king: Square) -> Option<Self> {
        let image = self.square(king);
        (image.file() == image.rank()).then_some(Self { transposes: true, ..self })
    }

    #[inline(always)]
    pub(super) const fn square(self, square: Square) -> Square {
        let index = square.index() as u32 ^ self.flips;
        Square::at(if self.transposes { index >> 3 | (index & 7) << 3 } else { index })
    }

    #[inline(always)]
    pub(super) const fn set(self, set: u64) -> u64 {
        self.transposed(self.flipped(set))
    }

    /// The set of which this is the image.
    #[inline(always)]
    pub(super) const fn original(self, image: u64) -> u64 {
        self.flipped(self.transposed(image))
    }

    #[inline(always)]
    const fn flipped(self, set: u64) -> u64 {
        match self.flips {
            0 => set,
            7 => set.reverse_bits().swap_bytes(),
            56 => set.swap_bytes(),
            _ => set.reverse_bits(),
        }
    }

    #[inline(always)]
    const fn transposed(self, set: u64) -> u64 {
        const fn exchange(set: u64, lower: u64, distance: u32) -> u64 {
            let differing = (set ^ set >> distance) & lower;
            set ^ differing ^ differing << distance
        }
        if !self.transposes {
            return set;
        }
        let set = exchange(set, 0x0000_0000_f0f0_f0f0, 28);
        exchange(exchange(set, 0x0000_cccc_0000_cccc, 14), 0x00aa_00aa_00aa_00aa, 7)
    }
}
