"""Solves an EPD file with $MATEIN, and checks each answer by python-chess's rules.

Every line must replay to mate without offering a draw claim. A mate shorter than stated must hold
against every defence. A stated mate may be refuted only where the fifty-move rule can come first.
Without --time, every problem must be decided.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import chess
import chess.engine

MATEIN = os.environ["MATEIN"]


class WrongAnswer(Exception):
    pass


def require(condition, complaint):
    if not condition:
        raise WrongAnswer(complaint)


def replay(board, attacker, moves, pv):
    require(len(pv) == 2 * moves - (board.turn == attacker), "the line has the wrong length")
    board = board.copy()
    for text in pv:
        require(board.turn == attacker or not board.can_claim_draw(), "the line allows a claim")
        move = chess.Move.from_uci(text)
        require(board.is_legal(move), f"{text} is illegal")
        board.push(move)
    require(board.is_checkmate() and board.turn != attacker, "the line does not end in mate")


def prove(engine, board, attacker, moves, proven):
    """Tries every defence. The engine only suggests the attacker's moves, so it is not trusted."""
    if board.turn != attacker:
        if not board.is_checkmate():
            require(moves > 0 and not board.is_stalemate(), f"no mate in {board.fen()}")
            require(not board.is_fifty_moves(), f"a draw in {board.fen()}")
        for defence in list(board.legal_moves):
            board.push(defence)
            require(not board.is_fifty_moves(), f"a draw in {board.fen()}")
            prove(engine, board, attacker, moves, proven)
            board.pop()
        return
    # A strategy that is followed by falling distance repeats no position.
    key = board.epd(), board.halfmove_clock if board.halfmove_clock + 2 * moves > 100 else 0
    if proven.get(key, moves + 1) > moves:
        hint = engine.analyse(board.copy(stack=False), chess.engine.Limit(mate=moves))
        distance = hint["score"].relative.mate()
        require(distance is not None and 0 < distance <= moves, f"no mate in {board.fen()}")
        board.push(hint["pv"][0])
        prove(engine, board, attacker, distance - 1, proven)
        board.pop()
        proven[key] = distance


def check(engine, fen, stated, answer, limited):
    """Returns what became of a stated mate."""
    require("error" not in answer, answer.get("error"))
    board = chess.Board(fen)
    attacker = board.turn if stated > 0 else not board.turn
    require(answer["attacker"] == chess.COLOR_NAMES[attacker], "the wrong side attacks")
    verdict, moves = answer["verdict"], answer["moves"]
    require(limited or verdict in ("win", "none"), "undecided")
    if verdict == "unknown":
        return "undecided"
    if verdict == "none":
        require(2 * abs(stated) > 100, "the stated mate is denied")
        return "beyond the fifty-move rule"
    replay(board, attacker, moves, answer["pv"])
    require(moves <= abs(stated), "the mate is longer than asked for")
    if moves == abs(stated):
        return "confirmed" if verdict == "win" else "found"
    prove(engine, board, attacker, moves, {})
    print(f"{fen}: #{stated} is stated, but {moves} suffice: {' '.join(answer['pv'])}")
    return "shorter"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("epd", type=Path)
    parser.add_argument("--up-to", type=int, default=999, help="skip longer problems")
    parser.add_argument("--time", help="seconds for each problem")
    arguments = parser.parse_args()

    lines = arguments.epd.read_text().splitlines()
    problems = [re.fullmatch(r"(.*) bm #(-?\d+);.*", line) for line in lines]
    problems = [problem for problem in problems if abs(int(problem[2])) <= arguments.up_to]
    command = [MATEIN, "solve", "-", "--json", "--threads", str(os.cpu_count())]
    command += ["--time", arguments.time] if arguments.time else []
    text = "\n".join(problem[0] for problem in problems)
    output = subprocess.run(command, input=text, capture_output=True, text=True).stdout

    tally = Counter()
    with chess.engine.SimpleEngine.popen_uci(MATEIN) as engine:
        for problem, line in zip(problems, output.splitlines(), strict=True):
            answer, limited = json.loads(line), bool(arguments.time)
            try:
                tally[check(engine, problem[1], int(problem[2]), answer, limited)] += 1
            except WrongAnswer as complaint:
                print(f"{problem[0]} {complaint}: {line}")
                tally["wrong"] += 1
    print(f"{arguments.epd.name}:", ", ".join(f"{n} {kind}" for kind, n in tally.most_common()))
    sys.exit(bool(tally["wrong"]) or not problems)


if __name__ == "__main__":
    main()
