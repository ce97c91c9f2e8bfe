"""Plain values that kifu hands out. None of them changes, and later releases may add fields."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from kifu._errors import with_place

if TYPE_CHECKING:
    from kifu._native import Play, Position, Record

Side = Literal["white", "black"]


class Piece(NamedTuple):
    """A piece. `kind` is "man" or "king" in draughts, and "small", "medium" or "large" in Bushi."""

    side: Side
    kind: str


@dataclass(frozen=True, kw_only=True)
class Edit:
    """A replacement in record text. An insertion finds nothing, and a removal puts nothing back."""

    ply: int
    found: str
    replacement: str
    line: int | None
    column: int | None


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """One reading of what a faulty record meant, which `Record.mend` can make.

    `kind` is "edit", "stood" (a set-up for each illegal move that stood), "rule" or "game".
    If it is `certain` it may be made unasked. If `rest_legal`, the line is then legal to its end.
    """

    kind: str
    message: str
    certain: bool
    rest_legal: bool
    edits: tuple[Edit, ...] = field(repr=False)

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, kw_only=True)
class Related:
    """Another place that bears on a diagnostic, such as the move in which the slip may lie."""

    message: str
    line: int | None
    column: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Diagnostic:
    """An error or a warning, with its place and cause.

    Lines, columns and `ply` count from 1. For a move in a variation, `variation` has the moves from
    the main line to it. The likeliest of the `suggestions` is first. `report` is all of it as
    `kifu check` shows it, with the line of text and the board; `str` gives one line.
    """

    code: str
    severity: Literal["error", "warning"]
    message: str
    file: str | None
    line: int | None
    column: int | None
    end_line: int | None
    end_column: int | None
    ply: int | None
    variation: tuple[str, ...]
    notes: tuple[str, ...]
    related: tuple[Related, ...]
    suggestions: tuple[Suggestion, ...]
    report: str

    def __str__(self) -> str:
        message = f"{self.severity}[{self.code}]: {self.message}"
        return with_place(message, self.file, self.line, self.column)

    def __repr__(self) -> str:
        return f"<kifu.Diagnostic {self}>"


@dataclass(frozen=True, kw_only=True)
class Mending:
    """What mending came to: a new `record`, and the `repairs` that were made in it.

    `text` keeps the layout of the faulty text. Each repair leaves a `[%was]` comment.
    """

    record: Record
    text: str = field(repr=False)
    repairs: tuple[Suggestion, ...]
    faults_left: int


@dataclass(frozen=True, kw_only=True)
class Change:
    """One thing in which two records differ. `kind` is as in the JSON of `kifu diff`.

    `name` is that of a tag or a command. `ply` is its place in the new record, or None if it is not
    among the moves. `old` and `new` are what each record says there, or None if nothing.
    """

    kind: str
    name: str | None
    ply: int | None
    in_variation: bool
    old: str | None
    new: str | None


@dataclass(frozen=True, kw_only=True)
class Diff:
    """The changes in one record. It iterates over them, and is false if there are none.

    The numbers are the record's in each collection, from 1, or None if it was added or removed.
    `str` gives the `text` that `kifu diff` prints.
    """

    old_number: int | None
    new_number: int | None
    changes: tuple[Change, ...]
    text: str = field(repr=False)

    def __len__(self) -> int:
        return len(self.changes)

    def __iter__(self) -> Iterator[Change]:
        return iter(self.changes)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Merged:
    """The result of a merge. It iterates over its `records`.

    At each of the `conflicts` both sides are kept, with a comment that starts with `[%conflict]`.
    `warnings` names records that were both kept although they may be one game. Two editions give
    one record, unless they differ and one of them can't be read whole.
    """

    records: tuple[Record, ...]
    conflicts: int
    warnings: tuple[str, ...]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)


@dataclass(frozen=True, kw_only=True)
class Duplicate:
    """Two records that are one game, or may be. Each is given by its file and its number there."""

    kept: tuple[str, int]
    copy: tuple[str, int]
    reason: str


@dataclass(frozen=True, kw_only=True)
class Deduplicated:
    """The result of `dedup`. It iterates over its `records`.

    `dropped` has each record that was left out, with the one that stands for it. Of the pairs
    `in_doubt`, both records are kept.
    """

    records: tuple[Record, ...]
    dropped: tuple[Duplicate, ...]
    in_doubt: tuple[Duplicate, ...]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)


@dataclass(frozen=True, kw_only=True)
class DrawClaim:
    """The first ply, counted from 1, after which a draw could be claimed under one `rule`."""

    rule: str
    ply: int
    number: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How a game ended. `str` gives the `text` that `kifu show` prints.

    `winner` and `is_draw` go by the `result`. `winner_on_board` is who has won in the last
    position, which is None after a resignation.
    """

    result: str
    winner: Side | None
    is_draw: bool
    winner_on_board: Side | None
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What can be forced in a position. `str` says it in words.

    `outcome` is "win", "gain", "loss" or "none" for the side to move, and `side` is who forces it.
    `gain` counts men, or rows in Bushi. `wins_in` counts plies, and is the fewest if `exact`. Every
    line was tried to `depth` plies. `keys` are the first moves that achieve it.

    `recorded` is the verdict on a record's own moves: "holds", "cooked", "refuted" or "unproven",
    with the `cooks` or the `refutation`. `record` is a new record with the solution in it.
    """

    outcome: str
    side: Side | None
    gain: float | None
    wins_in: int | None
    exact: bool
    depth: int
    keys: tuple[Play, ...]
    line: tuple[Play, ...] = field(repr=False)
    recorded: str | None
    cooks: tuple[Play, ...] = field(repr=False)
    refutation: tuple[Play, ...] = field(repr=False)
    text: str = field(repr=False)
    record: Record = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A fact about the move at `ply`, counted from 1. `kind` is "loses", "shot" or "missed".

    `side`, `gain`, `wins_in` and `exact` are as for a `Solution`. The `line` starts in `position`:
    after a move that loses, and before any other.
    """

    ply: int
    kind: str
    side: Side
    gain: float | None
    wins_in: int | None
    exact: bool
    position: Position = field(repr=False)
    line: tuple[Play, ...] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Review:
    """The `findings` in a game, and a new `record` that is annotated with them."""

    findings: tuple[Finding, ...]
    record: Record = field(repr=False)
