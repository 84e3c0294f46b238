//! A route for each man. Every game follows exactly one of the strategies that are listed here.

use arrayvec::ArrayVec;

use super::ground::Ground;
use super::route::{FAR, MOST_STOPS, Route, Stop};
use crate::board::bits::{BACK_RANKS, Squares, forward, rank_of};
use crate::board::state::Board;
use crate::board::{Position, Square};
use crate::{Color, Reason, Role};

pub(super) const COLORS: [Color; 2] = [Color::White, Color::Black];
/// A side's men are numbered by the files where they start: the officers, and then the pawns.
pub(super) const MEN: usize = 16;
pub(super) const KING: usize = 4;
pub(super) const FIRST_PAWN: usize = 8;

/// Is called with each strategy, and with `None` while the search for the next one goes on.
pub(super) type Sink<'a> = dyn FnMut(Option<&Strategy>) -> Result<(), Reason> + 'a;

pub(super) const fn home(color: Color, man: usize) -> Square {
    Square::at(man as u32 ^ (56 * color as u32))
}

/// The strategy of one side.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) routes: [Route; MEN],
    /// The rook with which it castles at some time. Otherwise it never does.
    pub(super) castles: Option<usize>,
    pub(super) moves: u8,
}

impl Side {
    fn new(color: Color, moves: u8, castles: Option<usize>, captures_freely: bool) -> Self {
        let mut routes = core::array::from_fn(|man| {
            let square = home(color, man);
            let role = Position::initial().board.kind_on(square).role();
            let mut route = Route::new(color, role, square);
            route.captures_freely = captures_freely;
            route
        });
        if let Some(rook) = castles {
            let files = if rook == 0 { [2, 3] } else { [6, 5] };
            for (man, file) in [KING, rook].into_iter().zip(files) {
                let route: &mut Route = &mut routes[man];
                route.start.square = home(color, file);
            }
        }
        Self { routes, castles, moves }
    }

    pub(super) fn free_victims(&self) -> u8 {
        self.routes.iter().filter(|route| route.is_free_victim()).count() as u8
    }

    fn free_captures(&self) -> u8 {
        self.routes.iter().map(|route| route.free_captures(route.start)).sum()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) sides: [Side; 2],
    /// How many captures it names.
    pub(super) stops: u8,
}

impl Strategy {
    /// Lists the ways to tell from which man each one of `diagram` came, and who castled.
    pub(super) fn each(diagram: &Board, plies: u8, sink: &mut Sink<'_>) -> Result<(), Reason> {
        let mut ground = Ground::default();
        for color in COLORS {
            for pawn in Squares(diagram.pawns & diagram.side(color) & rank_of(color, 1)) {
                ground.add(color, Role::Pawn, pawn);
            }
        }
        if COLORS.iter().any(|&color| diagram.side(color).count_ones() > MEN as u32) {
            return Ok(());
        }
        let casts = |color, moves| {
            [None, Some(0), Some(7)]
                .map(|castles| Cast::new(diagram, &ground, color, moves, castles))
        };
        let (whites, blacks) =
            (casts(Color::White, plies.div_ceil(2)), casts(Color::Black, plies / 2));
        for (white, black) in whites.iter().flat_map(|it| blacks.iter().map(move |to| (it, to))) {
            white.each(&mut |white| match white {
                None => sink(None),
                Some(&white) => black.each(&mut |black| {
                    sink(black.map(|&black| Self { sides: [white, black], stops: 0 }).as_ref())
                }),
            })?;
        }
        Ok(())
    }

    /// The victim whose capture is named next, if that can be done.
    pub(super) fn next_victim(&self) -> Option<(Color, usize)> {
        let men = (0..MEN).flat_map(|man| COLORS.map(|color| (color, man)));
        let mut free =
            men.filter(|&(color, man)| self.sides[color as usize].routes[man].is_free_victim());
        free.next().filter(|_| usize::from(self.stops) < MOST_STOPS)
    }

