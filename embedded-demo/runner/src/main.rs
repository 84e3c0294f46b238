//! Runs a firmware image in QEMU. Its UART is standard input and output, so that it can stand in
//! for any UCI engine, and its defmt logs go to standard error as text.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use defmt_decoder::{DecodeError, Table};

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [machine, image] = &arguments[..] else { bail!("usage: matein-runner MACHINE IMAGE") };
    let elf = fs::read(image).with_context(|| format!("cannot read {}", image.display()))?;
    let table = Table::parse(&elf)?.context("the image has no defmt table")?;

    // Semihosting takes QEMU's standard output for the logs, so the UART goes through a socket.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let mut command = Command::new("qemu-system-arm");
    command.arg("-machine").arg(machine).arg("-kernel").arg(image);
    command.args(["-display", "none", "-monitor", "none", "-no-reboot"]);
    command.args(["-semihosting-config", "enable=on,target=native"]);
    command.args(["-serial", &format!("tcp:{},nodelay=on", listener.local_addr()?)]);
    end_with_parent(command.stdin(Stdio::null()).stdout(Stdio::piped()));
    let mut qemu = command.spawn().context("cannot start qemu-system-arm; is it installed?")?;

    let logs = qemu.stdout.take().context("QEMU has no output")?;
    let logger = thread::spawn(move || print_logs(&table, logs));
    let relayed = accept(&listener, &mut qemu).and_then(relay);
    if relayed.is_err() {
        _ = qemu.kill();
    }
    let status = qemu.wait()?;
    _ = logger.join();
    relayed?;
    ensure!(status.success(), "QEMU ended with {status}");
    Ok(())
}

/// GUIs kill their engines, and that must not leave QEMU running.
fn end_with_parent(command: &mut Command) {
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code)]
    // SAFETY: the closure makes one system call and touches no memory.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}

fn accept(listener: &TcpListener, qemu: &mut Child) -> Result<TcpStream> {
    listener.set_nonblocking(true)?;
    while qemu.try_wait()?.is_none() {
        match listener.accept() {
            Ok((uart, _)) => {
                uart.set_nonblocking(false)?;
                uart.set_nodelay(true)?;
                return Ok(uart);
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                thread::sleep(Duration::from_millis(10));
            }
            Err(error) => return Err(error.into()),
        }
    }
    bail!("QEMU ended before the firmware started")
}

/// Copies both ways until the firmware ends.
fn relay(uart: TcpStream) -> Result<()> {
    let (mut output, mut input) = (BufReader::new(uart.try_clone()?), uart);
    // What is sent before the banner would be lost.
    let mut banner = Vec::new();
    output.read_until(b'\n', &mut banner)?;
    thread::spawn(move || {
        _ = copy(io::stdin(), &mut input);
        // The firmware's mark for the end of the input.
        input.write_all(b"\n\x04\n")
    });
    match copy(banner.chain(output), io::stdout()) {
        // QEMU has ended with input unread.
        Err(error) if error.kind() == ErrorKind::ConnectionReset => Ok(()),
        copied => Ok(copied?),
    }
}

/// Unlike `io::copy`, it flushes each frame. Standard output flushes each line by itself.
fn copy(mut from: impl Read, mut to: impl Write) -> io::Result<()> {
    let mut buffer = [0; 4096];
    while let length @ 1.. = from.read(&mut buffer)? {
        to.write_all(&buffer[..length])?;
        if buffer[..length].contains(&0) {
            to.flush()?;
        }
    }
    Ok(())
}

fn print_logs(table: &Table, logs: impl Read) {
    let mut decoder = table.new_stream_decoder();
    for byte in BufReader::new(logs).bytes().map_while(Result::ok) {
        decoder.received(&[byte]);
        let line = match decoder.decode() {
            Ok(frame) => format!("{}\n", frame.display(false)),
            Err(DecodeError::Malformed) => "(a damaged log message)\n".into(),
            Err(DecodeError::UnexpectedEof) => continue,
        };
        _ = io::stderr().write_all(line.as_bytes());
    }
}
