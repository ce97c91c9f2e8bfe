"""Reading records from paths, files and text."""

from __future__ import annotations

import codecs
import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeAlias, final, runtime_checkable

from kifu import _native
from kifu._errors import InputError, KifuWarning, ReadError
from kifu._native import Record

_STREAM_BYTES = 1 << 16


@runtime_checkable
class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Path: TypeAlias = str | os.PathLike[str]
ErrorHandler: TypeAlias = Callable[[ReadError], object]
Records: TypeAlias = Path | Record | Iterable[Record]


@dataclass(frozen=True)
class Plan:
    """All that a reader needs in order to start."""

    source: _native.Source
    description: str
    on_error: ErrorHandler | None
    read_stream: Callable[[], bytes] | None = None
    filter: _native.Filter | None = None


class Run:
    """The items of a feed, less its errors. Those go to the handler, or else wait for the end."""

    def __init__(self, plan: Plan, layout: _native.Layout | None) -> None:
        self.feed = _native.Feed(plan.source, plan.read_stream, plan.filter, layout)
        self.on_error = plan.on_error
        self.errors: list[ReadError] = []

    def __iter__(self) -> Run:
        return self

    def __next__(self) -> Any:
        try:
            for item in self.feed:
                if not isinstance(item, ReadError):
                    return item
                self.note(item)
        except InputError:
            # A filter may have fitted nothing only because a file couldn't be read.
            if not self.errors:
                raise
        errors, self.errors = self.errors, []
        if not errors:
            raise StopIteration
        for other in errors[1:]:
            warnings.warn(str(other), KifuWarning, stacklevel=3)
        raise errors[0]

    def note(self, error: ReadError) -> None:
        is_of_one_record = error.code is not None
        if self.on_error is not None:
            self.on_error(error)
        elif is_of_one_record:
            warnings.warn(f"passed over: {error}", KifuWarning, stacklevel=4)
        else:
            self.errors.append(error)


@final
class Reader(Iterator[Record]):
    """An iterator of records, from `read`, `read_text` or `find`.

    Nothing is read before the first record is asked for, and then only a little ahead. Like a file,
    it is used up once, and works in a `with` statement.
    """

    def __init__(self, _plan: Plan) -> None:
        self._plan: Plan | None = _plan
        self._description = _plan.description
        self._run: Run | None = None
        self._starting = threading.Lock()

    def __next__(self) -> Record:
        if self._run is None:
            with self._starting:
                if self._plan is not None:
                    self._run, self._plan = Run(self._plan, None), None
            if self._run is None:
                raise StopIteration
        record: Record = next(self._run)
        return record

    def close(self) -> None:
        """Stops reading. It also happens when the reader is dropped."""
        self._plan = None
        if self._run is not None:
            self._run.feed.close()

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<kifu.Reader of {self._description}>"

    def __reduce__(self) -> str:
        raise TypeError("a kifu.Reader can't be pickled; pass its path, or a list of its records")


def read(
    source: Path | Iterable[Path] | Readable,
    *,
    game: str | None = None,
    rules: Mapping[str, str] | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    on_error: ErrorHandler | None = None,
) -> Reader:
    """The records of a file, a folder, several of those or an open file, lazily and checked.

    It reads all that `kifu check` reads: record text, kifu's JSON and CSV, in any encoding, plain
    or packed. A faulty record is yielded like any other, and its `valid` is false.

    `game` and `rules` overrule the tags, and `encoding` the detection. `threads` limits the cores
    that `find`, `plies` and `arrays` use.

    A path that doesn't exist raises `FileNotFoundError` at once. A file that can't be read to its
    end, or has no record, raises `ReadError` after all other records have been yielded. With
    `on_error`, that is called with each such error instead.
    """
    paths = name = read_stream = None
    if isinstance(source, Readable):
        name = _name_of(source)
        is_text = isinstance(source.read(0), str)
        encoding = "utf-8" if is_text else encoding
        read_stream, description = _stream_reader(source), repr(name or source)
    else:
        paths = _paths(source)
        for path in paths if on_error is None else []:
            _require_path(path)
        description = repr(paths[0]) if len(paths) == 1 else f"{len(paths)} paths"
    if threads is not None and threads < 1:
        raise InputError(f"threads must be 1 or more, not {threads}")
    native = _native.Source(
        paths=paths,
        text=None,
        name=name,
        game=game,
        rules=rules,
        encoding=encoding and _web_label(encoding),
        threads=threads,
    )
    return Reader(Plan(native, description, on_error, read_stream))


