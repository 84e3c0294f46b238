//! The `matein` executable: a UCI engine without arguments, and a command line with them.

mod arguments;
mod commands;
mod examples;
mod terminal;
mod uci;

fn main() -> std::process::ExitCode {
    u8::from(arguments::run(std::env::args_os().collect())).into()
}
