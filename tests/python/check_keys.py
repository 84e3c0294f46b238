"""Checks the keys and tries that $MATEIN finds for the problems of an EPD file.

Where a line has `Duals(n)`, there must be n keys. With --popeye, these keys, and the keys, tries
and refutations of all two- and three-movers, must be Popeye's, whose count outranks the file's.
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

MOVE = r"(?:0-0(?:-0)?|[KQRBS]?[a-h][1-8][-*][a-h][1-8](?: ep\.)?(?:=[QRBS])?)"


def from_popeye(text, color):
    if text.startswith("0-0"):
        rank = "1" if color == chess.WHITE else "8"
        return f"e{rank}{'g' if text == '0-0' else 'c'}{rank}"
    promotion = text.partition("=")[2].replace("S", "N").lower()
    return "".join(re.findall("[a-h][1-8]", text)) + promotion


def popeye(program, fen, moves, with_tries):
    """The keys, and each try's refutation. Popeye lets White attack, so colours may be swapped."""
    board = chess.Board(fen)
    swapped = board.turn == chess.BLACK
    board = board.mirror() if swapped else board
    options = ["noboard", "try" if with_tries else ""]
    if lost := [name for name in ("a1", "h1", "a8", "h8") if not castles(board, name)]:
        options.append("nocastling " + "".join(lost))
    if board.ep_square:
        file = chess.square_name(board.ep_square)[0]
        options.append(f"enpassant {file}7{file}6{file}5")
    forsyth = board.board_fen().replace("N", "S").replace("n", "s")
    task = f"begin\nforsyth {forsyth}\nstip #{moves}\n"
    task += "".join(f"option {option}\n" for option in options if option) + "end\n"
    run = subprocess.run([program, "-maxmem", "128M"], input=task, capture_output=True, text=True)
    if "solution finished" not in run.stdout:
        sys.exit(f"Popeye failed on {fen}: {run.stdout}{run.stderr}")

    def ours(text, color):
        move = from_popeye(text, color)
        return move.translate(str.maketrans("12345678", "87654321")) if swapped else move

    keys = re.findall(rf"^ +1\.({MOVE})[ +#]* !", run.stdout, re.MULTILINE)
    tries = re.findall(rf"^ +1\.({MOVE})[ +#]* \?.*?but\s+1\.\.\.({MOVE})", run.stdout, re.M | re.S)
    refutations = {ours(own, chess.WHITE): ours(reply, chess.BLACK) for own, reply in tries}
    return {ours(key, chess.WHITE) for key in keys}, refutations


def castles(board, name):
    return board.clean_castling_rights() & chess.BB_SQUARES[chess.parse_square(name)]


def solve(fen, moves, *flags):
    command = [os.environ["MATEIN"], "solve", fen, "--in", str(moves), "--json", "--hash", "16"]
    return json.loads(subprocess.run([*command, *flags], capture_output=True, text=True).stdout)


def problems(epd, with_short, tails):
    """Yields a FEN, its number of moves, and its stated number of keys if it has one."""
    for line in epd.read_text().splitlines():
        if not (problem := re.match(r"(.*) bm #(\d+);", line)):
            continue
        fen, moves, duals = problem[1], int(problem[2]), re.search(r"Duals\((\d+)\)", line)
        if duals or with_short and moves in (2, 3):
            yield fen, moves, duals and int(duals[1])
        elif with_short and tails and moves in (4, 5):
            board, left = chess.Board(fen), 2 + tails % 2
            for text in solve(fen, moves)["pv"][: 1 - 2 * left]:
                board.push_uci(text)
            tails -= 1
            yield board.epd(), left, None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("epd", type=Path)
    parser.add_argument("--popeye", help="the path of its executable")
    parser.add_argument(
        "--tails", type=int, default=0, help="add the last 2 or 3 moves of so many longer problems"
    )
    arguments = parser.parse_args()

    tally = Counter()
    for fen, moves, duals in problems(arguments.epd, arguments.popeye, arguments.tails):
        short = moves <= 3
        answer = solve(fen, moves, "--keys", *["--tree"] * short)
        keys, agrees = set(answer["keys"]), True
        if duals:
            agrees = len(keys) == duals
            tally["counts as stated" if agrees else "counts not as stated"] += 1
        if arguments.popeye:
            tries = answer["tree"]["tries"] if short else []
            tries = {own["move"]: own["refutation"]["move"] for own in tries}
            theirs = popeye(arguments.popeye, fen, moves, short)
            agrees = (keys, tries) == theirs
            tally.update({"problems compared": 1, "keys": len(keys), "tries": len(tries)})
            if not agrees:
                print(f"Popeye: {theirs}\nmatein: {keys, tries}")
        if not agrees:
            print(f"{fen} #{moves} has the keys {sorted(keys)}")
            tally["wrong"] += 1
    print(f"{arguments.epd.name}:", ", ".join(f"{n} {kind}" for kind, n in tally.items()))
    sys.exit(bool(tally["wrong"]) or not tally)


if __name__ == "__main__":
    main()
