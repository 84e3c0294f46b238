//! A problem line: a FEN or an ICN, then EPD operations.

use anyhow::{Context, Result, bail, ensure};
use matein_core::board::Position;
use matein_core::uci::Start;

use super::position::{self, Form};
use super::stated::Stated;
use super::text::{self, excerpt};

/// What a line says. Its position and moves are not yet checked.
pub(crate) struct Statement {
    form: Form,
    position: String,
    /// Whether the position is a FEN that ends before its castling field.
    castling_is_open: bool,
    pub(crate) chess960: bool,
    /// Where in a game in ICN to stop, if not at its end.
    pub(crate) ply: Option<i32>,
    /// In UCI or ICN form, to be played first.
    pub(crate) moves: String,
    pub(crate) stated: Option<Stated>,
    /// The words of `bm`, where it names moves.
    pub(crate) keys: String,
    /// A question that claims no answer.
    pub(crate) within: Option<Stated>,
    pub(crate) id: Option<String>,
    /// Where the start and the moves are a `history`: the FEN to which they must lead.
    pub(crate) reached: Option<String>,
    /// The operations that an answer need not replace, as they were written.
    pub(crate) other_operations: Vec<String>,
}

impl Statement {
    pub(crate) fn read(line: &str) -> Result<Self> {
        let line = text::plain(&text::unquoted(line));
        let line = position::unlinked(&line).unwrap_or(line);
        ensure!(
            !text::is_numbered_board(&line),
            "put a stipulation after the position, and a number before it as '2.'"
        );
        let bare = position::without_label(&line);
        let form = position::form(bare)
            .with_context(|| format!("'{}' is neither a FEN nor an ICN", excerpt(&line)))?;
        let (given, rest) = position::split(bare, form);
        let operations = Operations::read(rest)?;
        let counters = [operations.clock.unwrap_or("0"), operations.move_number.unwrap_or("1")];
        let mut statement = Self {
            form,
            position: match form {
                Form::Fen => position::complete_fen(given, counters)?.join(" "),
                _ => given.to_owned(),
            },
            castling_is_open: form == Form::Fen && given.split_whitespace().count() < 3,
            chess960: operations.chess960,
            ply: operations.ply,
            moves: operations.moves.to_owned(),
            stated: operations.stated.or(operations.implied),
            keys: operations.keys.join(" "),
            within: operations.within,
            id: operations.id.map(str::to_owned),
            reached: None,
            other_operations: operations.others.into_iter().map(str::to_owned).collect(),
        };
        if let Some(history) = operations.history {
            let parts = history.split_once(" moves ");
            let (fen, moves) = parts
                .filter(|_| form == Form::Fen && statement.moves.is_empty())
                .context("'history' takes \"FEN moves ...\", after a FEN without 'moves'")?;
            statement.reached = Some(std::mem::replace(&mut statement.position, fen.to_owned()));
            statement.moves = moves.to_owned();
        }
        Ok(statement)
    }

    pub(crate) fn start(&self) -> Start<'_> {
        match self.form {
            Form::Initial => Start::Initial,
            Form::Fen => Start::Fen(&self.position),
            Form::Icn => Start::Icn(&self.position),
        }
    }

    /// Where the line is silent on castling, follows the convention of problems: a king and a rook
    /// on their home squares may castle. It gives a warning if any do.
    pub(crate) fn grant_castling(&mut self) -> Option<String> {
        if !std::mem::take(&mut self.castling_is_open) {
            return None;
        }
        let hopeful = self.position.replacen(" - ", " KQkq ", 1);
        let fen = Position::from_fen(&hopeful).ok()?.0.to_string();
        let rights = fen.split(' ').nth(2).filter(|&rights| rights != "-")?;
        let warning = format!("castling is not stated; by convention the rights are {rights}");
        self.position = fen;
        Some(warning)
    }
}

