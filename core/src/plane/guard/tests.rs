//! Checks each elimination on random guards, at every point of a box. Their coefficients and moduli
//! are larger than shallow searches produce, so that rounding is the rule.

use std::vec::Vec;

use fastrand::Rng;

use super::ray::Stretch;
use super::{Form, Guards, Point, Ray, Row, Test, Variable};
use crate::Slot;
use crate::plane::geometry::{STEPS, Vector};

type Bound = super::ray::Bound<Vector>;

const MOVER: Variable = Variable(0);
const OTHER: Variable = Variable(5);

/// The displacements of the mover and of one other slider.
type Shifts = [Vector; 2];

fn value(form: Form, [mover, other]: Shifts) -> i64 {
    form.coefficients(MOVER).dot(mover) + form.coefficients(OTHER).dot(other)
}

fn admits(guard: &Guards, shifts: Shifts) -> bool {
    guard.rows().all(|Row { form, test }| match test {
        Test::Slack(slack) => value(form, shifts) + slack >= 0,
        Test::Modulus(modulus) => value(form, shifts) % i64::from(modulus) == 0,
    })
}

fn meets(bound: Bound, shifts: Shifts, tau: i64) -> bool {
    i64::from(bound.k) * tau + value(bound.form, shifts) + bound.slack >= 0
}

/// The points of a box around the sample. A mover that is fixed stays at the centre.
fn points(mover_is_free: bool) -> impl Iterator<Item = Shifts> {
    let square = |reach: i64| {
        (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| Vector::new(x, y)))
    };
    let (mover, other) = if mover_is_free { (3, 2) } else { (0, 6) };
    square(mover).flat_map(move |mover| square(other).map(move |other| [mover, other]))
}

fn random_form(rng: &mut Rng, variables: &[Variable]) -> Form {
    let size = rng.i64(1..=3);
    let terms = variables.iter().map(|&variable| {
        let size = if rng.u8(..3) == 0 { 0 } else { size };
        Form::of(Some(variable), Vector::new(rng.i64(-size..=size), rng.i64(-size..=size)))
    });
    terms.fold(Form::ZERO, Form::join)
}

fn add_random_rows(rng: &mut Rng, guard: &mut Guards, count: usize) {
    for _ in 0..count {
        let form = random_form(rng, &[MOVER, OTHER]);
        match rng.u8(..10) {
            0 => guard.congruence(form, rng.u32(2..=4)),
            1 => [1, -1].into_iter().for_each(|sign| {
                guard.inequality(form.times(sign).unwrap(), 0).unwrap();
            }),
            _ => guard.inequality(form, rng.i128(0..=6)).unwrap(),
        }
    }
}

/// Calls `test` with an empty guard, a child's guard and a ray.
fn for_random_slides(test: impl for<'a> Fn(&mut Rng, &mut Guards<'a>, &Guards<'a>, &Ray)) {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2_000 {
        let (mut own, mut theirs) = ([Slot::EMPTY; 64], [Slot::EMPTY; 64]);
        let (mut guard, mut child) = (Guards::new(&mut own), Guards::new(&mut theirs));
        let count = rng.usize(1..=4);
        add_random_rows(&mut rng, &mut child, count);
        let from = Point { at: Vector::new(0, 0), variable: rng.bool().then_some(MOVER) };
        let ray = Ray { from, direction: STEPS[rng.usize(..8)], variable: MOVER };
        test(&mut rng, &mut guard, &child, &ray);
        assert!(guard.check().is_ok() && admits(&guard, [Vector::new(0, 0); 2]));
    }
}

/// The displacements in the child after the slide τ.
fn landing(ray: &Ray, [mover, other]: Shifts, tau: i64) -> Shifts {
    [mover + ray.direction * (tau - ray.direction.along().dot(mover)), other]
}

#[test]
fn some_slide_exists_throughout_its_guard() {
    for_random_slides(|rng, guard, child, ray| {
        let steps = rng.i64(1..=4);
        guard.some_slide(ray, child, steps).unwrap();
        for shifts in points(ray.from.variable.is_some()).filter(|&shifts| admits(guard, shifts)) {
            let first = ray.direction.along().dot(shifts[0]) + 1 - steps;
            assert!((first..200).any(|tau| admits(child, landing(ray, shifts, tau))));
        }
    });
}

#[test]
fn a_child_covers_what_is_claimed_for_it() {
    for_random_slides(|rng, guard, child, ray| {
        let variables = &[MOVER, OTHER][usize::from(ray.from.variable.is_none())..];
        let (period, k) = (rng.u32(1..=3), rng.i32(1..=3));
        let slack = rng.i64(0..i64::from(k) * i64::from(period));
        let cursor = Bound { k, form: random_form(rng, variables), slack };
        let limit = Bound { k: -rng.i32(1..=2), form: random_form(rng, variables), slack: 4 };
        let limit = rng.bool().then_some(limit);
        let stretch = Stretch { steps: 1, period, cursor, limit, blocked: false };
        let covered = guard.cover(ray, child, &stretch).unwrap();
        let end = covered.end.map(|(end, _)| end).or(limit.filter(|_| covered.needs_limit));
        for shifts in points(ray.from.variable.is_some()).filter(|&shifts| admits(guard, shifts)) {
            for tau in (-12..=12).map(|multiple| multiple * i64::from(covered.period)) {
                if meets(cursor, shifts, tau) && end.is_none_or(|end| meets(end, shifts, tau)) {
                    assert!(admits(child, landing(ray, shifts, tau)));
                }
            }
        }
    });
}

