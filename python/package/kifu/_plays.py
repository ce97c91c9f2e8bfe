"""A position's legal moves."""

from __future__ import annotations

import sys
from typing import SupportsIndex

from kifu._native import Move, Play


class Plays(list[Play]):
    """A list of legal moves, in which `in` and `index` take any move or its text.

    One route is listed for each outcome, so a move by another route is found as the one listed.
    """

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return self._listed(move) is not None

    def index(
        self,
        move: str | Play | Move,
        start: SupportsIndex = 0,
        stop: SupportsIndex = sys.maxsize,
        /,
    ) -> int:
        """Where the move is listed. Raises `ValueError` if it isn't."""
        listed = self._listed(move)
        if listed is None:
            raise ValueError(f"{move!r} is not among these moves")
        return super().index(listed, start, stop)

    def _listed(self, move: object) -> Play | None:
        if not self or not isinstance(move, str | Play | Move):
            return None
        before = self[0]._before
        if not before.is_legal(move):
            return None
        play = before.parse_move(move)
        if super().__contains__(play):
            return play
        after = before.play(play)
        alike = (it for it in self if it.path[:1] == play.path[:1] and before.play(it) == after)
        return next(alike, None)
