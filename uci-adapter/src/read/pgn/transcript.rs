//! One game of a PGN file, and the problem that it poses.

use crate::read::draft::Draft;
use crate::read::error::{Error, Result, error, require};
use crate::read::moves::{Movetext, Sequence};
use crate::read::options::{At, Options};
use crate::read::position::Start;
use crate::read::problem::{Problem, Tags};
use crate::read::score::Score;
use crate::read::setup::Setup;
use crate::read::stipulation::Demand;
use crate::read::{epd, text};

/// A game as its file gives it.
#[derive(Default)]
pub(in crate::read) struct Transcript {
    /// Its first line in the file.
    pub(in crate::read) line: u64,
    pub(super) tags: Tags,
    /// Those on the main line, each with the plies before it.
    pub(super) comments: Vec<(usize, String)>,
    pub(super) moves: Movetext,
    /// All but the main line's moves, if the whole game is wanted. Each has the plies before it.
    pub(super) notes: Vec<(usize, String)>,
    /// Whether some comments or tags are left out.
    pub(super) is_abridged: bool,
    /// The first breach of PGN's syntax, and its line.
    pub(super) fault: Option<(u64, Error)>,
}

impl Transcript {
    pub(super) fn new(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// The game's problem, or the line and the cause of its fault.
    pub(in crate::read) fn into_problem(self, options: Options) -> Result<Problem, (u64, Error)> {
        let in_tags = |error| (self.line, error);
        let (mut setup, line, is_composed) = self.replay(options)?;
        if options.at == At::Whole {
            let stop = line.fault_within(usize::MAX);
            let warnings = [
                stop.map(|stop| format!("the game is not read to its end: {}", stop.error)),
                self.is_abridged
                    .then(|| "the game's comments are too long to be kept whole".to_owned()),
            ];
            setup.problem.warnings.extend(warnings.into_iter().flatten());
            let moves = line.plies[..stop.map_or(line.plies.len(), |stop| stop.ply)].to_vec();
            setup.problem.score = Some(Score { moves, notes: self.notes });
            return setup.finish().map_err(|error| (self.line, error));
        } else if setup.problem.stipulation.is_some() && is_composed && options.at == At::Problem {
            setup.pass_over(line.written > 0);
            return setup.finish().map_err(in_tags);
        }
        let (own_ply, stated) = match setup.problem.stated {
            stated if !is_composed => (line.written, stated),
            Some(stated) => (line.lead_in(Some(stated)), Some(stated)),
            None => match line.mate_after(line.lead_in(None)).filter(|_| line.written > 0) {
                None => (line.written, None),
                shown => (line.lead_in(None), shown),
            },
        };
        let ply = match options.at {
            At::Problem | At::Whole => Some(own_ply),
            At::After(plies) => Some(plies.into()).filter(|&ply| ply <= line.written),
            At::Before(plies) => line.written.checked_sub(plies.into()),
        };
        let too_short = || in_tags(error!(Move, "the game has only {} plies", line.written));
        let ply = ply.ok_or_else(too_short)?;
        let is_solution = is_composed && stated.is_some() && ply == own_ply;
        setup.advance(&line, ply)?;
        if let Some(stop) = line.fault_within(usize::MAX).filter(|_| !is_solution) {
            if ply == line.written || matches!(options.at, At::Before(_)) {
                return Err((stop.line, stop.error.clone()));
            }
            setup.problem.warnings.push(format!("the game is not read to its end: {}", stop.error));
        }
        setup.problem.claims_stipulation &= ply == 0;
        setup.problem.stated = stated.filter(|_| ply == own_ply);
        setup.problem.within = line.mate_after(ply).or(setup.problem.within);
        if is_solution {
            setup.store(&line, ply);
        }
        setup.finish().map_err(in_tags)
    }

    /// The first position, the main line as far as it can be played, and whether the game may be a
    /// problem with its solution.
    fn replay(&self, options: Options) -> Result<(Setup, Sequence, bool), (u64, Error)> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let in_tags = |error| (self.line, error);
        let (draft, is_composed) = self.draft().map_err(in_tags)?;
        let setup = Setup::new(draft, Some(&self.moves), options).map_err(in_tags)?;
        let line = self.moves.play(&setup.problem.game, options.language);
        Ok((setup, line, is_composed))
    }

    fn draft(&self) -> Result<(Draft, bool)> {
        let fen = self.tags.get("fen");
        let lacks_fen = self.tags.get("setup") == Some("1") && fen.is_none();
        require!(!lacks_fen, Position, "the game has a SetUp tag but no FEN tag");
        let mut draft = fen.map_or(Ok(Draft::new(Start::Initial)), epd::draft)?;
        require!(draft.moves.is_empty(), Position, "the position has moves of its own");
        require!(!matches!(draft.start, Start::Icn(_)), Position, "the FEN tag holds no FEN");
        let tags = self.tags.iter().filter(|(_, value)| !matches!(*value, "" | "?" | "-"));
        let mut others = Vec::new();
        for (name, value) in tags.filter(|(name, _)| !name.eq_ignore_ascii_case("fen")) {
            if !draft.take_field(&text::letters(name), value)? {
                others.push(value);
            }
        }
        let was_played = self.tags.get("timecontrol").is_some() || draft.chess960;
        let is_composed = fen.is_some() && !(was_played && draft.stipulations.is_empty());
        if is_composed {
            let comments = self.comments.iter().take_while(|(plies, _)| *plies == 0);
            let comments = comments.map(|(_, comment)| comment.as_str());
            // Collections put a bare `#2` in a first comment, or where Black's name would stand.
            let mut signs = comments.clone().chain(self.tags.get("black"));
            let bare =
                signs.find_map(|text| text.starts_with('#').then(|| Demand::read(text).ok())?);
            if draft.stipulations.is_empty() {
                draft.stipulations.extend(bare);
            }
            draft.remarks.extend(comments.chain(others).map(str::to_owned));
        }
        draft.id = self.tags.game_name().or(draft.id);
        draft.tags = self.tags.clone();
        Ok((draft, is_composed))
    }
}
