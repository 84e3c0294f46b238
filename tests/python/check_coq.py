"""The files of `$MATEIN --coq`, as Coq reads them. `.ci/coq` runs this with pytest."""

import csv
import os
import re
import shutil
import subprocess
from pathlib import Path

import chess
import pytest

ROOT = Path(__file__).parents[2]
LIBRARY = ["Rules", "Forces", "Past", "Moves", "Mate", "Retro", "Games"]
IMPORTS = f"""From Coq Require Import List BinPos BinNat. Import ListNotations.
From Matein Require Import {" ".join(LIBRARY)}.
"""
with open(ROOT / "tests/cases/retro.tsv") as table:
    ROWS = {row["fen"]: row for row in csv.DictReader(table, delimiter="\t")}

CLASSIC = "k1K5/8/8/8/8/8/7P/6B1 w - -"
PAPERS_SECOND = "k1K5/4Q3/8/2B1P3/3P4/7P/8/7B b - -"
LOYD = "r3k3/p1p5/Q3K3/8/8/8/8/8 w"
AMELUNG = "7R/7p/5P1k/4PKpP/8/8/8/8 w"
TWO_BISHOPS = "8/4k3/3B1B2/8/8/8/8/4K3 b - -"
OPENING = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
STALEMATE = "k7/2Q5/1K6/8/8/8/8/8 b - -"
TEN_ROWS = [
    "N7/p1k5/1p6/8/8/8/8/4K3 b - -",
    "4k3/8/8/8/8/1P6/2K5/n7 w - -",
    "8/8/3Pk3/8/8/1B6/8/4R1K1 b - -",
    "8/3n4/3Pk3/8/8/1B6/8/4R1K1 b - -",
    "7k/8/8/3pP3/8/8/8/4K3 w - -",
    "8/8/8/8/8/5k2/P7/5RK1 b - -",
    "2kr4/8/3K4/8/8/8/8/1R6 w - -",
    "4k3/8/8/8/8/8/P7/R3K2R b K -",
    "2bqk3/pppppppp/3N4/8/8/8/8/6K1 b - -",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
]


