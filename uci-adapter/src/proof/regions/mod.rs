//! Proofs on the infinite board that cover infinitely many moves, as a graph of regions.
//! `docs/proof-format.md` specifies them.
//!
//! | Module | Job |
//! | --- | --- |
//! | `format` | What a file holds |
//! | `rules`, `check` | The rules of play as formulas, and the obligations that make a proof |
//! | `formula`, `decide` | Linear integer arithmetic, and its decision |
//! | `smt` | The same obligations for another solver, with none of that arithmetic |
//! | `write`, `far`, `from_walk` | Regions from the search's guards, from its material bound, or from a proof of version 1 |
//!
//! Only `write` and `far` import a search.

pub(super) mod check;
mod decide;
mod far;
pub(super) mod format;
mod formula;
pub(super) mod from_walk;
pub(super) mod rules;
pub(super) mod smt;
#[cfg(test)]
mod tests;
pub(super) mod write;
