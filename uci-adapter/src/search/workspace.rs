//! Owned memory, laid out for the kind of search that used it last.

use std::mem;

use matein_core::Slot;
use matein_core::board::retro::{self, Tests};
use matein_core::board::stipulations::{self, Gallery};
use matein_core::plane::{Chase, Lasting, Position};

use super::{Searcher, board, plane};
use crate::game::Game;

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
    /// Whether on 8×8 the cache makes room for endgame tables.
    roomy: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Board { roomy: bool },
    Plane,
    Retro(Tests),
    Stipulations,
}

#[allow(clippy::large_enum_variant, reason = "a solver has one")]
enum Layout<'m> {
    Board(board::Memory<'m>),
    Plane(plane::Memory<'m>),
    Retro(retro::Search<'m>),
    /// The cache, and the room for the threads' galleries.
    Stipulations(stipulations::Memory<'m>, &'m mut [Slot]),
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
            Kind::Board { roomy } => Layout::Board(board::Memory::new(slots, roomy)),
            Kind::Plane => Layout::Plane(plane::Memory::new(slots)),
            Kind::Retro(tests) => Layout::Retro(retro::Search::new(slots, tests)),
            Kind::Stipulations => {
                let quarter = slots.len() / 4;
                let (room, cache) = slots.split_at_mut(quarter);
                Layout::Stipulations(stipulations::Memory::new(cache), room)
            }
        })
    }
}

impl Workspace {
    pub(crate) fn new(slots: Vec<Slot>, threads: u32) -> Self {
        let bytes = size_of_val(&*slots);
        let lent = Lent::lay_out(Kind::Board { roomy: false }, slots);
        Self { lent, threads, portable: false, bytes, used: false, roomy: false }
    }

    /// Forgets what was proven.
    pub(crate) fn clear(&mut self) {
        if mem::take(&mut self.used) {
            self.lay_out(*self.lent.borrow_kind());
        }
    }

    /// Chooses the layout for questions about `game` that go so many `moves` deep.
    pub(crate) fn prepare(&mut self, game: &Game, moves: u32) {
        // No shorter search takes as long as large tables do.
        if let Some(game) = game.as_board().filter(|_| moves > 5) {
            let slots = self.bytes / size_of::<Slot>();
            self.roomy = board::wants_room(game.position(), slots).unwrap_or(self.roomy);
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
            Game::Board(_) => Kind::Board { roomy: self.roomy },
            Game::Plane(_) | Game::Space(_) => Kind::Plane,
        };
        self.with(kind, |layout| match (layout, game) {
            (Layout::Board(memory), Game::Board(game)) => {
                work(&mut memory.searcher(game, threads, portable))
            }
            (Layout::Plane(memory), _) => work(&mut memory.searcher(game, threads)),
            _ => unreachable!("the layout is the game's"),
        })
    }

    /// Lends the memory of the plane's exact searches.
    pub(super) fn scratch<T>(&mut self, work: impl FnOnce(&mut Lasting<'_>) -> T) -> T {
        self.with(Kind::Plane, |layout| match layout {
            Layout::Plane(memory) => work(&mut memory.0.spare()),
            _ => unreachable!("the layout is the plane's"),
        })
    }

    /// Lets `work` ask the chase for the material of `position`, if there is one.
    pub(crate) fn chase<T>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&mut Chase<'_>) -> T,
    ) -> Option<T> {
        self.with(Kind::Plane, |layout| match layout {
            Layout::Plane(memory) => memory.0.take_up(position).0.as_mut().map(work),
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

    /// Lets `work` search for helpplay, selfmates and the like, with a gallery for each thread.
    pub(super) fn stipulations<T>(
        &mut self,
        work: impl FnOnce(&mut stipulations::Memory<'_>, Vec<Gallery<'_>>) -> T,
    ) -> T {
        let threads = self.threads as usize;
        self.with(Kind::Stipulations, |layout| match layout {
            Layout::Stipulations(memory, room) => {
                let mut shares = room.chunks_mut((room.len() / threads).max(1));
                let gallery = |_| Gallery::new(shares.next().unwrap_or_default());
                work(memory, (0..threads).map(gallery).collect())
            }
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
