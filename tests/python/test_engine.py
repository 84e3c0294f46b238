"""python-chess drives $MATEIN as it would any engine."""

import logging
import os
import random
import time

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

from check_suite import WrongAnswer, prove, replay

EVERGREEN = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - - 0 1"
DOOMED = "1k6/8/1K6/8/8/8/8/3R4 b - - 0 1"


@pytest.fixture
def engine(caplog):
    with chess.engine.SimpleEngine.popen_uci(os.environ["MATEIN"], timeout=60) as engine:
        engine.configure({"Hash": 16})
        yield engine
        engine.quit()
    # python-chess only logs the lines that it cannot read.
    assert not [line for line in caplog.get_records("call") if line.levelno >= logging.WARNING]


def pv(info):
    return [move.uci() for move in info["pv"]]


@pytest.mark.parametrize("limit", [Limit(mate=4), Limit(depth=7), Limit(nodes=10**7)])
def test_analysis_finds_the_mate_with_its_whole_line(engine, limit):
    board = chess.Board(EVERGREEN)
    info = engine.analyse(board, limit)
    assert info["score"].white() == Mate(4)
    replay(board, chess.WHITE, 4, pv(info))


def test_a_mate_limit_without_a_mate_still_plays(engine):
    board = chess.Board(EVERGREEN)
    assert engine.analyse(board, Limit(mate=1))["string"] == "verdict none white 1"
    assert board.is_legal(engine.play(board, Limit(mate=1)).move)


def test_the_loser_gets_a_line_for_each_move(engine):
    board = chess.Board(DOOMED)
    infos = engine.analyse(board, Limit(mate=3), multipv=5)
    assert [info["score"].relative for info in infos] == [Mate(-2), Mate(-1)]
    for info in infos:
        replay(board, chess.WHITE, -info["score"].relative.mate(), pv(info))


def test_infinite_analysis_stops(engine):
    board = chess.Board()
    with engine.analysis(board, multipv=3) as analysis:
        next(info for info in analysis if info.get("depth", 0) >= 6)
        analysis.stop()
        assert board.is_legal(analysis.wait().move)
        assert len({info["pv"][0] for info in analysis.multipv}) == 3


def test_a_finished_game_has_no_move(engine):
    board = chess.Board("k6R/8/1K6/8/8/8/8/8 b - - 0 1")
    assert engine.analyse(board, Limit(depth=3))["score"].relative == Mate(0)
    assert engine.play(board, Limit(time=1)).move is None


@pytest.mark.parametrize("start", [chess.Board(), chess.Board.from_chess960_pos(100)])
def test_a_whole_timed_game_stays_within_the_clock(engine, start):
    board, clocks, increment = start.copy(), [3.0, 3.0], 0.03
    while not board.is_game_over(claim_draw=True):
        limit = Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=increment,
            black_inc=increment,
        )
        began = time.monotonic()
        move = engine.play(board, limit, game=start.fen()).move
        clocks[board.turn] -= time.monotonic() - began
        assert clocks[board.turn] > 0
        clocks[board.turn] += increment
        assert board.is_legal(move)
        board.push(move)


@pytest.mark.parametrize("color", chess.COLORS)
def test_it_mates_a_random_mover_while_pondering(engine, color):
    board, rng = chess.Board(), random.Random(1)
    while not board.is_game_over():
        if board.turn == color:
            board.push(engine.play(board, Limit(nodes=100_000), ponder=True).move)
        else:
            board.push(rng.choice(list(board.legal_moves)))
    assert board.outcome().winner == color


def test_the_suite_check_accepts_only_true_mates(engine):
    board = chess.Board(EVERGREEN)
    prove(engine, board, chess.WHITE, 4, {})
    with pytest.raises(WrongAnswer):
        prove(engine, chess.Board(DOOMED), chess.WHITE, 1, {})
    with pytest.raises(WrongAnswer):
        replay(board, chess.WHITE, 1, ["a4d7"])


def test_lines_are_whole_and_in_order_wherever_a_search_is_cut(engine):
    rng = random.Random(2)
    for _ in range(1500):
        board = chess.Board(rng.choice([EVERGREEN, DOOMED, "8/8/2k5/8/2K5/8/8/1Q6 w - - 0 1"]))
        for _ in range(rng.randrange(6)):
            if not board.is_game_over():
                board.push(rng.choice(list(board.legal_moves)))
        moves = list(board.legal_moves)
        if not moves:
            continue
        roots = rng.sample(moves, rng.randint(1, len(moves))) if rng.random() < 0.25 else None
        limit = Limit(mate=rng.choice([None, 1, 2, 4]), nodes=rng.choice([1, 50, 3000, 40_000]))
        wanted = rng.choice([1, 2, 50])
        infos = engine.analyse(board, limit, multipv=wanted, root_moves=roots)

        scores = [info["score"].relative for info in infos]
        assert scores == sorted(scores, reverse=True)
        assert len({info["pv"][0] for info in infos} & set(roots or moves)) == len(infos)
        assert len(infos) == min(wanted, len(roots or moves)) or scores[-1].mate() < 0
        for info, score in zip(infos, scores, strict=True):
            if score.is_mate():
                winner = board.turn == (score.mate() > 0)
                replay(board, winner, abs(score.mate()), pv(info))
