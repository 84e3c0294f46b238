//! Chooses the chip by the target, and tells the linker its memory.

use std::{env, fs, path::PathBuf};

fn main() {
    // Sizes are in KiB. The stack is part of the RAM.
    let (chip, flash_start, flash, ram, stack) = match env::var("TARGET").unwrap().as_str() {
        "thumbv7em-none-eabihf" => ("stm32f405", 0x0800_0000, 1024, 128, 32),
        "thumbv6m-none-eabi" => ("nrf51", 0, 256, 16, 5),
        other => panic!("no chip is set up for the target {other}"),
    };
    // The stack lies at the bottom of the RAM, where an overflow faults and overwrites nothing.
    let memory = format!(
        "MEMORY {{
            FLASH : ORIGIN = {flash_start:#x}, LENGTH = {flash}K
            RAM : ORIGIN = 0x20000000 + {stack}K, LENGTH = {ram}K - {stack}K
        }}
        _stack_end = 0x20000000;
        _stack_start = ORIGIN(RAM);"
    );
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    fs::write(out.join("memory.x"), memory).unwrap();
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg=--icf=all");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
    println!("cargo::rustc-check-cfg=cfg(chip, values(\"stm32f405\", \"nrf51\"))");
    println!("cargo::rustc-cfg=chip=\"{chip}\"");
    println!("cargo::rerun-if-changed=build.rs");
}
