//! Putting a message into a frame, and taking it out.

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc};
use postcard::ser_flavors::crc::CrcModifier;
use postcard::ser_flavors::{Cobs, Slice};

use super::Message;

/// The version of the format that this crate reads and writes.
pub const VERSION: u8 = 1;

static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Why a frame could not be written or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Error {
    /// The frame does not fit the buffer.
    BufferFull,
    /// The bytes are not a frame, or fail its checksum.
    Damaged,
    /// The frame `id` is whole, but has another `version`.
    Version { id: u8, version: u8 },
    /// The frame `id` is whole, but holds no message that this crate knows.
    Unknown { id: u8 },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BufferFull => f.write_str("the frame does not fit the buffer"),
            Self::Damaged => f.write_str("the frame is damaged"),
            Self::Version { id, version } => {
                write!(f, "frame {id} has version {version}, not {VERSION}")
            }
            Self::Unknown { id } => write!(f, "frame {id} holds no known message"),
        }
    }
}

impl core::error::Error for Error {}

/// Writes a frame, with the zero that ends it, at the start of `buffer`, and returns it.
///
/// A reply carries the `id` of its request, or 0 if that could not be read.
///
/// # Errors
/// [`Error::BufferFull`]. A frame takes at most 48 bytes more than the text in it, and one more for
/// every 254.
pub fn encode<'a, 'b>(
    id: u8,
    message: &impl Message<'a>,
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], Error> {
    Cobs::try_new(Slice::new(buffer))
        .map(|cobs| CrcModifier::new(cobs, CHECKSUM.digest()))
        .and_then(|framer| postcard::serialize_with_flavor(&(VERSION, id, message), framer))
        .map_err(|_| Error::BufferFull)
}

/// Reads one frame, with or without the zero that ends it, and returns its id and its message.
/// The bytes are overwritten.
///
/// # Errors
/// If the frame is damaged, of another version, or holds no such message.
pub fn decode<'a, M: Message<'a>>(frame: &'a mut [u8]) -> Result<(u8, M), Error> {
    let length = cobs::decode_in_place(frame).map_err(|_| Error::Damaged)?;
    let frame: &'a [u8] = frame;
    let Some((checked @ &[version, id, ref body @ ..], checksum)) =
        frame[..length].split_last_chunk()
    else {
        return Err(Error::Damaged);
    };
    if CHECKSUM.checksum(checked) != u32::from_le_bytes(*checksum) {
        return Err(Error::Damaged);
    }
    if version != VERSION {
        return Err(Error::Version { id, version });
    }
    match postcard::take_from_bytes(body) {
        Ok((message, [])) => Ok((id, message)),
        _ => Err(Error::Unknown { id }),
    }
}
