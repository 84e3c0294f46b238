//! Work cut into independent jobs, for a scheduler such as GNU parallel. `docs/jobs.md` specifies
//! the formats.

mod bounds;
mod format;
pub(crate) mod merge;
mod node;
pub(crate) mod split;
pub(crate) mod work;
