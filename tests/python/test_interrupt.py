"""Ctrl-C ends $MATEIN at once, and keeps what was finished."""

import json
import os
import signal
import subprocess


def test_an_interrupt_leaves_whole_answers_and_no_message(tmp_path):
    problems = tmp_path / "problems.epd"
    problems.write_text("6k1/5ppp/8/8/8/8/8/R5K1 w - - bm #1;\n" * 3 + "startpos dm 40;\n")
    with subprocess.Popen(
        [os.environ["MATEIN"], "solve", problems, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A job in the background of a script inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as solver:
        answers = [json.loads(solver.stdout.readline()) for _ in range(3)]
        solver.send_signal(signal.SIGINT)
        assert solver.communicate() == (b"", b"")
    assert solver.returncode == -signal.SIGINT
    assert [answer["check"] for answer in answers] == ["confirmed"] * 3
