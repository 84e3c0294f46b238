"""The images give the host's verdicts, within their memory."""

import random
import re

import chess
from engines import FIGURE, MORPHY, cases

SIDES = {"w": "white", "b": "black"}
MATES = [
    ("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", 1),
    (MORPHY, 2),
    ("8/3p4/2pP4/4P3/1k6/3RN2p/2PP3K/3R4 w - - 0 1", 2),
    ("8/8/8/8/8/4k3/r7/7K b - - 0 1", 3),
    ("r6k/6pp/8/6N1/2Q5/8/r7/6K1 w - - 0 1", 4),
]
DEEP = "icn w P0,0|P5,0|p5,1|k9,9"
# The bytes of stack that must be left for interrupts.
SPARE = 512


def high_water_marks(engine):
    """Ends the engine. Returns the most stack used up to each of its searches, and the size."""
    logged = re.findall(r"stack (\d+) of (\d+) bytes", engine.quit())
    marks, size = [int(used) for used, _ in logged], int(logged[0][1])
    print(f"stack {sorted(set(marks))} of {size} bytes")
    return marks, size


def test_orthodox_mates(firmware, host):
    for fen, moves in MATES:
        *_, info, verdict, best = firmware.go(f"fen {fen}", f"matein {moves}")
        assert verdict.endswith("verdict " + host.verdict(f"fen {fen}", f"matein {moves}"))
        board, line = chess.Board(fen), info.split(" pv ")[1].split()
        assert verdict.split()[3:] == ["win", chess.COLOR_NAMES[board.turn], str(moves)], fen
        assert len(line) == 2 * moves - 1 and best.split()[1] == line[0]
        for move in line:
            board.push_uci(move)
        assert board.is_checkmate()
        assert firmware.verdict(f"fen {fen}", f"matein {moves - 1}").startswith("none")


def test_history_cases(firmware, host):
    for case in cases("history.tsv"):
        board, moves = chess.Board(case["start_fen"]), case["moves"].strip("-")
        for move in moves.split():
            board.push_uci(move)
        attacker = SIDES[case["attacker"]]
        within = (int(case["horizon"]) + (chess.COLOR_NAMES[board.turn] == attacker)) // 2
        position = f"fen {case['start_fen']} moves {moves}"
        go = f"matein {min(within, firmware.deepest)} attacker {attacker}"
        verdict = firmware.verdict(position, go)
        assert verdict == host.verdict(position, go), case
        if within <= firmware.deepest:
            assert verdict.split()[0] == {"0": "none", "1": "win"}[case["value"]], case


def test_positions_of_random_games(firmware, host):
    """Bare metal leaves out some of the host's pruning, so the two searches differ."""
    rng, wins = random.Random(1), 0
    for _ in range(20):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 150:
            board.push(rng.choice(list(board.legal_moves)))
        for _ in range(rng.randrange(1, 5)):
            board.pop()
        position = "startpos moves " + " ".join(move.uci() for move in board.move_stack)
        go = f"matein 3 attacker {rng.choice(['white', 'black'])}"
        verdict = firmware.verdict(position, go)
        assert verdict == host.verdict(position, go), (position, go)
        wins += verdict.startswith("win")
    assert wins > 0
    firmware.go("startpos", f"matein {firmware.deepest} nodes 20000")
    marks, size = high_water_marks(firmware)
    assert marks[-1] <= size - SPARE


def test_infinite_board_cases(stm32, host):
    """Some of the deeper cases take the emulator minutes, so each is followed for 3 moves."""
    for case in cases("plane.tsv"):
        side, answer, within = SIDES[case["attacker"]], case["answer"], min(int(case["n"]), 3)
        position, go = f"icn {case['icn']}", f"matein {within} attacker {side}"
        wins = answer != "-" and int(answer) <= within
        verdict = stm32.verdict(position, go)
        assert verdict == (f"win {side} {answer}" if wins else f"none {side} {within}"), case
        assert verdict == host.verdict(position, go), case
    assert stm32.verdict("icn w k0,0|K-2,-3|R-2,1|R1,2", "matein 4") == "win white 4"
    marks, size = high_water_marks(stm32)
    assert marks[-1] <= size - SPARE


def test_a_search_on_the_infinite_board_ends_before_the_stack_does(stm32):
    """The blocked pawns keep positions from recurring, so no cache hit cuts the line short."""
    for moves in range(1, 7):
        assert stm32.verdict(DEEP, f"matein {moves}") == f"none white {moves}"
    assert re.fullmatch("unknown white [67] capacity", stm32.verdict(DEEP, "matein 8"))
    marks, size = high_water_marks(stm32)
    assert marks[-3] < marks[-2] < marks[-1] <= size - SPARE, "the search must go ever deeper"


def test_too_deep_a_search_is_refused(firmware):
    for moves in firmware.deepest + 1, 2**32 - 1:
        error, _, verdict, best = firmware.go("startpos", f"matein {moves}")
        assert error == f"info string error too deep: memory lasts for mate in {firmware.deepest}"
        assert verdict == "info string verdict unknown white - capacity"
        chess.Board().push_uci(best.split()[1])
    assert firmware.verdict(f"fen {MORPHY}", f"matein {firmware.deepest}") == "win white 2"


def test_too_deep_a_search_on_the_infinite_board_is_refused(stm32):
    assert stm32.verdict(f"icn {FIGURE}", "mate 13") == "unknown white - capacity"


def test_the_log_has_verdict_nodes_and_cache(firmware):
    nodes = re.search(r"nodes (\d+)", firmware.go("startpos", "matein 4")[-3])[1]
    expected = rf"None {{ attacker: White, moves: 4 }}, {nodes} nodes, \d+ ms, cache [1-9]\d* of"
    assert re.search(expected, firmware.quit())
