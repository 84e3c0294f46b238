//! What the material alone rules out: which men can mate at all, and how soon they can get there.
//!
//! In a mate, each square of the defending king's 3×3 is covered by an attacker or holds another
//! defender. A man covers at most what it would on an empty board, and a leaper covers nothing from
//! afar. So if every such cover takes h leapers, h of them have to arrive in time.
//!
//! The bound speaks only of the material and of leapers, which are never free: it needs no rows.
//! It needs all men to be orthodox, since it counts on a leaper's reach and on who can be blocked.

use arrayvec::ArrayVec;

use crate::Role;
use crate::plane::geometry::Vector;
use crate::plane::movement::Movement;
use crate::plane::search::board::{Board, Side};
use crate::plane::search::cover::{self, CENTRE, ZONE};

/// Marks a cover with a check that cannot be blocked. A move gives at most one such check, since
/// the second check of a double check is discovered.
const CONTACT: u16 = ZONE + 1;
/// From farther away a man covers no more than from some square within this distance.
const FARTHEST: i64 = 4;
/// With a slider and more men than this, the bound is not worth computing.
const CROWD: usize = 8;
/// A cover has no use for more men than it has squares.
const SQUARES: u8 = 9;
const MEMO: usize = 32;

/// The number of attackers of each role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Material([u8; 6]);

/// For the moves that need not check and those that do, and for each number of flights that the
/// defenders fill, the fewest leapers in a cover, or `u8::MAX`.
#[derive(Clone, Copy)]
pub(super) struct Helpers([[u8; SQUARES as usize]; 2]);

impl Helpers {
    /// No more leapers than any move that leaves the king without a flight needs, or `None` if there
    /// is no such move. If `check` is set, the move also has to check.
    pub(in crate::plane::search) fn get(&self, defenders: usize, check: bool) -> Option<u8> {
        let fewest = &self.0[usize::from(check)];
        Some(fewest[defenders.min(fewest.len() - 1)]).filter(|&leapers| leapers != u8::MAX)
    }
}

impl Material {
    pub(in crate::plane::search) fn new(attackers: impl Iterator<Item = Role>) -> Self {
        let mut counts = [0; 6];
        attackers.for_each(|role| counts[role as usize] = SQUARES.min(counts[role as usize] + 1));
        Self(counts)
    }

    /// Whether the sliders are so many that they are taken to need no help, which cuts nothing.
    fn is_ample(self, defenders: usize) -> bool {
        let count = |role| self.0[role as usize];
        let heavy = count(Role::Queen) + count(Role::Rook);
        let men = usize::from(self.0.iter().sum::<u8>()) + defenders;
        heavy >= 3 || (men > CROWD && heavy + count(Role::Bishop) > 0)
    }

    pub(super) fn helpers(self) -> Helpers {
        if self.is_ample(0) {
            return Helpers([[0; SQUARES as usize]; 2]);
        }
        // For each set of squares, the fewest leapers with which the men so far cover exactly that.
        let mut fewest = [u8::MAX; 2 * CONTACT as usize];
        fewest[0] = 0;
        for role in Role::ALL {
            let (count, cost) = (self.0[role as usize], !Movement::of_role(role).is_slider());
            let covers = if count == 0 { ArrayVec::new() } else { covers(role) };
            for _ in 0..count {
                // Sets only grow, so going down uses each man once.
                for set in (0..2 * CONTACT).rev() {
                    let Some(leapers) = fewest[usize::from(set)].checked_add(1) else { continue };
                    for cover in covers.iter().filter(|&&cover| cover & set & CONTACT == 0) {
                        let least = &mut fewest[usize::from(set | cover)];
                        *least = (leapers - u8::from(!cost)).min(*least);
                    }
                }
            }
        }
        let mut helpers = [[u8::MAX; SQUARES as usize]; 2];
        for (set, leapers) in (0..).zip(fewest).filter(|&(_, leapers)| leapers != u8::MAX) {
            let flights = (ZONE & !CENTRE & !set).count_ones() as usize;
            for row in &mut helpers[..=usize::from(set & CENTRE != 0)] {
                row[flights..].iter_mut().for_each(|least| *least = leapers.min(*least));
            }
        }
        Helpers(helpers)
    }
}

