"""A file whose records are edited in place."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Mapping
from typing import final

from kifu import _native
from kifu._errors import KifuWarning
from kifu._native import Record
from kifu._reading import Path, require_path, require_record, web_label


@final
class File:
    """The records of one file, from `edit`. It has `len`, indexing, `del` and `append`.

    Editing a record edits the file once it is saved. A `with` block saves at its end, unless it
    raises.
    """

    def __init__(self, _document: _native.Document) -> None:
        self._document = _document
        # The document's index of each record that hasn't been deleted.
        self._indexes = list(range(len(_document)))
        # The records that have been handed out, and so may have been edited.
        self._records: dict[int, Record] = {}

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: int) -> Record:
        own = self._indexes[index.__index__()]
        if own not in self._records:
            self._records[own] = self._document.record(own)
        return self._records[own]

    def __iter__(self) -> Iterator[Record]:
        return iter([self[index] for index in range(len(self))])

    def __setitem__(self, index: int, record: Record) -> None:
        self._records[self._indexes[index.__index__()]] = require_record(record)

    def __delitem__(self, index: int) -> None:
        own = self._indexes.pop(index)
        self._records.pop(own, None)
        self._document.leave_out(own)

    def append(self, record: Record) -> None:
        """Adds a record at the end."""
        own = len(self._document)
        self._document.put(own, require_record(record))
        self._indexes.append(own)
        self._records[own] = record

    def save(self) -> None:
        """Writes the edits, and keeps every other byte. Raises `WriteError` if it can't."""
        for own, record in self._records.items():
            self._document.put(own, record)
        for remark in self._document.save():
            warnings.warn(remark, KifuWarning, stacklevel=2)

    def __enter__(self) -> File:
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        if kind is None:
            self.save()

    def __repr__(self) -> str:
        return f"<kifu.File of {len(self)}>"


def edit(
    path: Path,
    *,
    game: str | None = None,
    rules: Mapping[str, str] | str | None = None,
    encoding: str | None = None,
) -> File:
    """Opens a file of record text or JSON to be edited in place. The keywords are as for `read`.

    Saving rewrites only the tags and moves that were changed, and keeps the file's format, encoding
    and line ends. It is refused if somebody else has changed the file meanwhile.
    """
    require_path(os.fsdecode(path))
    source = _native.Source(
        paths=None,
        text=None,
        name=None,
        game=game,
        rules=rules,
        encoding=encoding and web_label(encoding),
        threads=None,
    )
    return File(_native.Document(path, source))
