"""Any records as chunks of rows."""

from __future__ import annotations

from collections.abc import Iterator

from kifu._errors import InputError
from kifu._native import Chunk, Layout, Record
from kifu._reading import Records, Run, records_of, take_plan

# The chunks of a table that is wanted whole: small enough to be made within the processor's cache.
ROWS_OF_A_CHUNK = 8192
# The batches that are handed out one at a time.
ROWS_OF_A_BATCH = 65536


def require_rows(rows: int) -> int:
    if rows < 1:
        raise InputError(f"a batch has 1 row or more, not {rows}")
    return rows


def chunks(source: Records, layout: Layout) -> Iterator[Chunk]:
    """No record is made in Python if the source is a path, or a reader that hasn't started."""
    records = records_of(source)
    plan = take_plan(records)
    return Run(plan, layout) if plan else _chunks_in_memory(records, layout)


def _chunks_in_memory(records: Iterator[Record], layout: Layout) -> Iterator[Chunk]:
    gathered: list[Record] = []
    rows = 0
    for record in records:
        # The source may go on to edit the record that it has yielded.
        gathered.append(record.copy())
        rows += max(record.plies, 1)
        if rows >= layout.rows:
            yield layout.chunk_of(gathered)
            gathered, rows = [], 0
    if gathered:
        yield layout.chunk_of(gathered)
