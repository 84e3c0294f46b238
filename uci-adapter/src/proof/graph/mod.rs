//! Proofs as graphs: a win in which positions count as one wherever they lie and however they are
//! turned, and "never", which runs in cycles. `docs/proofs.md` specifies them.

pub(super) mod check;
mod identity;
pub(super) mod write;
