//! Decides whether a formula has a solution in integers.
//!
//! It keeps a solution of the atoms that it has assumed, and splits on a disjunction that this one
//! violates. Equalities are substituted away, and inequalities combined after Fourier and Motzkin.
//! A proof rests only on the contradictions: sums of assumed atoms that say 0 ≥ 1.

use std::array;

use super::formula::{Formula, Term, Test, VARIABLES, Values, positive};

/// The most steps for one formula, the most splits within each other, and the most inequalities at once.
const MAX_STEPS: u64 = 1 << 26;
const MAX_DEPTH: u32 = 250;
const MAX_BOUNDS: usize = 4096;

/// The splits on which a fact rests, a bit for each depth. The last bit stands for all deeper ones.
type Why = u128;

/// Why a branch is not followed further.
pub(super) enum End {
    Solution(Box<Values>),
    Contradiction(Why),
    TooHard,
}

/// A term that is at least 0 as a bound, or that a variable is equal to as its image.
#[derive(Clone, Copy)]
struct Fact {
    term: Term,
    why: Why,
}

/// The assumed atoms. Their terms are over parameters, into which equalities have turned the variables.
#[derive(Clone)]
struct Facts<'f> {
    images: Vec<Fact>,
    bounds: Vec<Fact>,
    disjunctions: Vec<(&'f Formula, Why)>,
}

/// Decides a formula over the first `variables`, and adds its work to `steps`.
pub(super) fn decide(formula: &Formula, variables: usize, steps: &mut u64) -> End {
    let images = (0..variables).map(|it| Fact { term: Term::variable(it), why: 0 }).collect();
    let mut facts = Facts { images, bounds: Vec::new(), disjunctions: Vec::new() };
    let mut own = 0;
    let Err(end) = facts.assume(formula, 0).and_then(|()| facts.split(0, &mut own));
    *steps += own;
    end
}

impl<'f> Facts<'f> {
    fn split(&self, depth: u32, steps: &mut u64) -> Result<std::convert::Infallible, End> {
        *steps += 1;
        if depth > MAX_DEPTH || *steps > MAX_STEPS {
            return Err(End::TooHard);
        }
        let mut reasons = 0;
        let parameters = match solve(&self.bounds, steps)? {
            Ok(parameters) => parameters,
            Err((term, modulus)) => {
                for residue in 0..modulus {
                    let mut facts = self.clone();
                    let term = term + Term::of(residue.into());
                    let assumed = facts.multiple(Fact { term, why: 0 }, modulus);
                    match assumed.and_then(|()| facts.split(depth + 1, steps)) {
                        Err(End::Contradiction(why)) => reasons |= why,
                        end => return end,
                    }
                }
                return Err(End::Contradiction(reasons));
            }
        };
        let values: Values =
            array::from_fn(|it| self.images.get(it).map_or(0, |it| it.term.at(&parameters)));
        if values.iter().any(|value| value.unsigned_abs() >= 1 << 100) {
            return Err(End::TooHard);
        }
        *steps += self.disjunctions.len() as u64;
        let violated = self.disjunctions.iter().position(|(it, _)| !it.holds(&values));
        let violated = violated.ok_or_else(|| End::Solution(values.into()))?;
        let (disjunction, why) = self.disjunctions[violated];
        let cases = match *disjunction {
            Formula::Any(ref cases) => &cases[..],
            Formula::Atom(Test::NoMultiple(modulus), term) => {
                &Vec::from_iter((1..modulus).map(|rest| {
                    Formula::Atom(Test::Multiple(modulus), term - Term::of(rest.into()))
                }))
            }
            Formula::Atom(_, term) => &[positive(term), positive(term * -1)],
            Formula::All(_) => unreachable!("a conjunction is taken apart"),
        };
        let (bit, is_own_bit) = (1 << depth.min(127), depth < 127);
        for case in cases {
            let mut facts: Facts<'_> = self.clone();
            facts.disjunctions.remove(violated);
            match facts.assume(case, why | bit).and_then(|()| facts.split(depth + 1, steps)) {
                // A contradiction that does not rest on this case holds for the others too.
                Err(End::Contradiction(found)) if found & bit != 0 => reasons |= found,
                end => return end,
            }
        }
        Err(End::Contradiction(why | if is_own_bit { reasons & !bit } else { reasons }))
    }

