"""The images as UCI engines."""

import subprocess

import chess
import chess.engine
import pytest
from engines import FAR, FIGURE, MORPHY, NRF51, PATIENCE, STM32


def begin_deepest_search(firmware, limits=""):
    firmware.send("position startpos", f"go matein {firmware.deepest} {limits}")


def assert_cut_short(firmware, reason):
    """The large image cannot finish. On a busy host the small one may finish first."""
    verdict = firmware.until("bestmove")[-2]
    assert verdict.endswith((f" {reason}", "none white 4"))


def test_python_chess_analyses_and_plays():
    with chess.engine.SimpleEngine.popen_uci(STM32, timeout=PATIENCE) as engine:
        assert "STM32F405" in engine.id["name"]
        board = chess.Board(MORPHY)
        info = engine.analyse(board, chess.engine.Limit(mate=2))
        assert info["score"].white() == chess.engine.Mate(2) and info["pv"][0].uci() == "a1a6"
        while not board.is_game_over():
            board.push(engine.play(board, chess.engine.Limit(depth=5)).move)
        assert board.is_checkmate() and board.ply() == 3

        with engine.analysis(chess.Board()) as analysis:
            assert analysis.get()["depth"] >= 1
        assert analysis.wait().move in chess.Board().legal_moves

        clock = chess.engine.Limit(white_clock=1, black_clock=1)
        for board in chess.Board(), chess.Board.from_chess960_pos(7):
            while board.ply() < 12 and not board.is_game_over():
                board.push(engine.play(board, clock, ponder=True).move)
        engine.quit()
        assert engine.returncode.result(PATIENCE) == 0


def test_isready_and_stop_during_a_search(firmware):
    begin_deepest_search(firmware, "infinite")
    # Only the small image can have finished, and then it has shown its line and nothing more.
    early = [line.split()[:2] for line in firmware.sync()]
    assert early == [] or (firmware.deepest == 4 and early == [["info", "depth"]])
    firmware.send("position startpos", "stop")
    assert_cut_short(firmware, "stop")
    firmware.send("stop", "go matein 1")
    assert firmware.until("bestmove")[-2].endswith("none white 1")


def test_isready_and_stop_on_the_infinite_board(stm32):
    stm32.send(f"position icn {FIGURE}", "go matein 8")
    assert stm32.sync() == []
    stm32.send("stop")
    assert stm32.until("bestmove")[-2].endswith(" stop")


@pytest.mark.parametrize(("hold", "release"), [("infinite", "stop"), ("ponder", "ponderhit")])
def test_bestmove_is_held(firmware, hold, release):
    firmware.send(f"position fen {MORPHY}", f"go mate 2 {hold}")
    assert " score mate 2 " in firmware.until("info depth 3")[-1]
    assert firmware.sync() == []
    firmware.send(release)
    assert firmware.until("bestmove")[-1].startswith("bestmove a1a6")


def test_limits(firmware):
    assert firmware.verdict("startpos", "matein 4 nodes 100").endswith(" nodes")
    begin_deepest_search(firmware, "movetime 20")
    assert_cut_short(firmware, "time")
    assert firmware.verdict(f"fen {MORPHY}", "matein 4 depth 2") == "none white 1"
    *_, verdict, best = firmware.go(f"fen {MORPHY}", "matein 2 searchmoves a1a2 a1a3")
    assert verdict.endswith("none white 2") and best in ("bestmove a1a2", "bestmove a1a3")


def test_go_mate_is_for_either_side(firmware):
    *_, info, verdict, _ = firmware.go(f"fen {MORPHY} moves a1a6", "mate 3")
    assert " score mate -1 " in info and verdict.endswith("win white 1")
    assert firmware.verdict("startpos", "mate 2") == "none white 2"


