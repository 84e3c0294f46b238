//! The decision against a plain search of a box, and the checker against forgeries.

use fastrand::Rng;
use matein_core::Color;
use matein_core::proof::{Claim, Start};

use super::check::check;
use super::decide::{End, decide};
use super::format::{self, Region};
use super::formula::{Formula, Term, Test, VARIABLES, all, any, atom};
use crate::proof::Invalid;
use crate::proof::envelope::Envelope;

const BOX: i128 = 4;

fn random(rng: &mut Rng, depth: u32) -> Formula {
    if depth == 0 {
        let mut term = Term::of(rng.i128(-6..=6));
        term.factors[..3].fill_with(|| rng.i16(-3..=3));
        let tests =
            [Test::NotNegative, Test::NotNegative, Test::Zero, Test::Multiple(rng.u16(2..5))];
        let atom = atom(tests[rng.usize(..4)], term);
        return if rng.bool() { atom } else { !atom };
    }
    let parts = Vec::from_iter(
        (0..if depth == 2 { 9 } else { rng.u8(1..3) }).map(|_| random(rng, depth - 1)),
    );
    if depth == 2 { all(parts) } else { any(parts) }
}

#[test]
fn a_formula_is_refuted_just_if_no_point_of_its_box_solves_it() {
    let (mut rng, mut outcomes) = (Rng::with_seed(1), [0; 2]);
    let sides = (0..3).flat_map(|it| [1, -1].map(|sign| Term::variable(it) * sign + Term::of(BOX)));
    let walls = all(sides.map(|side| atom(Test::NotNegative, side)));
    let width = 2 * BOX + 1;
    for _ in 0..3000 {
        let formula = all([random(&mut rng, 2), walls.clone()]);
        let is_solvable = (0..width.pow(3)).any(|code| {
            let mut values = [0; VARIABLES];
            values[..3].copy_from_slice(&[0, 1, 2].map(|it| code / width.pow(it) % width - BOX));
            formula.holds(&values)
        });
        match decide(&formula, 3, &mut 0) {
            End::Solution(values) => assert!(formula.holds(&values), "{formula:?}"),
            End::Contradiction(_) => assert!(!is_solvable, "{formula:?}"),
            End::TooHard => panic!("{formula:?}"),
        }
        outcomes[usize::from(is_solvable)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

const GOLDEN: &[u8] = include_bytes!("../../../tests/golden/regions-2.proof");

fn golden() -> (Claim<'static>, Vec<Region>) {
    let Envelope { claim, body, .. } = Envelope::read(GOLDEN).unwrap();
    let Start::Plane { icn } = claim.game else { panic!("{claim:?}") };
    (claim, format::read(body, icn.split('|').count()).unwrap())
}

fn verdict(claim: &Claim<'_>, regions: &[Region]) -> Result<u64, Invalid> {
    let body = regions.iter().flat_map(|region| postcard::to_stdvec(region).unwrap());
    check(claim, &Vec::from_iter(body))
}

/// How many of the `changes` to the regions are rejected. A change returns whether it applies.
fn rejected(changes: usize, change: impl Fn(&mut Region, usize) -> bool) -> (usize, usize) {
    let ((claim, regions), mut counts) = (golden(), (0, 0));
    for (index, which) in
        (0..regions.len()).flat_map(|it| (0..changes).map(move |which| (it, which)))
    {
        let mut forged = regions.clone();
        if counts.1 < 40 && change(&mut forged[index], which) {
            counts = (counts.0 + usize::from(verdict(&claim, &forged).is_err()), counts.1 + 1);
        }
    }
    counts
}

#[test]
fn a_region_that_is_left_out_is_missed() {
    let (claim, mut regions) = golden();
    assert!(verdict(&claim, &regions).is_ok());
    regions.pop();
    assert!(verdict(&claim, &regions).unwrap_err().to_string().starts_with("in region"));
    assert!(verdict(&claim, &[]).is_err());
}

#[test]
fn moved_bounds_and_dropped_congruences_are_noticed() {
    // A guard can be narrower than it need be, so some changes leave a proof.
    for by in [-1, 1] {
        let (caught, tried) = rejected(2, |region, row| {
            region
                .rows
                .get_mut(row)
                .filter(|row| row.modulus == 0)
                .map(|row| row.sum.constant += by)
                .is_some()
        });
        assert!(4 * caught > tried, "{by}: {caught} of {tried}");
    }
    let (caught, tried) = rejected(1, |region, _| {
        let before = region.rows.len();
        region.rows.retain(|row| row.modulus == 0);
        region.rows.len() < before
    });
    assert!(caught > 0, "{caught} of {tried}");
}

#[test]
fn a_true_proof_fails_under_a_false_claim() {
    let (claim, regions) = golden();
    let shifted = "b k0,0|P0,-2|P2,0|P-2,0|P0,2|N-2,2|N2,-2|q10000001,7000000|B-2999999,7000001|B3000000,-5000000";
    for (game, attacker, wins, moves) in [
        (claim.game, Color::White, true, 0),
        (claim.game, Color::White, false, 1),
        (claim.game, Color::Black, true, 1),
        (Start::Plane { icn: shifted }, Color::White, true, 1),
    ] {
        assert!(verdict(&Claim::new(game, attacker, wins, moves), &regions).is_err());
    }
}
