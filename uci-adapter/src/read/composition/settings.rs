//! Popeye's options. Some change the question; most only concern its own search and output.

use matein_core::board::Square;
use matein_core::board::stipulations::{Play, Stipulation};
use matein_core::{Color, Piece, Role};

use super::diagram::{Diagram, squares};
use super::words::{Words, meaning};
use crate::read::error::{Result, error, require};
use crate::read::stipulation::{Demand, Stated};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// It changes no solution. Numbers may follow.
    Harmless,
    /// It narrows Popeye's search, which may then miss solutions. Numbers follow.
    Narrowing,
    Unsupported,
    Duplex,
    EnPassant,
    ExclusiveCastling,
    HalfDuplex,
    NoCastling,
    PostKeyPlay,
    Quodlibet,
    SetPlay,
    WhiteToPlay,
}

const OPTIONS: [(&str, Kind); 38] = [
    ("Beep", Kind::Harmless),
    ("CastlingMutuallyExclusive", Kind::ExclusiveCastling),
    ("Defence", Kind::Harmless),
    ("Duplex", Kind::Duplex),
    ("EnPassant", Kind::EnPassant),
    ("GoalIsEnd", Kind::Harmless),
    ("HalfDuplex", Kind::HalfDuplex),
    ("Intelligent", Kind::Harmless),
    ("KeepMatingPiece", Kind::Harmless),
    ("LastCapture", Kind::Unsupported),
    ("MatesIn1", Kind::Harmless),
    ("MaxFlightsquares", Kind::Narrowing),
    ("MaxSolutions", Kind::Narrowing),
    ("MaxTime", Kind::Narrowing),
    ("MoveNumbers", Kind::Harmless),
    ("MultiSolutions", Kind::Harmless),
    ("NoBk", Kind::Harmless),
    ("NoBoard", Kind::Harmless),
    ("NoCastling", Kind::NoCastling),
    ("NonTrivial", Kind::Narrowing),
    ("NoShortVariations", Kind::Harmless),
    ("NoSymmetry", Kind::Harmless),
    ("NoThreat", Kind::Harmless),
    ("NoWk", Kind::Harmless),
    ("NullMoves", Kind::Unsupported),
    ("PostKeyPlay", Kind::PostKeyPlay),
    ("Quodlibet", Kind::Quodlibet),
    ("SetPlay", Kind::SetPlay),
    ("StartMoveNumber", Kind::Narrowing),
    ("StopOnShortSolutions", Kind::Harmless),
    ("SuppressGrid", Kind::Harmless),
    ("Threat", Kind::Narrowing),
    ("TrivialTriesAvoid", Kind::Harmless),
    ("Try", Kind::Harmless),
    ("UpToMoveNumber", Kind::Narrowing),
    ("Variations", Kind::Harmless),
    ("WhiteToPlay", Kind::WhiteToPlay),
    ("WriteGrid", Kind::Harmless),
];

/// Each right's flag, its side, and the file of its rook.
const CASTLINGS: [(char, Color, u8); 4] = [
    ('K', Color::White, 7),
    ('Q', Color::White, 0),
    ('k', Color::Black, 7),
    ('q', Color::Black, 0),
];

#[derive(Default)]
pub(super) struct Settings {
    given: Vec<Kind>,
    /// The squares of the kings and rooks that have moved.
    moved: Vec<Square>,
    /// The square that a pawn has just passed.
    passed: Option<Square>,
    pub(super) warnings: Vec<String>,
}

