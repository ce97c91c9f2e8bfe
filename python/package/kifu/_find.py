"""Searching records."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, TypeAlias

from kifu._errors import InputError
from kifu._native import Filter, Position, Record
from kifu._reading import Reader, Records, records_of, take_plan

Texts: TypeAlias = str | Iterable[str] | None
Counts: TypeAlias = int | range | str | None


def find(
    source: Records,
    *,
    variant: str | None = None,
    player: Texts = None,
    white: Texts = None,
    black: Texts = None,
    event: Texts = None,
    tags: Mapping[str, str] | None = None,
    comment: Texts = None,
    date: str | None = None,
    plies: Counts = None,
    winner: Literal["white", "black", "draw", "none"] | None = None,
    position: Position | str | None = None,
    after: str | None = None,
    pattern: Texts = None,
    material: Texts = None,
    move: str | None = None,
    jumps: Counts = None,
    crowns: bool = False,
    bonus: bool = False,
    either_side: bool = False,
    lasting: int | None = None,
    variations: bool = False,
) -> Reader:
    """The records that pass every filter, lazily. Each has the plies that match in `matches`.

    `source` is a path, or any records. The filters are those of `kifu find`, and take the same
    text. `player` and its like also take a list, all of which must be found. `plies` and `jumps`
    take a number, a `range` or text such as "3..". A `Position` is looked for in its own game.

    A faulty record is searched up to its fault. A filter that makes no sense raises `InputError`,
    and so, at the end, does one that fits none of the games that were read.
    """
    if isinstance(position, Position):
        variant, position = variant or position.game, position.fen
    is_of_board = any([position, after, pattern, material])
    if lasting is not None and (lasting < 1 or not is_of_board):
        raise InputError("`lasting` takes 1 or more plies, and needs a filter on the position")
    if either_side and not any([is_of_board, move, jumps is not None, crowns, bonus]):
        raise InputError("`either_side` needs a filter on the position or the move")

    texts = dict(variant=variant, player=player, white=white, black=black, event=event)
    texts |= dict(comment=comment, date=date, winner=winner, position=position, after=after)
    texts |= dict(pattern=pattern, material=material, move=move)
    flags = dict(crowns=crowns, bonus=bonus, either_side=either_side, variations=variations)
    wanted = Filter()
    for part, given in texts.items():
        for text in _each(part, given):
            wanted = wanted.with_text(part, text)
    for name, words in (tags or {}).items():
        wanted = wanted.with_tag(name, words)
    for part, counts in dict(plies=plies, jumps=jumps, lasting=lasting).items():
        if counts is not None:
            wanted = wanted.with_counts(part, *_ends(counts))
    for part, is_set in flags.items():
        if is_set:
            wanted = wanted.with_flag(part)

    records = records_of(source)
    plan = take_plan(records)
    if plan is not None:
        if plan.filter is None:
            return Reader(replace(plan, filter=wanted), "a search")
        # Reading applies only one filter, so this one is left for the records that it yields.
        records = Reader(plan, "a search")
    return Reader(_find_in_memory(records, wanted), "a search")


def _each(part: str, given: Texts) -> Iterable[str]:
    if given is None:
        return []
    if not isinstance(given, Iterable):
        raise TypeError(f"`{part}` takes text, not {type(given).__name__}")
    return [given] if isinstance(given, str) else given


def _ends(counts: int | range | str) -> tuple[int, int | None]:
    """The first and the last count of a range, of which the last may be open."""
    refusal = f'{counts!r} is no range of counts; write 20, range(20, 41), "20..40" or "20.."'
    if isinstance(counts, range):
        if counts.step != 1 or counts.start < 0 or not counts:
            raise InputError(refusal)
        return counts.start, counts.stop - 1
    text = counts if isinstance(counts, str) else str(operator.index(counts))
    first, dots, last = (part.strip() for part in text.partition(".."))
    if not (first + last).isdecimal():
        raise InputError(refusal)
    if not dots:
        last = first
    return int(first or 0), int(last) if last else None


def _find_in_memory(records: Iterator[Record], wanted: Filter) -> Iterator[Record]:
    games: list[str] = []
    for record in records:
        if record.game is not None and record.game not in games:
            games.append(record.game)
        if wanted.passes(record):
            yield record
    wanted.require_fit(games)
