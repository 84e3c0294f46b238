"""What a solver answers. Moves are in UCI or ICN form."""

from dataclasses import dataclass, field
from typing import Any, Literal

Side = Literal["white", "black"]


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Literal["win", "win-within", "none", "unknown"]
    attacker: Side
    #: Those of the win or the refutation. If unknown, those that are refuted so far, if any.
    moves: int | None
    #: The whole line of a mate.
    pv: list[str]
    #: Every first move that wins, if they were asked for and are complete.
    keys: list[str] | None
    #: Every line of helpplay or of a proof game.
    solutions: list[list[str]] | None
    #: The limit for which the verdict is unknown, or a part is missing or cut short.
    limit: str | None
    #: What was assumed or dropped in reading, and why a part has failed.
    warnings: list[str]
    #: The whole solution in words, if the tree was asked for.
    text: str | None = field(repr=False)
    proof: bytes | None = field(repr=False)
    #: All that `matein solve --json` prints, such as `tree`, `check` and `never`.
    fields: dict[str, Any] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Past:
    #: The possible last moves, each written as the forward move.
    retractions: list[str]
    #: The limit for which some last moves are undecided.
    limit: str | None
    #: The findings in words.
    text: str = field(repr=False)
    #: All that `matein retro --json` prints.
    fields: dict[str, Any] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Claim:
    """What a valid proof shows."""

    #: The position and the claim, in words.
    text: str
    attacker: str
    wins: bool
    moves: int
    #: Whether the refutation holds for any number of moves.
    never: bool
