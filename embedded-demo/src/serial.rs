//! Bytes in, by interrupt and through a queue, and lines out.

use core::cell::RefCell;
use core::fmt::{self, Write};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use heapless::Deque;
use matein_core::uci::Reply;

use crate::chip;

/// The UART has dropped or mangled a byte.
pub(crate) struct Lost;

/// Stands in for lost bytes. It is never part of UTF-8, so it spoils the line that it lands in.
const SPOILER: u8 = 0xff;

/// The bytes that may be sent ahead, as `docs/firmware.md` promises. Nothing else takes them in
/// while a position is set up or a reply goes out.
const AHEAD: usize = chip::LONGEST / 4;

static QUEUE: Mutex<RefCell<Deque<u8, AHEAD>>> = Mutex::new(RefCell::new(Deque::new()));
static LOST: AtomicBool = AtomicBool::new(false);

/// Queues what `read` takes from the UART. While the queue is full the byte stays there, and the
/// interrupt is off. That holds back QEMU's sender, and on a board ends in an overrun.
pub(crate) fn on_interrupt(read: impl FnOnce() -> Option<Result<u8, Lost>>) {
    critical_section::with(|cs| {
        let mut queue = QUEUE.borrow_ref_mut(cs);
        if queue.is_full() {
            NVIC::mask(chip::UART_INTERRUPT);
        } else if let Some(byte) = read() {
            _ = queue.push_back(byte.unwrap_or_else(|Lost| {
                LOST.store(true, Relaxed);
                SPOILER
            }));
        }
    });
}

/// The next byte, if one has come.
pub(crate) fn receive() -> Option<u8> {
    let byte = critical_section::with(|cs| QUEUE.borrow_ref_mut(cs).pop_front());
    #[expect(unsafe_code)]
    // SAFETY: no critical section relies on this mask.
    unsafe {
        NVIC::unmask(chip::UART_INTERRUPT);
    }
    byte
}

/// Whether the UART has ever lost a byte.
pub(crate) fn is_lossy() -> bool {
    LOST.load(Relaxed)
}

/// Sleeps until a byte comes or the clock ticks.
pub(crate) fn sleep() {
    critical_section::with(|cs| {
        if QUEUE.borrow_ref(cs).is_empty() {
            cortex_m::asm::wfi();
        }
    });
}

struct Port;

impl Write for Port {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(chip::send);
        Ok(())
    }
}

pub(crate) fn say(line: fmt::Arguments<'_>) {
    _ = Port.write_fmt(line);
    chip::send(b'\n');
}

pub(crate) fn reply(reply: Reply<'_>) {
    say(format_args!("{reply}"));
}
