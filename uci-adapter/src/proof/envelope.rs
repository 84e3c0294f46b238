//! What surrounds the evidence in a file of version 2, and a body that keeps within its memory.

use matein_core::Reason;
use matein_core::proof::{self, Claim, Fault};
use serde::{Deserialize, Serialize};

use super::MAX_BYTES;
use crate::error::Error;
use crate::search::Halt;

pub(super) const VERSION: u32 = 2;
pub(super) const FULL: Halt = Halt::Limit(Reason::Capacity);

/// What a body holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Kind {
    Graph,
    Regions,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Envelope<'a> {
    #[serde(borrow)]
    pub(super) claim: Claim<'a>,
    pub(super) kind: Kind,
    pub(super) body: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// Takes apart a file that starts as one of this version does.
    pub(super) fn read(file: &'a [u8]) -> Result<Self, Fault> {
        let mut rest = file;
        let (_, _, envelope): ([u8; 8], u32, Self) = take(&mut rest)?;
        let contents = &file[..file.len() - rest.len()];
        if take::<[u8; 4]>(&mut rest)? != proof::checksum(contents) {
            return Err(Fault::Checksum);
        }
        if rest.is_empty() { Ok(envelope) } else { Err(Fault::Surplus) }
    }
}

/// Reads one value off the front of `bytes`.
pub(super) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Fault> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|error| match error {
        postcard::Error::DeserializeUnexpectedEnd => Fault::CutShort,
        _ => Fault::Malformed,
    })?;
    *bytes = rest;
    Ok(value)
}

pub(super) fn internal(fault: impl ToString) -> Halt {
    Error::Internal(fault.to_string()).into()
}

pub(super) struct Body {
    bytes: Vec<u8>,
    /// What is left for it, and for its writer's notes.
    room: usize,
}

impl Body {
    pub(super) fn new(room: usize) -> Self {
        Self { bytes: Vec::new(), room }
    }

    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Halt> {
        self.room = self.room.checked_sub(bytes).ok_or(FULL)?;
        Ok(())
    }

    pub(super) fn put(&mut self, value: &impl Serialize) -> Result<(), Halt> {
        let bytes = postcard::to_stdvec(value).map_err(internal)?;
        self.reserve(bytes.len())?;
        if self.bytes.len() >= MAX_BYTES || self.bytes.try_reserve(bytes.len()).is_err() {
            return Err(FULL);
        }
        self.bytes.extend(bytes);
        Ok(())
    }

    /// The file, which has `head` before the body and its length. No copy of the body is made.
    pub(super) fn seal(self, head: &impl Serialize) -> Result<Vec<u8>, Halt> {
        let mut file = self.bytes;
        let head = postcard::to_stdvec(&(proof::MAGIC, head, file.len())).map_err(internal)?;
        file.try_reserve_exact(head.len() + 4).map_err(|_| FULL)?;
        file.splice(..0, head);
        file.extend(proof::checksum(&file));
        Ok(file)
    }
}
