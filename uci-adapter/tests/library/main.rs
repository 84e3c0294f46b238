//! Calls the library as other programs do.

mod layers;
mod solver;
