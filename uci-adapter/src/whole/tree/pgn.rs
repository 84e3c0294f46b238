//! The tree as a PGN game. A threat and set play follow a null move, `--`.

use matein_core::Color;
use matein_core::board::Position;
use textwrap::{Options, WordSplitter};

use super::{Attack, Defence, Tree};

/// A move, what is said about it, and the moves that may follow, the main one first.
struct Node<'a> {
    san: &'a str,
    notes: Vec<&'static str>,
    next: Vec<Node<'a>>,
}

const GOOD: &str = "$1";
const BAD: &str = "$2";

/// The game in which the first key is the main line. `remark` is the program's own text, and
/// `name` the user's.
pub(crate) fn pgn(position: &Position, tree: Option<&Tree>, name: &str, remark: &str) -> String {
    let fen = position.to_string();
    let mut tags = vec![("Event", name), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];
    tags.extend([("White", "?"), ("Black", "?"), ("Result", "*"), ("SetUp", "1"), ("FEN", &fen)]);
    let castling = fen.split(' ').nth(2).unwrap_or_default();
    if castling.contains(|flag| !"KQkq-".contains(flag)) {
        tags.push(("Variant", "Chess960"));
    }
    let tag = |(key, value): (&str, &str)| {
        let breaks = |sign: char| sign.is_control() || matches!(sign, '\u{2028}' | '\u{2029}');
        let value = value.replace(breaks, " ").replace('\\', r"\\").replace('"', r#"\""#);
        format!("[{key} \"{value}\"]\n")
    };
    let tags: String = tags.into_iter().map(tag).collect();

    let mut words = vec![format!("{{{remark}}}")];
    let black = u64::from(position.side_to_move() == Color::Black);
    let first = tree.map(first_moves).unwrap_or_default();
    write(&first, 2 * u64::from(position.fullmove_number()) + black, &mut words);
    words.push("*".into());
    let options = Options::new(79).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    format!("{tags}\n{}\n", textwrap::fill(&words.join(" "), options))
}

fn first_moves(tree: &Tree) -> Vec<Node<'_>> {
    let key = |(index, key)| attack(key, if index == 0 { &[GOOD] } else { &[GOOD, "{cook}"] });
    let mut first: Vec<_> = tree.keys.iter().enumerate().map(key).collect();
    first.extend(tree.defences.iter().map(defence));
    first.extend(tree.tries.iter().flatten().map(|own| attack(own, &[BAD, "{try}"])));
    first.extend(pass("{set play}", tree.set_play.iter().map(defence).collect()));
    first
}

fn attack<'a>(own: &'a Attack, notes: &[&'static str]) -> Node<'a> {
    let refutation = own.refutation.iter();
    let mut next: Vec<_> = refutation
        .map(|played| Node { san: &played.san, notes: vec![GOOD], next: Vec::new() })
        .collect();
    next.extend(own.defences.iter().map(defence));
    next.extend(pass("{threat}", own.threats.iter().map(|threat| attack(threat, &[])).collect()));
    let notes = notes.iter().copied().chain(own.zugzwang.then_some("{zugzwang}")).collect();
    Node { san: &own.played.san, notes, next }
}

fn defence(own: &Defence) -> Node<'_> {
    let notes: &[_] = if own.continuations.len() > 1 { &["{dual}"] } else { &[] };
    let next = own.continuations.iter().map(|next| attack(next, notes)).collect();
    Node { san: &own.played.san, notes: Vec::new(), next }
}

fn pass<'a>(note: &'static str, next: Vec<Node<'a>>) -> Option<Node<'a>> {
    (!next.is_empty()).then(|| Node { san: "--", notes: vec![note], next })
}

/// Writes alternatives. `ply` is twice their move number, plus one for Black.
fn write(nodes: &[Node<'_>], ply: u64, words: &mut Vec<String>) {
    let Some((main, others)) = nodes.split_first() else { return };
    let name = |node: &Node<'_>, words: &mut Vec<String>| {
        let dots = if ply.is_multiple_of(2) { "." } else { "..." };
        words.push(format!("{}{dots} {}", ply / 2, node.san));
        words.extend(node.notes.iter().map(|&note| note.to_owned()));
    };
    name(main, words);
    for other in others {
        words.push("(".into());
        name(other, words);
        write(&other.next, ply + 1, words);
        words.push(")".into());
    }
    write(&main.next, ply + 1, words);
}
