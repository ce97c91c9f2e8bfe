"""Writing records to a file."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import Literal

from kifu._errors import InputError, KifuWarning
from kifu._native import Record, Writer
from kifu._reading import Path, records_of, source_of

_FORMATS = {".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}
_OTHER_ENDINGS = {".csv", ".tsv", ".html", ".htm", ".svg", ".parquet"}


def write(
    records: Record | Iterable[Record],
    path: Path,
    *,
    format: Literal["text", "json", "jsonl"] | None = None,
    force: bool = False,
) -> int:
    """Writes records as `kifu fmt` does, in flat memory, and returns how many there were.

    The new text is read back, and takes an older file's place atomically only if it says what was
    meant. On any exception, that file is as it was. It is never replaced by no records at all.

    A new file is UTF-8, and its format is told from the path: `.json`, `.jsonl`, or else the
    canonical text. A file that the records came from keeps its format, encoding and line ends. It
    is not replaced if it has changed since it was read, is packed or a table, or has anything that
    kifu can't read. Without `force`, it is not replaced by only some of its records.
    """
    if isinstance(records, str | os.PathLike):
        raise TypeError("write takes the records first, and then the path")
    if not isinstance(path, str | os.PathLike) or path == "-":
        raise TypeError("write takes a file's path; for a stream, use print(record, file=stream)")
    ending = os.path.splitext(path)[1].lower()
    if format is None and ending in _OTHER_ENDINGS:
        raise InputError(f"write makes record text or JSON, not {ending}")
    source = source_of(records)
    writer = Writer(path, format or _FORMATS.get(ending, "text"), format is not None, force, source)
    count = 0
    try:
        for record in records_of(records):
            writer.push(record)
            count += 1
        remarks = writer.finish()
    finally:
        writer.abandon()
    for remark in remarks:
        warnings.warn(remark, KifuWarning, stacklevel=2)
    return count