/// The operations that matter here. Others are passed over, as EPD asks.
#[derive(Default)]
struct Operations<'a> {
    stated: Option<Stated>,
    /// A mate that follows from a score or a move, and counts only if none is stated.
    implied: Option<Stated>,
    keys: Vec<&'a str>,
    within: Option<Stated>,
    id: Option<&'a str>,
    ply: Option<i32>,
    moves: &'a str,
    clock: Option<&'a str>,
    move_number: Option<&'a str>,
    chess960: bool,
    history: Option<&'a str>,
    others: Vec<&'a str>,
}

impl<'a> Operations<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let mut operations = Self::default();
        // A quote that is never closed would hide the operations after it.
        let (mut quotes_left, mut quoted) = (text.matches('"').count(), false);
        let ends_operation = |sign| {
            if sign == '"' {
                quotes_left -= 1;
                quoted = !quoted && quotes_left > 0;
            }
            sign == ';' && !quoted
        };
        for operation in text.split(ends_operation).map(str::trim) {
            // Without its semicolon, an unknown one is more likely a slip in the position.
            let is_fine = operations.take(operation)? || text.contains(';');
            ensure!(is_fine, "'{}' follows the position", excerpt(operation));
        }
        Ok(operations)
    }

    /// Tells whether the operation is known.
    fn take(&mut self, operation: &'a str) -> Result<bool> {
        let (opcode, operand) = operation.split_once(' ').unwrap_or((operation, ""));
        let operand = operand.trim_start();
        let is_stipulation = |word: &str| {
            let mut parts = word.split('#');
            word.contains('#') && parts.any(|part| part.starts_with(|c: char| c.is_ascii_digit()))
        };
        match opcode.to_ascii_lowercase().as_str() {
            "bm" | "ce" if operand.starts_with(['#', 'M']) => self.state(operand)?,
            "bm" | "ce" if operand.contains(" dm ") || operand.contains(" #") => {
                bail!("a ';' is missing in '{}'", excerpt(operation))
            }
            "bm" | "ce" => {
                let mates = operand.ends_with('#').then_some(Stated(1));
                self.implied = self.implied.or(mates).or(Stated::of_score(operand));
                self.keys.extend(opcode.eq_ignore_ascii_case("bm").then_some(operand));
                self.others.push(operation);
            }
            "dm" => self.state(operand)?,
            "mate" if operand.starts_with("in ") => self.state(operation)?,
            "within" => self.within = Some(Stated::read(operand)?),
            "id" => self.id = Some(operand.trim_matches('"')),
            "ply" => self.ply = Some(operand.parse().context("'ply' takes a number")?),
            "moves" => self.moves = operand,
            "hmvc" => self.clock = Some(operand),
            "fmvn" => self.move_number = Some(operand),
            "variant" => self.chess960 = is_chess960(operand.trim_matches('"'))?,
            "history" => self.history = Some(operand.trim_matches('"')),
            // `verdict` and `stated` are what `--epd` says of an earlier run.
            "" | "#" | "//" | "verdict" | "stated" => {}
            // A diagram's count of pieces, as in `(3+4) #2`.
            _ if opcode.starts_with('(') && opcode.contains('+') && !operand.starts_with('(') => {
                return self.take(operand);
            }
            _ if opcode.starts_with("bm#") => self.state(&operation[2..])?,
            _ if opcode.starts_with('#') || is_stipulation(opcode) => self.state(operation)?,
            _ => {
                self.others.push(operation);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn state(&mut self, text: &str) -> Result<()> {
        let stated = Stated::read(text)?;
        match self.stated.replace(stated) {
            Some(other) if other != stated => bail!("the line states both {other} and {stated}"),
            _ => Ok(()),
        }
    }
}

/// Tells Chess960 from orthodox chess by a variant's name, and refuses any other.
pub(super) fn is_chess960(variant: &str) -> Result<bool> {
    let name = variant.to_lowercase().replace([' ', '-'], "");
    match name.as_str() {
        "" | "?" | "standard" | "normal" | "chess" | "fromposition" => Ok(false),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" => Ok(true),
        _ => bail!("the variant '{}' is not supported", excerpt(variant)),
    }
}