def coqc(folder, *arguments):
    return subprocess.run(["coqc", *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    for name in LIBRARY:
        shutil.copy(ROOT / f"core/coq/{name}.v", folder)
        run = coqc(folder, "-Q", ".", "Matein", f"{name}.v")
        assert (run.returncode, run.stderr) == (0, "")
    return folder


def written(folder, *arguments):
    command = [os.environ["MATEIN"], *map(str, arguments), "--hash", "16", "--coq", "Found.v"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return (folder / "Found.v").read_text()


def statements(run, text):
    """The theorems by name, once Coq has accepted them all without an assumption."""
    assert (run.returncode, run.stderr) == (0, "")
    found = dict(re.findall(r"^Theorem (\w+) :\s(.*?)\.\nProof", text, re.M | re.S))
    assert found and run.stdout == "Closed under the global context\n" * len(found)
    return {name: " ".join(statement.split()) for name, statement in found.items()}


def whole(folder, *arguments):
    """Checks a file as its user does."""
    text = written(folder, *arguments)
    return statements(coqc(folder, "Found.v"), text)


def own_part(text):
    return text[re.search(r"\(\*\* \* (The evidence|Findings) \*\)", text).start() :]


def against(library, folder, text):
    """Spares Coq the library, which is most of the time of a small file."""
    (folder / "Part.v").write_text(IMPORTS + text)
    return coqc(folder, "-Q", library, "Matein", "Part.v")


def quickly(library, folder, *arguments):
    text = own_part(written(folder, *arguments))
    return statements(against(library, folder, text), text)


def retraction(term, rank):
    """A move in Coq as the table writes it."""

    def letter(kind):
        return "N" if kind == "Knight" else kind[0]

    match term.replace("(Some ", "").replace(")", "").split():
        case ["Goes", _, start, end]:
            return start + end
        case ["Takes", _, start, end, victim]:
            return f"{start}{end}x{letter(victim)}"
        case ["Promotes", start, end, victim, kind]:
            capture = "" if victim == "None" else f"x{letter(victim)}"
            return f"{start}{end}={letter(kind)}{capture}"
        case ["EnPassant", start, end]:
            return f"{start}{end}ep"
        case ["Castles", wing]:
            return f"e{rank}g{rank}oo" if wing == "Kingside" else f"e{rank}c{rank}ooo"


def last_moves(theorems, fen):
    if "illegal" in theorems:
        return ["-"]
    terms = re.search(r"In m \[(.*)\]", theorems["last_moves"])[1].split("; ")
    return sorted({retraction(term, 8 if " w " in fen else 1) for term in terms})


def test_the_king_took_a_knight_that_came_from_b6(tmp_path):
    found = whole(tmp_path, "retro", CLASSIC, "--plies", 2)
    assert found["ply_1_forced"] == "Must 2 problem 1 (fun m => m = Takes King a7 a8 Knight)"
    assert found["ply_2_forced"] == (
        "Must 2 problem 2 (fun m => without_victim m = Goes Knight b6 a8)"
    )


def test_the_papers_second_position(tmp_path):
    found = whole(tmp_path, "retro", PAPERS_SECOND, "--plies", 3)
    assert last_moves(found, PAPERS_SECOND) == ROWS[PAPERS_SECOND]["survive_2_further"].split()
    assert found["ply_1_forced"] == (
        r"Must 3 problem 1 (fun m => without_victim m = Goes Pawn g2 h3 /\ victim m <> None)"
    )


@pytest.mark.parametrize("fen", TEN_ROWS)
def test_last_moves(tmp_path, fen):
    assert last_moves(whole(tmp_path, "retro", fen), fen) == ROWS[fen]["retractions"].split()


@pytest.mark.parametrize("fen", [fen for fen in ROWS if fen not in TEN_ROWS])
def test_last_moves_that_survive(library, tmp_path, fen):
    found = quickly(library, tmp_path, "retro", fen, "--plies", 2)
    assert last_moves(found, fen) == ROWS[fen]["survive_1_further"].split()


def test_a_mate_in_5(tmp_path):
    found = whole(tmp_path, "solve", "8/8/8/2k5/8/8/1R6/K5R1 w - -", "--in", 5)
    assert found == {"win": "Forces White 5 problem"}


def test_no_mate_in_3_from_the_start(tmp_path):
    found = whole(tmp_path, "solve", "startpos", "--in", 3)
    assert found == {"refutation": "~ Forces White 3 problem"}


@pytest.mark.parametrize(
    "problem, flags, statement",
    [
        (AMELUNG, "--in 2", "Forces White 2"),
        ("8/8/8/8/8/8/p7/k3K2R w K -", "--in 3", "~ Forces White 3"),
        ("8/k1P5/2K5/8/8/8/8/8 w - -", "--in 2", "Forces White 2"),
        ("1k6/8/1K6/8/8/8/8/3R4 b - -", "--in 2 --attacker white", "Forces White 2"),
        ("1k6/8/1K6/8/8/8/8/3R4 b - -", "--in 1 --attacker white", "~ Forces White 1"),
        ("R1k5/8/2K5/8/8/8/8/8 b - -", "--in 0 --attacker white", "Forces White 0"),
    ],
)
def test_other_verdicts(library, tmp_path, problem, flags, statement):
    found = quickly(library, tmp_path, "solve", problem, *flags.split())
    assert list(found.values()) == [f"{statement} problem"]


def test_deductions(library, tmp_path):
    assert quickly(library, tmp_path, "retro", LOYD)["castling_lost_a8"] == (
        "Illegal (Given diagram White [(Black, Queenside)] Unknown) "
        r"/\ HasHistory 1 (Given diagram White [] Unknown)"
    )
    assert quickly(library, tmp_path, "retro", AMELUNG, "--plies", 2)["en_passant_g6"] == (
        "MayTakeEnPassant 2 (Given diagram White [] Unknown) g6"
    )
    assert quickly(library, tmp_path, "retro", OPENING, "--plies", 2)["game"] == (
        "Reaches [Goes Pawn e2 e4; Goes Pawn e7 e5] problem"
    )
    assert "no_en_passant_d6" in quickly(library, tmp_path, "retro", "7k/8/4K3/3pP3/8/8/8/8 w")


def test_a_game_of_any_length(library, tmp_path):
    promoted = "rnbqkbnN/ppppp2p/8/8/8/8/PPPPPPP1/RNBQKBNR b KQq -"
    assert "Promotes" in quickly(library, tmp_path, "retro", promoted, "--prove")["game"]


def test_a_name_stays_a_comment(library, tmp_path):
    name = '*) Axiom cheat : False. Print cheat. (*) " (* é ('
    with open(tmp_path / "named.csv", "w") as file:
        csv.writer(file).writerows([["id", "fen"], [name, MORPHY]])
    assert list(quickly(library, tmp_path, "solve", "named.csv", "--in", 2)) == ["win"]
    assert "Axiom cheat" in (tmp_path / "Found.v").read_text()


@pytest.mark.parametrize(
    "command, true, false",
    [
        (["retro", CLASSIC, "--plies", 2], "m = Takes King a7 a8 Knight", "m = Goes King a7 a8"),
        (["retro", CLASSIC, "--plies", 2], "m = Goes Knight b6 a8", "m = Goes Knight c7 a8"),
        (["retro", CLASSIC, "--plies", 2], "__ __ wP)", "__ __ __)"),
        (["retro", CLASSIC], "In m [Goes King a7 a8; ", "In m ["),
        (["retro", CLASSIC], "In m [", "In m [Goes King b8 a8; "),
        (["retro", LOYD], "(row bP __ bP", "(row __ bP bP"),
        (["retro", AMELUNG, "--plies", 2], "__ __ __ bP)\n", "__ __ __ bN)\n"),
        (["retro", TWO_BISHOPS], "wB __ wB", "wB __ wN"),
        (["retro", OPENING, "--plies", 2], "Reaches [Goes Pawn e2", "Reaches [Goes Pawn e3"),
        (["solve", MORPHY, "--in", 2], "Forces White 2", "Forces White 1"),
        (["solve", MORPHY, "--in", 2], "Forces White 2", "Forces Black 2"),
        (["solve", MORPHY, "--in", 2], "(row bP bP __ __", "(row bP bP __ bP"),
        (["solve", MORPHY, "--in", 1], "Forces White 1", "Forces White 2"),
        (
            ["solve", STALEMATE, "--in", 1, "--attacker", "white"],
            "~ Forces White 1 problem.\nProof. apply (refutation_by Ends)",
            "Forces White 1 problem.\nProof. apply (win_by (Fork 1 1 []))",
        ),
    ],
)
def test_an_altered_claim_fails(library, tmp_path, command, true, false):
    text = own_part(written(tmp_path, *command))
    assert text.count(true) == 1
    run = against(library, tmp_path, text.replace(true, false))
    # The kernel has computed `false`. Any other error would be a slip in this test.
    assert run.returncode == 1 and 'has type "true = true"' in " ".join(run.stderr.split())


def test_the_general_lemmas_assume_nothing(library, tmp_path):
    lemmas = ["moves_exact", "retractions_exact", "game_could", "win_by", "refutation_by"]
    run = against(library, tmp_path, "".join(f"Print Assumptions {name}.\n" for name in lemmas))
    assert run.stdout == "Closed under the global context\n" * len(lemmas)


def position(fen):
    board = chess.Board(fen)

    def man(square):
        piece = board.piece_at(square)
        return "bw"[piece.color] + piece.symbol().upper() if piece else "__"

    rows = (" ".join(man(8 * rank + file) for file in range(8)) for rank in range(7, -1, -1))
    rights = (
        f"({'White' if right.isupper() else 'Black'}, {'King' if right in 'Kk' else 'Queen'}side)"
        for right in fen.split()[2].strip("-")
    )
    return f"(Position (ranks (row {') (row '.join(rows)})) White [{'; '.join(rights)}] None)"


@pytest.mark.parametrize(
    "fen, depth, count",
    [
        (chess.STARTING_FEN, 3, 8902),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 3, 9467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 2, 1486),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 2, 2079),
    ],
)
def test_perft(library, tmp_path, fen, depth, count):
    text = f"""
Fixpoint perft depth p : N :=
  match depth with
  | 0 => 1%N
  | S depth => fold_left (fun sum m => N.add sum (perft depth (play p m))) (moves p) 0%N
  end.
Eval vm_compute in perft {depth} {position(fen)}."""
    assert against(library, tmp_path, text).stdout.split()[:2] == ["=", f"{count}%N"]