/// Every pair of a lower and an upper bound with small numbers.
fn small_bounds() -> impl Iterator<Item = (Bound, Bound)> {
    let bounds = |sign: i32, ys: i64| {
        let forms = (-3..=3).flat_map(move |x| (0..=ys).map(move |y| Vector::new(x, y)));
        let forms = forms.map(|coefficients| Form::of(Some(OTHER), coefficients));
        let rates = forms.flat_map(move |form| (1..=3).map(move |k| (sign * k, form)));
        rates.flat_map(|(k, form)| (-4..=5).map(move |slack| Bound { k, form, slack }))
    };
    bounds(1, 0).flat_map(move |lower| bounds(-1, 1).map(move |upper| (lower, upper)))
}

#[test]
fn small_bounds_stay_apart_or_keep_a_solution_throughout_their_guard() {
    for ((lower, upper), period) in small_bounds().flat_map(|two| [1, 2, 3].map(|m| (two, m))) {
        let meet = |shifts| {
            let stride = i64::from(lower.k) * i64::from(period);
            let strides = (value(lower.form, shifts) + lower.slack).div_euclid(stride);
            meets(upper, shifts, -strides * i64::from(period))
        };
        let mut slots = [Slot::EMPTY; 4];
        let (mut guard, sample) = (Guards::new(&mut slots), [Vector::new(0, 0); 2]);
        match meet(sample) {
            false => guard.separate(lower, upper, period).unwrap(),
            true if lower.slack.min(upper.slack) >= 0 => {
                guard.overlap(lower, upper, period).unwrap()
            }
            true => continue,
        }
        assert!(guard.check().is_ok() && admits(&guard, sample));
        for other in (-9..=9).flat_map(|x| (-1..=1).map(move |y| Vector::new(x, y))) {
            let shifts = [sample[0], other];
            let is_kept = !admits(&guard, shifts) || meet(shifts) == meet(sample);
            assert!(is_kept, "{lower:?} and {upper:?} mod {period} at {other:?}");
        }
    }
}

#[test]
fn a_congruence_in_lowest_terms_has_the_same_points() {
    for (x, modulus) in (-128..128).flat_map(|x| (1..=40).chain([255, 256]).map(move |m| (x, m))) {
        let (form, mut slots) = (Form::of(Some(OTHER), Vector::new(x, 12)), [Slot::EMPTY]);
        let mut guard = Guards::new(&mut slots);
        guard.congruence(form, modulus);
        for other in (-8..=8).flat_map(|x| (0..4).map(move |y| Vector::new(x, y))) {
            let shifts = [Vector::new(0, 0), other];
            assert_eq!(admits(&guard, shifts), value(form, shifts) % i64::from(modulus) == 0);
        }
    }
}

#[test]
fn a_slide_onto_a_line_lands_in_the_guard_of_its_child() {
    for_random_slides(|rng, guard, child, ray| {
        let axis = STEPS[rng.usize(..8)];
        if axis.dot(ray.direction) == 0 {
            return;
        }
        guard.slide_onto_line(ray, child, axis).unwrap();
        for shifts in points(ray.from.variable.is_some()) {
            let mut landings = (-12..=12).map(|tau| landing(ray, shifts, tau));
            if let Some(on_line) = landings.find(|[mover, _]| axis.dot(*mover) == 0) {
                assert_eq!(admits(guard, shifts), admits(child, on_line));
            }
        }
    });
}

#[test]
fn tidying_keeps_the_points_of_a_guard() {
    let mut rng = Rng::with_seed(2);
    let mut dropped = 0;
    for _ in 0..1_000 {
        let mut slots = [Slot::EMPTY; 64];
        let mut guard = Guards::new(&mut slots);
        for _ in 0..rng.usize(4..12) {
            let side = Form::of(rng.choice([MOVER, OTHER]), STEPS[rng.usize(..8)]);
            guard.inequality(side, rng.i128(-2..=3).max(0)).unwrap();
        }
        add_random_rows(&mut rng, &mut guard, 3);
        let members = |guard: &Guards| points(true).map(|at| admits(guard, at)).collect::<Vec<_>>();
        let (before, rows) = (members(&guard), guard.rows().len());
        guard.tidy().unwrap();
        assert!(members(&guard) == before);
        dropped += rows.saturating_sub(guard.rows().len());
    }
    assert!(dropped > 1_000, "only {dropped} rows were dropped");
}
