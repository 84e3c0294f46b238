//! Olive's `.olv`: one document of YAML for each problem, with Popeye's words for pieces, options
//! and twins.

use std::collections::BTreeSet;

use super::twin::fairy_condition;
use super::words::Words;
use super::yaml::Document;
use super::{Composition, Problems, popeye};
use crate::read::error::{Result, error, require};
use crate::read::input::Input;
use crate::read::lines::{Line, MAX_LINE};
use crate::read::options::Options;
use crate::read::text::{self, excerpt};
use crate::read::{stipulation, tag};

/// The keys that are used, or do not bear on the question.
const KEYS: [&str; 20] = [
    "algebraic",
    "ash",
    "authors",
    "award",
    "comments",
    "date",
    "distinction",
    "foreignids",
    "glyphs",
    "id",
    "intended-solutions",
    "keywords",
    "legend",
    "options",
    "reprints",
    "solution",
    "source",
    "source-id",
    "stipulation",
    "twins",
];
/// The most lines before `algebraic:` that are looked through to tell the format.
const MAX_HEAD: usize = 256;
/// The most bytes that are kept of a tag.
const MAX_TAG: usize = 4096;

/// The key that a line opens, unless the line is indented.
fn key(line: &str) -> Option<&str> {
    let (key, rest) = line.split_once(':')?;
    let is_word = key.chars().all(|sign| sign.is_ascii_lowercase() || matches!(sign, '-' | '_'));
    Some(key).filter(|_| is_word && !key.is_empty() && (rest.is_empty() || rest.starts_with(' ')))
}

/// Whether a line is a mark between documents, or starts a record in another format.
fn ends_document(line: &str) -> bool {
    let is_indented = line.starts_with(char::is_whitespace);
    line.starts_with("---")
        || line.trim_end() == "..."
        || !is_indented
            && (text::starts_with_board(line) || tag::starts(line) || popeye::starts(line))
}

/// Whether a problem starts on `first`. Unless it `follows` another, its pieces have to show that.
pub(in crate::read) fn starts(first: &Line, follows: bool, input: &mut Input<'_>) -> bool {
    let has_pieces = |line: &Line| key(line.start()) == Some("algebraic");
    let opening = key(first.start());
    if !opening.is_some_and(|key| follows || KEYS.contains(&key)) {
        return false;
    }
    let (mut head, mut found) = (Vec::new(), follows || has_pieces(first));
    while !found
        && head.len() < MAX_HEAD
        && let Some(line) = input.next()
    {
        let text = line.start();
        let is_yaml = text.is_empty() || text.starts_with([' ', '-', '#']) || key(text).is_some();
        // A key that comes again is another record's, so no line is looked through twice in vain.
        let goes_on = is_yaml && !ends_document(text) && key(text) != opening;
        found = has_pieces(&line);
        head.push(line);
        if !goes_on {
            break;
        }
    }
    input.put_all_back(head);
    found
}

/// Reads the problem that starts on `first`.
pub(in crate::read) fn read(first: &Line, input: &mut Input<'_>, options: Options) -> Problems {
    let mut composition = Composition::new(first.number);
    let document = gather(first, input).and_then(|text| Document::read(&text, first.number));
    if let Err(fault) = document.and_then(|document| fill(&mut composition, &document, first)) {
        composition.diagram.fault = Some(fault);
    }
    composition.into_problems(options)
}

fn gather(first: &Line, input: &mut Input<'_>) -> Result<String> {
    let mut document = Ok(String::new());
    let mut next = Some(first.clone());
    while let Some(line) = next {
        if ends_document(line.start()) {
            if !line.start().starts_with("...") {
                input.put_back(line);
            }
            break;
        }
        document = document.and_then(|mut document: String| {
            let text = line.text()?;
            match text.strip_prefix("stipulation:").map(str::trim) {
                // To YAML, `#2` without quotes is a comment.
                Some(signs) if signs.starts_with('#') => {
                    document.push_str(&format!("stipulation: {}", text::quoted(signs)));
                }
                _ => document.push_str(text),
            }
            document.push('\n');
            require!(
                document.len() <= MAX_LINE,
                Limit,
                "the problem is longer than {MAX_LINE} bytes"
            );
            Ok(document)
        });
        next = input.next();
    }
    document
}

