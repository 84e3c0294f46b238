//! The C interface: from raw pointers to a search and back. `include/matein.h` is its reference.

#![no_std]
#![expect(unsafe_code, reason = "C hands over raw pointers")]

mod call;
mod exports;
mod failure;
mod game;
mod keys;
mod lists;
mod memory;
mod panic;
mod solve;
mod task;
mod text;
mod types;
mod verify;
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod wasm;
mod watch;
