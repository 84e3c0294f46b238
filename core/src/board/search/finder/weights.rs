//! What each style makes of a move. All was tuned together by simultaneous perturbation, on the
//! time to a mate in the problems that the guide is trained on.
//!
//! The logarithm of an effort is a base and a weighted sum. The base is in sixteenths and the
//! weights in 64ths. A count enters by its logarithm, a flag as 1, and a feature of 16 as 1.

use crate::board::search::guide::features::{Features, OfMove, OfSide, row};

/// The effort after an attack.
pub(super) struct Attack {
    pub(super) base: i32,
    /// The effort that its node was expected to take.
    pub(super) inherited: i32,
    /// How unlikely the guide finds the move.
    pub(super) surprise: i32,
    pub(super) depth: i32,
    /// Whether it threatens mate in one.
    pub(super) threat: i32,
    pub(super) replies: i32,
    /// Each move of the defender's king.
    pub(super) flights: i32,
    pub(super) movers: i32,
    pub(super) pawn_moves: i32,
    pub(super) features: Features,
}

/// The effort after a reply.
pub(super) struct Defence {
    pub(super) base: i32,
    /// The guide's guess.
    pub(super) resistance: i32,
    pub(super) in_check: i32,
    /// The moves that the defender had.
    pub(super) replies: i32,
    pub(super) features: Features,
    /// In the effort of the node, the weight in sixteenths of each reply but the hardest.
    pub(super) others: u8,
}

pub(super) struct Weights {
    pub(super) attack: Attack,
    pub(super) defence: Defence,
}

/// Goes where the defender has few moves.
pub(super) const CONFINING: Weights = Weights {
    attack: Attack {
        base: -34,
        inherited: 4,
        surprise: 28,
        depth: 8,
        threat: -256,
        replies: 91,
        flights: 51,
        movers: 23,
        pawn_moves: 10,
        features: row(
            OfMove { check: -40, one_reply: -34, kings_apart: 60, pawn: -44, ..OfMove::ZERO },
            OfSide { room_left: 78, battery: 60, ..OfSide::ZERO },
            OfSide { safe_checks: 50, ..OfSide::ZERO },
        ),
    },
    defence: Defence {
        base: -52,
        resistance: 16,
        in_check: 76,
        replies: 26,
        others: 166,
        features: row(
            OfMove { check: 80, victim: 36, promotes: 66, aims_at_field: 14, ..OfMove::ZERO },
            OfSide { checks: 64, ..OfSide::ZERO },
            OfSide { safe_checks: -42, flights_left: 60, room_left: 68, ..OfSide::ZERO },
        ),
    },
};

/// Goes where the guide expects a mate.
pub(super) const GUIDED: Weights = Weights {
    attack: Attack {
        base: 21,
        inherited: 56,
        surprise: 48,
        depth: -18,
        threat: -60,
        replies: 54,
        flights: 38,
        movers: 0,
        pawn_moves: 0,
        features: guided_attack(60),
    },
    defence: Defence {
        base: 17,
        resistance: 66,
        in_check: 0,
        replies: 0,
        others: 26,
        features: guided_defence(-20),
    },
};

/// The same among threats, where the king's flights matter less.
pub(super) const THREATENING: Weights = Weights {
    attack: Attack {
        base: 14,
        surprise: 32,
        depth: 0,
        threat: -48,
        replies: 24,
        flights: -21,
        features: guided_attack(0),
        ..GUIDED.attack
    },
    defence: Defence { resistance: 72, others: 15, features: guided_defence(0), ..GUIDED.defence },
};

/// The same among moves that hold the king.
pub(super) const HOLDING: Weights =
    Weights { attack: Attack { base: 32, flights: 5, ..THREATENING.attack }, ..THREATENING };

const fn guided_attack(check: i16) -> Features {
    row(
        OfMove {
            check,
            one_reply: -44,
            surroundings_manned: 38,
            pawn: 60,
            arrival_from_other_king: -50,
            aims_at_field: -38,
            aims_at_material: -66,
            ..OfMove::ZERO
        },
        OfSide { room_left: -32, field_covered: -24, ..OfSide::ZERO },
        OfSide { flights_left: -22, ..OfSide::ZERO },
    )
}

const fn guided_defence(check: i16) -> Features {
    row(
        OfMove { check, ..OfMove::ZERO },
        OfSide { safe_checks: 42, ..OfSide::ZERO },
        OfSide { piece_moves: -90, room_left: 74, ..OfSide::ZERO },
    )
}
