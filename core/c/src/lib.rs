//! The C interface: from raw pointers to a search and back. `include/matein.h` is its reference.

#![cfg_attr(target_os = "none", no_std)]
#![expect(unsafe_code, reason = "C hands over raw pointers")]

mod memory;
mod solve;
mod text;
mod types;

use core::ffi::{CStr, c_char, c_int, c_void};
use core::mem::MaybeUninit;
use core::slice;

use memory::Bytes;
use solve::{Solver, Task};
use text::Text;
use types::{Failure, Outcome, Problem};

/// The least memory for a search on the 8×8 board.
#[unsafe(no_mangle)]
extern "C" fn matein_board_memory(within: u32) -> usize {
    memory::for_board(within)
}

/// The least memory for a search on the infinite board.
#[unsafe(no_mangle)]
extern "C" fn matein_plane_memory(within: u32) -> usize {
    memory::for_plane(within)
}

/// Defines the entry point of one geometry. With one each, a linker can drop the other's code.
macro_rules! entry_point {
    ($name:ident, $solver:path) => {
        /// # Safety
        /// Each pointer is null or as the header describes it.
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            problem: *const Problem,
            memory: *mut c_void,
            memory_size: usize,
            result: Option<&mut MaybeUninit<Outcome>>,
            text: *mut c_char,
            text_size: usize,
        ) -> c_int {
            // SAFETY: the caller lends this buffer for the call, and it overlaps nothing.
            let memory = unsafe { lent(memory.cast(), memory_size) };
            // SAFETY: likewise.
            let text = unsafe { lent(text.cast(), text_size) };
            // SAFETY: the caller vouches for the problem.
            answer(unsafe { read(problem) }, $solver, memory, result, Text::new(text))
        }
    };
}

entry_point!(matein_solve_board, solve::on_board);
entry_point!(matein_solve_plane, solve::on_plane);

/// # Safety
/// `start` is null, or points to `size` bytes that nothing else uses during `'a`.
unsafe fn lent<'a>(start: *mut MaybeUninit<u8>, size: usize) -> &'a mut Bytes {
    if start.is_null() {
        return &mut [];
    }
    // SAFETY: as the caller promises. The bytes need not be initialised.
    unsafe { slice::from_raw_parts_mut(start, size) }
}

/// # Safety
/// `problem` is null or points to as many bytes as its first field says. Its strings are null or
/// end with a zero byte, and they and its callback stay valid during `'a`.
unsafe fn read<'a>(problem: *const Problem) -> Result<Task<'a>, Failure<'a>> {
    // SAFETY: every version of the struct begins with its size.
    match unsafe { problem.cast::<usize>().as_ref() } {
        None => return Err(Failure::Argument("problem is null")),
        Some(&size) if size == size_of::<Problem>() => {}
        Some(_) => return Err(Failure::Argument("problem.size is not sizeof(matein_problem)")),
    }
    // SAFETY: it is not null, and it has the size of this version.
    let problem = unsafe { &*problem };
    // SAFETY: a string that is not null ends with a zero byte.
    let string =
        |start: *const c_char| (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) });
    let position = string(problem.position).ok_or(Failure::Argument("problem.position is null"))?;
    let moves = string(problem.moves).unwrap_or_default();
    Ok(Task {
        position: position.to_str().map_err(|_| Failure::Encoding("position"))?,
        moves: moves.to_str().map_err(|_| Failure::Encoding("moves"))?,
        problem,
    })
}

fn answer(
    task: Result<Task<'_>, Failure<'_>>,
    solver: Solver,
    memory: &mut Bytes,
    result: Option<&mut MaybeUninit<Outcome>>,
    mut text: Text<'_>,
) -> c_int {
    let solved = match result {
        Some(_) => task.and_then(|task| contain(|| solver(&task, memory, &mut text))),
        None => Err(Failure::Argument("result is null")),
    };
    if let Err(failure) = &solved {
        text.replace(failure);
    }
    let status = solved.as_ref().map_or_else(Failure::status, |_| 0);
    let outcome = Outcome { text_length: text.finish(), ..solved.unwrap_or(Outcome::NOTHING) };
    if let Some(result) = result {
        result.write(outcome);
    }
    status
}

/// Turns a panic into an error. All that `work` can leave half done is in the caller's buffers.
#[cfg(not(target_os = "none"))]
fn contain<'a, T>(work: impl FnOnce() -> Result<T, Failure<'a>>) -> Result<T, Failure<'a>> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or(Err(Failure::Internal))
}

#[cfg(target_os = "none")]
fn contain<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Bare metal cannot unwind, so a bug ends in the C library's `abort`.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let problem = Problem {
            size: size_of::<Problem>(),
            position: c"".as_ptr(),
            moves: core::ptr::null(),
            attacker: 0,
            within: 0,
            any_mate: 0,
            max_nodes: 0,
            should_stop: None,
            context: core::ptr::null_mut(),
        };
        let task = Task { position: "", moves: "", problem: &problem };
        let solver: Solver = |_, _, _| panic!("on purpose");
        let mut result = MaybeUninit::uninit();
        assert_eq!(answer(Ok(task), solver, &mut [], Some(&mut result), Text::new(&mut [])), 4);
    }
}
