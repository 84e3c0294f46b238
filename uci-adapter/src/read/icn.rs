//! Games in ICN. Like those in PGN they may start with tags and take many lines, so the line under
//! the tags tells which of the two it is.

use matein_core::Color;
use matein_core::plane::{IcnError, IcnErrorKind, Position};

use super::draft::Draft;
use super::error::{Result, require};
use super::input::Input;
use super::lines::{Line, MAX_LINE};
use super::options::At;
use super::position::Start;
use super::score::Score;
use super::stipulation::Stated;
use super::{epd, tag, text};

/// The most lines of tags that are looked through. A game of the site has 17 tags at most.
const MAX_HEAD: usize = 64;

/// The text of the game that starts with `first`, on one line. If none does, `input` is unchanged.
pub(super) fn gather(first: &Line, input: &mut Input<'_>) -> Option<Result<String>> {
    let has_head = tag::starts(first.start()) && body(first).is_empty();
    let mut head = Vec::new();
    while has_head
        && head.len() < MAX_HEAD
        && head.last().is_none_or(|line| body(line).is_empty())
        && let Some(line) = input.next()
    {
        head.push(line);
    }
    let mut game = String::new();
    let joined = [first].into_iter().chain(&head).try_for_each(|line| append(&mut game, line));
    let opening = body(head.last().unwrap_or(first));
    // Tags alone are a game if they name a variant of the site, even one that is refused.
    let is_known = |error: IcnError| matches!(error.kind, IcnErrorKind::Unsupported(_));
    let is_variant = || {
        opening.is_empty()
            && !game.contains("[FEN")
            && game.parse::<Position>().err().is_none_or(is_known)
    };
    if !(opens_game(&opening) || has_head && is_variant()) {
        input.put_all_back(head);
        return None;
    }
    let mut game = joined.map(|()| game);
    let mut has_pieces = opening.split(' ').any(starts_with_piece);
    while let Some(line) = if has_head { input.next() } else { input.following() } {
        let text = text::plain(line.start());
        let (text, so_far) = (text.trim(), game.as_deref().unwrap_or_default());
        let is_in_comment =
            || so_far.rfind(['{', '}']).is_some_and(|at| so_far[at..].starts_with('{'));
        let goes_on = text.is_empty()
            || text.starts_with(['{', '|'])
            || text.starts_with("bm ")
            || starts_with_move(text)
            || !tag::starts(text) && (so_far.ends_with('|') || is_in_comment())
            || starts_with_piece(text) && !has_pieces;
        if !goes_on {
            input.put_back(line);
            break;
        }
        input.is_patient = true;
        has_pieces |= starts_with_piece(text);
        game = game.and_then(|mut game| append(&mut game, &line).map(|()| game));
    }
    Some(game)
}

fn body(line: &Line) -> String {
    text::plain(tag::split_all(line.start()).1).trim().to_owned()
}

fn append(game: &mut String, line: &Line) -> Result<()> {
    let (tags, body) = tag::split_all(line.text()?);
    // The rules' reader knows neither escapes nor the older form of tags.
    let tags = tags.iter().map(|(name, value)| format!("[{name} \"{}\"]", value.replace('"', "'")));
    for part in tags.chain([text::plain_outside_strings(body).trim().to_owned()]) {
        // A piece follows its bar without a space.
        let is_glued = game.is_empty() || part.is_empty() || game.ends_with('|');
        game.extend([if is_glued { "" } else { " " }, &part]);
    }
    require!(game.len() <= MAX_LINE, Limit, "the game is longer than {MAX_LINE} bytes");
    Ok(())
}

/// What a game says, with the position that `at` picks.
pub(super) fn draft(text: &str, at: At) -> Result<Draft> {
    require!(
        !starts_with_move(text),
        Position,
        "these moves have no position: put them on its line, or a tag above both"
    );
    let mut draft = epd::draft(text)?;
    let Start::Icn(game) = &draft.start else { return Ok(draft) };
    if at == At::Whole && lists_moves(game) {
        let mut score = Score::default();
        // A fault is told when the position is set up.
        _ = Position::with_moves(game, |mv| score.moves.push(Some(mv.into())));
        draft.score = Some(score);
    }
    let ply = match at {
        At::Whole if lists_moves(game) => Some(0),
        At::After(plies) if lists_moves(game) => Some(i32::from(plies)),
        At::Before(plies @ 1..) if lists_moves(game) => Some(-i32::from(plies)),
        _ => None,
    };
    draft.ply = ply.or(draft.ply);
    draft.within = draft.within.or_else(|| mate_after(game, ply.filter(|_| at != At::Whole)?));
    for (name, value) in tag::split_all(game).0 {
        draft.tags.push(name, value);
    }
    let has_players = draft.tags.get("white").or(draft.tags.get("black")).is_some();
    draft.id = draft.id.or(draft.tags.game_name().filter(|_| has_players));
    Ok(draft)
}

/// The mate in which the game ends, counted from a ply.
fn mate_after(game: &str, ply: i32) -> Option<Stated> {
    let (start, end) = (Position::at_ply(game, ply).ok()?, game.parse::<Position>().ok()?);
    let count = |at: &Position| {
        2 * u64::from(at.move_number()) + u64::from(at.side_to_move() == Color::Black)
    };
    end.winner()
        .and(usize::try_from(count(&end).saturating_sub(count(&start))).ok())
        .map(Stated::after)
}

/// Whether what stands under some tags is ICN, and not the moves of PGN or a FEN.
fn opens_game(body: &str) -> bool {
    let mut words = body.split(' ');
    let is_field = |word: &str| word.chars().all(|sign| "0123456789,/_-(|)".contains(sign));
    matches!(words.clone().next(), Some("w" | "b" | "w:b" | "b:w"))
        || starts_with_move(body)
        || words.find(|word| !is_field(word)).is_some_and(starts_with_piece)
}

fn lists_moves(text: &str) -> bool {
    let mut words = text.match_indices(' ').map(|(at, _)| &text[at + 1..]);
    starts_with_move(text) || words.any(starts_with_move)
}

/// What follows a square at the start of a text.
fn after_square(text: &str) -> Option<&str> {
    fn after_number(text: &str) -> Option<&str> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let rest = digits.trim_start_matches(|sign: char| sign.is_ascii_digit());
        (rest.len() < digits.len()).then_some(rest)
    }
    let mut rest = after_number(after_number(text)?.strip_prefix(',')?)?;
    while let Some(further) = rest.strip_prefix(',').and_then(after_number) {
        rest = further;
    }
    Some(rest)
}

fn without_letters(text: &str) -> &str {
    text.trim_start_matches(|sign: char| sign.is_ascii_alphabetic())
}

fn starts_with_piece(text: &str) -> bool {
    let square = without_letters(text);
    (1..=2).contains(&(text.len() - square.len())) && after_square(square).is_some()
}

fn starts_with_move(text: &str) -> bool {
    let numbered = text.trim_start_matches(|sign: char| sign.is_ascii_digit()).strip_prefix('.');
    let text = numbered.map_or(text, |rest| rest.trim_start_matches(['.', ' ']));
    after_square(without_letters(text))
        .is_some_and(|rest| rest.trim_start().starts_with(['>', 'x']))
}
