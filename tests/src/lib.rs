//! What the tests and benchmarks share: case files, random positions and plain oracles.

pub mod cases;
pub mod goals;
pub mod oracle;
pub mod plane;
pub mod random;
pub mod space;
