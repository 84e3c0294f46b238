//! Calls the library as other programs do.

mod chase;
mod kept;
mod layers;
mod solver;
