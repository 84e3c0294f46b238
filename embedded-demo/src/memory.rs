//! What searches work in: frames, slots and the stack.

use heapless::Vec;
use matein_core::board::Frame;
use matein_core::{Slot, Verdict};

use crate::chip;
use crate::control::Control;

const FRAMES: usize = Frame::needed(chip::BOARD_MOVES);

const _: () = assert!(size_of::<Frame>() == 784, "docs/firmware.md has this in its formula");

pub(crate) struct Memory {
    /// An array would start with a copy of itself in flash, as `Frame::EMPTY` is not all zeros.
    frames: Vec<Frame, FRAMES>,
    slots: [Slot; chip::SLOTS],
}

impl Memory {
    pub(crate) const fn new() -> Self {
        Self { frames: Vec::new(), slots: [Slot::EMPTY; chip::SLOTS] }
    }

    #[inline(never)]
    pub(crate) fn lend(&mut self) -> (&mut [Frame], &mut [Slot]) {
        while self.frames.push(Frame::EMPTY).is_ok() {}
        self.slots.fill(Slot::EMPTY);
        (&mut self.frames, &mut self.slots)
    }

    /// Logs the end of a search, and the memory that it took.
    pub(crate) fn log(&self, verdict: Verdict, control: &Control<'_>) {
        let used = self.slots.iter().filter(|&slot| *slot != Slot::EMPTY).count();
        defmt::info!(
            "{}, {=u64} nodes, {=u32} ms, cache {=usize} of {=usize} slots, \
             stack {=usize} of {=usize} bytes",
            verdict,
            control.nodes,
            control.elapsed(),
            used,
            chip::SLOTS,
            stack::high_water_mark(),
            stack::size(),
        );
    }
}

#[expect(unsafe_code, reason = "the stack is known only by the linker's symbols")]
pub(crate) mod stack {
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }

    pub(super) fn size() -> usize {
        (&raw const _stack_start).addr() - (&raw const _stack_end).addr()
    }

    /// The most bytes that have been in use since the start, when all were painted.
    pub(super) fn high_water_mark() -> usize {
        let painted = (0..size() / 4).take_while(|&word| {
            // SAFETY: the word lies within the stack, and is only looked at.
            let word = unsafe { (&raw const _stack_end).wrapping_add(word).read_volatile() };
            word == cortex_m_rt::STACK_PAINT_VALUE
        });
        size() - 4 * painted.count()
    }

    /// The bytes that are free now.
    #[cfg(feature = "plane")]
    pub(crate) fn left() -> usize {
        cortex_m::register::msp::read() as usize - (&raw const _stack_end).addr()
    }
}
