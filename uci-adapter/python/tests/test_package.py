"""The installed package, as its users call it."""

import doctest
import json
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import chess
import chess.variant
import pytest

import matein

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
LADDER = "w k0,0|K2,-1|R2,-3|R-3,4|R1,1"
COMMAND = Path(sysconfig.get_path("scripts")) / "matein"


def test_the_examples_run():
    manual = Path(__file__).parents[3] / "docs/python.md"
    for failed, tried in doctest.testmod(matein), doctest.testfile(manual, module_relative=False):
        assert tried and not failed


@pytest.mark.parametrize("position, moves", [(MORPHY, 2), (LADDER, 4)])
def test_both_boards_have_verdicts_and_proofs(position, moves):
    answer = matein.solve(position, 5, proof=True)
    assert (answer.verdict, answer.moves, len(answer.pv)) == ("win", moves, 2 * moves - 1)
    assert matein.verify(answer.proof).moves == moves
    with pytest.raises(matein.InvalidProofError, match="cut short"):
        matein.verify(answer.proof[:-9])
    assert matein.solve(position, moves - 1).verdict == "none"


def test_the_fields_are_those_of_the_command():
    arguments = [COMMAND, "solve", MORPHY, "--in", "2", "--tree", "--keys", "--json"]
    printed = json.loads(subprocess.run(arguments, capture_output=True, check=True).stdout)
    answer = matein.Solver(4).solve(MORPHY, 2, tree=True, keys=True)
    assert json.loads(json.dumps(answer.fields))["tree"] == printed["tree"]
    assert answer.keys == ["a1a6"] and "1. Ra6! zugzwang" in answer.text


def test_a_board_brings_its_history_and_its_castling():
    board = chess.Board("1k6/8/1K6/8/8/8/8/2R5 w - - 0 1")
    for move in ["c1c2", "b8a8", "c2c1", "a8b8"] * 2:
        board.push_uci(move)
    board.push_uci("c1c2")
    assert matein.solve(board.fen(), 1, attacker=chess.WHITE).verdict == "win"
    assert matein.solve(board, 1, attacker=chess.WHITE).verdict == "none"
    assert matein.solve(board, 1, attacker=chess.WHITE, draw_claims=False).verdict == "win"
    board = chess.Board("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1", chess960=True)
    assert matein.solve(board, 1).pv == ["g1h1"]


def test_a_solver_keeps_its_cache_and_its_limits():
    solver = matein.Solver(16)
    first, again = (solver.solve("startpos", 5).fields["nodes"] for _ in range(2))
    solver.clear()
    assert again < first / 10 and solver.solve("startpos", 5).fields["nodes"] == first
    stopped = solver.solve("startpos", 30, nodes=5000)
    assert (stopped.verdict, stopped.limit) == ("unknown", "nodes")


def test_a_file_goes_on_after_a_bad_record(tmp_path):
    path, errors = tmp_path / "problems.epd", []
    path.write_text(f'{MORPHY} dm 2; id "é";\nk7/9 w - -\n{MORPHY} dm 1;\n', encoding="utf-16")
    problems = list(matein.read(path, on_error=errors.append))
    assert [(it.id, it.stipulation) for it in problems] == [("é", "#2"), (None, "#1")]
    assert [matein.solve(it).fields["check"] for it in problems] == ["confirmed", "refuted"]
    assert [error.line for error in errors] == [2]
    with pytest.raises(FileNotFoundError):
        list(matein.read(tmp_path / "absent"))


@pytest.mark.parametrize(
    "position, moves, options, error",
    [
        ("k7/9 w - -", 1, {}, matein.InputError),
        ("", 1, {}, matein.InputError),
        (MORPHY, -1, {}, matein.InputError),
        (MORPHY, 1, {"time": -1}, matein.InputError),
        (MORPHY, 1, {"attacker": "red"}, matein.InputError),
        (MORPHY, 1, {"goal": "draw"}, matein.InputError),
        (MORPHY, 1, {"goal": "stalemate", "proof": True}, matein.UnsupportedError),
        (chess.variant.AtomicBoard(), 1, {}, matein.UnsupportedError),
        (MORPHY, 1, {"key": True}, TypeError),
        (None, 1, {}, TypeError),
    ],
)
def test_errors_are_typed(position, moves, options, error):
    with pytest.raises(error):
        matein.solve(position, moves, **options)


def test_a_search_lets_other_threads_run_and_ends_on_ctrl_c():
    # Without the GIL's release the timer would never fire, and the search would end as "unknown".
    # A shell starts background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        pytest.fail(repr(matein.solve("startpos", 30, time=60).verdict))
    assert matein.solve(MORPHY, 2).verdict == "win"


def test_the_command_is_an_engine_and_has_the_exit_statuses():
    engine = subprocess.run(COMMAND, input=b"position startpos\ngo matein 2\n", capture_output=True)
    assert b"verdict none white 2" in engine.stdout
    refused = subprocess.run(
        [sys.executable, "-m", "matein", "solve", "k7/9 w"], capture_output=True
    )
    assert refused.returncode == 2
