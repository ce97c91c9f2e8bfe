"""What stored pickles call. Its names must stay as they are."""

from __future__ import annotations

from kifu._native import Line, Move, Record


def follow(record: Record, indexes: list[int]) -> Line | Move:
    """What some indexes lead to: of a move, of a variation on it, of a move in that, and so on."""
    found: Line | Move = record.moves
    for index in indexes:
        found = found[index] if isinstance(found, Line) else found.variations[index]
    return found
