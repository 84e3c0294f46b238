//! Why a solver gives no answer.

use std::io;

use crate::game::GameError;

/// Why a question gets no answer, or an answer lacks a part. A limit that is reached is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position or a move is bad.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The memory cannot be had.
    #[error("the system refuses {megabytes} MB for the hash{}", only(*.free))]
    #[non_exhaustive]
    Memory {
        /// What was asked for.
        megabytes: u32,
        /// What the system has, if it says.
        free: Option<u64>,
    },
    /// A thread cannot be started, or has ended.
    #[error("cannot run a thread")]
    Thread(#[source] io::Error),
    /// The question cannot be put about this game. The text says why.
    #[error("{0}")]
    Unsupported(String),
    /// A part of the answer failed its own check. This is a fault in matein.
    #[error("internal error: {0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn unsupported(why: impl ToString) -> Self {
        Self::Unsupported(why.to_string())
    }
}

fn only(free: Option<u64>) -> String {
    free.map(|free| format!(": only {free} MB are free")).unwrap_or_default()
}
