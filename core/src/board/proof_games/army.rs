//! One side's men on their routes.

use super::ground::Ground;
use super::route::{FAR, Place};
use super::strategy::{FIRST_PAWN, KING, MEN, Side, home};
use crate::board::Square;
use crate::board::bits::Squares;
use crate::{Color, Role};

/// A set of men of one side, one bit each.
pub(super) type Men = u16;

pub(super) fn each(men: Men) -> impl Iterator<Item = usize> {
    Squares(men.into()).map(|bit| bit.index() % MEN)
}

/// The bits of a code that belong to a set of officers, and to a set of pawns.
static MASKS: [[u128; 256]; 2] = {
    let (mut masks, mut set) = ([[0; 256]; 2], 1_usize);
    while set < 256 {
        let (file, rest) = (set.trailing_zeros() as usize, set & (set - 1));
        masks[0][set] = masks[0][rest] | 63 << (6 * file);
        masks[1][set] =
            masks[1][rest] | 63 << (6 * (FIRST_PAWN + file)) | 7 << (6 * MEN + 3 * file);
        set += 1;
    }
    masks
};

#[derive(Clone, Copy)]
pub(super) struct Army {
    pub(super) color: Color,
    /// Until they castle, the king and its rook count as standing where that puts them.
    pub(super) places: [Place; MEN],
    /// For each man, no more than the moves that it still needs.
    pub(super) needs: [u8; MEN],
    pub(super) alive: Men,
    /// The men that will never move again, and survive.
    pub(super) frozen: Men,
    /// The men that have yet to castle.
    pub(super) castling: Men,
    /// One bit for each named capture that it has made.
    pub(super) stops: u8,
    pub(super) moves: u8,
    /// The moves that are left over when all needs are met.
    pub(super) spare: u8,
    pub(super) occupied: u64,
    /// Six bits for each man's square, and above them three for each pawn's role.
    code: u128,
}

impl Army {
    /// The men at the start, with their needs still unknown.
    pub(super) fn new(color: Color, side: &Side) -> Self {
        let castling = side.castles.map_or(0, |rook| 1 << rook | 1 << KING);
        let places = side.routes.map(|route| route.start);
        let square = |man: usize| (places[man].square.index() as u128) << (6 * man);
        Self {
            color,
            places,
            needs: [0; MEN],
            alive: Men::MAX,
            frozen: 0,
            castling,
            stops: 0,
            moves: side.moves,
            spare: side.moves - u8::from(castling != 0),
            occupied: (0..MEN).map(|man| home(color, man).bit()).sum(),
            code: (0..MEN).map(square).sum(),
        }
    }

    pub(super) fn square(&self, man: usize) -> Square {
        if self.castling >> man & 1 != 0 { home(self.color, man) } else { self.places[man].square }
    }

    pub(super) fn man_on(&self, square: Square) -> usize {
        each(self.alive).find(|&man| self.square(man) == square).unwrap_or(KING)
    }

    /// The squares and roles of the men, and whether they have yet to castle, exactly in 121 bits.
    pub(super) fn code(&self) -> u128 {
        // The dead share the king's square.
        let king = self.square(KING).index() as u128;
        let code = each(!self.alive).fold(self.code, |code, man| code | king << (6 * man));
        code | u128::from(self.castling != 0) << 120
    }

    /// As [`code`](Self::code) for `men`, but it does not tell the dead from men on a1.
    #[inline]
    pub(super) fn code_of(&self, men: Men) -> u128 {
        let mask = MASKS[0][usize::from(men & 0xff)] | MASKS[1][usize::from(men >> 8)];
        self.code & mask | u128::from(self.castling & men != 0) << 120
    }

    /// `men` without the others, with so many `moves` and with their needs unknown.
    pub(super) fn only(&self, men: Men, moves: u8) -> Option<Self> {
        let (alive, castling) = (self.alive & men, self.castling & men);
        Some(Self {
            alive,
            castling,
            moves,
            needs: [0; MEN],
            frozen: 0,
            spare: moves.checked_sub((castling != 0).into())?,
            occupied: each(alive).map(|man| self.square(man).bit()).sum(),
            code: self.code_of(men) & !(1 << 120),
            ..*self
        })
    }

