//! The goals by their definitions, with slides that end inside a window.

use std::collections::HashMap;

use matein_core::{Color, Goal};

use super::model::{Game, Square, Window};

/// The side to move and the pieces, in whatever order they are listed.
type Identity = (bool, Vec<(Square, &'static str)>);

fn identity(game: &Game) -> Identity {
    let mut men: Vec<_> = game.now.men.iter().map(|man| (man.at, man.piece.code())).collect();
    men.sort_unstable();
    (game.now.turn == Color::White, men)
}

/// Decides a goal for White.
pub struct Oracle {
    /// What White tries to force.
    pub goal: Goal,
    /// Where slides end.
    pub window: Window,
}

impl Oracle {
    /// The distance of a position, if it is at most `moves`.
    pub fn distance(&self, game: &Game, moves: u32) -> Option<u32> {
        (0..=moves).find(|&moves| self.wins(&mut game.clone(), moves))
    }

    fn wins(&self, game: &mut Game, moves: u32) -> bool {
        if self.is_reached(game) {
            return true;
        }
        if game.is_drawn() || !game.any_move(&self.window, &mut |_, _| true) {
            return false;
        }
        match game.now.turn {
            Color::White => {
                moves > 0 && game.any_move(&self.window, &mut |game, _| self.wins(game, moves - 1))
            }
            Color::Black => !game.any_move(&self.window, &mut |game, _| !self.wins(game, moves)),
        }
    }

    /// Whether a position is in the goal.
    pub fn is_reached(&self, game: &mut Game) -> bool {
        let turn = game.now.turn;
        match (game.any_move(&self.window, &mut |_, _| true), self.goal) {
            (false, _) if game.in_check(turn) => turn == Color::Black,
            (false, goal) => goal == Goal::Stalemate,
            (true, Goal::Draw { repetition }) => self.is_in_family(game, repetition as usize),
            (true, _) => false,
        }
    }

    /// The positions within `size - 1` plies, and the moves between them, as White's turn and the
    /// numbers of the next positions. Where Black has too many moves for a family, none is listed.
    fn graph(&self, start: &Game, size: usize) -> Vec<(bool, Vec<usize>)> {
        let mut numbers = HashMap::from([(identity(start), 0)]);
        let (mut games, mut graph) = (vec![(start.clone(), 1)], Vec::new());
        while let Some((mut game, length)) = games.get(graph.len()).cloned() {
            let (is_white, mut count) = (game.now.turn == Color::White, 0);
            let is_wide = !is_white
                && game.any_move(&self.window, &mut |_, _| {
                    count += 1;
                    count == size
                });
            let mut next = Vec::new();
            if !is_wide {
                game.any_move(&self.window, &mut |game, _| {
                    let identity = identity(game);
                    if length < size && !numbers.contains_key(&identity) {
                        numbers.insert(identity.clone(), games.len());
                        games.push((Game { past: Vec::new(), ..game.clone() }, length + 1));
                    }
                    next.push(numbers.get(&identity).copied().unwrap_or(usize::MAX));
                    false
                });
            }
            graph.push((is_white, next));
        }
        graph
    }

    fn is_in_family(&self, game: &Game, size: usize) -> bool {
        let graph = self.graph(game, size);
        // The greatest fixed point is the union of all families.
        let mut kept = vec![true; graph.len()];
        loop {
            let is_kept = |number: usize| kept.get(number) == Some(&true);
            let next: Vec<_> = (0..graph.len())
                .map(|number| kept[number] && stays(&graph[number], is_kept))
                .collect();
            if next == kept {
                return kept[0] && grows(&graph, &kept, &[0], size);
            }
            kept = next;
        }
    }

    /// Whether these positions are a family.
    pub fn is_family(&self, members: &[Game]) -> bool {
        let identities: Vec<_> = members.iter().map(identity).collect();
        members.iter().all(|member| {
            let next = member.continuations(&self.window);
            let number = |(_, game): &(_, Game)| {
                identities.iter().position(|known| *known == identity(game))
            };
            let next = next.iter().map(|next| number(next).unwrap_or(usize::MAX)).collect();
            stays(&(member.now.turn == Color::White, next), |number| number < members.len())
        })
    }
}

fn stays((is_white, next): &(bool, Vec<usize>), is_inside: impl Fn(usize) -> bool) -> bool {
    let inside = next.iter().filter(|&&number| is_inside(number)).count();
    inside > 0 && (*is_white || inside == next.len())
}

/// Whether `set` is part of a family of at most `size` kept positions.
fn grows(graph: &[(bool, Vec<usize>)], kept: &[bool], set: &[usize], size: usize) -> bool {
    let Some(&open) =
        set.iter().find(|&&member| !stays(&graph[member], |next| set.contains(&next)))
    else {
        return true;
    };
    let mut new =
        graph[open].1.iter().filter(|&next| kept.get(*next) == Some(&true) && !set.contains(next));
    set.len() < size && new.any(|&next| grows(graph, kept, &[set, &[next]].concat(), size))
}
