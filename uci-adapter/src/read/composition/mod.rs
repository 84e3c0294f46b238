//! Problems as composers keep them: in Popeye's input language, and in Olive's files, which use
//! its words. Either fills in a [`Composition`], of which each twin is a problem.

mod diagram;
pub(super) mod olive;
pub(super) mod popeye;
mod settings;
mod twin;
mod words;
mod yaml;

use matein_core::board::stipulations::Play;
use matein_core::{Color, Piece, Role};

use super::draft::Draft;
use super::error::{Error, Result, error, require};
use super::options::Options;
use super::position::{Fen, Start};
use super::problem::{Problem, Tags};
use settings::Settings;
use twin::{CHANGES, Change, Twin};
use words::{Words, meaning};

const MAX_TWINS: usize = 1000;
/// More changes than a board has squares.
const MAX_CHANGES: usize = 200;
/// From this length on, the fifty-move rule could end a solution. It does not hold in compositions.
const LONG: u32 = 50;

/// Each problem with its line in the file.
pub(super) type Problems = Vec<(u64, Result<Problem>)>;

#[derive(Default)]
struct Composition {
    /// The position as it is given.
    diagram: Twin,
    twins: Vec<Twin>,
    /// Whether only the twins are to be solved.
    is_zero: bool,
    settings: Settings,
    title: Option<String>,
    tags: Tags,
    solutions: Option<u32>,
    warnings: Vec<String>,
}

impl Composition {
    fn new(line: u64) -> Self {
        Self { diagram: Twin { line, ..Twin::default() }, ..Self::default() }
    }

    /// The position that is being described.
    fn latest(&mut self) -> &mut Twin {
        self.twins.last_mut().unwrap_or(&mut self.diagram)
    }

    fn note(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.latest().fault.get_or_insert(error);
        }
    }

    /// Begins a twin of the diagram, or if `words` go on with `Continued`, of the last twin.
    fn begin_twin(&mut self, line: u64, words: &mut Words<'_, '_>) {
        if self.twins.len() == MAX_TWINS {
            self.diagram
                .fault
                .get_or_insert(error!(Limit, "there are more than {MAX_TWINS} twins"));
            return;
        }
        let continued =
            words.take(|word| meaning(word, &CHANGES).filter(|it| *it == Change::Continued));
        let model = if continued.is_some() { self.latest() } else { &mut self.diagram };
        let changes = continued.map(|_| "continued".to_owned()).into_iter().collect();
        let twin = Twin { line, changes, ..model.clone() };
        self.twins.push(twin);
    }

    /// Makes a change to the latest twin, and tells whether `words` named one.
    fn take_change(&mut self, words: &mut Words<'_, '_>) -> bool {
        let Some(change) = words.keyword(&CHANGES) else { return false };
        let twin = self.latest();
        let outcome = match twin.changes.len() {
            MAX_CHANGES.. => Err(error!(Limit, "the twin has more than {MAX_CHANGES} changes")),
            _ => twin.change(change, words),
        };
        self.note(outcome);
        true
    }

    /// The problems, of which those that fail for one reason count as one.
    fn into_problems(self, options: Options) -> Problems {
        if let Some(fault) = self.diagram.fault {
            return vec![(self.diagram.line, Err(fault))];
        }
        let all = (!self.is_zero).then_some(&self.diagram).into_iter().chain(&self.twins);
        let (mut problems, mut faults) = (Problems::new(), Vec::new());
        for (index, twin) in all.enumerate() {
            for &is_reversed in self.settings.reversals() {
                let name = self.name(index, twin, is_reversed);
                let problem = match self.problem(twin, is_reversed, name.clone(), options) {
                    Err(fault) if faults.contains(&fault) => continue,
                    Err(fault) => {
                        faults.push(fault.clone());
                        Err(match name.filter(|_| index > 0 || is_reversed) {
                            Some(name) => Error::new(fault.kind(), format_args!("{name}: {fault}")),
                            None => fault,
                        })
                    }
                    problem => problem,
                };
                problems.push((twin.line, problem));
            }
        }
        problems
    }

    /// Such as `b) move b4 f3`, unless the composition is a single problem.
    fn name(&self, index: usize, twin: &Twin, is_reversed: bool) -> Option<String> {
        let letter = match u8::try_from(index) {
            Ok(index @ ..26) => format!("{})", char::from(b'a' + index)),
            _ => format!("z{})", index - 25),
        };
        let said = twin.changes.iter().map(String::as_str).chain(is_reversed.then_some("duplex"));
        let said = said.collect::<Vec<_>>().join(", ");
        let name = if self.twins.is_empty() { said } else { format!("{letter} {said}") };
        Some(name.trim_end().to_owned()).filter(|name| !name.is_empty())
    }

    fn problem(
        &self,
        twin: &Twin,
        is_reversed: bool,
        name: Option<String>,
        options: Options,
    ) -> Result<Problem> {
        twin.fault.clone().map_or(Ok(()), Err)?;
        require!(twin.diagram.pieces().next().is_some(), Position, "the problem has no pieces");
        for color in [Color::White, Color::Black] {
            let king = Piece { color, role: Role::King };
            let has_king = twin.diagram.pieces().any(|(_, piece)| piece == king);
            require!(has_king, Unsupported, "a position without a {color} king is not supported");
        }
        let mut warnings = [&self.warnings[..], &self.settings.warnings].concat();
        // The caller's stipulation also replaces one that is not understood.
        let own = match twin.stipulation.clone().transpose() {
            Err(_) if options.stipulation.is_some() => None,
            own => own?,
        };
        let asked = options.stipulation.or(own);
        let (demand, mover) = match own.filter(|_| own == asked) {
            Some(own) => self.settings.ask(own, &mut warnings).map(|it| (Some(it.0), it.1))?,
            None => (None, asked.map_or(Color::White, |asked| asked.conventional_mover())),
        };
        let is_proof_game = asked.is_some_and(|asked| asked.play() == Play::ProofGame);
        require!(!(is_proof_game && is_reversed), Unsupported, "a proof game has no duplex");
        let mover = if is_reversed { !mover } else { mover };
        let mut fen = Fen::read(&twin.diagram.board())?;
        fen.state_side(Some(mover));
        // Where the past is the question, the rights are part of the answer.
        if options.conventions && !is_proof_game {
            fen.fields[2] = Some(self.settings.castling(&twin.diagram)?);
            fen.fields[3] = Some(self.settings.en_passant(mover));
        }
        let mut draft = Draft::new(Start::Fen(fen));
        draft.stipulations.extend(demand);
        draft.intended = self.solutions.filter(|_| demand.is_some());
        let names: Vec<_> = self.title.iter().chain(&name).map(String::as_str).collect();
        (draft.id, draft.tags) = ((!names.is_empty()).then(|| names.join(", ")), self.tags.clone());
        draft.warnings = warnings;
        let mut problem = draft.into_problem(options)?;
        problem.game.set_draw_claims(asked.is_none_or(|asked| asked.moves() < LONG));
        Ok(Problem { is_composition: true, twin: name, ..problem })
    }
}
