//! The STM32F405, with USART1 on PA9 (TX) and PA10 (RX).

use core::cell::RefCell;

use cortex_m::peripheral::syst::SystClkSource;
use critical_section::Mutex;
use stm32f4xx_hal::pac::{self, USART1, interrupt};
use stm32f4xx_hal::prelude::*;
use stm32f4xx_hal::serial::Serial;
use stm32f4xx_hal::{nb, rcc};

use crate::{clock, serial};

pub(crate) const NAME: &str = "STM32F405";
/// The deepest search on the 8×8 board.
pub(crate) const BOARD_MOVES: u32 = 12;
/// The cache, which the infinite board also keeps its guards in.
pub(crate) const SLOTS: usize = 2048;
/// The bytes in the longest line or frame.
pub(crate) const LONGEST: usize = 4096;
pub(crate) const UART_INTERRUPT: pac::Interrupt = pac::Interrupt::USART1;

/// QEMU hangs if asked for the PLL, but runs SysTick at this rate without it.
const CORE_HZ: u32 = 168_000_000;

static UART: Mutex<RefCell<Option<Serial<USART1>>>> = Mutex::new(RefCell::new(None));

pub(crate) fn start() {
    let (device, core) =
        (pac::Peripherals::take().unwrap(), cortex_m::Peripherals::take().unwrap());
    if cfg!(feature = "hardware") {
        // `wfi` would stop the clocks that a probe needs. To read the log from the RAM of a sleeping
        // chip, it also needs another bus master awake.
        device.DBGMCU.cr().modify(|_, w| w.dbg_sleep().set_bit());
        device.RCC.ahb1enr().modify(|_, w| w.dma1en().set_bit());
    }
    let clocks = rcc::Config::hsi();
    let clocks = if cfg!(feature = "hardware") { clocks.sysclk(CORE_HZ.Hz()) } else { clocks };
    let mut rcc = device.RCC.freeze(clocks);
    let pins = device.GPIOA.split(&mut rcc);
    let mut uart = device.USART1.serial((pins.pa9, pins.pa10), 115_200.bps(), &mut rcc).unwrap();
    uart.listen(stm32f4xx_hal::serial::Event::RxNotEmpty);
    critical_section::with(|cs| UART.replace(cs, Some(uart)));

    let mut timer = core.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(CORE_HZ / 1000 * clock::TICK - 1);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
}

fn with_uart<T>(work: impl FnOnce(&mut Serial<USART1>) -> T) -> T {
    critical_section::with(|cs| work(UART.borrow_ref_mut(cs).as_mut().unwrap()))
}

pub(crate) fn send(byte: u8) {
    _ = nb::block!(with_uart(|uart| uart.write(byte)));
}

pub(crate) fn flush() {
    _ = nb::block!(with_uart(|uart| uart.flush()));
}

#[interrupt]
fn USART1() {
    serial::on_interrupt(|| match with_uart(|uart| uart.read()) {
        Ok(byte) => Some(Ok(byte)),
        Err(nb::Error::Other(_)) => Some(Err(serial::Lost)),
        Err(nb::Error::WouldBlock) => None,
    });
}

#[cortex_m_rt::exception]
fn SysTick() {
    clock::tick();
}
