"""An archive's positions as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kifu._chunks import ROWS_OF_A_BATCH, ROWS_OF_A_CHUNK, chunks, require_rows
from kifu._errors import InputError
from kifu._native import Chunk, Layout, Position, position_of_row
from kifu._reading import Records

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_TYPES = {
    "boards": "int8",
    "turn": "int8",
    "moves": "int16",
    "outcome": "float32",
    "ply": "int32",
    "record_index": "int64",
    "valid": "bool",
    "path_squares": "int16",
    "path_lengths": "int32",
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Arrays:
    """The position before each legal ply of each main line, and what was played in it.

    The rows are those of `kifu.plies`. White is positive and Black negative throughout.

    game: The game of all rows. None if there is no row.
    boards: (rows, ranks, files), with a1 at [0, 0]. 0 is empty, 1 a man and 2 a king; in Bushi 1 to
        3 are the sizes.
    turn: 1 or -1, for who is to move.
    moves: (rows, 4). Where the move starts and ends, and then where its bonus does, each as an
        index into the flattened board, or -1 if there is no such square.
        Two chains of jumps may have the same ends; `paths` tells them apart.
    paths: (rows, length of the longest). The move's first square and each landing, indexed as in
        `moves` and filled up with -1. With the bonus in `moves`, it names one turn.
    outcome: 1 or -1 for who won the game, 0 for a draw, and NaN for any other result.
    ply: Counted from 1 in each record.
    record_index: Which of the source's records it is, from 0, as for splitting the data by game.
    valid: Whether the whole record is without error.
    rules: The options that aren't at their defaults, as a `str` such as "repeat-jump=free".
    memory: What the rules remember of earlier moves, as the `str` with which a FEN ends: who has
        jumped whom in Bushi, and a king's run of moves in Frisian draughts.
    """

    game: str | None
    boards: NDArray[np.int8]
    turn: NDArray[np.int8]
    moves: NDArray[np.int16]
    outcome: NDArray[np.float32]
    ply: NDArray[np.int32]
    record_index: NDArray[np.int64]
    valid: NDArray[np.bool_]
    paths: NDArray[np.int16]
    rules: NDArray[np.object_]
    memory: NDArray[np.object_]

    def __setstate__(self, state: dict[str, object]) -> None:
        """A pickle of version 1 has no paths, rules or memory. Those are then empty."""
        import numpy as np

        empty = {"paths": np.empty((0, 2), np.int16)} | dict.fromkeys(
            ["rules", "memory"], np.empty(0, object)
        )
        self.__dict__.update(empty | state)

    def position(self, row: int) -> Position:
        """The position of a row, under its rule options and with its memory."""
        if len(self.rules) != len(self):
            raise InputError("these arrays were pickled without their rules; make them again")
        board, turn = self.boards[row].tobytes(), int(self.turn[row])
        return position_of_row(self.game or "", self.rules[row], board, turn, self.memory[row])

    def planes(self) -> NDArray[np.bool_]:
        """The boards as (rows, planes, ranks, files): White's kinds from 1 up, then Black's."""
        import numpy as np

        kinds = np.arange(1, 4 if self.game == "bushi" else 3, dtype=np.int8)
        values = np.concatenate([kinds, -kinds])
        planes: NDArray[np.bool_] = self.boards[:, None] == values[:, None, None]
        return planes

    def __len__(self) -> int:
        return len(self.boards)

    def __repr__(self) -> str:
        return f"<kifu.Arrays of {self.game}, boards {self.boards.shape}>"


def arrays(source: Records) -> Arrays:
    """The positions of a path or any records as `Arrays`, made on all cores.

    Raises `InputError` if the records are of several games.
    """
    return _Joiner().join(chunks(source, Layout.of_arrays(ROWS_OF_A_CHUNK)))


def iter_arrays(source: Records, *, rows: int = ROWS_OF_A_BATCH) -> Iterator[Arrays]:
    """As `arrays`, in flat memory: batches of about `rows` rows, each with whole records."""
    joiner = _Joiner()
    batches = (joiner.join([it]) for it in chunks(source, Layout.of_arrays(require_rows(rows))))
    return (batch for batch in batches if len(batch))


def _padded(squares: NDArray[np.int16], lengths: NDArray[np.int32]) -> NDArray[np.int16]:
    import numpy as np

    paths = np.full((len(lengths), lengths.max(initial=2)), -1, np.int16)
    paths[np.arange(paths.shape[1]) < lengths[:, None]] = squares
    return paths


class _Joiner:
    """Makes arrays of chunks, and carries the game and the count of records on to later ones."""

    def __init__(self) -> None:
        self.game: str | None = None
        self.records = 0

    def join(self, some_chunks: Iterable[Chunk]) -> Arrays:
        import numpy as np

        data = {name: bytearray() for name in _TYPES}
        runs: dict[str, tuple[list[str], list[int]]] = {"rules": ([], []), "memory": ([], [])}
        for chunk in some_chunks:
            self.require_one_game(chunk)
            more = chunk.arrays()
            indexes = np.frombuffer(more["record_index"], _TYPES["record_index"]) + self.records
            more["record_index"] = indexes.tobytes()
            for name in data:
                data[name] += more[name]
            for name, values, lengths in chunk.runs():
                runs[name][0].extend(values)
                runs[name][1].extend(lengths)
            self.records += chunk.records
        found = {name: np.frombuffer(data[name], _TYPES[name]) for name in data}
        shape = Position(self.game).to_array().shape if self.game else (0, 0)
        found["boards"] = found["boards"].reshape(len(found["ply"]), *shape)
        found["moves"] = found["moves"].reshape(-1, 4)
        found["paths"] = _padded(found.pop("path_squares"), found.pop("path_lengths"))
        for name, (values, lengths) in runs.items():
            found[name] = np.array(values, object).repeat(np.array(lengths, np.intp))
        return Arrays(game=self.game, **found)

    def require_one_game(self, chunk: Chunk) -> None:
        for game, example in chunk.games():
            self.game = self.game or game
            if game != self.game:
                raise InputError(
                    f"{example} is of {game}, and those before it of {self.game}; "
                    f"choose one game, as with kifu.find(source, variant={self.game!r})"
                )