def test_finished_games(firmware):
    for fen, score in ("k6R/8/1K6/8/8/8/8/8 b", "mate 0"), ("k7/2Q5/1K6/8/8/8/8/8 b", "cp 0"):
        for go in "matein 2", "movetime 50":
            lines = firmware.go(f"fen {fen} - - 0 1", go)
            assert lines[0].startswith(f"info depth 0 score {score} ")
            assert lines[-1] == "bestmove (none)"


def test_options(firmware):
    firmware.send("setoption name MateIn value 2", "setoption name UCI_Chess960 value true")
    assert firmware.verdict(f"fen {MORPHY}", "") == "win white 2"
    assert firmware.go("fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1", "searchmoves e1h1")[-1][9:] == "e1h1"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"x" * 20_000, "longer than"),
        (b"isready\xff\x00\xfe", "garbled"),
        (b"\x00\x01\x02", "unknown command"),
        (b"setoption name Hash value 16", "'Hash' is no option"),
    ],
    ids=["long", "garbled", "control", "option"],
)
def test_a_bad_line_gets_an_error_and_the_next_works(firmware, line, message):
    firmware.write(f"position fen {MORPHY}\r\n".encode() + line + b"\r\ngo matein 2\r")
    error, _, verdict, _ = firmware.until("bestmove")
    assert error.startswith("info string error") and message in error
    assert verdict.endswith("win white 2")


def test_unknown_words_are_skipped_with_a_warning(firmware):
    firmware.send("joho isready")
    assert firmware.until("readyok")[:-1] == ["info string warning skipped unknown 'joho'"]
    warning, *_, verdict, _ = firmware.go(f"fen {MORPHY}", "mate 2 foo")
    assert warning.endswith("skipped unknown 'foo'") and verdict.endswith("win white 2")
    firmware.send("go mate 2 infinite")
    firmware.until("info depth 3")
    firmware.send("joho isready", "joho stop")
    assert firmware.until("readyok")[:-1] == ["info string warning skipped unknown 'joho'"]
    assert firmware.until("bestmove")[-1].startswith("bestmove a1a6")


def test_the_longest_line_is_read(firmware):
    firmware.send("isready".ljust(firmware.longest), "isready".ljust(firmware.longest + 1))
    assert firmware.until("info string error")[:-1] == ["readyok"]


def test_stop_is_heard_behind_a_line_that_is_too_long(firmware):
    begin_deepest_search(firmware)
    firmware.send("x" * 5000, "stop")
    assert_cut_short(firmware, "stop")
    assert "longer than" in firmware.sync()[0]


def test_a_bad_position_leaves_none(firmware):
    for position in b"fen 8/8 w - -", b"startpos moves e2e5", b"\xff", b"startpos" + b" " * 5000:
        firmware.write(b"position startpos\nposition " + position + b"\ngo matein 1\n")
        error, *rest = firmware.until("bestmove")
        assert error.startswith("info string error")
        assert rest == ["info string error there is no valid position", "bestmove (none)"]


def test_a_bad_go_gets_a_legal_move(firmware):
    for go in b"mate", b"perft 2", b"searchmoves e2e5", b"mate 1 \xff":
        firmware.write(b"go " + go + b"\n")
        error, *_, best = firmware.until("bestmove")
        assert error.startswith("info string error")
        chess.Board().push_uci(best.split()[1])


def piped(command, script):
    ended = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    return ended.stdout


def test_a_script_is_answered_to_its_end():
    """It is longer than the firmware's buffers."""
    script = f"position fen {MORPHY}\ngo matein 2\nposition icn {FAR}\ngo matein 1\n" * 50
    answers = piped(STM32, script + "position startpos\ngo infinite")
    assert answers.count("bestmove a1a6") == answers.count("verdict none white 1") == 50
    assert answers.count("bestmove") == 101


def test_the_small_image_lacks_the_infinite_board_and_the_binary_mode():
    assert piped(NRF51, f"position icn {FAR}\nbinary\n").splitlines()[1:] == [
        "info string error this build has only the 8x8 board",
        "info string error unknown command 'binary'",
    ]