    fn assume(&mut self, formula: &'f Formula, why: Why) -> Result<(), End> {
        match formula {
            Formula::All(parts) => parts.iter().try_for_each(|part| self.assume(part, why)),
            Formula::Atom(Test::NotNegative, term) => {
                let bound = self.image(term, why)?;
                add(&mut self.bounds, bound)
            }
            Formula::Atom(Test::Zero, term) => self.zero(self.image(term, why)?),
            Formula::Atom(Test::Multiple(modulus), term) => {
                self.multiple(self.image(term, why)?, (*modulus).try_into().or(Err(End::TooHard))?)
            }
            Formula::Any(_) | Formula::Atom(Test::NotZero | Test::NoMultiple(_), _) => {
                self.disjunctions.push((formula, why));
                Ok(())
            }
        }
    }

    fn image(&self, term: &Term, why: Why) -> Result<Fact, End> {
        let mut parts = term.factors.iter().zip(&self.images).filter(|(factor, _)| **factor != 0);
        let start = Fact { term: Term::of(term.constant), why };
        parts.try_fold(start, |sum, (&factor, image)| combine(1, &sum, factor, image))
    }

    /// The term is the modulus times a parameter that nothing else has. There is always one, as each
    /// equality uses one up.
    fn multiple(&mut self, mut fact: Fact, modulus: i16) -> Result<(), End> {
        let is_unused = |&it: &usize| {
            self.images
                .iter()
                .chain(&self.bounds)
                .chain([&fact])
                .all(|own| own.term.factors[it] == 0)
        };
        fact.term.factors[(0..VARIABLES).find(is_unused).ok_or(End::TooHard)?] = modulus;
        self.zero(fact)
    }

    /// Euclid's algorithm changes the parameters until one has the factor ±1, and can be substituted.
    fn zero(&mut self, mut fact: Fact) -> Result<(), End> {
        let divisor = divisor(&fact.term);
        if fact.term.constant.checked_rem(divisor.into()).unwrap_or(fact.term.constant) != 0 {
            return Err(End::Contradiction(fact.why));
        } else if divisor == 0 {
            return Ok(());
        }
        fact.term = divided(fact.term, divisor);
        loop {
            let factors = fact.term.factors;
            let present = (0..VARIABLES).filter(|&it| factors[it] != 0);
            let pivot = present.min_by_key(|&it| factors[it].abs()).ok_or(End::TooHard)?;
            let (least, is_last) = (factors[pivot], factors[pivot].abs() == 1);
            // Each term gains this, as often as it has the pivot.
            let change = if is_last {
                Fact { term: fact.term * -least as i8, ..fact }
            } else {
                let factors =
                    array::from_fn(|it| if it == pivot { 0 } else { -factors[it] / least });
                Fact { term: Term { factors, constant: 0 }, why: 0 }
            };
            let changed = |it: &Fact| match it.term.factors[pivot] {
                0 => Ok(*it),
                factor => combine(1, it, factor, &change),
            };
            self.images.iter_mut().try_for_each(|image| changed(image).map(|new| *image = new))?;
            for bound in std::mem::take(&mut self.bounds) {
                add(&mut self.bounds, changed(&bound)?)?;
            }
            if is_last {
                return Ok(());
            }
            fact = changed(&fact)?;
        }
    }
}

fn combine(a: i16, x: &Fact, b: i16, y: &Fact) -> Result<Fact, End> {
    Ok(Fact {
        term: Term::combine(a, &x.term, b, &y.term).ok_or(End::TooHard)?,
        why: x.why | y.why,
    })
}

