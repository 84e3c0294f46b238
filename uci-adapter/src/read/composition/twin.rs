//! One position of a composition with its stipulation, and the changes that make a twin of it.

use matein_core::Piece;
use matein_core::board::stipulations::Stipulation;

use super::diagram::{self, Diagram, square, squares};
use super::words::{Words, meaning};
use crate::read::error::{Error, Result, error};
use crate::read::stipulation;
use crate::read::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Add,
    Condition,
    Continued,
    Exchange,
    Mirror,
    Move,
    Polish,
    Remove,
    Rotate,
    Shift,
    Stipulation,
    Structured,
    Substitute,
}

pub(super) const CHANGES: [(&str, Change); 13] = [
    ("add", Change::Add),
    ("condition", Change::Condition),
    ("continued", Change::Continued),
    ("exchange", Change::Exchange),
    ("mirror", Change::Mirror),
    ("move", Change::Move),
    ("polishtype", Change::Polish),
    ("remove", Change::Remove),
    ("rotate", Change::Rotate),
    ("shift", Change::Shift),
    ("stipulation", Change::Stipulation),
    ("sstipulation", Change::Structured),
    ("substitute", Change::Substitute),
];

/// From a file and a rank to their images.
type Symmetry = fn(i8, i8) -> (i8, i8);

/// Anticlockwise.
const ROTATIONS: [(&str, Symmetry); 3] =
    [("90", |x, y| (7 - y, x)), ("180", |x, y| (7 - x, 7 - y)), ("270", |x, y| (y, 7 - x))];

/// Each is named by two corners that change places.
const MIRRORS: [(&str, Symmetry); 4] = [
    ("a1<-->h1", |x, y| (7 - x, y)),
    ("a1<-->a8", |x, y| (x, 7 - y)),
    ("a1<-->h8", |x, y| (7 - y, 7 - x)),
    ("a8<-->h1", |x, y| (y, x)),
];

#[derive(Clone, Default)]
pub(super) struct Twin {
    /// Where it starts in the file.
    pub(super) line: u64,
    pub(super) diagram: Diagram,
    pub(super) stipulation: Option<Result<Stipulation>>,
    /// How it differs, in words.
    pub(super) changes: Vec<String>,
    /// The first thing that keeps it from being solved.
    pub(super) fault: Option<Error>,
}

pub(super) fn fairy_condition(name: &str) -> Error {
    error!(Unsupported, "the fairy condition '{}' is not supported", excerpt(name))
}

pub(super) fn structured() -> Error {
    error!(Unsupported, "a structured stipulation is not supported; state it with 'Stipulation'")
}

impl Twin {
    /// Takes a stipulation in signs. A bare number is none, as `002` asks for castling.
    pub(super) fn stipulate(&mut self, text: &str) {
        // A second diagram follows, so no other stipulation can stand in for this one.
        if text.contains("=>") {
            self.fault.get_or_insert(stipulation::unsupported(text));
        }
        let read = stipulation::in_signs(text);
        self.stipulation = Some(read.ok_or_else(|| stipulation::unsupported(text)));
    }

    /// Takes the word after `Stipulation`, with its length if that stands apart, and gives both.
    pub(super) fn read_stipulation(&mut self, words: &mut Words<'_, '_>) -> String {
        let mut text = words.next().unwrap_or_default();
        if !text.contains(|sign: char| sign.is_ascii_digit()) {
            text.extend(words.take(|word| word.parse::<f32>().ok().map(|_| word.to_owned())));
        }
        self.stipulate(&text);
        text
    }

    /// Makes a change, of which `words` has the details.
    pub(super) fn change(&mut self, change: Change, words: &mut Words<'_, '_>) -> Result<()> {
        let diagram = &mut self.diagram;
        let mut two_squares = || {
            Ok::<_, Error>((words.expect("a square", square)?, words.expect("a square", square)?))
        };
        let said = match change {
            Change::Add => format!("add {}", diagram.add(words, true)?),
            Change::Condition => return Err(fairy_condition(&words.next().unwrap_or_default())),
            Change::Continued => return Err(error!(Syntax, "'Continued' must open its twin")),
            Change::Exchange => {
                let (one, other) = two_squares()?;
                let pieces = (diagram.remove(one)?, diagram.remove(other)?);
                diagram.put(other, Some(pieces.0));
                diagram.put(one, Some(pieces.1));
                format!("exchange {one} {other}")
            }
            Change::Move => {
                let (from, to) = two_squares()?;
                let piece = diagram.remove(from)?;
                diagram.put(to, Some(piece));
                format!("move {from} {to}")
            }
            Change::Shift => {
                let (from, to) = two_squares()?;
                let [right, up] = [(to.file(), from.file()), (to.rank(), from.rank())]
                    .map(|(to, from)| to.wrapping_sub(from).cast_signed());
                diagram.map(|x, y, piece| (x + right, y + up, piece))?;
                format!("shift {from} {to}")
            }
            Change::Mirror => {
                let wanted = "a1<-->h1, a1<-->a8, a1<-->h8 or a8<-->h1";
                format!("mirror {}", turn(diagram, words, wanted, &MIRRORS)?)
            }
            Change::Rotate => {
                format!("rotate {}", turn(diagram, words, "90, 180 or 270", &ROTATIONS)?)
            }
            Change::Polish => {
                diagram.map(|x, y, piece| (x, y, Piece { color: !piece.color, ..piece }))?;
                "colours changed".to_owned()
            }
            Change::Remove => {
                let all = words.expect("squares", squares)?;
                all.iter().try_for_each(|&at| diagram.remove(at).map(drop))?;
                all.iter().fold("remove".to_owned(), |said, at| format!("{said} {at}"))
            }
            Change::Stipulation => self.read_stipulation(words),
            Change::Structured => return Err(structured()),
            Change::Substitute => {
                let [old, new] = [(); 2].map(|()| words.next().unwrap_or_default().to_uppercase());
                let (from, role) = (diagram::role(&old)?, diagram::role(&new)?);
                let changed = |it: Piece| if it.role == from { Piece { role, ..it } } else { it };
                diagram.map(|x, y, piece| (x, y, changed(piece)))?;
                format!("substitute {old} {new}")
            }
        };
        self.changes.push(said);
        Ok(())
    }
}

/// Applies the symmetry that the next word names, and gives that word.
fn turn(
    diagram: &mut Diagram,
    words: &mut Words<'_, '_>,
    wanted: &str,
    symmetries: &[(&str, Symmetry)],
) -> Result<String> {
    let named = |word: &str| Some((word.to_lowercase(), meaning(word, symmetries)?));
    let (name, symmetry) = words.expect(wanted, named)?;
    diagram.map(|x, y, piece| {
        let (x, y) = symmetry(x, y);
        (x, y, piece)
    })?;
    Ok(name)
}
