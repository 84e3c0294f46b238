//! The operations that follow a position. Each is used, known to be harmless, or warned of.

use crate::read::draft::{Draft, Opening};
use crate::read::error::{Result, error, require};
use crate::read::moves::{self, Movetext};
use crate::read::position::{Fen, Start};
use crate::read::stipulation::{self, Demand, Stated};
use crate::read::text::{self, excerpt};

/// The opcodes of the standard and of ChestUCI that bear neither on the position nor on a mate.
const HARMLESS: [&str; 25] = [
    "acd",
    "acn",
    "acs",
    "am",
    "cc",
    "draw_accept",
    "draw_claim",
    "draw_offer",
    "draw_reject",
    "eco",
    "nic",
    "noop",
    "pm",
    "ptp",
    "refcom",
    "refreq",
    "resign",
    "sm",
    "tcgs",
    "tcri",
    "tcsi",
    "ts",
    "ep",
    "o-o",
    "o-o-o",
];

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<()> {
    let ends = text::signs(text).filter(|&(_, sign, quoted)| sign == ';' && !quoted);
    let (mut start, mut history, mut is_answer) = (0, None, false);
    for end in ends.map(|(at, ..)| at).chain([text.len()]) {
        let operation = text[start..end].trim();
        start = end + 1;
        let (opcode, operand) = parts(operation);
        check_end(operation)?;
        match opcode {
            "history" => history = Some(string(operand)),
            // These are what `--epd` says of an earlier run.
            "verdict" | "stated" => is_answer = true,
            _ if take(operation, draft)? => {}
            _ => {
                // Without its semicolon, an unknown one is more likely a slip in the position.
                require!(
                    text.contains(';'),
                    Syntax,
                    "'{}' follows the position",
                    excerpt(operation)
                );
                keep(operation, draft);
            }
        }
    }
    if is_answer {
        // Its line is a mate that was found, which need not be the one that is stated.
        draft.solution = None;
    }
    history.map_or(Ok(()), |history| take_history(&history, draft))
}

fn parts(operation: &str) -> (&str, &str) {
    let (opcode, operand) = operation.split_once(' ').unwrap_or((operation, ""));
    (opcode, operand.trim_start())
}

/// An operand without its quotes and escapes.
fn string(operand: &str) -> String {
    let inner = operand.strip_prefix('"').map(|rest| rest.strip_suffix('"').unwrap_or(rest));
    inner.map_or_else(|| operand.to_owned(), text::unescaped)
}

/// Refuses an operation that runs into another one, or into a second position.
fn check_end(operation: &str) -> Result<()> {
    let (opcode, operand) = parts(operation);
    if matches!(opcode, "#" | "//") {
        return Ok(());
    }
    let unquoted = text::signs(operation).map(|(_, sign, quoted)| if quoted { '"' } else { sign });
    let unquoted: String = unquoted.collect();
    let words: Vec<_> = unquoted.split_whitespace().collect();
    let is_icn = matches!(opcode, "w" | "b") && operand.contains('|');
    require!(
        !is_icn && !words.iter().any(|word| text::starts_with_board(word)),
        Syntax,
        "a second position follows, in '{}': put it on a line of its own",
        excerpt(operation)
    );
    let is_text = opcode == "id" || is_numbered(opcode, 'c');
    let starts_another = |at: usize| match words[at..] {
        ["bm", _, ..] => true,
        ["dm" | "ce" | "within" | "hmvc" | "fmvn", n, ..] => n.parse::<i32>().is_ok(),
        ["moves" | "pv", first, ..] => {
            moves::starts_with_uci(first) || words[at - 1].ends_with('"')
        }
        [name, value, ..] if name == "id" || is_numbered(name, 'c') => value.starts_with('"'),
        [word, ..] if word.len() > 1 && Demand::is_one(word) => {
            words[at - 1].ends_with('"') || at > 1 && !is_text && is_opcode(opcode)
        }
        _ => false,
    };
    let is_whole = opcode.starts_with('(') || !(1..words.len()).any(starts_another);
    require!(is_whole, Syntax, "a ';' is missing in '{}'", excerpt(operation));
    Ok(())
}

/// Whether an opcode is one of `c0` to `c9`, or the like for another letter.
fn is_numbered(opcode: &str, letter: char) -> bool {
    opcode.strip_prefix(letter).is_some_and(|digit| matches!(digit.as_bytes(), [b'0'..=b'9']))
}

fn is_opcode(word: &str) -> bool {
    matches!(word, "bm" | "ce" | "dm" | "pv") || HARMLESS.contains(&word)
}

