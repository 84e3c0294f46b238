//! Guards: regions of positions around a sample that share its value.
//!
//! A guard is a conjunction of rows over δ, the displacements of the free sliders from their
//! sample squares. δ = 0 satisfies every row.
//!
//! All of it holds in any number of dimensions, so the modules are generic in a [`Lattice`]. The
//! names here are those for the plane.
//!
//! | Module | Job |
//! | --- | --- |
//! | `lattice`, `form` | Vectors, and linear forms in δ |
//! | `stack`, `tidy` | Rows in lent memory, and dropping those that say nothing new |
//! | `facts` | What is on a line or off it, as rows |
//! | `ray`, `sweep` | Eliminating the length of a slide, and covering a ray with samples |
//! | `store`, `runs` | Guards in a cache, and the keys that they stand for |

mod facts;
pub(crate) mod form;
mod lattice;
pub(crate) mod ray;
#[cfg(feature = "goals")]
pub(crate) mod runs;
pub(crate) mod stack;
pub(crate) mod store;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
mod tidy;

pub(crate) use form::Variable;
pub(crate) use lattice::Lattice;
pub(crate) use stack::{Overflow, Test};
pub(crate) use sweep::Pending;

use super::geometry::Vector;

/// The most sliders that are free at once.
pub(super) const VARIABLES: usize = Vector::VARIABLES;

pub(super) type Form = form::Form<Vector>;
pub(super) type Guards<'a> = stack::Guards<'a, Vector>;
pub(super) type Point = stack::Point<Vector>;
pub(super) type Ray = ray::Ray<Vector>;
pub(super) type Row = stack::Row<Vector>;
