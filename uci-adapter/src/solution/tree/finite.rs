//! A tree names every move of the defender, so on the plane these have to be few enough to list.

use matein_core::Color;

use crate::error::Error;
use crate::game::{Game, Move};

/// The most files or ranks that a border may leave a slider of the defender.
const WIDEST: u64 = 1000;

/// Refuses a defender with a slider that no border holds in.
pub(crate) fn refuse_sliders(game: &Game, defender: Color) -> Result<(), Error> {
    let mut pieces = game.as_space().into_iter().flat_map(|game| game.pieces());
    if let Some((square, piece)) =
        pieces.find(|(_, piece)| piece.color == defender && piece.role.is_slider())
    {
        return Err(too_many(format!("the {piece} on {square} may have")));
    }
    let Some(game) = game.as_plane() else { return Ok(()) };
    let is_narrow = |least: Option<i64>, most: Option<i64>| {
        least.zip(most).is_some_and(|(least, most)| least.abs_diff(most) < WIDEST)
    };
    let border = game.border();
    let narrow = [is_narrow(border.left, border.right), is_narrow(border.bottom, border.top)];
    for (square, piece) in game.pieces().filter(|(_, piece)| piece.color == defender) {
        let is_held = |(x, y)| x != 0 && narrow[0] || y != 0 && narrow[1];
        if !game.rays(piece.role).all(is_held) {
            return Err(too_many(format!("the {defender} {} on {square} may have", piece.role)));
        }
    }
    Ok(())
}

/// All moves of the defender. Whether a promotion makes them too many shows only in the play.
pub(super) fn replies(game: &Game) -> Result<Vec<Move>, Error> {
    let culprit = || format!("the play reaches '{game}', where {} has", game.side_to_move());
    game.sorted_moves().ok_or_else(|| too_many(culprit()))
}

fn too_many(culprit: String) -> Error {
    Error::Unsupported(format!(
        "there is no solution tree against a slider on the infinite board: {culprit} too many moves to list"
    ))
}
