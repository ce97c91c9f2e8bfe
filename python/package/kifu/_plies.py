"""An archive's plies as a table."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from kifu._chunks import ROWS_OF_A_BATCH, ROWS_OF_A_CHUNK, chunks, require_rows
from kifu._native import COLUMNS, Chunk, Layout, arrow_stream
from kifu._reading import Records

if TYPE_CHECKING:
    import pandas
    import polars


class Plies:
    """A row for each legal ply of each main line, held as Arrow columns.

    `to_pandas` and `to_polars` make a data frame, and whatever reads Arrow streams takes it as it
    is, as `pyarrow.table` and DuckDB do. `table["move"]` is one column as a list.

    `records` counts the records that were read, and `invalid` those of them that have a fault.
    """

    def __init__(self, _layout: Layout, _chunks: Iterable[Chunk]) -> None:
        # An empty table still has its columns.
        self._chunks = list(_chunks) or [_layout.chunk_of([])]
        self.columns: tuple[str, ...] = tuple(_layout.names)
        self.records: int = sum(chunk.records for chunk in self._chunks)
        self.invalid: int = sum(chunk.invalid for chunk in self._chunks)

    def to_pandas(self) -> pandas.DataFrame:
        """A pandas frame. Without pyarrow, it is made by way of a Python object for each cell."""
        import pandas

        if importlib.util.find_spec("pyarrow") is None:
            return pandas.DataFrame({name: self[name] for name in self.columns})
        import pyarrow

        table = pyarrow.table(self)
        types = {}
        if pandas.__version__.startswith("2."):
            # It makes an object of each text unless told not to, and before 2.2 takes no large one.
            small, large = pyarrow.string(), pyarrow.large_string()
            fields = [it.with_type(small) if it.type == large else it for it in table.schema]
            table = table.cast(pyarrow.schema(fields))
            types[small] = pandas.StringDtype("pyarrow")
        frame: pandas.DataFrame = table.to_pandas(types_mapper=types.get)
        return frame

    def to_polars(self) -> polars.DataFrame:
        """A Polars frame."""
        import polars

        return polars.DataFrame(self)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return arrow_stream(self._chunks[0], self._chunks[1:])

    def __len__(self) -> int:
        return sum(chunk.rows for chunk in self._chunks)

    def __getitem__(self, column: str) -> list[Any]:
        if not isinstance(column, str):
            raise TypeError("a table is indexed by a column's name; for rows, use to_pandas()")
        return [cell for chunk in self._chunks for cell in chunk.column(column)]

    def __contains__(self, column: object) -> bool:
        return column in self.columns

    def __repr__(self) -> str:
        records = f"{self.records} records" + (f" ({self.invalid} invalid)" if self.invalid else "")
        return f"<kifu.Plies {len(self)} rows from {records}: {', '.join(self.columns)}>"

    def __reduce__(self) -> str:
        raise TypeError("a kifu.Plies can't be pickled; pickle its to_pandas() or to_polars()")


def plies(
    source: Records, *, columns: Iterable[str] | None = None, tags: Iterable[str] = ()
) -> Plies:
    """The plies of a path or any records as one table, made on all cores with no Python objects.

    The columns are file, record, game, ply, side, before, move, after, marks, comment, result,
    winner, valid and rules. `columns` chooses among them, and `tags` adds a column for each tag
    named. `Position(game, before, rules)` is the position in which a row's move was played.
    A faulty record gives the plies before its fault, with `valid` false.
    """
    layout = _layout(columns, tags, ROWS_OF_A_CHUNK)
    return Plies(layout, chunks(source, layout))


def iter_plies(
    source: Records,
    *,
    columns: Iterable[str] | None = None,
    tags: Iterable[str] = (),
    rows: int = ROWS_OF_A_BATCH,
) -> Iterator[Plies]:
    """As `plies`, in flat memory: tables of about `rows` rows, each with whole records."""
    layout = _layout(columns, tags, require_rows(rows))
    return (Plies(layout, [chunk]) for chunk in chunks(source, layout))


def _layout(columns: Iterable[str] | None, tags: Iterable[str], rows: int) -> Layout:
    return Layout.of_columns(_names(COLUMNS if columns is None else columns), _names(tags), rows)


def _names(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
