//! Proof files, and a checker that trusts nothing but the rules of play.
//!
//! `docs/proofs.md` specifies the format. This module imports no search, cache or pruning rule.
//!
//! ```no_run
//! use matein_core::proof::Proof;
//!
//! let file = std::fs::read("morphy.proof")?;
//! let proof = Proof::read(&file)?;
//! let mut memory = vec![0; proof.words_needed()?];
//! proof.check(&mut memory, &mut |_| {})?;
//! println!("{:?}", proof.claim);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod fault;
mod rules;

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};

use crate::Color;
pub use check::Event;
pub use fault::Fault;
pub use rules::{Ending, Rules};

/// The bytes with which every proof file starts.
pub const MAGIC: [u8; 8] = *b"mateinPF";
/// The version of the format that is written.
pub const VERSION: u32 = 1;

/// What a proof is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim<'a> {
    /// The game, which ends in the position in question.
    #[serde(borrow)]
    pub game: Start<'a>,
    white_attacks: bool,
    /// Whether the attacker forces mate within `moves`, or else cannot.
    pub wins: bool,
    /// The most moves that the attacker may make.
    pub moves: u8,
}

impl<'a> Claim<'a> {
    /// The claim that `attacker` forces mate within `moves` if `wins`, and else that it cannot.
    pub const fn new(game: Start<'a>, attacker: Color, wins: bool, moves: u8) -> Self {
        Self { game, white_attacks: matches!(attacker, Color::White), wins, moves }
    }

    /// The side that tries to mate.
    pub const fn attacker(&self) -> Color {
        if self.white_attacks { Color::White } else { Color::Black }
    }
}

/// The game that a proof starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Start<'a> {
    /// On the 8×8 board.
    Board {
        /// An earlier position.
        fen: &'a str,
        /// The moves since, in UCI form and parted by spaces.
        history: &'a str,
        /// Whether repetition and the halfmove clock can draw the game.
        draw_claims: bool,
    },
    /// On the infinite board.
    Plane {
        /// The position.
        icn: &'a str,
    },
}

/// A claim and its evidence, not yet checked. A file is [`MAGIC`], [`VERSION`] and this in postcard's
/// encoding, then their [`checksum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof<'a> {
    /// What is to be shown.
    #[serde(borrow)]
    pub claim: Claim<'a>,
    /// The number of forks: positions in which every legal move is answered.
    pub forks: u32,
    /// The moves, depth first.
    pub body: &'a [u8],
}

/// The four bytes that end a file whose other bytes are `contents`.
pub fn checksum(contents: &[u8]) -> [u8; 4] {
    const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(contents).to_le_bytes()
}

impl<'a> Proof<'a> {
    /// Puts the parts together, and checks nothing.
    pub const fn new(claim: Claim<'a>, forks: u32, body: &'a [u8]) -> Self {
        Self { claim, forks, body }
    }

    /// Takes a file apart. Only [`check`](Self::check) tells whether its claim is proven.
    ///
    /// # Errors
    /// If it is no proof file of a known version, or is cut short, too long or altered.
    pub fn read(file: &'a [u8]) -> Result<Self, Fault> {
        let cut = if MAGIC.starts_with(file) { Fault::CutShort } else { Fault::NoProof };
        let mut rest = file.strip_prefix(&MAGIC).ok_or(cut)?;
        match take(&mut rest)? {
            VERSION => {}
            version => return Err(Fault::Version(version)),
        }
        let proof: Self = take(&mut rest)?;
        let contents = &file[..file.len() - rest.len()];
        if take::<[u8; 4]>(&mut rest)? != checksum(contents) {
            Err(Fault::Checksum)
        } else if !rest.is_empty() {
            Err(Fault::Surplus)
        } else if proof.forks as usize > proof.body.len() {
            Err(Fault::ForkCount)
        } else {
            Ok(proof)
        }
    }
}

/// Reads one value off the front of `bytes`.
fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Fault> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|error| match error {
        postcard::Error::DeserializeUnexpectedEnd => Fault::CutShort,
        _ => Fault::Malformed,
    })?;
    *bytes = rest;
    Ok(value)
}