impl Settings {
    /// Takes the options that come next, and tells whether there was one.
    pub(super) fn read(&mut self, words: &mut Words<'_, '_>) -> Result<bool> {
        let named = OPTIONS.map(|option| (option.0, option));
        let mut any = false;
        while let Some((name, kind)) = words.take(|word| meaning(word, &named)) {
            any = true;
            if !self.has(kind) {
                self.given.push(kind);
            }
            let is_number =
                |word: &str| word.starts_with(|it: char| it.is_ascii_digit()).then_some(());
            match kind {
                Kind::Harmless | Kind::Narrowing => while words.take(is_number).is_some() {},
                Kind::Unsupported => {
                    return Err(error!(Unsupported, "the option {name} is not supported"));
                }
                Kind::EnPassant => {
                    let wanted = "the three squares of a pawn's double step, such as e2e3e4";
                    self.passed = Some(words.expect(wanted, |word| passed(&squares(word)?))?);
                }
                Kind::ExclusiveCastling => drop(words.expect("two squares", squares)?),
                Kind::NoCastling => self.moved = words.expect("squares", squares)?,
                _ => {}
            }
            let warning = format!("the option {name} is not used: the search is complete");
            if kind == Kind::Narrowing && !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(any)
    }

    fn has(&self, kind: Kind) -> bool {
        self.given.contains(&kind)
    }

    /// For each way in which a position is solved, whether the sides change roles.
    pub(super) fn reversals(&self) -> &'static [bool] {
        match (self.has(Kind::Duplex), self.has(Kind::HalfDuplex)) {
            (true, _) => &[false, true],
            (false, true) => &[true],
            (false, false) => &[false],
        }
    }

    /// What a stipulation asks under these options, and who is then to move.
    pub(super) fn ask(
        &self,
        stipulation: Stipulation,
        warnings: &mut Vec<String>,
    ) -> Result<(Demand, Color)> {
        let (play, mover) = (stipulation.play(), stipulation.conventional_mover());
        let unsupported =
            |name| error!(Unsupported, "the option {name} is not supported in {stipulation}");
        if self.has(Kind::Quodlibet) && matches!(play, Play::SelfPlay | Play::Reflex) {
            return Err(unsupported("Quodlibet"));
        }
        if self.has(Kind::SetPlay) && stipulation.is_cooperative() {
            warnings.push(format!("the set play of {stipulation} is not solved"));
        }
        if self.has(Kind::PostKeyPlay) {
            let left = Stated(1 - stipulation.moves().cast_signed());
            let asked = stipulation.is_direct_mate().then_some((left.into(), !mover));
            return asked.ok_or_else(|| unsupported("PostKeyPlay"));
        }
        if self.has(Kind::WhiteToPlay) && mover == Color::Black {
            // Black's first move falls away.
            let signs = stipulation.to_string();
            let aim = signs.trim_end_matches(|sign: char| sign.is_ascii_digit());
            let shorter = format!("{aim}{}.5", stipulation.moves() - 1).parse::<Stipulation>();
            let shorter = shorter.ok().filter(|_| play == Play::Help);
            return Ok((shorter.ok_or_else(|| unsupported("WhiteToPlay"))?.into(), Color::White));
        }
        Ok((stipulation.into(), mover))
    }

    /// The FEN's field for castling. As in Popeye, all is allowed that is not forbidden.
    pub(super) fn castling(&self, diagram: &Diagram) -> Result<String> {
        let is_unmoved = |color, file, role| {
            Square::new(file, if color == Color::White { 0 } else { 7 }).is_some_and(|at| {
                diagram.get(at) == Some(Piece { color, role }) && !self.moved.contains(&at)
            })
        };
        let rights = CASTLINGS.into_iter().filter(|&(_, color, file)| {
            is_unmoved(color, 4, Role::King) && is_unmoved(color, file, Role::Rook)
        });
        let rights: String = rights.map(|(flag, ..)| flag).collect();
        let both_may = rights.contains(['K', 'Q']) && rights.contains(['k', 'q']);
        require!(
            !(both_may && self.has(Kind::ExclusiveCastling)),
            Unsupported,
            "the option CastlingMutuallyExclusive is not supported"
        );
        Ok(if rights.is_empty() { "-".to_owned() } else { rights })
    }

    /// The FEN's field for en passant. The mover's own double step gives it no capture.
    pub(super) fn en_passant(&self, mover: Color) -> String {
        let passed = self.passed.filter(|at| (at.rank() == 5) == (mover == Color::White));
        passed.map_or("-".to_owned(), |at| at.to_string())
    }
}

/// The square that a double step passes. Older files name no other.
fn passed(squares: &[Square]) -> Option<Square> {
    match *squares {
        [at] | [_, at, _] if matches!(at.rank(), 2 | 5) => {
            squares.iter().all(|other| other.file() == at.file()).then_some(at)
        }
        _ => None,
    }
}
