//! The moves that a line states as its keys.

use anyhow::{Result, ensure};
use matein_core::board::MoveError;
use matein_core::plane;

use super::formats::{bare_move, read_move};
use crate::game::{Game, Move};

/// Each key may cost a search.
const MAX_KEYS: usize = 1000;

/// A move from EPD's `bm`.
pub struct StatedKey {
    /// As it was written, less its number and marks.
    pub(crate) name: String,
    /// The move, unless it is illegal.
    pub mv: Option<Move>,
}

impl StatedKey {
    /// The keys among `words`. A word that cannot be read gives a warning.
    pub(super) fn read_all(
        words: &str,
        game: &Game,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Self>> {
        let words = words.split([' ', '"']).filter(|word| !word.is_empty());
        ensure!(words.clone().count() <= MAX_KEYS, "'bm' has more than {MAX_KEYS} moves");
        let mut keys = Vec::new();
        for name in words.filter_map(bare_move) {
            match read(name, game) {
                Ok(mv) => keys.push(Self { name: name.to_owned(), mv }),
                Err(error) => {
                    warnings.push(format!("the key '{name:.40}' is not checked: {error}"))
                }
            }
        }
        Ok(keys)
    }
}

fn read(name: &str, game: &Game) -> Result<Option<Move>> {
    Ok(match game {
        Game::Board(game) => match read_move(game.position(), name) {
            Err(MoveError::Illegal) => None,
            mv => Some(mv?.into()),
        },
        Game::Plane(game) => {
            let mv: plane::Move = name.parse()?;
            game.is_legal(mv).then(|| mv.into())
        }
    })
}
