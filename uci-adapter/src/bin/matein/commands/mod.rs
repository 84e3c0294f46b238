//! The commands, one module each, and what they share.

pub(crate) mod bench;
mod coq;
mod destination;
mod flags;
pub(crate) mod horizon;
pub(crate) mod jobs;
mod printer;
mod progress;
pub(crate) mod retro;
pub(crate) mod scan;
pub(crate) mod solve;
pub(crate) mod verify;
