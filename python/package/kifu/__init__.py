"""Read, check, mend, search and compare records of draughts and Bushi games.

>>> import kifu
>>> record = kifu.parse('[Game "Bushi"] 1. e1:e3 e10:e8 *')
>>> record.valid, [move.text for move in record.moves]
(True, ['e1:e3', 'e10:e8'])
>>> position = kifu.Position("russian").play("c3-d4")
>>> position.turn, len(position.legal_moves())
('black', 7)
"""

from collections.abc import Sequence as _Sequence

from kifu._arrays import Arrays, arrays, iter_arrays
from kifu._editing import File, edit
from kifu._errors import (
    Error,
    IllegalMoveError,
    InputError,
    InternalError,
    KifuWarning,
    ReadError,
    RemovedError,
    WriteError,
)
from kifu._find import find
from kifu._native import (
    GAMES,
    Line,
    Move,
    Play,
    Position,
    Record,
    analyze,
    dedup,
    diff,
    diff_all,
    merge,
    merge_all,
    problems,
    same_game,
    solve,
)
from kifu._native import VERSION as _VERSION
from kifu._plays import Plays
from kifu._plies import Plies, iter_plies, plies
from kifu._reading import Reader, parse, read, read_text
from kifu._tags import Tags
from kifu._values import (
    Change,
    Deduplicated,
    Diagnostic,
    Diff,
    DrawClaim,
    Duplicate,
    Edit,
    Finding,
    Mending,
    Merged,
    Outcome,
    Piece,
    Related,
    Review,
    Side,
    Solution,
    Suggestion,
)
from kifu._writing import write

__version__ = _VERSION

__all__ = [
    "GAMES",
    "Arrays",
    "Change",
    "Deduplicated",
    "Diagnostic",
    "Diff",
    "DrawClaim",
    "Duplicate",
    "Edit",
    "Error",
    "File",
    "Finding",
    "IllegalMoveError",
    "InputError",
    "InternalError",
    "KifuWarning",
    "Line",
    "Mending",
    "Merged",
    "Move",
    "Outcome",
    "Piece",
    "Play",
    "Plays",
    "Plies",
    "Position",
    "ReadError",
    "Reader",
    "Record",
    "Related",
    "RemovedError",
    "Review",
    "Side",
    "Solution",
    "Suggestion",
    "Tags",
    "WriteError",
    "analyze",
    "arrays",
    "dedup",
    "diff",
    "diff_all",
    "edit",
    "find",
    "iter_arrays",
    "iter_plies",
    "merge",
    "merge_all",
    "parse",
    "plies",
    "problems",
    "read",
    "read_text",
    "same_game",
    "solve",
    "write",
]

_Sequence.register(Line)

# Tracebacks, help() and pickles name a class by its public place, which will not change.
for _name in __all__:
    if isinstance(_class := globals()[_name], type) and _class.__module__ != __name__:
        _class.__module__ = __name__
