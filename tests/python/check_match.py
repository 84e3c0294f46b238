"""Checks the games that xboard saved: first a whole game, then one from a mate in 4."""

import json
import os
import re
import subprocess
import sys

import chess.pgn

# xboard ends a game with a comment that tells why.
FAIR_END = re.compile(r"mate|[Dd]raw|repetition|50-move|[Ii]nsufficient|long game")
FORFEIT = re.compile(r"time|flag|[Ii]llegal|[Ff]orfeit|[Ff]alse|resign|exit")


def main():
    path = sys.argv[1]
    with open(path) as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    whole, combination = games
    for game in games:
        end = game.end()
        reason = end.comments[-1]
        print(f"{game.headers['Result']} after {end.ply()} plies: {reason}")
        assert not game.errors, game.errors
        assert FAIR_END.search(reason) and not FORFEIT.search(reason)
    assert whole.end().ply() >= 20
    assert combination.end().ply() == 7 and combination.end().board().is_checkmate()

    command = [os.environ["MATEIN"], "solve", path, "--in", "1", "--json"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    positions = [json.loads(line)["position"] for line in lines]
    assert positions == [game.end().board().fen() for game in games], positions


if __name__ == "__main__":
    main()
