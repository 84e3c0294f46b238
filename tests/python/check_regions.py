"""Proofs on the infinite board: every known case has one, z3 agrees, and neither takes a forgery.

The files are forged with an encoder that is written from docs/proof-format.md.
With Z3_ROWS=all, z3 confirms every case with n <= 2, and not only a sample.
"""

import copy
import json
import os
import subprocess
import zlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CASES = [line.split("\t")[:4] for line in (ROOT / "tests/cases/plane.tsv").open()][1:]
GOLDEN = ROOT / "uci-adapter/tests/golden/regions-2.proof"


def matein(*arguments):
    return subprocess.run([os.environ["MATEIN"], *map(str, arguments)], capture_output=True)


def z3(script):
    answers = subprocess.run(["z3", script], capture_output=True, text=True).stdout.splitlines()
    assert len(answers) == script.read_text().count("(check-sat)") > 0, answers
    return set(answers)


@pytest.mark.parametrize("icn, side, moves, answer", CASES)
def test_a_known_case_has_a_proof(tmp_path, icn, side, moves, answer):
    proof, script = tmp_path / "proof", tmp_path / "proof.smt2"
    attacker = {"w": "white", "b": "black"}[side]
    solved = matein("solve", icn, "--in", moves, "--attacker", attacker, "--proof", proof)
    assert solved.returncode == 0, solved.stderr
    verified = matein("verify", proof, "--smt", script)
    claim = f"cannot force mate within {moves} " if answer == "-" else f"mate within {answer} "
    assert claim in verified.stdout.decode() and (b"cannot" in verified.stdout) == (answer == "-")
    if int(moves) <= 2 and (os.environ.get("Z3_ROWS") == "all" or proof.stat().st_size < 2500):
        assert z3(script) == {"unsat"}


def varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def signed(value):
    return varint(2 * value if value >= 0 else -2 * value - 1)


def small(*values):
    return bytes(value & 255 for value in values)


def listed(items, encode):
    return varint(len(items)) + b"".join(map(encode, items))


def optional(value, encode):
    return b"\0" if value is None else b"\1" + encode(value)


def place(it):
    return {"Gone": b"\0", "Free": b"\2"}.get(str(it)) or b"\1" + b"".join(map(signed, it["At"]))


def total(it):
    return listed(it["terms"], lambda term: small(*term)) + signed(it["constant"])


def turn(it):
    ((way, value),) = it["way"].items()
    kind = ["Leap", "Slide", "Capture"].index(way)
    return small(it["man"], kind, *([value] if way == "Capture" else value))


def play(it):
    length = total(it["length"]) + small(it["divisor"])
    return turn(it["turn"]) + length + optional(it["link"], varint)


def region(it):
    frame = it["frame"]
    return (
        small(frame["attacker_to_move"], frame["moves"])
        + listed(frame["men"], place)
        + listed(it["rows"], lambda row: total(row["sum"]) + varint(row["modulus"]))
        + optional(it["answers"], lambda all: listed(all, lambda a: turn(a[0]) + varint(a[1])))
        + listed(it["plays"], play)
    )


def encode(proof):
    icn, claim = proof["game"]["icn"].encode(), proof["claim"]
    body = b"".join(map(region, proof["regions"]))
    file = b"mateinPF\2\1" + varint(len(icn)) + icn
    file += small(claim["attacker"] == "white", claim["wins"], claim["moves"], 1)
    file += varint(len(body)) + body
    return file + zlib.crc32(file).to_bytes(4, "little")


def forgeries(proof):
    """Each kind of forgery, with the changed proofs."""

    def changed(change):
        forged = copy.deepcopy(proof)
        change(forged)
        return forged

    def in_rows(wanted, change):
        places = [
            (number, index)
            for number, it in enumerate(proof["regions"])
            for index, row in enumerate(it["rows"])
            if wanted(row)
        ]
        return [
            changed(lambda it, n=number, i=index: change(it["regions"][n]["rows"], i))
            for number, index in places[:6]
        ]

    def move(by):
        return lambda rows, i: rows[i]["sum"].update(constant=rows[i]["sum"]["constant"] + by)

    yield "a region left out", [changed(lambda it: it["regions"].pop())]
    for by in (-1, 1):
        yield f"a bound moved by {by}", in_rows(lambda row: not row["modulus"], move(by))
    yield "a congruence dropped", in_rows(lambda row: row["modulus"], list.pop)
    for claim in ({"moves": 0}, {"wins": False}, {"attacker": "black"}):
        yield f"the claim {claim}", [changed(lambda it, claim=claim: it["claim"].update(claim))]


def test_both_checkers_reject_the_same_forgeries(tmp_path):
    proof = json.loads(matein("verify", "--json", GOLDEN).stdout)
    assert encode(proof) == GOLDEN.read_bytes()
    file, script = tmp_path / "proof", tmp_path / "proof.smt2"
    for kind, forged in forgeries(proof):
        rejected = 0
        for each in forged:
            file.write_bytes(encode(each))
            script.unlink(missing_ok=True)
            status = matein("verify", file, "--smt", script).returncode
            assert status in (0, 1) and (z3(script) == {"unsat"}) == (status == 0), kind
            rejected += status
        # A guard can be narrower than it need be, so some changes leave a proof.
        assert rejected, kind