    #[inline]
    pub(super) fn need_of(&self, men: Men) -> u8 {
        each(men).map(|man| self.needs[man]).sum::<u8>() + u8::from(self.castling & men != 0)
    }

    #[inline]
    pub(super) fn unfinished(&self) -> Men {
        (0..MEN).fold(0, |men, man| men | Men::from(self.needs[man] > 0) << man)
    }

    fn recode(&mut self, man: usize, place: Place) {
        self.code ^= (place.square.index() as u128) << (6 * man);
        if let Some(pawn) = man.checked_sub(FIRST_PAWN) {
            self.code ^= (place.role as u128) << (6 * MEN + 3 * pawn);
        }
    }

    /// Sets a man's need, unless the moves do not suffice for that.
    pub(super) fn require(&mut self, man: usize, need: u8) -> Option<()> {
        self.spare = (self.spare + self.needs[man]).checked_sub(need)?;
        self.needs[man] = need;
        Some(())
    }

    /// The army after a move to a place from which the man needs `need` more.
    #[inline]
    pub(super) fn after(&self, man: usize, to: Place, need: u8) -> Option<Self> {
        let spare = (self.spare + self.needs[man]).checked_sub(need + 1)?;
        let (mut next, from) = (Self { spare, moves: self.moves - 1, ..*self }, self.places[man]);
        (next.places[man], next.needs[man]) = (to, need);
        next.occupied ^= from.square.bit() ^ to.square.bit();
        next.recode(man, from);
        next.recode(man, to);
        Some(next)
    }

    pub(super) fn castled(&self) -> Self {
        let mut next = Self { castling: 0, moves: self.moves - 1, ..*self };
        for man in each(self.castling) {
            next.occupied ^= self.square(man).bit() ^ next.square(man).bit();
        }
        next
    }

    pub(super) fn remove(&mut self, man: usize) {
        self.alive ^= 1 << man;
        self.occupied ^= self.places[man].square.bit();
        self.recode(man, self.places[man]);
    }

    /// Finds what `men` need on `ground`. `None` if that is too much.
    #[inline]
    pub(super) fn measure(&mut self, men: Men, side: &Side, ground: &Ground) -> Option<()> {
        for man in each(men & self.alive & !self.frozen) {
            let most = self.needs[man] + self.spare;
            let need = side.routes[man].distance(self.places[man], ground, most);
            self.require(man, Some(need).filter(|&need| need != FAR)?.max(self.needs[man]))?;
        }
        Some(())
    }

    /// The survivors that have arrived and cannot leave: a pawn has no way back, and any other man
    /// needs two spare moves for that.
    #[inline]
    pub(super) fn settled(&self, side: &Side, allowances: &[u8; MEN]) -> Men {
        let is_settled = |&man: &usize| {
            let (place, route) = (self.places[man], &side.routes[man]);
            route.survives_as.is_some() && (allowances[man] < 2 || place.role == Role::Pawn)
        };
        each(self.alive & !self.frozen & !self.castling & !self.unfinished())
            .filter(is_settled)
            .fold(0, |men, man| men | 1 << man)
    }

    /// Makes walls of `men`, and tells whether any is new.
    pub(super) fn freeze(&mut self, men: Men, ground: &mut Ground) -> bool {
        let new = men & !self.frozen;
        self.frozen |= new;
        each(new)
            .for_each(|man| ground.add(self.color, self.places[man].role, self.places[man].square));
        new != 0
    }
}

/// Measures and freezes the men of `armies` in turn until nothing changes. `None` if one runs out of moves.
pub(super) fn settle(
    armies: &mut [Army],
    sides: &[Side; 2],
    ground: &mut Ground,
    mut is_stale: bool,
) -> Option<()> {
    loop {
        if is_stale {
            for army in armies.iter_mut() {
                army.measure(army.unfinished(), &sides[army.color as usize], ground)?;
            }
        }
        is_stale = false;
        for army in armies.iter_mut() {
            is_stale |=
                army.freeze(army.settled(&sides[army.color as usize], &[army.spare; MEN]), ground);
        }
        if !is_stale {
            return Some(());
        }
    }
}
