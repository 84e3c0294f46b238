"""What $MATEIN shows on a terminal."""

import contextlib
import os
import pty
import subprocess
import termios


def test_a_progress_bar_shows_beside_clean_output(tmp_path):
    problems = tmp_path / "problems.epd"
    problems.write_text("startpos dm 30;\n" * 2)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 120))
    command = [os.environ["MATEIN"], "solve", problems, "--time", "0.5", "--json"]
    environment = {**os.environ, "TERM": "xterm"}
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    assert b"] 1/2 " in shown and b" nodes, no mate in " in shown
    assert run.stdout.count(b"\n") == 2 and b"\x1b" not in run.stdout
