//! All that differs between chips: how memory is shared out, the UART, and a timer.
//!
//! A chip's `start` sets up two interrupts. One feeds [`serial::on_interrupt`](crate::serial), and
//! the other calls [`clock::tick`](crate::clock).

mod builtins;
#[cfg_attr(chip = "nrf51", path = "nrf51.rs")]
#[cfg_attr(chip = "stm32f405", path = "stm32f405.rs")]
mod chosen;

pub(crate) use chosen::*;
