//! Checks a proof file with the core's checker, in bounded memory.

use std::io::{self, Write};

use matein_core::proof::{Claim, Event, Fault, Proof};

use super::envelope::{self, Envelope, Kind};
use super::regions::format::Region;
use super::regions::rules::Rules;
use super::{graph, json, regions};

/// The longest file that is checked.
pub const MAX_BYTES: usize = 512 << 20;
/// The most memory that the checker is lent: 512 MiB.
const MAX_WORDS: usize = 64 << 20;

/// A proof that has passed the checker.
#[derive(Debug)]
pub struct Verified<'a> {
    evidence: Evidence<'a>,
    moves: u64,
}

#[derive(Debug)]
enum Evidence<'a> {
    /// Version 1.
    Walk(Proof<'a>),
    Later(Envelope<'a>),
}

/// Why a file proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// The file is longer than [`MAX_BYTES`].
    #[error("it is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    /// Checking it would take more memory than is allowed, or than the system gives.
    #[error("its forks exceed the limit of {} MiB, or the free memory", MAX_WORDS >> 17)]
    TooManyForks,
    /// The file is of this unknown version.
    #[error("its format has version {0}, and only 1 and 2 are known")]
    Version(u32),
    /// An obligation of a proof by regions is not met.
    #[error("{}{reason}", .region.map_or(String::new(), |it| format!("in region {it}, ")))]
    #[non_exhaustive]
    Obligation {
        /// The number of the region, unless the fault is at the start.
        region: Option<u32>,
        /// What is wrong, with a position that shows it.
        reason: String,
    },
    /// The checker rejects it.
    #[error("{}{fault}", after(.line))]
    #[non_exhaustive]
    Fault {
        /// What is wrong.
        fault: Fault,
        /// The moves that lead to the fault, as the file has them.
        line: Vec<String>,
    },
}

impl From<Fault> for Invalid {
    fn from(fault: Fault) -> Self {
        Self::Fault { fault, line: Vec::new() }
    }
}

fn after(line: &[String]) -> String {
    if line.is_empty() { String::new() } else { format!("after {}: ", line.join(" ")) }
}

/// Checks a file, trusting nothing but the rules of play.
///
/// # Errors
/// The first fault, and the line that leads to it.
pub fn verify(file: &[u8]) -> Result<Verified<'_>, Invalid> {
    if file.len() > MAX_BYTES {
        return Err(Invalid::TooLong);
    }
    let proof = match Proof::read(file) {
        Err(Fault::Version(envelope::VERSION)) => {
            let envelope = Envelope::read(file)?;
            let moves = match envelope.kind {
                Kind::Graph => graph::check::check(&envelope.claim, envelope.body, &mut |_| ())?,
                Kind::Regions => regions::check::check(&envelope.claim, envelope.body)?,
            };
            return Ok(Verified { evidence: Evidence::Later(envelope), moves });
        }
        Err(Fault::Version(version)) => return Err(Invalid::Version(version)),
        read => read?,
    };
    let (mut memory, mut moves) = (memory_for(&proof)?, 0);
    let mut count = |event: Event<'_>| {
        moves += u64::from(matches!(event, Event::Branch(..) | Event::Choice(..)));
    };
    let Err(fault) = proof.check(&mut memory, &mut count) else {
        return Ok(Verified { evidence: Evidence::Walk(proof), moves });
    };
    // Only a second pass spells the moves out, which keeps the first one fast.
    let mut line = Vec::new();
    _ = proof.check(&mut memory, &mut |event| match event {
        Event::Branch(ply, mv) | Event::Choice(ply, mv, _) => {
            line.truncate(ply);
            line.push(mv.to_string());
        }
        _ => {}
    });
    Err(Invalid::Fault { fault, line })
}

fn memory_for(proof: &Proof<'_>) -> Result<Vec<u64>, Invalid> {
    let (words, mut memory) = (proof.words_needed()?, Vec::new());
    if words > MAX_WORDS || memory.try_reserve_exact(words).is_err() {
        return Err(Invalid::TooManyForks);
    }
    memory.resize(words, 0);
    Ok(memory)
}

impl Verified<'_> {
    /// What is proven.
    pub fn claim(&self) -> Claim<'_> {
        match &self.evidence {
            Evidence::Walk(proof) => proof.claim,
            Evidence::Later(envelope) => envelope.claim,
        }
    }

    /// Whether the claim is a refutation that holds for any number of moves.
    pub fn is_never(&self) -> bool {
        matches!(&self.evidence, Evidence::Later(it) if it.kind == Kind::Graph && !it.claim.wins)
    }

    /// The moves in the proof.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Takes the walk of a proof of version 1 once more.
    pub(crate) fn replay(&self, watch: &mut dyn FnMut(Event<'_>)) -> Result<(), Invalid> {
        let Evidence::Walk(proof) = &self.evidence else {
            return Err(Invalid::Version(envelope::VERSION));
        };
        Ok(proof.check(&mut memory_for(proof)?, watch)?)
    }

    /// Writes all of the proof as JSON, for other checkers.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        match &self.evidence {
            Evidence::Walk(proof) => {
                json::write(proof, &mut memory_for(proof).map_err(io::Error::other)?, out)
            }
            Evidence::Later(envelope) => match envelope.kind {
                Kind::Graph => json::write_graph(envelope, out),
                Kind::Regions => json::write_regions(envelope, out),
            },
        }
    }
}

/// What a proof on the infinite board has to show, in linear integer arithmetic.
pub struct Obligations {
    rules: Rules,
    regions: Vec<Region>,
}

impl Obligations {
    /// Reads them from a file. Regions are not checked, so that another solver can be their only judge.
    ///
    /// # Errors
    /// If the file is damaged, is about the 8×8 board or is a graph, or if a file of version 1 is invalid.
    pub fn read(file: &[u8]) -> Result<Self, Invalid> {
        if !matches!(Proof::read(file), Err(Fault::Version(envelope::VERSION))) {
            let verified = verify(file)?;
            let rules = Rules::of(&verified.claim())?;
            return Ok(Self { regions: regions::from_walk::regions(&rules, &verified)?, rules });
        }
        let Envelope { claim, kind: Kind::Regions, body } = Envelope::read(file)? else {
            return Err(Fault::Unsupported("graphs in arithmetic").into());
        };
        let rules = Rules::of(&claim)?;
        Ok(Self { regions: regions::format::read(body, rules.men.len())?, rules })
    }

    /// Writes SMT-LIB 2. The claim holds if every `check-sat` in it answers `unsat`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_smt(&self, out: impl Write) -> io::Result<()> {
        regions::smt::write(&self.rules, &self.regions, out)
    }
}

impl std::fmt::Debug for Obligations {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Obligations").field("regions", &self.regions.len()).finish_non_exhaustive()
    }
}
