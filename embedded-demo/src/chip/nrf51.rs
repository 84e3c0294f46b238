//! The nRF51822 of the BBC micro:bit, with its UART on P0.24 (TX) and P0.25 (RX).

#![expect(unsafe_code, reason = "the HAL has no interrupts for the UART")]

use cortex_m::peripheral::NVIC;
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{self, interrupt};

use crate::{clock, serial};

pub(crate) const NAME: &str = "nRF51";
/// The deepest search on the 8×8 board.
pub(crate) const BOARD_MOVES: u32 = 4;
/// The cache.
pub(crate) const SLOTS: usize = 65;
/// The bytes in the longest line.
pub(crate) const LONGEST: usize = 1024;
pub(crate) const UART_INTERRUPT: pac::Interrupt = pac::Interrupt::UART0;

#[cfg(any(feature = "binary", feature = "plane"))]
compile_error!("the nRF51 has room for UCI on the 8×8 board only: add --no-default-features");

fn device() -> pac::Peripherals {
    // SAFETY: after `start`, each register is used either by the main loop or by one interrupt.
    unsafe { pac::Peripherals::steal() }
}

pub(crate) fn start() {
    let pac::Peripherals { CLOCK: clocks, GPIO: gpio, TIMER0: timer, UART0: uart, .. } = device();
    // The UART's rate is exact enough only with the crystal.
    nrf51_hal::Clocks::new(clocks).enable_ext_hfosc();
    let pins = p0::Parts::new(gpio);
    let txd = pins.p0_24.into_push_pull_output(Level::High).degrade();
    let rxd = pins.p0_25.into_floating_input().degrade();
    // The HAL's `Uart::new` leaves a zero byte in flight, whose end `send` would take for that of its
    // own. Waiting for it would hang QEMU, which drops it. So the UART starts here, with none.
    // After a reset it has no parity and no flow control.
    uart.baudrate.write(|w| w.baudrate().baud115200());
    // SAFETY: the pins exist, and a task takes a 1.
    unsafe {
        uart.pseltxd.write(|w| w.bits(txd.psel_bits()));
        uart.pselrxd.write(|w| w.bits(rxd.psel_bits()));
        uart.enable.write(|w| w.enable().enabled());
        uart.tasks_starttx.write(|w| w.bits(1));
        uart.tasks_startrx.write(|w| w.bits(1));
    }
    uart.intenset.write(|w| w.rxdrdy().set());

    // This chip has no SysTick. The timer is set to count microseconds.
    timer.shorts.write(|w| w.compare0_clear().enabled());
    timer.intenset.write(|w| w.compare0().set());
    // SAFETY: the registers take any value, and no critical section relies on the mask.
    unsafe {
        timer.prescaler.write(|w| w.bits(4));
        timer.cc[0].write(|w| w.bits(1000 * clock::TICK));
        timer.tasks_start.write(|w| w.bits(1));
        NVIC::unmask(pac::Interrupt::TIMER0);
    }
}

pub(crate) fn send(byte: u8) {
    let uart = device().UART0;
    uart.events_txdrdy.reset();
    // SAFETY: the register takes any byte.
    uart.txd.write(|w| unsafe { w.bits(byte.into()) });
    flush();
}

pub(crate) fn flush() {
    while device().UART0.events_txdrdy.read().bits() == 0 {}
}

#[interrupt]
fn UART0() {
    let uart = device().UART0;
    serial::on_interrupt(|| {
        let errors = uart.errorsrc.read().bits();
        if errors != 0 {
            // SAFETY: writing these bits back clears them.
            uart.errorsrc.write(|w| unsafe { w.bits(errors) });
            return Some(Err(serial::Lost));
        }
        (uart.events_rxdrdy.read().bits() != 0).then(|| {
            uart.events_rxdrdy.reset();
            Ok(uart.rxd.read().bits() as u8)
        })
    });
}

#[interrupt]
fn TIMER0() {
    device().TIMER0.events_compare[0].reset();
    clock::tick();
}
