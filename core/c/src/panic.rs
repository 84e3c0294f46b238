//! No panic crosses the boundary.

pub(crate) use platform::contain;

#[cfg(not(any(target_os = "none", target_os = "unknown")))]
mod platform {
    extern crate std;

    use crate::failure::Failure;

    /// Turns a panic into an error. All that `work` can leave half done is in the caller's buffers.
    pub(crate) fn contain<'a, T>(
        work: impl FnOnce() -> Result<T, Failure<'a>>,
    ) -> Result<T, Failure<'a>> {
        let caught = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        caught.unwrap_or(Err(Failure::Internal))
    }

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(contain::<()>(|| panic!("on purpose")).unwrap_err().status(), 4);
    }
}

/// Without an operating system nothing unwinds.
#[cfg(any(target_os = "none", target_os = "unknown"))]
mod platform {
    pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        #[cfg(target_arch = "wasm32")]
        use core::arch::wasm32::unreachable as abort;
        #[cfg(not(target_arch = "wasm32"))]
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        abort()
    }
}
