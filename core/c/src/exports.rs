//! The functions of the header. Each board has its own, so that a linker can drop the other's code.
//!
//! They are safe to call if each pointer is null or as the header describes it.

use core::ffi::{c_char, c_int, c_void};
use core::{ptr, slice};

use matein_core::{board, plane};

use crate::call::{answer, conclude};
use crate::failure::Failure;
use crate::memory::{self, lent};
use crate::panic::contain;
use crate::solve::{OnBoard, OnPlane, solve};
use crate::text::Text;
use crate::types::{Claim, Outcome, Problem};
use crate::{keys, lists, verify};

#[unsafe(no_mangle)]
extern "C" fn matein_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn matein_board_memory(within: u32) -> usize {
    memory::for_board(within)
}

#[unsafe(no_mangle)]
extern "C" fn matein_plane_memory(within: u32) -> usize {
    memory::for_plane(within)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn matein_cache_init(memory: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller lends this buffer for as long as it uses the cache.
    let cache = memory::cache(unsafe { lent(memory, size) });
    cache.map_or(ptr::null_mut(), |cache| ptr::from_mut(cache).cast())
}

/// Defines a function whose parameters are the problem, those in the parentheses, the memory if it
/// is named in brackets, the result and the text.
macro_rules! about_a_problem {
    ($name:ident($($number:ident)?) $([$memory:ident, $size:ident])? => $work:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            problem: *const Problem,
            $($number: u32,)?
            $($memory: *mut c_void, $size: usize,)?
            result: *mut Outcome,
            text: *mut c_char,
            text_size: usize,
        ) -> c_int {
            // SAFETY: the caller vouches for the problem and the result, and lends these buffers for
            // the call. They overlap nothing.
            unsafe {
                $(let $memory = lent($memory, $size);)?
                answer(problem, result, lent(text, text_size), $work)
            }
        }
    };
}

about_a_problem!(matein_solve_board() [memory, size] => |task, output| {
    solve::<OnBoard<'_>>(task, memory, output)
});
about_a_problem!(matein_solve_plane() [memory, size] => |task, output| {
    solve::<OnPlane<'_>>(task, memory, output)
});
about_a_problem!(matein_keys_board() [memory, size] => |task, output| {
    keys::keys(task, memory, output, keys::on_board)
});
#[cfg(not(target_os = "none"))]
about_a_problem!(matein_keys_plane() [memory, size] => |task, output| {
    keys::keys(task, memory, output, keys::on_plane)
});
about_a_problem!(matein_moves_board() => lists::moves::<board::Game>);
about_a_problem!(matein_moves_plane() => lists::moves::<plane::Position>);
about_a_problem!(matein_perft_board(depth) => |task, output| {
    lists::perft::<board::Game>(task, depth, output)
});
about_a_problem!(matein_perft_plane(depth) => |task, output| {
    lists::perft::<plane::Position>(task, depth, output)
});
about_a_problem!(matein_retractions(plies) [memory, size] => |task, output| {
    lists::retractions(task, plies, memory, output)
});

/// # Safety
/// `start` is null, or points to `size` bytes that do not change during `'a`.
unsafe fn file<'a>(start: *const c_void, size: usize) -> Result<&'a [u8], Failure<'static>> {
    if start.is_null() {
        return Err(Failure::Argument("proof is null"));
    }
    // SAFETY: as the caller promises.
    Ok(unsafe { slice::from_raw_parts(start.cast(), size) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn matein_verify_memory(proof: *const c_void, proof_size: usize) -> usize {
    // SAFETY: the caller vouches for the proof.
    let file = unsafe { file(proof, proof_size) };
    contain(|| verify::memory_needed(file?)).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn matein_verify(
    proof: *const c_void,
    proof_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    claim: *mut Claim,
    text: *mut c_char,
    text_size: usize,
) -> c_int {
    // SAFETY: the caller lends these buffers for the call, and they overlap nothing.
    let (file, memory, text) =
        unsafe { (file(proof, proof_size), lent(memory, memory_size), lent(text, text_size)) };
    let (mut text, size) = (Text::new(text), size_of::<Claim>());
    // SAFETY: every version of the struct begins with its size.
    if unsafe { claim.cast::<usize>().as_ref() } != Some(&size) {
        let failure = Failure::Argument("claim is null, or claim.size is not sizeof(matein_claim)");
        return conclude(Some(&failure), text).0;
    }
    let proven = contain(|| verify::verify(file?, memory, &mut text));
    let (status, text_length) = conclude(proven.as_ref().err(), text);
    // SAFETY: it is not null, and has the size of this version.
    unsafe { claim.write(Claim { size, text_length, ..proven.unwrap_or_default() }) };
    status
}
