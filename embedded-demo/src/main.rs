//! matein as firmware: a UCI engine on a serial port, with no heap. See `docs/firmware.md`.

#![no_std]
#![no_main]

#[cfg(feature = "binary")]
mod binary;
mod chip;
mod clock;
mod control;
mod fault;
mod geometry;
mod go;
mod inbox;
mod memory;
mod serial;
mod session;

use cortex_m::peripheral::SCB;
#[cfg(feature = "hardware")]
use defmt_rtt as _;
#[cfg(not(feature = "hardware"))]
use defmt_semihosting as _;

use geometry::Game;
use inbox::Inbox;
use memory::Memory;
use session::Session;

const NAME: &str = concat!("matein ", env!("CARGO_PKG_VERSION"));

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut GAME: Game = Game::None;
    static mut INBOX: Inbox = Inbox::new();
    static mut MEMORY: Memory = Memory::new();

    chip::start();
    serial::say(format_args!("{NAME} on {}", chip::NAME));
    Session::new(GAME, INBOX, MEMORY).run();
    chip::flush();
    // A board starts afresh. QEMU is told not to, and so exits.
    SCB::sys_reset()
}

/// It leaves out the panic's message, which lets the linker drop all such texts.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("panic");
    SCB::sys_reset()
}
