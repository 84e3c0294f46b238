//! The position at the start of a problem line: its form, its end, and what people leave out of it.

use anyhow::{Result, ensure};

use super::{icn, pgn, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Initial,
    Fen,
    Icn,
}

/// The form that a line attempts, however badly.
pub(super) fn form(line: &str) -> Option<Form> {
    let first = line.split_whitespace().next()?;
    let is_square = |text: &[u8]| matches!(text, [b'0'..=b'9', b',', b'0'..=b'9' | b'-']);
    let slashes = first.matches('/').count();
    if first.trim_end_matches(';') == "startpos" {
        Some(Form::Initial)
    } else if pgn::starts_with_tag(line)
        || slashes < 2 && (line.as_bytes().windows(3).any(is_square) || line.contains('|'))
    {
        Some(Form::Icn)
    } else {
        (slashes > 0).then_some(Form::Fen)
    }
}

/// Whether a text starts with all the ranks of a FEN.
pub(super) fn starts_with_board(text: &str) -> bool {
    let text = text.trim_start_matches(|sign: char| sign == '"' || sign.is_whitespace());
    let board = text.chars().take_while(|&sign| sign.is_ascii_alphanumeric() || sign == '/');
    board.filter(|&sign| sign == '/').nth(6).is_some()
}

/// Whether a line is words, with no attempt at a position.
pub(super) fn is_prose(line: &str) -> bool {
    let line = text::plain(line);
    let line = unlinked(&line).unwrap_or(line);
    let is_piece = |word: &str| {
        let square = word.trim_start_matches(|sign: char| sign.is_ascii_alphabetic());
        let is_number =
            |text: &str| text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        (1..=2).contains(&(word.len() - square.len()))
            && square.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y))
    };
    let has_side = matches!(line.split_whitespace().nth(1), Some("w" | "b"));
    let line = without_label(&line);
    let is_date = |word: &str| word.contains('0') && !word.contains(char::is_alphabetic);
    match form(line) {
        _ if line.split(' ').any(|word| word.matches('/').count() >= 4 && !word.contains(':')) => {
            false
        }
        Some(Form::Initial) => false,
        Some(Form::Fen) => !has_side && line.split(' ').next().is_some_and(is_date),
        Some(Form::Icn) => !line.split([' ', '|', '"']).any(is_piece),
        None => true,
    }
}

/// Whether an argument that names no file was meant as a position.
pub(crate) fn is_position_not_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    let is_word = !text.contains(char::is_whitespace);
    match form(text) {
        _ if has_extension && !starts_with_board(text) => false,
        Some(Form::Initial | Form::Icn) => true,
        Some(Form::Fen) | None => !is_word || text.matches('/').count() >= 7,
    }
}

/// Leaves out what stands before a position in lists and logs: `12.`, `FEN:` or `position fen`.
pub(super) fn without_label(line: &str) -> &str {
    let is_label = |word: &str| {
        let name = word.trim_end_matches(':');
        ["position", "fen", "icn"].iter().any(|label| name.eq_ignore_ascii_case(label))
            || word.strip_suffix(['.', ')', ':']).is_some_and(|n| n.parse::<u32>().is_ok())
    };
    let mut rest = line.trim_start();
    while let Some((_, after)) = rest.split_once(' ').filter(|&(word, _)| is_label(word)) {
        rest = after.trim_start();
    }
    rest
}

/// The FEN in a link to an analysis board, or in the form that such links give it.
pub(super) fn unlinked(line: &str) -> Option<String> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    if !word.starts_with("http") && !word.contains('_') {
        return None;
    }
    let word = word.replace("%2F", "/").replace("%20", " ").replace(['_', '+'], " ");
    let link = word.split(['?', '=', '&']).rfind(|part| part.matches('/').count() >= 7)?;
    let start = link.rmatch_indices('/').nth(7).map_or(0, |(at, _)| at + 1);
    starts_with_board(&link[start..]).then(|| format!("{} {rest}", &link[start..]))
}

/// Cuts a line where its operations begin.
pub(super) fn split(line: &str, form: Form) -> (&str, &str) {
    const OPCODES: [&str; 9] = ["bm", "dm", "ce", "id", "c0", "moves", "within", "mate", "Mate"];
    let (mut end, mut fields) = (0, 0);
    let masked = (form == Form::Icn).then(|| icn::masked(line));
    for chunk in masked.as_deref().unwrap_or(line).split_inclusive(' ') {
        let word = chunk.trim_end();
        let (field, _) = word.split_once(';').unwrap_or((word, ""));
        let is_number = field.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_numeric())
            && !field.contains(':');
        let is_opcode = OPCODES.contains(&field) || word.starts_with('#');
        let belongs = match form {
            _ if word.is_empty() => true,
            Form::Initial => fields == 0,
            Form::Fen => !is_opcode && !field.contains(['#', '(']) && (fields < 4 || is_number),
            Form::Icn => !is_opcode,
        };
        if !belongs {
            break;
        }
        // ICN has semicolons of its own, within brackets.
        if field != word && !word.starts_with('(') {
            end += field.len();
            break;
        }
        end += chunk.len();
        fields += usize::from(!word.is_empty());
    }
    let (position, rest) = line.split_at(end);
    (position.trim_end(), rest)
}

/// The fields of a FEN, from as little as a board in Forsyth notation, where White is to move.
/// `counters` serve where it has none.
pub(super) fn complete_fen(text: &str, counters: [&str; 2]) -> Result<Vec<String>> {
    let mut fields: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
    if let Some(board) = fields.first_mut() {
        if board.contains(['S', 's']) {
            ensure!(
                !board.contains(['N', 'n']),
                "the board has both S and N; beside S, N is a nightrider, which is not supported"
            );
            *board = board.replace('S', "N").replace('s', "n");
        }
        board.truncate(board.trim_end_matches('/').len());
    }
    if let Some(side) = fields.get_mut(1) {
        side.make_ascii_lowercase();
        if side == "white" || side == "black" {
            side.truncate(1);
        }
    }
    let defaults = ["", "w", "-", "-", counters[0], counters[1]];
    fields.extend(defaults.into_iter().skip(fields.len()).map(str::to_owned));
    Ok(fields)
}
