//! A caller's problem, read and checked.

use core::ffi::{CStr, c_char};

use matein_core::board::Cache;
use matein_core::{Color, Goal, Query};

use crate::failure::Failure;
use crate::types::{CHESS960, FullProblem, NO_DRAW_CLAIMS, Options, Problem};

pub(crate) struct Task<'a> {
    pub(crate) position: &'a str,
    pub(crate) moves: &'a str,
    pub(crate) root_moves: &'a str,
    pub(crate) chess960: bool,
    pub(crate) draw_claims: bool,
    pub(crate) cache: Option<&'a mut Cache<'a>>,
    pub(crate) problem: &'a Problem,
    options: Options,
}

/// The header that a caller was compiled with. It also decides how long the result is.
#[derive(Clone, Copy)]
pub(crate) enum Header {
    First,
    Current,
}

impl Header {
    /// # Safety
    /// `problem` is null or points to a `matein_problem` of any version.
    pub(crate) unsafe fn of(problem: *const Problem) -> Result<Self, Failure<'static>> {
        // SAFETY: every version of the struct begins with its size.
        match unsafe { problem.cast::<usize>().as_ref() } {
            None => Err(Failure::Argument("problem is null")),
            Some(&size) if size == size_of::<Problem>() => Ok(Self::First),
            Some(&size) if size == size_of::<FullProblem>() => Ok(Self::Current),
            Some(_) => Err(Failure::Argument("problem.size is not sizeof(matein_problem)")),
        }
    }
}

impl<'a> Task<'a> {
    /// # Safety
    /// `problem` is null or points to as many bytes as its first field says. Its strings are null or
    /// end with a zero byte, its cache is null or from `matein_cache_init`, and they and its callback
    /// stay valid during `'a`. Nothing else uses the cache meanwhile.
    pub(crate) unsafe fn read(problem: *const Problem) -> Result<Self, Failure<'a>> {
        // SAFETY: as the caller promises. `Header::of` has seen that it is not null, and its size.
        let (options, problem) = unsafe {
            match Header::of(problem)? {
                Header::First => (Options::default(), &*problem),
                Header::Current => ((*problem.cast::<FullProblem>()).options, &*problem),
            }
        };
        if problem.position.is_null() {
            return Err(Failure::Argument("problem.position is null"));
        } else if options.flags & !(CHESS960 | NO_DRAW_CLAIMS) != 0 {
            return Err(Failure::Argument("problem.flags has an unknown flag"));
        }
        let string = |start: *const c_char, field| {
            // SAFETY: a string that is not null ends with a zero byte.
            let text = if start.is_null() { c"" } else { unsafe { CStr::from_ptr(start) } };
            text.to_str().map_err(|_| Failure::Encoding(field))
        };
        Ok(Self {
            position: string(problem.position, "position")?,
            moves: string(problem.moves, "moves")?,
            root_moves: string(options.root_moves, "root_moves")?,
            chess960: options.flags & CHESS960 != 0,
            draw_claims: options.flags & NO_DRAW_CLAIMS == 0,
            // SAFETY: as the caller promises.
            cache: unsafe { options.cache.cast::<Cache<'a>>().as_mut() },
            problem,
            options,
        })
    }

    pub(crate) fn query(&self, mover: Color) -> Result<Query, Failure<'static>> {
        let attacker = match self.problem.attacker {
            0 => mover,
            1 => Color::White,
            2 => Color::Black,
            _ => return Err(Failure::Argument("problem.attacker is not a side")),
        };
        let query = if self.problem.any_mate == 0 { Query::least } else { Query::any };
        let goal = self.goal().map_err(Failure::Argument)?;
        Ok(query(attacker, self.problem.within).with_goal(goal))
    }

    fn goal(&self) -> Result<Goal, &'static str> {
        match (self.options.goal, self.options.repetition) {
            (0, 0) => Ok(Goal::Mate),
            (0 | 1, 1..) => Err("problem.repetition belongs to MATEIN_GOAL_DRAW"),
            (2, 0) => Err("MATEIN_GOAL_DRAW needs problem.repetition"),
            #[cfg(not(target_os = "none"))]
            (1, 0) => Ok(Goal::Stalemate),
            #[cfg(not(target_os = "none"))]
            (2, repetition) => Ok(Goal::Draw { repetition }),
            _ => Err("problem.goal is not a goal of this library"),
        }
    }
}