/// The greatest common divisor of the factors.
fn divisor(term: &Term) -> i16 {
    if term.factors.iter().any(|factor| factor.abs() == 1) {
        return 1;
    }
    term.factors.iter().fold(0, |mut a, factor| {
        let mut b = factor.abs();
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    })
}

/// Rounds the constant down, which loses no integer solution of a bound.
fn divided(term: Term, divisor: i16) -> Term {
    if divisor == 1 {
        return term;
    }
    let constant = term.constant.div_euclid(divisor.into());
    Term { factors: term.factors.map(|factor| factor / divisor), constant }
}

/// Adds a bound, and keeps only the tighter of two with the same factors.
fn add(bounds: &mut Vec<Fact>, mut new: Fact) -> Result<(), End> {
    if new.term.is_constant() {
        return if new.term.constant < 0 { Err(End::Contradiction(new.why)) } else { Ok(()) };
    }
    new.term = divided(new.term, divisor(&new.term));
    let (opposite, mut same) = ((new.term * -1).factors, None);
    for (index, old) in bounds.iter().enumerate() {
        if old.term.factors == opposite && old.term.constant + new.term.constant < 0 {
            return Err(End::Contradiction(old.why | new.why));
        } else if old.term.factors == new.term.factors {
            same = Some(index);
        }
    }
    match same {
        Some(index) if bounds[index].term.constant <= new.term.constant => {}
        Some(index) => bounds[index] = new,
        None if bounds.len() == MAX_BOUNDS => return Err(End::TooHard),
        None => bounds.push(new),
    }
    Ok(())
}

/// A solution of the bounds. Where only fractions are found, a term whose residues are to be tried.
fn solve(bounds: &[Fact], steps: &mut u64) -> Result<Result<Values, (Term, i16)>, End> {
    let mut counts = [[0_i32; VARIABLES]; 2];
    for bound in bounds {
        for (it, &factor) in bound.term.factors.iter().enumerate() {
            counts[0][it] += i32::from(factor > 0);
            counts[1][it] += i32::from(factor < 0);
        }
    }
    let present = (0..VARIABLES).filter(|&it| counts[0][it] + counts[1][it] > 0);
    let Some(pivot) = present.min_by_key(|&it| counts[0][it] * counts[1][it]) else {
        return Ok(Ok([0; VARIABLES]));
    };
    let having = |sign| bounds.iter().filter(move |it| it.term.factors[pivot].signum() == sign);
    let mut rest = Vec::with_capacity(bounds.len() + 8);
    rest.extend(having(0));
    for lower in having(1) {
        for upper in having(-1) {
            *steps += 1 + rest.len() as u64 / 16;
            let [a, b] = [upper, lower].map(|it| it.term.factors[pivot].abs());
            add(&mut rest, combine(a, lower, b, upper)?)?;
        }
        if *steps > MAX_STEPS {
            return Err(End::TooHard);
        }
    }
    let mut values = match solve(&rest, steps)? {
        Ok(values) => values,
        fraction => return Ok(fraction),
    };
    // How far the pivot may go against the sign of its factor.
    let room = |it: &Fact| match it.term.factors[pivot].abs() {
        1 => it.term.at(&values),
        factor => it.term.at(&values).div_euclid(factor.into()),
    };
    let [lower, upper] =
        [1, -1].map(|sign| having(sign).map(|it| (room(it), it)).min_by_key(|it| it.0));
    if let (Some((down, lower)), Some((up, _))) = (lower, upper)
        && down + up < 0
    {
        let mut term = lower.term;
        let modulus = std::mem::take(&mut term.factors[pivot]);
        return Ok(Err((term, modulus)));
    }
    values[pivot] = upper.map_or(0, |it| it.0.min(0)).max(lower.map_or(i128::MIN, |it| -it.0));
    if values[pivot].unsigned_abs() < 1 << 100 { Ok(Ok(values)) } else { Err(End::TooHard) }
}
