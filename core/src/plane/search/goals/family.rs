//! Whether a position belongs to a family in which the attacker can keep the play for ever.
//!
//! The search adds one member at a time: each reply of the defender that is new, and for the
//! attacker some move. Every choice is of the form "there is a move after which the rest succeeds",
//! so slides are swept as in any node. But the members stay where they are while play goes on. A
//! slide therefore takes a new variable, and guards tell which positions are equal.

use core::cell::{Cell, RefCell};
use core::iter;

use super::Found;
use crate::Reason;
use crate::plane::Position;
use crate::plane::guard::Guards;
use crate::plane::search::Search;
use crate::plane::search::board::{Board, Man, Side};

/// The most positions that [`Goal::Draw`](crate::Goal::Draw) may ask for. With more, a search ends in
/// [`Reason::Capacity`].
pub const MAX_REPETITION: u32 = 32;

/// Each side has to move away and back.
const SMALLEST: u32 = 4;

/// Hears of each member once a family is complete.
type Listener<'l> = &'l dyn Fn(&Board);

struct Member<'m> {
    board: Board,
    number: u32,
    previous: Option<&'m Member<'m>>,
}

/// A set of positions that may yet grow into a family.
#[derive(Clone, Copy)]
struct Draft<'m> {
    newest: &'m Member<'m>,
    /// The members whose moves are known to stay in the set, as bits by number.
    closed: u32,
    size: u32,
    listener: Listener<'m>,
}

impl<'m> Draft<'m> {
    fn members(self) -> impl Iterator<Item = &'m Member<'m>> {
        iter::successors(Some(self.newest), |member| member.previous)
    }

    /// The defender's members come first, since they leave no choice and may overfill the set.
    fn open_member(self) -> Option<&'m Member<'m>> {
        let open = || self.members().filter(move |member| self.closed >> member.number & 1 == 0);
        open().find(|member| member.board.turn == Side::Defender).or_else(|| open().next())
    }

    fn closing(self, member: &Member) -> Self {
        Self { closed: self.closed | 1 << member.number, ..self }
    }
}

impl Search<'_> {
    /// Whether the root is in a family of at most `repetition`, which `report` then hears of.
    pub(crate) fn list_family(
        &mut self,
        repetition: u32,
        report: &mut dyn FnMut(Position),
    ) -> Result<bool, Reason> {
        let (report, definitions) = (RefCell::new(report), self.root.definitions);
        self.is_in_family(repetition, &|board| {
            let mut position = Position { definitions, ..Position::empty(board.side_to_move()) };
            for home in 0..board.all().len() {
                // The men of a board make a position.
                let man = board.men().find(|man| usize::from(man.home) == home);
                man.map(|man| position.put(man.at.square(), man.piece));
            }
            report.borrow_mut()(position);
        })
    }

    /// Whether the position is in a family of at most `repetition`. The guard on top is empty.
    ///
    /// `listener` hears of the members of one such family, this position first.
    pub(super) fn is_in_family(
        &mut self,
        repetition: u32,
        listener: Listener,
    ) -> Result<bool, Reason> {
        if repetition > MAX_REPETITION || self.board.has_site_rules() {
            return Err(Reason::Capacity);
        }
        let first = Member { board: self.board.clone(), number: 0, previous: None };
        // Small families take far less work to find.
        for size in (SMALLEST..=repetition).filter(|&size| size % 2 == 0 || size == repetition) {
            self.guards().0.clear();
            if self.completes(Draft { newest: &first, closed: 0, size, listener })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a draft grows into a family. It adds to the guard on top.
    fn completes(&mut self, draft: Draft) -> Result<bool, Reason> {
        let Some(member) = draft.open_member() else {
            let numbered = |number| draft.members().find(|member| member.number == number);
            (0..draft.size).filter_map(numbered).for_each(|member| (draft.listener)(&member.board));
            return Ok(true);
        };
        let here = core::mem::replace(&mut self.board, member.board.clone());
        self.board.reserve_variables_of(&here);
        let outer = self.guards().0.open();
        let value = self.expand(member, draft);
        let (guard, other, _) = self.guards();
        let tidied = guard.tidy();
        if here.turn == member.board.turn {
            guard.merge(outer);
        } else {
            other.add_all(guard);
            guard.close(outer);
        }
        self.board = here;
        tidied.map_or(Err(Reason::Capacity), |()| value)
    }

    /// Goes on with the moves of `member`, which is on the board.
    fn expand(&mut self, member: &Member, draft: Draft) -> Result<bool, Reason> {
        if member.board.turn == Side::Attacker {
            let draft = draft.closing(member);
            let found = self.some_move(&|search, _| {
                let is_new = search.is_new(draft);
                Ok(!if is_new {
                    search.completes_with_this(draft)?
                } else {
                    search.completes(draft)?
                })
            });
            return Ok(found? == Found::Accepted);
        }
        // Any new reply has to join, so the first one decides.
        let value = Cell::new(false);
        let found = self.some_move(&|search, _| {
            let is_new = search.is_new(draft);
            if is_new {
                value.set(search.completes_with_this(draft)?);
            }
            Ok(!is_new)
        });
        match found? {
            Found::Accepted => Ok(value.get()),
            Found::Rejected => self.completes(draft.closing(member)),
            Found::NoMove => Ok(false),
        }
    }

    fn completes_with_this(&mut self, draft: Draft) -> Result<bool, Reason> {
        let number = draft.newest.number + 1;
        if number == draft.size {
            return Ok(false);
        }
        let newest = Member { board: self.board.clone(), number, previous: Some(draft.newest) };
        self.completes(Draft { newest: &newest, ..draft })
    }

    /// Whether the position differs from all members. The guard keeps that as it is.
    fn is_new(&mut self, draft: Draft) -> bool {
        let (guard, _, board) = self.guards();
        let peers = || {
            draft
                .members()
                .map(|member| &member.board)
                .filter(|peer| peer.turn == board.turn && peer.men().count() == board.men().count())
        };
        if let Some(twin) = peers().find(|peer| board.men().all(|man| twin_of(man, peer).is_some()))
        {
            for (man, twin) in board.men().filter_map(|man| Some((man, twin_of(man, twin)?))) {
                guard.together(man.point(), twin.point());
            }
            return false;
        }
        peers().for_each(|peer| guard.differs(board, peer));
        true
    }
}

fn like<'b>(man: &Man, board: &'b Board) -> impl Iterator<Item = &'b Man> + use<'b> {
    let piece = man.piece;
    board.men().filter(move |other| other.piece == piece)
}

fn twin_of<'b>(man: &Man, board: &'b Board) -> Option<&'b Man> {
    like(man, board).find(|other| other.at == man.at)
}

impl Guards<'_> {
    /// Some man of `board` has no like man on its square in `other`.
    fn differs(&mut self, board: &Board, other: &Board) {
        let rows =
            |man: &&Man| like(man, other).filter(|peer| peer.variable != man.variable).count();
        if let Some(man) = board.men().filter(|man| twin_of(man, other).is_none()).min_by_key(rows)
        {
            like(man, other).for_each(|peer| self.distant(man.point(), peer.point(), 1));
        }
    }
}
