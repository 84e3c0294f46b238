//! Owned memory, laid out for the kind of search that used it last.

use std::mem;

use matein_core::board::retro::{self, Tests};
use matein_core::board::stipulations;
use matein_core::plane::Key;
use matein_core::{Query, Reason, Slot};

use super::{Searcher, Supervisor, board, plane};
use crate::game::{Game, Plane};

/// Memory, and the threads that share it. What was proven stays until the layout changes.
pub(crate) struct Workspace {
    lent: Lent,
    pub(crate) threads: u32,
    /// Whether searches do without the CPU's special instructions and the large tables.
    pub(crate) portable: bool,
    /// The size of the memory, which also bounds what is built beside it.
    pub(crate) bytes: usize,
    /// Whether there may be anything to forget.
    used: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Board,
    Plane,
    Retro(Tests),
    Stipulations,
}

#[allow(clippy::large_enum_variant, reason = "a solver has one")]
enum Layout<'m> {
    Board(board::Memory<'m>),
    Plane(plane::Memory<'m>),
    Retro(retro::Search<'m>),
    Stipulations(stipulations::Memory<'m>),
}

#[ouroboros::self_referencing]
struct Lent {
    kind: Kind,
    slots: Vec<Slot>,
    #[borrows(mut slots)]
    #[not_covariant]
    layout: Layout<'this>,
}

impl Lent {
    fn lay_out(kind: Kind, slots: Vec<Slot>) -> Self {
        Self::new(kind, slots, |slots| match kind {
            Kind::Board => Layout::Board(board::Memory::new(slots)),
            Kind::Plane => Layout::Plane(plane::Memory::new(slots)),
            Kind::Retro(tests) => Layout::Retro(retro::Search::new(slots, tests)),
            Kind::Stipulations => Layout::Stipulations(stipulations::Memory::new(slots)),
        })
    }
}

impl Workspace {
    pub(crate) fn new(slots: Vec<Slot>, threads: u32) -> Self {
        let bytes = size_of_val(&*slots);
        let lent = Lent::lay_out(Kind::Board, slots);
        Self { lent, threads, portable: false, bytes, used: false }
    }

    /// Forgets what was proven.
    pub(crate) fn clear(&mut self) {
        if mem::take(&mut self.used) {
            self.lay_out(*self.lent.borrow_kind());
        }
    }

    /// Lets `work` put questions about `game`.
    pub(crate) fn search<T>(
        &mut self,
        game: &Game,
        work: impl FnOnce(&mut dyn Searcher) -> T,
    ) -> T {
        let (threads, portable) = (self.threads, self.portable);
        let kind = match game {
            Game::Board(_) => Kind::Board,
            Game::Plane(_) => Kind::Plane,
        };
        self.with(kind, |layout| match (layout, game) {
            (Layout::Board(memory), Game::Board(game)) => {
                work(&mut memory.searcher(game, threads, portable))
            }
            (Layout::Plane(memory), Game::Plane(game)) => work(&mut memory.searcher(game, threads)),
            _ => unreachable!("the layout is the game's"),
        })
    }

    /// Every first move that wins on the plane, with slides as ranges.
    pub(super) fn plane_keys(
        &mut self,
        game: &Plane,
        query: Query,
        supervisor: &mut dyn Supervisor,
    ) -> Result<Vec<Key>, Reason> {
        self.with(Kind::Plane, |layout| match layout {
            Layout::Plane(memory) => memory.keys(game, query, supervisor),
            _ => unreachable!("the layout is the plane's"),
        })
    }

    /// Lets `work` search backward.
    pub(crate) fn retro<T>(
        &mut self,
        tests: Tests,
        work: impl FnOnce(&mut retro::Search<'_>) -> T,
    ) -> T {
        self.with(Kind::Retro(tests), |layout| match layout {
            Layout::Retro(search) => work(search),
            _ => unreachable!("the layout is that of retrograde analysis"),
        })
    }

    /// Lets `work` search for helpplay, selfmates and the like.
    pub(super) fn stipulations<T>(
        &mut self,
        work: impl FnOnce(&mut stipulations::Memory<'_>) -> T,
    ) -> T {
        self.with(Kind::Stipulations, |layout| match layout {
            Layout::Stipulations(memory) => work(memory),
            _ => unreachable!("the layout is that of stipulations"),
        })
    }

    fn with<T>(&mut self, kind: Kind, work: impl FnOnce(&mut Layout<'_>) -> T) -> T {
        if *self.lent.borrow_kind() != kind {
            self.lay_out(kind);
        }
        self.used = true;
        self.lent.with_layout_mut(work)
    }

    fn lay_out(&mut self, kind: Kind) {
        let old = mem::replace(&mut self.lent, Lent::lay_out(Kind::Plane, Vec::new()));
        self.lent = Lent::lay_out(kind, old.into_heads().slots);
    }
}
