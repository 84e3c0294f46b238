//! A compact binary protocol between a program and firmware, without I/O.
//!
//! A [`Request`] or a [`Reply`] travels in a frame: postcard with a version, an id and a CRC-32,
//! under COBS. A frame ends with its only zero byte, so a reader is back in step after any damage.
//! `docs/binary-mode.md` specifies the bytes.
//!
//! ```
//! use matein_core::wire::{self, Request};
//!
//! let mut buffer = [0; 16];
//! let frame = wire::encode(7, &Request::Hello, &mut buffer)?;
//! assert_eq!(wire::decode(frame)?, (7, Request::Hello));
//! # Ok::<(), wire::Error>(())
//! ```

mod frame;
mod message;

pub use frame::{Error, VERSION, decode, encode};
pub use message::{Limits, Message, Problem, Refusal, Reply, Request};
