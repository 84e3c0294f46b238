"""$MATEIN reads the PGN that python-chess writes, and python-chess reads its EPD."""

import json
import os
import random
import subprocess

import chess
import chess.pgn


def solve(text, *flags):
    command = [os.environ["MATEIN"], "solve", "-", "--hash", "4", *flags]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    return output.stdout.splitlines()


def annotated_game(rng):
    board = (
        chess.Board.from_chess960_pos(rng.randrange(960)) if rng.random() < 0.3 else chess.Board()
    )
    node = game = chess.pgn.Game.from_board(board)
    while board.ply() < 200 and (moves := list(board.legal_moves)):
        move = rng.choice([move for move in moves if board.is_castling(move)] or moves)
        parent, node = node, node.add_variation(move)
        if rng.random() < 0.1:
            parent.add_variation(rng.choice(moves), comment="1-0 ( [%clk 0:01:00] ; e4", nags=[2])
        board.push(move)
    return game, board


def test_random_games_end_in_the_same_positions():
    rng = random.Random(1)
    games, boards = zip(*(annotated_game(rng) for _ in range(40)), strict=True)
    text = "\n\n".join(game.accept(chess.pgn.StringExporter(columns=60)) for game in games)
    for board, line in zip(boards, solve(text, "--in", "1", "--json"), strict=True):
        assert chess.Board(json.loads(line)["position"], chess960=True).fen() == board.fen()


def test_written_epd_is_standard():
    (line,) = solve('kbK5/pp6/1P6/8/8/8/8/R7 w - - 3 9 bm #2; id "Morphy";', "--epd")
    board, operations = chess.Board.from_epd(line)
    assert board.fen() == "kbK5/pp6/1P6/8/8/8/8/R7 w - - 3 9"
    assert operations["bm"] == [chess.Move.from_uci("a1a6")]
    assert (operations["dm"], operations["id"]) == (2, "Morphy")
    for move in operations["pv"]:
        board.push(move)
    assert board.is_checkmate()


def test_python_chess_reads_ids_back():
    name = 'a "b"; c\\n – é\\'
    board = chess.Board("6k1/5ppp/8/8/8/8/8/R5K1 w - -")
    (line,) = solve(board.epd({"id": name, "dm": 1}), "--epd")
    assert chess.Board.from_epd(line)[1]["id"] == name