    /// Lists the ways to tell where a victim is captured, by whom, and when among that man's stops.
    /// Nothing passes the walls of `ground`, and each side has `spare` moves beyond its routes there.
    pub(super) fn split(
        &self,
        (color, victim): (Color, usize),
        ground: &Ground,
        spare: [u8; 2],
        sink: &mut Sink<'_>,
    ) -> Result<(), Reason> {
        let (own, other) = (color as usize, !color as usize);
        let mut base = Self { stops: self.stops + 1, ..*self };
        let captures_freely = self.sides[own].free_victims() > 1;
        base.sides[other]
            .routes
            .iter_mut()
            .for_each(|route| route.captures_freely = captures_freely);
        let length = |route: &Route, most| route.distance(route.start, ground, most);
        let most = |side: usize, man: usize| {
            length(&self.sides[side].routes[man], FAR).saturating_add(spare[side]).min(FAR - 1)
        };
        let (victim_most, captor_most): (_, [u8; MEN]) =
            (most(own, victim), core::array::from_fn(|man| most(other, man)));
        for end in Squares(!ground.walls) {
            sink(None)?;
            base.sides[own].routes[victim].ends = end.bit();
            if length(&base.sides[own].routes[victim], victim_most) == FAR {
                continue;
            }
            let may_pass = victim >= FIRST_PAWN && end.bit() & rank_of(color, 3) != 0;
            let captors = (0..MEN).map(|man| (man, end));
            let passers =
                (FIRST_PAWN..MEN).filter(|_| may_pass).map(|man| (man, end.minus(forward(color))));
            for (captor, square) in captors.chain(passers) {
                let route = base.sides[other].routes[captor];
                for index in 0..=route.stops().len() {
                    let longer = route.with_stop(
                        index,
                        Stop { square, victim: victim as u8, number: self.stops },
                    );
                    if length(&longer, captor_most[captor]) != FAR {
                        let mut next = base;
                        next.sides[other].routes[captor] = longer;
                        if next.sides[other].free_captures() <= next.sides[own].free_victims()
                            && next.heed_opposed_pawns()
                        {
                            sink(Some(&next))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// A pawn that never captures, promotes or dies cannot be passed on its file. Tells whether no
    /// route needs that.
    pub(super) fn heed_opposed_pawns(&mut self) -> bool {
        for color in COLORS {
            let others = self.sides[!color as usize].routes;
            for route in self.sides[color as usize].routes[FIRST_PAWN..]
                .iter_mut()
                .filter(|it| !it.captures_freely)
            {
                let entries = [route.start.square]
                    .into_iter()
                    .chain(route.stops().iter().map(|stop| stop.square));
                let entries: ArrayVec<_, { MOST_STOPS + 1 }> = entries.collect();
                for (leg, entry) in entries.into_iter().enumerate() {
                    let opposite = &others[FIRST_PAWN + usize::from(entry.file())];
                    let is_before = |square: Square| {
                        (square < Square::first(opposite.ends)) == (color == Color::White)
                    };
                    if opposite.survives_as == Some(Role::Pawn)
                        && opposite.last_leg == 0
                        && !opposite.captures_freely
                        && is_before(entry)
                    {
                        route.blocked |= 1 << leg;
                        let stays =
                            route.survives_as == Some(Role::Pawn) && leg == route.stops().len();
                        if stays && !is_before(Square::first(route.ends)) {
                            return false;
                        }
                    }
                }
            }
        }
        true
    }
}

/// The men of one side in the diagram, and what it takes for each original to become each of them.
struct Cast {
    side: Side,
    parts: ArrayVec<Part, MEN>,
    /// The moves and the captures that are left when each part has its cheapest man, if any are.
    spare: Option<u8>,
    captures: u8,
}

struct Part {
    square: Square,
    role: Role,
    /// By man, the moves beyond those of the cheapest.
    costs: [u8; MEN],
}

type SideSink<'a> = dyn FnMut(Option<&Side>) -> Result<(), Reason> + 'a;

impl Cast {
    fn new(
        diagram: &Board,
        ground: &Ground,
        color: Color,
        moves: u8,
        castles: Option<usize>,
    ) -> Self {
        let captures = MEN as u8 - diagram.side(!color).count_ones() as u8;
        let side = Side::new(color, moves, castles, captures > 0);
        let mut spare = moves.checked_sub(castles.is_some().into()).filter(|_| captures <= moves);
        let men = diagram.side(color);
        let pawns_first = Squares(men & diagram.pawns).chain(Squares(men & !diagram.pawns));
        let parts = pawns_first.map(|square| {
            let role = diagram.kind_on(square).role();
            let costs = side.routes.map(|mut route| {
                let (start, may_promote) =
                    (route.start, role != Role::King && captures_any(diagram));
                (route.ends, route.survives_as) = (square.bit(), Some(role));
                let fits = start.role == role || start.role == Role::Pawn && may_promote;
                let has_left =
                    start.square != square && ground.walls & start.square.bit() & !BACK_RANKS != 0;
                if fits && !has_left { route.distance(start, ground, moves) } else { FAR }
            });
            let least = costs.into_iter().min().unwrap_or(FAR);
            spare = spare.and_then(|spare| spare.checked_sub(least));
            Part {
                square,
                role,
                costs: costs.map(|cost| if cost == FAR { FAR } else { cost - least }),
            }
        });
        Self { side, parts: parts.collect(), spare, captures }
    }

    fn each(&self, sink: &mut SideSink<'_>) -> Result<(), Reason> {
        self.spare
            .map_or(Ok(()), |spare| self.assign(&mut { self.side }, 0, spare, self.captures, sink))
    }

    fn assign(
        &self,
        side: &mut Side,
        index: usize,
        spare: u8,
        captures: u8,
        sink: &mut SideSink<'_>,
    ) -> Result<(), Reason> {
        let Some(part) = self.parts.get(index) else { return sink(Some(side)) };
        sink(None)?;
        for man in (0..MEN).filter(|&man| part.costs[man] <= spare) {
            let route = &mut side.routes[man];
            if route.is_free_victim() {
                (route.ends, route.survives_as) = (part.square.bit(), Some(part.role));
                if let Some(captures) = captures.checked_sub(route.free_captures(route.start)) {
                    self.assign(side, index + 1, spare - part.costs[man], captures, sink)?;
                }
                side.routes[man] = self.side.routes[man];
            }
        }
        Ok(())
    }
}

/// Until something is captured, every pawn is blocked by its opposite.
fn captures_any(diagram: &Board) -> bool {
    diagram.occupied().count_ones() < 2 * MEN as u32
}
