//! A cache bound to one game, and the draw rules as that game's searches see them.

use super::cache::{Cache, Place};
use super::{Frame, Search};
use crate::Query;
use crate::board::cpu::{Cpu, Portable, Tuned};
use crate::board::game::LAST_CLOCK;
use crate::board::state::Board;
use crate::board::{Game, Key};

/// The defender may claim a draw at this halfmove clock.
const CLAIM_CLOCK: u32 = 100;
/// Stands in for it where there are no claims. No clock gets so far.
const NO_CLAIM: u32 = 1 << 20;

/// Answers questions about the current position of one game.
///
/// Its searches share the cache. They may take turns or, where the target has 64-bit atomics, run
/// on several threads. For a single question, [`solve`](super::solve()) is simpler.
///
/// ```
/// use matein_core::board::{Cache, Frame, Prover};
/// use matein_core::{Color, Query, Slot};
///
/// let game = "k7/8/2K5/8/8/8/8/7R w - -".parse()?;
/// let (mut slots, mut scratch) = (vec![Slot::EMPTY; 4096], vec![Slot::EMPTY; 4096]);
/// let mut frames = vec![Frame::EMPTY; Frame::needed(2)];
/// let mut cache = Cache::new(&mut slots);
/// let prover = Prover::new(&mut cache, &game);
/// for (moves, verdict) in [(1, "none white 1"), (2, "win white 2")] {
///     let search = prover.search(Query::least(Color::White, moves), &mut frames);
///     assert_eq!(search.finder(&mut scratch).run(&mut |_| None).to_string(), verdict);
/// }
/// # Ok::<(), matein_core::board::SetupError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Prover<'a> {
    pub(super) cache: &'a Cache<'a>,
    pub(super) game: &'a Game,
    pub(super) tuned: Option<Tuned>,
    claim_clock: u32,
    /// 0 unless positions that the game has repeated are draws.
    history: u16,
    /// Keeps the entries of each goal apart. It is 0 for mate.
    goal_tag: u16,
    /// The highest clock that a node's plies may reach without a claim coming into view.
    pub(super) safe_clock: u32,
    #[cfg(feature = "endgames")]
    pub(super) recall: super::recall::Recall<'a>,
}

impl<'a> Prover<'a> {
    /// Binds `cache` to `game`, and chooses the fastest path that this processor has.
    pub fn new(cache: &'a mut Cache<'_>, game: &'a Game) -> Self {
        let history = cache.begin(game.has_draw_claims() && game.has_repetition());
        let claim_clock = if game.has_draw_claims() { CLAIM_CLOCK } else { NO_CLAIM };
        // The last ply mates or fails anyway, so the clock matters only on those before it.
        let (tuned, safe_clock) = (Tuned::detect(), claim_clock);
        Self {
            cache,
            game,
            tuned,
            claim_clock,
            history,
            goal_tag: 0,
            safe_clock,
            #[cfg(feature = "endgames")]
            recall: super::recall::Recall::NONE,
        }
    }

    /// Uses the path with small tables and no special instructions. It visits the same nodes.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { tuned: None, ..self }
    }

    /// The thousandths of the cache that are in use, as UCI's `hashfull` has them.
    pub fn cache_permille(&self) -> u32 {
        self.cache.permille()
    }

    /// Starts a search, which works in `frames`. With fewer than [`Frame::needed`] it goes as deep
    /// as they allow, and if that does not decide, the verdict is `unknown` for capacity.
    pub fn search(&self, query: Query, frames: &'a mut [Frame]) -> Search<'a> {
        Search::new(*self, query, frames)
    }

    /// The draw rules and the cache as a search for `goal` sees them.
    #[cfg(feature = "goals")]
    pub(super) fn for_goal(self, goal: crate::Goal) -> Self {
        use super::{MAX_REPETITION, cache::HISTORIES};
        const _: () = assert!(2 * HISTORIES as u32 + MAX_REPETITION < 1 << 12);
        match goal {
            crate::Goal::Mate => self,
            // A claim may come after the attacker's last move, and after the reply to it.
            crate::Goal::Stalemate => {
                Self { goal_tag: HISTORIES, safe_clock: self.claim_clock - 2, ..self }
            }
            crate::Goal::Draw { repetition } => Self {
                claim_clock: NO_CLAIM,
                history: 0,
                goal_tag: 2 * HISTORIES + repetition.min(MAX_REPETITION) as u16,
                safe_clock: NO_CLAIM,
                ..self
            },
        }
    }

    /// Whether the game, unless it has ended otherwise, is drawn as it stands: by rule, or by the
    /// claim of a defender who is to move.
    pub(super) fn starts_drawn(&self, attacking: bool) -> bool {
        let position = self.game.position();
        let (clock, occurrences) =
            if attacking { (LAST_CLOCK.into(), 5) } else { (CLAIM_CLOCK, 3) };
        self.claim_clock != NO_CLAIM
            && (position.halfmove_clock() >= clock || self.game.occurrences() >= occurrences)
            && position.find_move(|_| true).is_some()
    }

    /// Whether a position that the game has repeated may yet be entered from `board`. After a
    /// capture or a pawn move none can, and those always change the pawns or the number of pieces.
    #[inline(always)]
    pub(super) fn sees_history(&self, board: &Board) -> bool {
        let root = &self.game.position().board;
        self.history != 0
            && board.pawns == root.pawns
            && board.occupied().count_ones() == root.occupied().count_ones()
    }

    /// Whether the defender can claim a draw when a move leads to `board` and does not mate.
    ///
    /// A shortest mate never returns to a position, so repetitions within the search cannot change
    /// a value; only those that the game has prepared can.
    #[inline(always)]
    pub(super) fn is_draw(&self, board: &Board) -> bool {
        u32::from(board.clock) >= self.claim_clock || self.history != 0 && self.repeats(board)
    }

    #[cold]
    fn repeats(&self, board: &Board) -> bool {
        self.sees_history(board) && self.game.has_repeated(&Key::of(Portable, board))
    }

    /// The node's place in the cache, which leaves out what cannot matter within `depth`.
    #[inline(always)]
    pub(super) fn place(&self, cpu: impl Cpu, board: &Board, attacking: bool, depth: u8) -> Place {
        let plies = 2 * u32::from(depth) - u32::from(attacking);
        let clock = (u32::from(board.clock) + plies > self.safe_clock).then_some(board.clock as u8);
        let history = if self.sees_history(board) { self.history } else { 0 };
        Place::new(Key::of(cpu, board), attacking, clock, self.goal_tag + history)
    }
}

impl core::fmt::Debug for Prover<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Prover").field("game", self.game).finish_non_exhaustive()
    }
}
