"""Prints a table of mates in 1 to 3 in the Lichess format, for timing `matein solve`.

The positions are distinct, come from seeded random games, and have 20 pieces or more. Each length
of mate has the same share. $MATEIN finds them.
"""

import json
import os
import random
import subprocess
import sys

import chess


def candidates(rng):
    """The positions of some games, each with the move that is played from it."""
    for _ in range(200):
        board = chess.Board()
        while len(board.piece_map()) > 20 and (moves := list(board.legal_moves)):
            move = rng.choice(moves)
            yield board.fen(), move.uci()
            board.push(move)


def main():
    share = int(sys.argv[1]) // 3
    rng, puzzles = random.Random(1), {1: {}, 2: {}, 3: {}}
    while any(len(found) < share for found in puzzles.values()):
        batch = list(candidates(rng))
        text = "".join(f"{fen} moves {move};\n" for fen, move in batch)
        command = [os.environ["MATEIN"], "solve", "-", "--in", "3", "--json"]
        output = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
        for (fen, move), line in zip(batch, output.stdout.splitlines(), strict=True):
            answer = json.loads(line)
            if answer["verdict"] == "win":
                moves = " ".join([move, *answer["pv"]])
                puzzles[answer["moves"]][answer["position"]] = f"{fen},{moves}"

    print("PuzzleId,FEN,Moves,Themes")
    for number, *rows in zip(range(share), *map(dict.values, puzzles.values()), strict=False):
        for length, row in enumerate(rows, 1):
            print(f"{3 * number + length},{row},mateIn{length}")


if __name__ == "__main__":
    main()