fn fill(composition: &mut Composition, document: &Document, line: &Line) -> Result<()> {
    let words = |text: &str| Words::new(line.rest(text), None);
    let finish = |mut words: Words<'_, '_>, text: &str| match words.peek() {
        Some(_) => Err(error!(Syntax, "'{}' cannot be read to its end", excerpt(text))),
        None => Ok(()),
    };
    for option in document.all("options") {
        let mut words = words(option);
        if !composition.settings.read(&mut words)? {
            return Err(fairy_condition(option));
        }
        finish(words, option)?;
    }
    let (mut twins, mut unused) = (Vec::new(), BTreeSet::new());
    for (path, value) in &document.0 {
        match path.split_once('.').unwrap_or((path, "")) {
            ("algebraic", color) => {
                let mut words = words(&format!("{color} {value}"));
                composition.diagram.diagram.add(&mut words, false)?;
                finish(words, value)?;
            }
            ("twins", letter) => twins.push((letter, value)),
            (key, _) if !KEYS.contains(&key) => drop(unused.insert(key)),
            _ => {}
        }
    }
    let unused = unused.into_iter().take(KEYS.len());
    composition.warnings.extend(unused.map(|key| format!("the key '{key}' is not used")));
    if let Some(signs) = document.get("stipulation") {
        composition.diagram.stipulate(signs);
    }
    if let Some(intended) = document.get("intended-solutions") {
        composition.solutions = stipulation::count(intended);
        let warning = || format!("'{}' is no number of solutions", excerpt(intended));
        composition.warnings.extend(composition.solutions.is_none().then(warning));
    }
    credit(composition, document);
    twins.sort_by_key(|&(letter, _)| letter);
    // Where even the first position is a twin, the diagram is not solved.
    composition.is_zero = twins.first().is_some_and(|&(letter, _)| letter == "a");
    for (_, changes) in twins {
        let mut words = words(changes);
        composition.begin_twin(line.number, &mut words);
        while composition.take_change(&mut words) {}
        composition.note(finish(words, changes));
    }
    Ok(())
}

/// Takes the authors, the source and the award, in the older form of the file or the newer.
fn credit(composition: &mut Composition, document: &Document) {
    let get = |path| document.get(path).map(str::to_owned);
    let joined = |parts: Vec<Option<String>>, gap| {
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join(gap))
    };
    let list = |path| joined(document.all(path).map(|item| Some(item.to_owned())).collect(), "; ");
    let date = ["source.date.year", "source.date.month", "source.date.day"]
        .map(|path| document.get(path).map(|number| format!("{number:0>2}")));
    let source = vec![
        get("source").or(get("source.name")),
        get("source.volume").map(|volume| format!("vol. {volume}")),
        get("source.issue").map(|issue| format!("issue {issue}")),
        get("source.round").map(|round| format!("round {round}")),
        get("source-id").or(get("source.problemid").map(|number| format!("no. {number}"))),
        get("date").or(joined(date.into(), "-")),
    ];
    let award = vec![get("distinction").or(get("award.distinction")), get("award.tourney.name")];
    for (name, value) in [
        ("Author", list("authors")),
        ("Source", joined(source, ", ")),
        ("Award", joined(award, ", ")),
        ("Keywords", list("keywords")),
        ("Comment", list("comments")),
    ] {
        if let Some(value) = value {
            composition.tags.push(name, &value[..value.floor_char_boundary(MAX_TAG)]);
        }
    }
    composition.title = document.get("id").map(excerpt);
}
