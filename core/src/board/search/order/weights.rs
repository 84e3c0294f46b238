//! The weights of the guided order. All were tuned together by simultaneous perturbation, on the
//! time to refute a shorter mate in the problems that the guide is trained on.
//!
//! The guide learns from single nodes. These add what only a whole search shows, such as which
//! replies lead to transpositions. Against the guide's odds, a merit of 64 is a doubling, and a
//! feature of 16 counts as 1.

use super::Glance;
use super::guided::MOST_REPLIES;
use crate::board::search::guide::features::{Features, OfMove, OfSide, row};

/// The merit of each step in the strength of a habit.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    pub(super) of_move: i16,
    pub(super) of_formation: i16,
}

pub(super) struct Reply {
    pub(super) glance: Glance,
    pub(super) glance_habit: Habit,
    /// The guide looks at so many replies, if the glance puts them within `margin` of the best.
    pub(super) most: usize,
    pub(super) margin: i16,
    /// For each move of depth beyond three.
    pub(super) hint: i16,
    pub(super) killer: i16,
    pub(super) habit: Habit,
    pub(super) features: Features,
}

impl Reply {
    #[inline(always)]
    pub(super) const fn at(depth: u8) -> &'static Self {
        match depth {
            ..=3 => &SHALLOW,
            4 | 5 => &MIDDLE,
            6.. => &DEEP,
        }
    }
}

const SHALLOW: Reply = Reply {
    glance: Glance {
        check: 126,
        capture: 24,
        minor_victim: 39,
        rook_victim: 73,
        queening: 23,
        killer: 33,
        hint: 18,
    },
    glance_habit: Habit { of_move: 6, of_formation: 5 },
    most: 6,
    margin: 58,
    hint: 0,
    killer: 17,
    habit: Habit { of_move: 15, of_formation: 10 },
    features: row(
        OfMove { check: 52, victim: 41, attacked: -42, reach: 45, ..OfMove::ZERO },
        OfSide { checks: 54, ..OfSide::ZERO },
        OfSide { checks: -45, room_left: 57, ..OfSide::ZERO },
    ),
};

const MIDDLE: Reply = Reply {
    glance: Glance {
        check: 95,
        capture: 34,
        minor_victim: 32,
        rook_victim: 65,
        queening: 72,
        killer: 19,
        hint: 7,
    },
    glance_habit: Habit { of_move: 5, of_formation: 3 },
    most: 11,
    margin: 113,
    hint: 17,
    killer: 50,
    habit: Habit { of_move: 16, of_formation: 14 },
    features: row(
        OfMove {
            replies: -54,
            one_reply: 76,
            victim: 84,
            king: -64,
            promotes: 60,
            attacked: -35,
            reach: -38,
            ..OfMove::ZERO
        },
        OfSide { checks: 46, ..OfSide::ZERO },
        OfSide { piece_moves: -93, ..OfSide::ZERO },
    ),
};

const DEEP: Reply = Reply {
    most: MOST_REPLIES,
    margin: i16::MAX,
    hint: 32,
    killer: 45,
    habit: Habit { of_move: 7, of_formation: 10 },
    features: row(
        OfMove {
            promotes: 47,
            offered: -44,
            arrival_from_other_king: 49,
            reach: 39,
            aims_at_material: -53,
            ..OfMove::ZERO
        },
        OfSide::ZERO,
        OfSide { piece_moves: -121, ..OfSide::ZERO },
    ),
    ..MIDDLE
};

pub(super) const ATTACK_KILLER: i16 = 148;
