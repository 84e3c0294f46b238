//! The regions in which a lone king is safe because the attacker's leapers are too far away.
//!
//! A guard keeps each leaper on its square. Here every man is free, and a leaper is only at least so
//! far away in one direction, so a few regions for each number of moves stand for all the rest.

use matein_core::plane::{Square, Stand, Surveyor};

use super::format::{Frame, Place, Region, Row, Sum};
use super::rules::Rules;

/// With more attackers than this all free, the pictures of mate are too many to rule out.
const FEW_MEN: usize = 4;

/// The widest such region round a position, if the material bound refutes that.
pub(super) fn region(
    rules: &Rules,
    surveyor: &mut Surveyor<'_>,
    stands: &[Stand],
    attacker_to_move: bool,
    moves: u8,
) -> Option<Region> {
    let king = rules.king(!rules.attacker)?;
    let others = (0..stands.len())
        .filter(|&it| it != king)
        .filter_map(|it| Some((it, stands[it].square()?)));
    let is_alone = others.clone().all(|(man, _)| rules.men[man].color == rules.attacker);
    (!rules.wins && is_alone && moves > 0 && others.clone().count() <= FEW_MEN).then_some(())?;
    let leapers = Vec::from_iter(others.filter(|&(man, _)| rules.men[man].rays.is_empty()));
    let distance =
        |&(_, at): &(usize, Square)| at.x.abs().max(at.y.abs()).min(3 * i64::from(moves) + 8);
    let mut distances = Vec::from_iter(leapers.iter().map(distance));
    let mut holds = |distances: &[i64]| {
        let mut stands = stands.to_vec();
        for (&(man, _), distance) in leapers.iter().zip(distances) {
            // A king that is to move may come a step nearer.
            stands[man] =
                Stand::Fixed(Square::new((distance - i64::from(!attacker_to_move)).max(0), 0));
        }
        surveyor.lacks_material(&stands, Some(moves.into()))
    };
    holds(&distances).then_some(())?;
    let mut rows = Vec::new();
    for (index, &(man, at)) in leapers.iter().enumerate() {
        while distances[index] >= 0 && holds(&distances) {
            distances[index] -= 1;
        }
        distances[index] += 1;
        let (x, y) = if at.x.abs() >= at.y.abs() { (at.x.signum(), 0) } else { (0, at.y.signum()) };
        let sum = Sum {
            terms: vec![(man as u8, x as i8, y as i8)],
            constant: (-distances[index]).into(),
        };
        rows.extend((distances[index] > 0).then_some(Row { sum, modulus: 0 }));
    }
    let place = |stand: &Stand| if *stand == Stand::Gone { Place::Gone } else { Place::Free };
    let mut men = Vec::from_iter(stands.iter().map(place));
    men[king] = Place::At(0, 0);
    let frame = Frame { attacker_to_move, moves, men };
    Some(Region { frame, rows, answers: Some(Vec::new()), plays: Vec::new() })
}
