//! The fewest captures that bring a side's pawns to where they stand or promoted.

use arrayvec::ArrayVec;

use super::home::files;
use super::material::PAWNS;
use crate::Color;
use crate::board::bits::{FILE_A, Squares, rank_of};
use crate::board::state::Board;

/// More captures than eight pawns can make, and small enough to add twice in a byte.
const IMPOSSIBLE: u8 = 100;

/// For each starting file, the fewest captures that one pawn needs from there.
type Costs = [u8; 8];

/// A lower bound on the captures made by the pawns of `color`, or `None` if no number suffices.
/// Any number within `enough` may be given as 0.
///
/// Each pawn and each of `promotions`, eight at most, started on a file of its own, and changed
/// file only by capturing.
pub(super) fn fewest_captures(
    board: &Board,
    color: Color,
    unmoved: u64,
    promotions: &[u8],
    enough: u32,
) -> Option<u32> {
    let pawns = board.pawns & board.side(color);
    if promotions.is_empty() && files(pawns).count_ones() == pawns.count_ones() {
        return Some(0);
    }
    let mut travellers = ArrayVec::<Costs, { PAWNS as usize }>::new();
    travellers.extend(Squares(pawns & !unmoved).map(|pawn| {
        let steps = if color == Color::White { pawn.rank() - 1 } else { 6 - pawn.rank() };
        core::array::from_fn(|file| match pawn.file().abs_diff(file as u8) {
            captures if captures <= steps => captures,
            _ => IMPOSSIBLE,
        })
    }));
    let doors = files(rank_of(color, 6) & !unmoved);
    travellers.extend(promotions.iter().map(|&landings| promotion_costs(doors, landings)));
    let free = !files(pawns & unmoved);
    if greedy(&travellers, free).is_some_and(|captures| captures <= enough) {
        return Some(0);
    }
    cheapest(&travellers, free)
}

/// The pawn left the seventh rank by one of `doors`, for one of `landings`.
fn promotion_costs(doors: u8, landings: u8) -> Costs {
    let beside = |files: u8| files << 1 | files >> 1;
    let mut costs = [IMPOSSIBLE; 8];
    let mut within = doors & landings;
    for captures in 0..=6 {
        for file in Squares(within.into()) {
            costs[file.index()] = costs[file.index()].min(captures);
        }
        within |= beside(within) | doors & beside(landings);
    }
    costs
}

/// The cost of some way to give each traveller one of the `free` files.
fn greedy(travellers: &[Costs], mut free: u8) -> Option<u32> {
    travellers.iter().try_fold(0, |total, costs| {
        let file = Squares(free.into()).min_by_key(|file| costs[file.index()])?.index();
        free ^= 1 << file;
        (costs[file] < IMPOSSIBLE).then(|| total + u32::from(costs[file]))
    })
}

/// The cost of the cheapest way to give each traveller one of the `free` files.
fn cheapest(travellers: &[Costs], free: u8) -> Option<u32> {
    // For a set of k files, the least cost of the first k travellers.
    let mut least = [IMPOSSIBLE; 256];
    least[0] = 0;
    let mut best = IMPOSSIBLE;
    for taken in (0..=free).filter(|taken| taken & !free == 0) {
        let cost = least[usize::from(taken)];
        let Some(costs) = travellers.get(taken.count_ones() as usize) else {
            best = best.min(cost);
            continue;
        };
        for file in Squares((free ^ taken).into()) {
            let next = &mut least[usize::from(taken) | 1 << file.index()];
            *next = (cost + costs[file.index()]).min(*next);
        }
    }
    (best < IMPOSSIBLE).then_some(best.into())
}

/// The files on which a white pawn stands beyond a black one.
pub(super) fn crossed_files(board: &Board) -> u32 {
    let [white, black] = [Color::White, Color::Black].map(|color| board.pawns & board.side(color));
    let beyond_black = Squares(black).fold(0, |beyond, pawn| beyond | FILE_A << pawn.index());
    files(white & beyond_black).count_ones()
}