/// Tells whether the operation is one that is used.
fn take(operation: &str, draft: &mut Draft) -> Result<bool> {
    let (opcode, operand) = parts(operation);
    match opcode.trim_end_matches(':').to_ascii_lowercase().as_str() {
        "" => {}
        "#" | "//" => draft.remarks.push(operand.to_owned()),
        "bm" | "ce" if operand.starts_with(['#', 'M']) => draft.stipulate(operand)?,
        name @ ("bm" | "ce") => {
            let mates = operand.ends_with('#').then_some(Stated(1));
            draft.implied = draft.implied.or(mates).or(Stated::of_score(operand));
            if name == "bm" {
                draft.keys.extend([" ", operand]);
            }
            draft.operations.push(operation.to_owned());
        }
        "pv" | "solution" => {
            draft.solution = Some((Movetext::of(&string(operand))?, Opening::Solver));
            draft.operations.push(operation.to_owned());
        }
        "mate" if operand.starts_with("in ") => draft.stipulate(operation)?,
        "within" => {
            let mate = Demand::read(operand)?.stated(matein_core::Color::White);
            draft.within = Some(mate.ok_or_else(|| error!(Syntax, "'within' takes a number"))?);
        }
        "id" => {
            draft.id = Some(string(operand));
            draft.remarks.push(string(operand));
        }
        "plain_id" => draft.id = Some(string(operand)),
        "ply" => {
            draft.ply = Some(operand.parse().map_err(|_| error!(Syntax, "'ply' takes a number"))?)
        }
        "moves" => draft.moves.extend([" ", operand]),
        name if is_numbered(name, 'c') => {
            draft.remarks.push(string(operand));
            draft.operations.push(operation.to_owned());
        }
        // A diagram's count of pieces, as in `(3+4) #2`.
        _ if opcode.starts_with('(') && opcode.contains('+') && !operand.starts_with('(') => {
            return take(operand, draft);
        }
        _ if opcode.starts_with("bm#") => draft.stipulate(&operation[2..])?,
        _ if Demand::is_one(opcode) => {
            // Words may follow, as in `#2, Black to move`.
            let (stipulation, words) = match stipulation::mover_among(operand) {
                Some(_) => (opcode.trim_end_matches(','), operand),
                None => (operation, ""),
            };
            draft.stipulate(stipulation)?;
            take_words(words, draft)?;
        }
        name if !operand.is_empty()
            && !operand.starts_with("to ")
            && draft.take_field(name, &string(operand))? => {}
        _ if operand.starts_with('"') => return Ok(false),
        _ => return take_words(operation, draft),
    }
    Ok(true)
}

/// Takes words such as "Black to move, mate in 1", and tells whether they say anything.
pub(super) fn take_words(words: &str, draft: &mut Draft) -> Result<bool> {
    let side = stipulation::side(words);
    let last = words.rsplit([' ', ',']).next().filter(|&last| Demand::is_one(last));
    let mate = match (Demand::among(words)?, last) {
        (None, Some(last)) if side.is_some() => Some(Demand::read(last)?),
        (mate, _) => mate,
    };
    side.map_or(Ok(()), |side| draft.set_side(side))?;
    draft.stipulations.extend(mate);
    Ok(side.is_some() || mate.is_some())
}

/// Keeps an operation that is not used.
fn keep(operation: &str, draft: &mut Draft) {
    let (opcode, operand) = parts(operation);
    let name = opcode.to_ascii_lowercase();
    let is_time =
        name.contains(':') && name.chars().all(|sign| sign == ':' || sign.is_ascii_digit());
    let is_harmless = HARMLESS.contains(&name.as_str())
        || is_time
        || is_numbered(&name, 'v')
        || name.starts_with("duals(")
        || name == "rc" && operand == "1";
    // ChestUCI counts the keys so.
    let keys =
        name.strip_prefix("duals(").and_then(|rest| stipulation::count(rest.strip_suffix(')')?));
    draft.intended = draft.intended.or(keys);
    let is_harmless = is_harmless || name == "solutions" && draft.intended.is_some();
    if operand.starts_with('"') {
        draft.tags.push(opcode, string(operand));
        draft.remarks.push(string(operand));
    } else if !is_harmless {
        draft.warnings.push(format!("the operation '{}' is not used", excerpt(operation)));
    }
    draft.operations.push(operation.to_owned());
}

fn take_history(history: &str, draft: &mut Draft) -> Result<()> {
    match (history.split_once(" moves "), &mut draft.start) {
        (Some((start, moves)), Start::Fen(fen)) if draft.moves.is_empty() => {
            draft.reached = Some(std::mem::replace(fen, Fen::read(start)?));
            draft.moves = moves.to_owned();
            Ok(())
        }
        _ => Err(error!(Syntax, "'history' takes \"FEN moves ...\", after a FEN without 'moves'")),
    }
}
