//! What WebAssembly needs besides the header: a host cannot hand in a function pointer.

use core::ffi::{c_int, c_void};

#[link(wasm_import_module = "matein")]
unsafe extern "C" {
    safe fn should_stop(context: *mut c_void, nodes: u64) -> c_int;
}

/// The value for `should_stop` that calls the import `matein.should_stop`.
#[unsafe(no_mangle)]
extern "C" fn matein_imported_should_stop() -> extern "C" fn(*mut c_void, u64) -> c_int {
    should_stop
}