/// The sets that a man can cover. A pawn's colour does not matter, since only pawns have one.
fn covers(role: Role) -> ArrayVec<u16, 80> {
    let nearest = if role == Role::King { 2 } else { 1 };
    let range = || -FARTHEST..=FARTHEST;
    let mut covers = ArrayVec::new();
    for at in range().flat_map(|x| range().map(move |y| Vector::new(x, y))) {
        let set = cover::covered(Movement::of_role(role), at);
        let contact = set & CENTRE != 0 && (at.length() == 1 || role == Role::Knight);
        let set = if contact { set | CONTACT } else { set };
        if at.length() >= nearest && set != 0 && !covers.contains(&set) {
            covers.push(set);
        }
    }
    covers
}

/// The moves that a leaper has to make before it can cover a square of the king's 3×3, if it stands
/// `distance` away and the king makes `steps` steps towards it.
pub(super) fn moves_to_arrive(role: Role, distance: i64, steps: u32) -> u32 {
    let leap = if role == Role::Knight { 2 } else { 1 };
    let gap = (distance - (leap + 1) - i64::from(steps)).clamp(0, u16::MAX.into());
    (gap as u32).div_ceil(leap as u32)
}

/// Whether the `helpers` leapers that need the fewest moves need more than `moves` together.
pub(super) fn come_too_late(helpers: u8, needs: impl Iterator<Item = u32>, moves: u32) -> bool {
    let mut soonest = [u32::from(u16::MAX); SQUARES as usize];
    let soonest = &mut soonest[..usize::from(helpers.min(SQUARES))];
    for mut need in needs {
        for kept in soonest.iter_mut() {
            (*kept, need) = (need.min(*kept), need.max(*kept));
        }
    }
    soonest.iter().sum::<u32>() > moves
}

/// Remembers [`Material::helpers`].
pub(super) struct Bounds([Option<(Material, Helpers)>; MEMO]);

impl Bounds {
    pub(in crate::plane::search) const fn new() -> Self {
        Self([None; MEMO])
    }

    /// [`Helpers::get`] for the attacker's men.
    pub(super) fn helpers(&mut self, board: &Board, defenders: usize, check: bool) -> Option<u8> {
        let material = Material::new(board.side(Side::Attacker).map(|man| man.piece.role));
        if material.is_ample(defenders) {
            return Some(0);
        }
        let place = material.0.iter().fold(0, |sum, &count| 3 * sum + usize::from(count));
        let entry = &mut self.0[place % MEMO];
        entry.take_if(|(known, _)| *known != material);
        entry.get_or_insert_with(|| (material, material.helpers())).1.get(defenders, check)
    }

    /// Whether the attacker, who is to move, cannot take the king's last flight within `moves`, if
    /// `defenders` may each fill one.
    pub(super) fn rule_out(
        &mut self,
        board: &Board,
        defenders: usize,
        check: bool,
        moves: u32,
    ) -> bool {
        let king = board.target();
        let leapers = board.side(Side::Attacker).filter(|man| !man.is_slider());
        let needs =
            leapers.map(|man| moves_to_arrive(man.piece.role, (man.at - king).length(), moves - 1));
        self.helpers(board, defenders, check)
            .is_none_or(|helpers| helpers > 0 && come_too_late(helpers, needs, moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn helpers_of_the_known_endings() {
        let helpers = |letters: &str, defenders| {
            let roles = letters.chars().map(|letter| Role::from_letter(letter).unwrap());
            Material::new(roles).helpers().get(defenders, true)
        };
        for letters in ["", "K", "RR", "QR", "KQ", "KR", "KBN", "KNN", "QN", "QB"] {
            assert_eq!(helpers(letters, 0), None, "{letters}");
        }
        for letters in ["QQ", "RRR", "QRB", "KQQ"] {
            assert_eq!(helpers(letters, 0), Some(0), "{letters}");
        }
        for letters in ["KQR", "KRR", "KQB", "QRN"] {
            assert_eq!(helpers(letters, 0), Some(1), "{letters}");
        }
        assert_eq!(helpers("KQN", 0), Some(2));
        assert_eq!((helpers("N", 8), helpers("N", 5), helpers("QR", 2)), (Some(1), None, Some(0)));
    }
}
