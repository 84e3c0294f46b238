"""Proofs, PGN and SVG from $MATEIN, as other programs read them."""

import io
import json
import os
import subprocess
from xml.etree import ElementTree

import chess
import chess.pgn
import pytest

from check_proof import Invalid, check, check_never

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
EVERGREEN = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -"
HOSTILE = "<b>&amp; ]]> {x} \\ [Result 1-0] </text><script/> \x01é"


def matein(*arguments):
    run = subprocess.run([os.environ["MATEIN"], *map(str, arguments)], capture_output=True)
    assert run.returncode == 0, run.stderr
    return run.stdout.decode()


def exported(tmp_path, problem, *flags):
    matein("solve", problem, "--hash", 16, "--proof", tmp_path / "proof", *flags)
    return json.loads(matein("verify", "--json", tmp_path / "proof"))


def test_never_is_a_closed_set(tmp_path):
    proof = exported(tmp_path, "k7/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/K7 w - -", "--in", 220)
    assert check_never(proof) > 20
    proof["graph"][0]["moves"].popitem()
    with pytest.raises(Invalid, match="has no answer"):
        check_never(proof)


@pytest.mark.parametrize(
    "problem, flags, wins",
    [
        (MORPHY, "--in 2", True),
        (EVERGREEN, "--in 4", True),
        (EVERGREEN, "--in 3", False),
        ("8/8/8/2k5/8/8/1R6/K5R1 w - -", "--in 9", True),
        ("1k6/8/1K6/8/8/8/8/3R4 b - -", "--in 2 --attacker white", True),
        ("8/8/8/8/8/8/p7/k3K2R w K -", "--in 3", False),
        ("8/8/8/8/8/8/p7/k4K1R w H -", "--in 3", False),
        ("rk5r/8/8/8/8/8/8/R3K2R w HAha - moves e1g1", "--in 2 --attacker white", False),
        ("r4k1r/8/8/8/8/8/8/R3K2R w HAha -", "--in 2", False),
        ("7k/8/5K2/5Pp1/8/8/8/B7 w - g6", "--in 3", False),
        ("8/1P6/k7/8/1K6/8/8/8 w - -", "--in 3", False),
        (f"{MORPHY} 97 100", "--in 2", True),
        (f"{MORPHY} 98 100", "--in 2", False),
        (f"{MORPHY} moves a1a6 b8c7 a6a1 c7b8 a1a6 b8c7 a6a1 c7b8", "--in 2", False),
        ("startpos", "--in 4", False),
        ("startpos", "--in 4 --attacker black", False),
    ],
)
def test_python_chess_accepts_the_proof_and_not_its_opposite(tmp_path, problem, flags, wins):
    proof = exported(tmp_path, problem, *flags.split())
    assert proof["claim"]["wins"] == wins
    assert check(proof) == len(proof["forks"])
    proof["claim"]["wins"] = not wins
    with pytest.raises((Invalid, KeyError)):
        check(proof)


@pytest.mark.parametrize(
    "spoil, complaint",
    [
        (lambda proof: proof["forks"]["0"].pop("b7a6"), "no answer"),
        (lambda proof: proof["forks"]["0"]["b7a6"].update(move="c8d8"), "has not won"),
        (lambda proof: proof["forks"]["0"]["b7a6"].update(distance=2), "does not fall"),
        (lambda proof: proof["start"].update(move="a1a8"), "illegal"),
        (lambda proof: proof["game"].update(history=["0000", "0000"]), "illegal"),
        (lambda proof: proof["game"].update(fen="kbK5/pp6/1P6/8/8/8/8/R6K w - -"), "not valid"),
        (lambda proof: proof["claim"].update(wins="false"), "malformed"),
        # Read as Black, this would pass as a refutation.
        (lambda proof: proof["claim"].update(attacker="White", wins=False, moves=0), "malformed"),
    ],
)
def test_the_python_checker_can_fail(tmp_path, spoil, complaint):
    proof = exported(tmp_path, MORPHY, "--in", 2)
    spoil(proof)
    with pytest.raises(Invalid, match=complaint):
        check(proof)


def lines(node, line=()):
    """Every path from the root of a JSON tree to a leaf, with passes as null moves."""
    own = (*line, node["move"]) if "move" in node else line
    paths = set()
    for field in ("keys", "tries", "defences", "continuations", "threats", "set_play"):
        passes = ("0000",) if field in ("threats", "set_play") else ()
        for child in node.get(field, []):
            paths |= lines(child, own + passes)
    if "refutation" in node:
        paths |= lines(node["refutation"], own)
    return paths or {own}


def leaves(node):
    return [leaf for child in node.variations for leaf in leaves(child)] or [node]


@pytest.mark.parametrize(
    "problem, flags",
    [
        (MORPHY, "--in 2"),
        (EVERGREEN, "--in 4"),
        ("k7/8/2K5/8/8/8/8/7R w - -", "--in 3"),
        ("1k6/8/1K6/8/8/8/8/3R4 b - - 0 30", "--in 2 --attacker white"),
        ("K4k1r/7r/8/8/8/8/8/8 b h -", "--in 2"),
    ],
)
def test_python_chess_reads_the_whole_tree_back_from_pgn(problem, flags):
    answer = json.loads(matein("solve", problem, *flags.split(), "--tree", "--json"))
    game = chess.pgn.read_game(io.StringIO(matein("solve", problem, *flags.split(), "--pgn")))
    assert not game.errors
    assert game.end().board().is_checkmate()
    boards = [leaf.board() for leaf in leaves(game)]
    assert {tuple(move.uci() for move in board.move_stack) for board in boards} == lines(
        answer["tree"]
    )
    for board, leaf in zip(boards, leaves(game), strict=True):
        assert board.is_checkmate() or chess.pgn.NAG_GOOD_MOVE in leaf.nags


def test_a_name_stays_text_in_pgn():
    text = io.StringIO(matein("solve", f'{MORPHY} dm 2; id "{HOSTILE}";', "--pgn"))
    game = chess.pgn.read_game(text)
    assert game.headers["Event"].replace("\\\\", "\\") == HOSTILE.replace("\x01", "?")
    assert game.headers["Result"] == "*" and not game.errors
    assert chess.pgn.read_game(text) is None


@pytest.mark.parametrize(
    "position, pieces", [(MORPHY, 7), ("w k0,0|B1,-2|Q-999999999998,999999999999|R1,1", 4)]
)
def test_a_diagram_is_xml_in_which_a_name_stays_text(tmp_path, position, pieces):
    matein("solve", f'{position} id "{HOSTILE}";', "--in", 2, "--svg", tmp_path / "d.svg")
    elements = list(ElementTree.parse(tmp_path / "d.svg").iter())
    tags = {element.tag.removeprefix("{http://www.w3.org/2000/svg}") for element in elements}
    assert tags == {"svg", "title", "desc", "rect", "text"}
    assert elements[1].text.startswith(HOSTILE.replace("\x01", "?"))
    assert sum("aria-label" in element.attrib for element in elements) == pieces
