"""Can a side force mate within n moves? A verdict is proven, or it is "unknown".

>>> answer = solve("k7/8/2K5/8/8/8/8/7R w - -", 5)
>>> answer.verdict, answer.moves, answer.pv[0]
('win', 2, 'c6b6')
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from os import PathLike
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _native
from ._native import Problem
from .answers import Answer, Claim, Past, Side
from .errors import Error, InputError, InvalidProofError, UnsupportedError

if TYPE_CHECKING:
    import chess
    from typing_extensions import Unpack

__all__ = [
    "Answer",
    "Claim",
    "Error",
    "InputError",
    "InvalidProofError",
    "Options",
    "Past",
    "Problem",
    "Solver",
    "UnsupportedError",
    "read",
    "retro",
    "solve",
    "verify",
]


class Options(TypedDict, total=False):
    """The keywords of `solve`. They mean what the flags of the command line do."""

    #: Also `chess.WHITE` or `chess.BLACK`.
    attacker: Side | bool | None
    goal: Literal["mate", "stalemate", "draw"]
    repetition: int | None
    stipulation: str | None
    keys: bool
    tree: bool
    proof: bool
    draw_claims: bool
    #: In seconds.
    time: float | None
    nodes: int | None


_DEFAULTS = {
    **dict.fromkeys(Options.__annotations__),
    **{"goal": "mate", "keys": False, "tree": False, "proof": False, "draw_claims": True},
}


def _problem(
    position: str | Problem | chess.Board, stipulation: str | None, conventions: bool = True
) -> Problem:
    if isinstance(position, Problem):
        if stipulation is not None:
            raise InputError("a Problem has its stipulation already")
        return position
    if isinstance(position, str):
        return Problem(position, stipulation=stipulation, conventions=conventions)
    if not hasattr(position, "move_stack"):
        raise TypeError(f"expected a str, a Problem or a chess.Board, not {position!r}")
    if position.uci_variant != "chess":
        raise UnsupportedError(f"the variant {position.uci_variant} is not supported")
    text = position.root().fen(shredder=position.chess960)
    if position.move_stack:
        text += " moves " + " ".join(move.uci() for move in position.move_stack)
    return Problem(
        text, stipulation=stipulation, chess960=position.chess960, conventions=conventions
    )


def _check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not 0 <= count < 2 ** (64 if name == "nodes" else 32):
            raise InputError(f"{name} cannot be {count}")


class Solver:
    """Memory and threads for searches. What it has proven speeds up later calls.

    A search releases the GIL and ends on Ctrl-C. Calls from several threads take turns.
    """

    def __init__(self, megabytes: int = 128, threads: int = 1) -> None:
        _check_counts(megabytes=megabytes, threads=threads)
        self._native = _native.Solver(megabytes, threads)

    def clear(self) -> None:
        """Forgets what was proven."""
        self._native.clear()

    def solve(
        self,
        position: str | Problem | chess.Board,
        moves: int | None = None,
        **options: Unpack[Options],
    ) -> Answer:
        """Finds the shortest mate within `moves`, or proves that there is none.

        Without `moves` it solves what the problem states, or else seeks any mate for 10 seconds.
        """
        if unknown := options.keys() - _DEFAULTS.keys():
            raise TypeError(f"solve() has no keyword {min(unknown)!r}")
        _check_counts(moves=moves, nodes=options.get("nodes"), repetition=options.get("repetition"))
        terms = {**_DEFAULTS, **options, "moves": moves}
        if isinstance(terms["attacker"], bool):
            terms["attacker"] = "white" if terms["attacker"] else "black"
        problem = _problem(position, options.get("stipulation"))
        fields, text, proof = self._native.solve(
            problem, terms, options.get("time"), options.get("nodes")
        )
        return Answer(
            fields["verdict"],
            fields["attacker"],
            fields["moves"],
            fields["pv"],
            fields.get("keys"),
            fields.get("solutions"),
            fields.get("reason") or fields.get("unfinished"),
            fields.get("warnings", []) + fields.get("failures", []),
            text,
            proof,
            fields,
        )

    def retro(
        self,
        position: str | Problem | chess.Board,
        plies: int = 1,
        *,
        deduce: bool = False,
        prove: bool = False,
        time: float | None = None,
    ) -> Past:
        """Finds the last moves from which `plies` in all can be taken back."""
        _check_counts(plies=plies)
        problem = _problem(position, None, conventions=False)
        fields, text = self._native.retro(problem, plies, deduce, prove, time)
        return Past(fields["retractions"], fields.get("reason"), text, fields)


class _OwnSolver(threading.local):
    solver: Solver | None = None

    def get(self) -> Solver:
        self.solver = self.solver or Solver()
        return self.solver


_own = _OwnSolver()


def solve(
    position: str | Problem | chess.Board, moves: int | None = None, **options: Unpack[Options]
) -> Answer:
    """`Solver.solve`, with a solver that each thread keeps."""
    return _own.get().solve(position, moves, **options)


def retro(
    position: str | Problem | chess.Board,
    plies: int = 1,
    *,
    deduce: bool = False,
    prove: bool = False,
    time: float | None = None,
) -> Past:
    """`Solver.retro`, with a solver that each thread keeps."""
    return _own.get().retro(position, plies, deduce=deduce, prove=prove, time=time)


def read(
    path: str | PathLike[str],
    *,
    at: int | Literal["start", "end"] | None = None,
    language: str = "en",
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Problem]:
    """Streams the problems of a file in any format that the command line reads.

    A bad record raises its error, or is given to `on_error`, and then the rest go on.
    """
    reader = _native.Reader(path, None if at is None else str(at), language)
    while True:
        try:
            problem = reader.next()
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        if problem is None:
            return
        yield problem


def verify(proof: bytes) -> Claim:
    """Checks a proof by the rules of play alone, or raises `InvalidProofError`."""
    return Claim(*_native.verify(proof))
