"""Reading records from paths, files and text."""

from __future__ import annotations

import codecs
import itertools
import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, final, runtime_checkable

from kifu import _native
from kifu._errors import InputError, KifuWarning, ReadError
from kifu._native import Record
from kifu._values import Mending

_STREAM_BYTES = 1 << 16


@runtime_checkable
class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Path: TypeAlias = str | os.PathLike[str]
ErrorHandler: TypeAlias = Callable[[ReadError], object]
Records: TypeAlias = Path | Iterable[Path] | Readable | Record | Iterable[Record]


@dataclass(frozen=True)
class Plan:
    """All that a reader needs in order to start."""

    source: _native.Source
    on_error: ErrorHandler | None
    read_stream: Callable[[], bytes] | None = None
    filter: _native.Filter | None = None

    def __post_init__(self) -> None:
        if self.on_error is not None and not callable(self.on_error):
            raise TypeError("on_error takes a function, such as print or errors.append")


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
    it works in a `with` statement and is used up once. kifu's functions then refuse it.
    """

    def __init__(self, _source: Plan | Iterator[Record], _description: str) -> None:
        # A plan until the first record is asked for, and None once the reader is used up.
        self._source: Plan | Iterator[Record] | None = _source
        self._description = _description
        self._starting = threading.Lock()

    def __next__(self) -> Record:
        with self._starting:
            if isinstance(self._source, Plan):
                self._source = Run(self._source, None)
            records = self._source
        try:
            return next(records or iter(()))
        except StopIteration:
            self._source = None
            raise

    def close(self) -> None:
        """Stops reading. It also happens when the reader is dropped."""
        records, self._source = self._source, None
        if isinstance(records, Run):
            records.feed.close()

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
    rules: Mapping[str, str] | str | None = None,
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
            require_path(path)
        description = repr(paths[0]) if len(paths) == 1 else f"{len(paths)} paths"
    if threads is not None and threads < 1:
        raise InputError(f"threads must be 1 or more, not {threads}")
    native = _native.Source(
        paths=paths,
        text=None,
        name=name,
        game=game,
        rules=rules,
        encoding=encoding and web_label(encoding),
        threads=threads,
    )
    return Reader(Plan(native, on_error, read_stream), description)


def read_text(
    text: str,
    *,
    game: str | None = None,
    rules: Mapping[str, str] | str | None = None,
    on_error: ErrorHandler | None = None,
) -> Reader:
    """The records of a string, as `read` gives those of a file. Bytes go in an `io.BytesIO`."""
    if not isinstance(text, str):
        kind = type(text).__name__
        raise TypeError(f"this takes a str, not {kind}; kifu.read takes a path or an io.BytesIO")
    native = _native.Source(
        paths=None, text=text, name=None, game=game, rules=rules, encoding="utf-8", threads=None
    )
    return Reader(Plan(native, on_error), "text")


def parse(
    text: str, *, game: str | None = None, rules: Mapping[str, str] | str | None = None
) -> Record:
    """The one record of a string, legal or not. Raises `ReadError` if it has none, or several."""
    with read_text(text, game=game, rules=rules) as reader:
        try:
            record = next(reader)
        except ReadError:
            if os.path.exists(text):
                raise ReadError("this is a path, not a record; kifu.read reads a file") from None
            raise
        if next(reader, None) is not None:
            raise ReadError("there is more than one record here; kifu.read_text reads them all")
    return record


def records_of(source: Records) -> Iterator[Record]:
    """The records that an argument stands for."""
    if isinstance(source, Reader):
        if source._source is None:
            # Taken for an empty collection, it would empty a file or undo a merge.
            raise InputError("this reader is used up; read again, or keep its records in a list")
        return source
    if isinstance(source, Record):
        return iter([source])
    if isinstance(source, str | bytes | os.PathLike | Readable):
        return read(source)
    if isinstance(source, Mending):
        return map(require_record, [source])
    items: Iterator[Any] = iter(source)
    first = list(itertools.islice(items, 1))
    if first and isinstance(first[0], str | os.PathLike):
        return read([*first, *items])
    return map(require_record, itertools.chain(first, items))


def source_of(records: object) -> _native.Source | None:
    """What a reader that hasn't started will read."""
    plan = records._source if isinstance(records, Reader) else None
    return plan.source if isinstance(plan, Plan) else None


def take_plan(records: Iterator[Record]) -> Plan | None:
    """The plan of a reader that hasn't started, for a caller that will do its reading."""
    if not isinstance(records, Reader):
        return None
    with records._starting:
        plan = records._source
        if not isinstance(plan, Plan):
            return None
        records._source = None
    return plan


def require_record(item: object) -> Record:
    if not isinstance(item, Record):
        hint = "; pass its .record" if isinstance(item, Mending) else ""
        raise TypeError(f"expected a kifu.Record, not {type(item).__name__}{hint}")
    return item


def _paths(source: Path | Iterable[Path]) -> list[str]:
    if isinstance(source, bytes | bytearray):
        raise TypeError("to read records from bytes, put them in an io.BytesIO")
    several = [source] if isinstance(source, str | os.PathLike) else source
    return [os.fsdecode(path) for path in several]


def require_path(path: str) -> None:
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


def web_label(encoding: str) -> str:
    """kifu takes the web's labels, which lack some of Python's spellings."""
    spellings = {"utf-8-sig": "utf-8", "utf-16-le": "utf-16le", "utf-16-be": "utf-16be"}
    spellings |= {"mac-roman": "macintosh", "mac-cyrillic": "x-mac-cyrillic"}
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        return encoding
    return spellings.get(name, name) if name.startswith(("utf", "iso8", "mac", "cp")) else encoding
