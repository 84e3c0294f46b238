//! Popeye's input language, with English keywords. It is read problem by problem.

use super::twin::{fairy_condition, structured};
use super::words::{self, Words, meaning};
use super::{Composition, Problems};
use crate::read::error::{Result, error, require};
use crate::read::input::Input;
use crate::read::lines::Line;
use crate::read::options::Options;
use crate::read::stipulation;
use crate::read::text::excerpt;

const GAME_ARRAY: &str = "rsbqkbsrpppppppp32PPPPPPPPRSBQKBSR";
/// The most bytes that are kept of a title, an author, an origin or an award.
const MAX_TEXT: usize = 4096;
/// Where a word need not be a command, a shorter one is not taken for one.
const SURE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Begin,
    Next,
    End,
    Twin,
    Zero,
    /// The rest of the line belongs to the text with this index.
    Text(usize),
    /// The rest of the line is passed over. No file that it names is touched.
    Skipped,
    LatexPieces,
    Condition,
    Forsyth,
    GameArray,
    Option,
    Pieces,
    Stipulation,
    Structured,
}

const COMMANDS: [(&str, Command); 20] = [
    ("beginproblem", Command::Begin),
    ("nextproblem", Command::Next),
    ("endproblem", Command::End),
    ("twin", Command::Twin),
    ("zeroposition", Command::Zero),
    ("title", Command::Text(0)),
    ("author", Command::Text(1)),
    ("origin", Command::Text(2)),
    ("award", Command::Text(3)),
    ("remark", Command::Skipped),
    ("protocol", Command::Skipped),
    ("latex", Command::Skipped),
    ("latexpieces", Command::LatexPieces),
    ("condition", Command::Condition),
    ("forsyth", Command::Forsyth),
    ("initialgamearray", Command::GameArray),
    ("option", Command::Option),
    ("pieces", Command::Pieces),
    ("stipulation", Command::Stipulation),
    ("sstipulation", Command::Structured),
];

fn sure_command(word: &str) -> Option<Command> {
    meaning(word, &COMMANDS).filter(|_| word.len() >= SURE)
}

/// Whether a line opens a file: `BeginProblem`, alone or before a command.
pub(in crate::read) fn starts(line: &str) -> bool {
    let mut words = words::split(line);
    words.next().and_then(sure_command) == Some(Command::Begin)
        && words.next().is_none_or(|word| meaning(word, &COMMANDS).is_some())
}

/// If `line` goes on with commands after `EndProblem`, as problems that are put aside do, passes
/// over them all.
pub(in crate::read) fn skip_parked(line: &str, input: &mut Input<'_>) -> bool {
    let is_parked = !starts(line) && words::split(line).next().and_then(sure_command).is_some();
    while is_parked && let Some(line) = input.next() {
        if starts(line.start()) {
            input.put_back(line);
            break;
        }
    }
    is_parked
}

/// Reads the problem that starts on `first`, and tells whether another is announced.
pub(in crate::read) fn read(
    first: Line,
    input: &mut Input<'_>,
    options: Options,
) -> (Problems, bool) {
    let mut words = Words::new(first, Some(input));
    words.take(|word| sure_command(word).filter(|&command| command == Command::Begin));
    words.peek();
    let mut reader = Reader { composition: Composition::new(words.line()), ..Reader::default() };
    let last = reader.read(&mut words);
    let Reader { mut composition, texts: [title, credits @ ..], has_content } = reader;
    if let Some(fault) = words.fault.take() {
        composition.diagram.fault = Some(fault);
    }
    words.finish();
    if last != Some(Command::Next) && last != Some(Command::End) {
        let warning = "there is no EndProblem, so the problem may be cut short";
        composition.warnings.push(warning.to_owned());
    }
    composition.title = Some(title).filter(|title| !title.is_empty());
    for (name, text) in ["Author", "Source", "Award"].into_iter().zip(credits) {
        if !text.is_empty() {
            composition.tags.push(name, text);
        }
    }
    let is_meant = has_content || composition.diagram.fault.is_some();
    let problems = if is_meant { composition.into_problems(options) } else { Vec::new() };
    (problems, matches!(last, Some(Command::Next | Command::Begin)))
}

#[derive(Default)]
struct Reader {
    composition: Composition,
    /// The title, the author, the origin and the award.
    texts: [String; 4],
    /// Whether there was more than such words.
    has_content: bool,
}

impl Reader {
    /// Reads up to the command that ends the problem, and gives it.
    fn read(&mut self, words: &mut Words<'_, '_>) -> Option<Command> {
        loop {
            words.peek()?;
            if !self.composition.twins.is_empty() && self.composition.take_change(words) {
                continue;
            }
            // After a fault come a condition's details, among them the letters of pieces.
            let is_lost = self.composition.latest().fault.is_some();
            let known =
                |word: &str| if is_lost { sure_command(word) } else { meaning(word, &COMMANDS) };
            let outcome = match words.take(known) {
                Some(last @ (Command::Begin | Command::Next | Command::End)) => return Some(last),
                Some(command) => self.obey(command, words),
                None => Err(error!(
                    Syntax,
                    "'{}' on line {} is no orthodox piece, option or command, or is short for several",
                    excerpt(&words.next()?),
                    words.line()
                )),
            };
            self.composition.note(outcome);
        }
    }

    fn obey(&mut self, command: Command, words: &mut Words<'_, '_>) -> Result<()> {
        let composition = &mut self.composition;
        match command {
            Command::Text(_) | Command::Skipped => {
                let line = words.rest_of_line();
                composition.solutions = stipulation::solutions(&line).or(composition.solutions);
                if let Command::Text(index) = command
                    && self.texts[index].len() + line.len() < MAX_TEXT
                {
                    let is_further = !self.texts[index].is_empty() && !line.is_empty();
                    self.texts[index].extend([if is_further { "; " } else { "" }, &line]);
                }
                return Ok(());
            }
            Command::LatexPieces => {
                while words.peek().is_some_and(|word| sure_command(word).is_none()) {
                    words.rest_of_line();
                }
                return Ok(());
            }
            Command::Twin | Command::Zero => {
                let is_zero = command == Command::Zero;
                let is_late = is_zero && !composition.twins.is_empty();
                composition.begin_twin(words.line(), words);
                require!(!is_late, Syntax, "ZeroPosition must come before the first twin");
                composition.is_zero |= is_zero;
                return Ok(());
            }
            _ => self.has_content = true,
        }
        if !composition.twins.is_empty() {
            // It may have been meant for every twin, so none is solved without it.
            let late =
                error!(Syntax, "the command on line {} must come before the twins", words.line());
            composition.diagram.fault.get_or_insert(late);
        }
        let given = &mut composition.diagram;
        match command {
            Command::Condition => Err(fairy_condition(&words.next().unwrap_or_default())),
            Command::Forsyth => given.diagram.add_forsyth(&words.next().unwrap_or_default()),
            Command::GameArray => given.diagram.add_forsyth(GAME_ARRAY),
            Command::Option => composition.settings.read(words).map(drop),
            Command::Pieces => given.diagram.add(words, false).map(drop),
            Command::Stipulation => {
                given.read_stipulation(words);
                Ok(())
            }
            _ => Err(structured()),
        }
    }
}
