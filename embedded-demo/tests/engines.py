"""Engines as processes, and the case tables. `.ci/embedded` builds what these paths name."""

import csv
import os
import re
import select
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "embedded-demo/target"
RUNNER = str(next(TARGET.glob("*/host/matein-runner")))
STM32 = [RUNNER, "netduinoplus2", str(TARGET / "thumbv7em-none-eabihf/debug/matein-firmware")]
NRF51 = [RUNNER, "microbit", str(TARGET / "thumbv6m-none-eabi/debug/matein-firmware")]
HOST = [os.environ.get("MATEIN", str(ROOT / "target/debug/matein"))]

# Seconds of silence after which an engine counts as hung.
PATIENCE = 120
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
FIGURE = "w K20,4|Q2,2|R5,3|k6,4"
FAR = "w k0,0|R2,-3|Q-999999999998,-999999999995|R1,-1"
FAR_KEY = "-999999999998,-999999999995>-999999999998,999999999998"


def cases(name):
    with open(ROOT / "tests/cases" / name, encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


class Engine:
    def __init__(self, command):
        self.errors = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the process
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self.errors)
        self.unread = b""
        self.send("uci")
        handshake = "\n".join(self.until("uciok"))
        self.deepest = int(re.search(r"MateIn .* max (\d+)", handshake)[1])
        self.longest = 4096 if command == STM32 else 1024

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *lines):
        self.write("".join(f"{line}\n" for line in lines).encode())

    def read(self, end):
        while end not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "the engine hangs"
            more = os.read(self.process.stdout.fileno(), 4096)
            assert more, f"the engine has ended: {self.log()}"
            self.unread += more
        record, self.unread = self.unread.split(end, 1)
        return record

    def until(self, start):
        """The lines up to the first that begins with `start`."""
        lines = []
        while not (lines and lines[-1].startswith(start)):
            lines.append(self.read(b"\n").decode())
        return lines

    def sync(self):
        """The lines that come before the answer to an `isready`."""
        self.send("isready")
        return self.until("readyok")[:-1]

    def go(self, position, go):
        self.send(f"position {position}", f"go {go}")
        return self.until("bestmove")

    def verdict(self, position, go):
        return self.go(position, go)[-2].removeprefix("info string verdict ")

    def log(self):
        return os.pread(self.errors.fileno(), 1 << 20, 0).decode()

    def quit(self):
        """Ends the engine, and returns its whole log."""
        self.send("quit")
        assert self.process.wait(PATIENCE) == 0
        return self.log()

    def close(self):
        self.process.kill()
        self.process.wait()
