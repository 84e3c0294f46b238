//! Short versions of routines that the compiler calls, in place of its long ones. They save over
//! 2 KiB of flash on a Cortex-M0. The Cortex-M4 keeps those that its searches spend time in.

#![expect(unsafe_code, reason = "they replace weak symbols of the compiler's runtime")]

use core::mem::MaybeUninit;

// What is copied may hold padding.
type Byte = MaybeUninit<u8>;
type Word = MaybeUninit<u32>;

/// # Safety
/// As for C's `memmove`, with `count` values.
#[inline(never)]
unsafe fn copy<T>(to: *mut T, from: *const T, count: usize) {
    for step in 0..count {
        let index = if to.cast_const() < from { step } else { count - 1 - step };
        // SAFETY: both point to `count` values. Volatile keeps the loop from becoming a call.
        unsafe { to.add(index).write_volatile(from.add(index).read()) };
    }
}

/// # Safety
/// As for C's `memcpy`, and both pointers are aligned to 4.
#[cfg(chip = "nrf51")]
#[inline(never)]
unsafe fn copy_words(to: *mut Byte, from: *const Byte, length: usize) {
    let words = length / 4;
    // SAFETY: as in `copy`.
    unsafe {
        for index in 0..words {
            to.cast::<Word>().add(index).write_volatile(from.cast::<Word>().add(index).read());
        }
        copy(to.add(4 * words), from.add(4 * words), length % 4);
    }
}

/// # Safety
/// As for C's `memmove`, and both pointers are aligned to 4.
#[cfg(chip = "stm32f405")]
unsafe fn move_words(to: *mut Byte, from: *const Byte, length: usize) {
    // SAFETY: as the caller promises.
    unsafe {
        if length.is_multiple_of(4) {
            copy::<Word>(to.cast(), from.cast(), length / 4);
        } else {
            copy(to, from, length);
        }
    }
}

macro_rules! replace {
    ($($name:ident),* => $copy:ident) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(to: *mut Byte, from: *const Byte, length: usize) {
            // SAFETY: the ARM run-time ABI has callers promise as much.
            unsafe { $copy(to, from, length) }
        }
    )*};
}

replace!(__aeabi_memmove => copy);
#[cfg(chip = "stm32f405")]
replace!(__aeabi_memmove4, __aeabi_memmove8 => move_words);
#[cfg(chip = "nrf51")]
replace!(__aeabi_memcpy, __aeabi_memmove4, __aeabi_memmove8 => copy);
#[cfg(chip = "nrf51")]
replace!(__aeabi_memcpy4, __aeabi_memcpy8 => copy_words);

/// Long division, a bit at a time.
#[cfg(chip = "nrf51")]
#[unsafe(no_mangle)]
extern "C" fn __udivmoddi4(mut number: u64, divisor: u64, remainder: Option<&mut u64>) -> u64 {
    let mut rest = 0;
    for _ in 0..64 {
        (rest, number) = (rest << 1 | number >> 63, number << 1);
        if rest >= divisor {
            (rest, number) = (rest - divisor, number | 1);
        }
    }
    if let Some(remainder) = remainder {
        *remainder = rest;
    }
    number
}

/// Only the printing of numbers divides.
#[cfg(chip = "nrf51")]
#[unsafe(no_mangle)]
extern "C" fn __aeabi_uidiv(number: u32, divisor: u32) -> u32 {
    __udivmoddi4(number.into(), divisor.into(), None) as u32
}
