//! Calls the library as other programs do.

mod chase;
mod layers;
mod solver;
