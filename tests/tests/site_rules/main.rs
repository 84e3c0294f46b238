//! The infinite board under the rules of infinitechess.org.

mod board;
mod cases;
mod notation;
mod random;