def read_text(
    text: str,
    *,
    game: str | None = None,
    rules: Mapping[str, str] | None = None,
    on_error: ErrorHandler | None = None,
) -> Reader:
    """The records of a string, as `read` gives those of a file. Bytes go in an `io.BytesIO`."""
    if not isinstance(text, str):
        kind = type(text).__name__
        raise TypeError(f"this takes a str, not {kind}; kifu.read takes a path or an io.BytesIO")
    native = _native.Source(
        paths=None, text=text, name=None, game=game, rules=rules, encoding="utf-8", threads=None
    )
    return Reader(Plan(native, "text", on_error))


def parse(text: str, *, game: str | None = None, rules: Mapping[str, str] | None = None) -> Record:
    """The one record of a string, legal or not. Raises `ReadError` if it has none, or several."""
    with read_text(text, game=game, rules=rules) as reader:
        record = next(reader)
        if next(reader, None) is not None:
            raise ReadError("there is more than one record here; kifu.read_text reads them all")
    return record


def records_of(source: Records) -> Iterator[Record]:
    """The records that an argument stands for."""
    if isinstance(source, str | os.PathLike):
        return read(source)
    if isinstance(source, Reader):
        return source
    return map(_require_record, [source] if isinstance(source, Record) else source)


def take_plan(records: Iterator[Record]) -> Plan | None:
    """The plan of a reader that hasn't started, for a caller that will do its reading."""
    if not isinstance(records, Reader):
        return None
    with records._starting:
        plan, records._plan = records._plan, None
    return plan


def filtered(records: Iterator[Record], wanted: _native.Filter) -> Reader | None:
    """A reader of the records that pass, if the search can be made while they are read."""
    has_filter = isinstance(records, Reader) and records._plan and records._plan.filter
    plan = None if has_filter else take_plan(records)
    return None if plan is None else Reader(replace(plan, filter=wanted))


def _require_record(item: object) -> Record:
    if not isinstance(item, Record):
        kind = type(item).__name__
        raise TypeError(f"expected a kifu.Record, not {kind}; kifu.read takes several paths")
    return item


def _paths(source: Path | Iterable[Path]) -> list[str]:
    if isinstance(source, bytes | bytearray):
        raise TypeError("to read records from bytes, put them in an io.BytesIO")
    several = [source] if isinstance(source, str | os.PathLike) else source
    return [os.fsdecode(path) for path in several]


def _require_path(path: str) -> None:
    try:
        if path != "-":
            os.stat(path)
    except OSError as error:
        if "\n" in path or path.lstrip().startswith(("[", "{", "1. ")):
            raise InputError("this is no path; kifu.read_text reads a string") from None
        raise error from None


def _name_of(file: object) -> str | None:
    name = getattr(file, "name", None)
    if not isinstance(name, str | os.PathLike):
        return None
    return os.fsencode(name).decode(errors="replace")


def _stream_reader(file: Readable) -> Callable[[], bytes]:
    def read_more() -> bytes:
        data = file.read(_STREAM_BYTES)
        return data.encode() if isinstance(data, str) else data

    return read_more


def _web_label(encoding: str) -> str:
    """kifu takes the web's labels, which lack some of Python's spellings."""
    spellings = {"utf-8-sig": "utf-8", "utf-16-le": "utf-16le", "utf-16-be": "utf-16be"}
    spellings |= {"mac-roman": "macintosh", "mac-cyrillic": "x-mac-cyrillic"}
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        return encoding
    return spellings.get(name, name) if name.startswith(("utf", "iso8", "mac", "cp")) else encoding
