//! The header's structs and constants.

use core::ffi::{c_char, c_int, c_void};
use core::mem::MaybeUninit;

use matein_core::{Color, Reason, Verdict};

pub(crate) const CHESS960: u32 = 1;
pub(crate) const NO_DRAW_CLAIMS: u32 = 2;

pub(crate) const WIN_WITHIN: u32 = 2;
pub(crate) const NONE: u32 = 3;

/// `matein_problem` as the first header had it.
#[repr(C)]
pub(crate) struct Problem {
    pub(crate) size: usize,
    pub(crate) position: *const c_char,
    pub(crate) moves: *const c_char,
    pub(crate) attacker: u32,
    pub(crate) within: u32,
    pub(crate) any_mate: u32,
    pub(crate) max_nodes: u64,
    pub(crate) should_stop: Option<extern "C" fn(*mut c_void, u64) -> c_int>,
    pub(crate) context: *mut c_void,
}

/// The fields that follow those.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Options {
    pub(crate) root_moves: *const c_char,
    pub(crate) cache: *mut c_void,
    pub(crate) goal: u32,
    pub(crate) repetition: u32,
    pub(crate) flags: u32,
}

/// `matein_problem`
#[repr(C)]
pub(crate) struct FullProblem {
    pub(crate) first: Problem,
    pub(crate) options: Options,
}

/// `matein_result` as the first header had it.
#[repr(C)]
pub(crate) struct Outcome {
    pub(crate) verdict: u32,
    pub(crate) attacker: u32,
    pub(crate) moves: i64,
    pub(crate) reason: u32,
    pub(crate) nodes: u64,
    pub(crate) text_length: usize,
}

/// `matein_result`
#[repr(C)]
pub(crate) struct FullOutcome {
    pub(crate) first: Outcome,
    pub(crate) count: u64,
    pub(crate) warning: [MaybeUninit<u8>; 256],
}

/// `matein_claim`
#[derive(Default)]
#[repr(C)]
pub(crate) struct Claim {
    pub(crate) size: usize,
    pub(crate) verdict: u32,
    pub(crate) attacker: u32,
    pub(crate) moves: u32,
    pub(crate) on_plane: u32,
    pub(crate) flags: u32,
    pub(crate) text_length: usize,
}

pub(crate) fn side_code(side: Color) -> u32 {
    if side == Color::White { 1 } else { 2 }
}

fn reason_code(reason: Reason) -> u32 {
    match reason {
        Reason::Nodes => 1,
        Reason::Stop => 2,
        _ => 3,
    }
}

impl Outcome {
    pub(crate) const NOTHING: Self =
        Self { verdict: 0, attacker: 0, moves: -1, reason: 0, nodes: 0, text_length: 0 };

    pub(crate) fn new(verdict: Verdict, nodes: u64) -> Self {
        let attacker = side_code(verdict.attacker());
        let (verdict, moves, reason) = match verdict {
            Verdict::Win { moves, .. } => (1, Some(moves), 0),
            Verdict::WinWithin { moves, .. } => (WIN_WITHIN, Some(moves), 0),
            Verdict::None { moves, .. } => (NONE, Some(moves), 0),
            Verdict::Unknown { refuted, reason, .. } => (0, refuted, reason_code(reason)),
            _ => (0, None, reason_code(Reason::Capacity)),
        };
        let moves = moves.map_or(-1, i64::from);
        Self { verdict, attacker, moves, reason, nodes, text_length: 0 }
    }

    /// The same after a list was made, or cut short, with `nodes` in all.
    pub(crate) fn listed(self, listed: Result<(), Reason>, nodes: u64) -> Self {
        Self { reason: listed.err().map_or(self.reason, reason_code), nodes, ..self }
    }
}
