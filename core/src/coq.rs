//! The rules of chess in Coq, and what is proven of them once. `docs/coq.md` describes the files.
//!
//! Each list is in the order of its imports, the lines that start with `From Matein`. The files
//! that must be trusted come first.

const RULES: &str = include_str!("../coq/Rules.v");
const MOVES: &str = include_str!("../coq/Moves.v");

/// What a theorem about a forced mate needs.
pub const MATE: &[&str] =
    &[RULES, include_str!("../coq/Forces.v"), MOVES, include_str!("../coq/Mate.v")];

/// What the theorems of retrograde analysis need.
pub const RETRO: &[&str] = &[
    RULES,
    include_str!("../coq/Past.v"),
    MOVES,
    include_str!("../coq/Retro.v"),
    include_str!("../coq/Games.v"),
];
