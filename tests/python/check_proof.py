"""Checks the output of `matein verify --json` by python-chess's rules, trusting nothing else.

Usage: matein verify --json FILE | python check_proof.py
"""

import json
import sys

import chess

# No game reaches a position with these flaws, but play from it is well defined.
UNREACHABLE = chess.STATUS_TOO_MUCH_MATERIAL | chess.STATUS_IMPOSSIBLE_CHECK


class Invalid(Exception):
    pass


def require(condition, complaint, board):
    if not condition:
        raise Invalid(f"{complaint} in {board.fen()}")


def identity(board):
    """What makes two positions the same for repetition."""
    return board.epd()


def spellings(board, move):
    """Castling is the king taking its rook, or from the orthodox squares also `e1g1`."""
    orthodox = board.is_castling(move) and move.uci() in ("e1h1", "e1a1", "e8h8", "e8a8")
    return [move.uci(), board.uci(move, chess960=False)] if orthodox else [move.uci()]


def legal(board, text):
    move = next((move for move in board.legal_moves if text in spellings(board, move)), None)
    require(move, f"{text} is illegal", board)
    return move


def check(proof):
    """Raises `Invalid` unless the proof's claim holds. Returns the number of forks."""
    game, claim, forks = proof["game"], proof["claim"], proof["forks"]
    attacker, wins = claim["attacker"] == "white", claim["wins"]
    board = chess.Board(game["fen"], chess960=True)
    require(not board.status() & ~UNREACHABLE, "the position is not valid", board)
    require(
        claim["attacker"] in ("white", "black")
        and [type(wins), type(game["draw_claims"]), type(claim["moves"])] == [bool, bool, int]
        and claim["moves"] >= 0,
        "the claim is malformed",
        board,
    )
    seen = [identity(board)]
    for text in game["history"]:
        board.push(legal(board, text))
        seen.append(identity(board))
    repeated = {position for position in seen if seen.count(position) >= 2}
    checked = set()

    def is_drawn(start):
        if not start:
            return board.halfmove_clock >= 100 or bool(repeated) and identity(board) in repeated
        clock, occurrences = (150, 5) if board.turn == attacker else (100, 3)
        return board.halfmove_clock >= clock or seen.count(seen[-1]) >= occurrences

    def after(move, sequel, left):
        board.push(move)
        visit(sequel, left)
        board.pop()

    def mates(move):
        board.push(move)
        mate = board.is_checkmate()
        board.pop()
        return mate

    def visit(sequel, left, start=False):
        attacking = board.turn == attacker
        if board.is_checkmate() and not attacking:
            require(wins, "the attacker has won", board)
        elif left == 0 or not any(board.legal_moves) or game["draw_claims"] and is_drawn(start):
            require(not wins, "the attacker has not won", board)
        elif attacking == wins:
            require("move" in sequel, "no move is given", board)
            if wins:
                require(1 <= sequel["distance"] <= left, "the distance does not fall", board)
            after(legal(board, sequel["move"]), sequel, sequel["distance"] - 1 if wins else left)
        elif attacking and left == 1:
            require(not any(map(mates, list(board.legal_moves))), "there is a mate in one", board)
        else:
            near_fifty = game["draw_claims"] and board.halfmove_clock + 2 * left > 100
            node = identity(board), left, board.halfmove_clock if near_fifty else None
            if node not in checked:
                answers = forks.get(str(sequel.get("fork")), {})
                for move in list(board.legal_moves):
                    text = spellings(board, move)[-1]
                    require(text in answers, f"{text} has no answer", board)
                    after(move, answers[text], left - attacking)
                checked.add(node)

    visit(proof["start"], claim["moves"], start=True)
    return len(checked)


def check_never(proof):
    """The same for a graph: the attacker's positions that can be reached form a closed set."""
    attacker, waiting, seen = proof["claim"]["attacker"] == "white", [], set()
    board = chess.Board(proof["game"]["fen"], chess960=True)
    require(not board.status() & ~UNREACHABLE, "the position is not valid", board)
    require(proof["claim"]["wins"] is False, "the claim is malformed", board)

    def go_on(board, sequel):
        require(board.turn == attacker or not board.is_checkmate(), "the attacker has won", board)
        if board.turn != attacker and not is_over(board):
            board.push(legal(board, sequel.get("move")))
        if not is_over(board) and identity(board) not in seen:
            seen.add(identity(board))
            waiting.append((board, proof["graph"][sequel["fork"]]["moves"]))

    def is_over(board):
        return not any(board.legal_moves) or board.occupied_co[attacker] & ~board.kings == 0

    go_on(board, proof["start"])
    for board, answers in waiting:
        for move in board.legal_moves:
            text, after = spellings(board, move)[-1], board.copy(stack=False)
            require(text in answers, f"{text} has no answer", board)
            after.push(move)
            go_on(after, answers[text])
    return len(seen)


if __name__ == "__main__":
    sys.setrecursionlimit(5000)
    proof = json.load(sys.stdin)
    if proof["version"] not in (1, 2) or "fen" not in proof["game"]:
        sys.exit("only proofs of versions 1 and 2 on the 8x8 board are known")
    try:
        forks = check(proof) if proof["version"] == 1 else check_never(proof)
        print(f"valid, with {forks} forks: {proof['game']} {proof['claim']}")
    except Invalid as fault:
        sys.exit(f"invalid: {fault}")
