//! What a position knows of its kinds of piece: how they move, and whether all are orthodox.

use super::Position;
#[cfg(feature = "fairy")]
use super::SetupError;
use crate::plane::movement::{FAIRY, Movement};
use crate::{Color, Piece, Role};

/// The movements of the custom roles, each [`Movement::NONE`] until it is defined.
pub(in crate::plane) type Definitions = [Movement; if FAIRY { Role::CUSTOM.len() } else { 0 }];

pub(in crate::plane) const UNDEFINED: Definitions = [Movement::NONE; _];

/// How a piece moves under these definitions.
#[inline]
pub(in crate::plane) fn movement_of(piece: Piece, definitions: &Definitions) -> Movement {
    definitions.get(custom_index(piece.role)).copied().unwrap_or(Movement::of(piece))
}

/// Its place among the custom roles, if it is one, and otherwise no place.
const fn custom_index(role: Role) -> usize {
    (role as usize).wrapping_sub(Role::CustomA as usize)
}

impl Position {
    /// Says how one of the custom roles moves, for both sides. The plies played so far are forgotten.
    ///
    /// # Errors
    /// If `role` is none of [`Role::CustomA`] to [`Role::CustomD`]. Nothing changes then.
    #[cfg(feature = "fairy")]
    pub fn define(&mut self, role: Role, movement: Movement) -> Result<(), SetupError> {
        *self.definitions.get_mut(custom_index(role)).ok_or(SetupError::NotCustom(role))? =
            movement;
        self.history.clear();
        Ok(())
    }

    /// How a role moves, if it is a leaper, a rider or both: not a pawn, a rose, a neutral piece, or a
    /// custom role that has no definition.
    #[cfg(feature = "fairy")]
    pub fn movement_of(&self, role: Role) -> Option<Movement> {
        Some(self.moves(role)).filter(|&it| it != Movement::NONE && it.is_plain())
    }

    /// The steps that a piece of this role repeats, which are none unless it slides.
    pub fn rays(&self, role: Role) -> impl Iterator<Item = (i64, i64)> + use<> {
        self.moves(role).rays().map(|ray| (ray.x, ray.y))
    }

    /// The leaps by which a white piece of this role goes to an empty square.
    #[cfg(feature = "fairy")]
    pub fn leaps_of(&self, role: Role) -> impl Iterator<Item = (i64, i64)> + use<> {
        self.moves(role).quiet_leaps().map(|leap| (leap.x, leap.y))
    }

    /// A role other than the six of chess that is on the board, or that a pawn may choose.
    pub fn fairy_role(&self) -> Option<Role> {
        self.roles().find(|role| FAIRY && !role.is_orthodox())
    }

    #[inline]
    pub(in crate::plane) fn movement(&self, piece: Piece) -> Movement {
        movement_of(piece, &self.definitions)
    }

    /// Whether a role may stand on the board: it moves, or is meant not to.
    pub(in crate::plane) fn knows(&self, role: Role) -> bool {
        role.is_orthodox() || FAIRY && (role.is_neutral() || self.moves(role) != Movement::NONE)
    }

    fn moves(&self, role: Role) -> Movement {
        self.movement(Piece { color: Color::White, role })
    }

    /// The roles that play can bring about, some of them many times.
    fn roles(&self) -> impl Iterator<Item = Role> {
        let sides = self.rules.promotions.iter().filter(|side| !side.ranks.is_empty());
        self.pieces().map(|(_, piece)| piece.role).chain(sides.flat_map(|side| side.roles()))
    }

    /// All moves that any piece has or may get.
    pub(in crate::plane) fn all_movement(&self) -> Movement {
        let others = self.roles().filter(|role| FAIRY && !role.is_orthodox());
        others.fold(Movement::of_role(Role::Queen), |all, role| all | self.moves(role))
    }

    /// Whether a piece stands too far out for a search with these riders.
    pub(in crate::plane) fn exceeds_search_range(&self) -> bool {
        let range = self.all_movement().range();
        FAIRY && self.pieces().any(|(at, _)| at.vector().length() > range)
    }
}
