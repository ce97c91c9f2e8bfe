"""A record's tags as a mapping."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, TypeVar, overload

if TYPE_CHECKING:
    from kifu._native import Record

_Default = TypeVar("_Default")

_STANDARD = frozenset(["event", "site", "date", "round", "white", "black", "result"])


class Tags(MutableMapping[str, str]):
    """A record's tags, in any letter case. Editing it edits the record, which is then replayed.

    Event, Site, Date, Round, White, Black and Result are also found under their names in other
    languages. If the record lacks one of those, `tags[name]` is "?", as programs write for
    "unknown", and Result is the record's result. `in`, `len` and iteration go by the tags that are
    written. Of a repeated tag, the first value counts.
    """

    __slots__ = ("_record",)

    def __init__(self, record: Record) -> None:
        self._record = record

    def __getitem__(self, name: str) -> str:
        value = self.get(name)
        if value is not None:
            return value
        if not isinstance(name, str) or name.lower() not in _STANDARD:
            raise KeyError(name)
        return self._record.result if name.lower() == "result" else "?"

    @overload
    def get(self, name: str, default: None = None, /) -> str | None: ...
    @overload
    def get(self, name: str, default: str | _Default, /) -> str | _Default: ...
    def get(self, name: str, default: object = None, /) -> object:
        """The tag's value, or `default` if the record lacks it in every language."""
        if not isinstance(name, str):
            return default
        value = self._record._tag(name)
        if value is None and name.lower() in _STANDARD:
            value = self._record._translated_tag(name)
        return default if value is None else value

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._record._tag(name) is not None

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(value, str):
            raise TypeError(f"a tag's value is a str, not {type(value).__name__}")
        self._record._set_tag(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._record._set_tag(name, None)

    def pop(self, name: str, /, *default: Any) -> Any:
        """Removes a written tag, and returns its value, or else the default if one is given."""
        if default and name not in self:
            return default[0]
        return super().pop(name)

    def setdefault(self, name: str, default: str, /) -> str:
        """Sets the tag unless `get` finds it, and returns its value."""
        if self.get(name) is None:
            self[name] = default
        return self[name]

    def __iter__(self) -> Iterator[str]:
        firsts: dict[bytes, str] = {}
        for name in self._record._tag_names():
            # As in kifu itself, only the case of ASCII letters is ignored.
            firsts.setdefault(name.encode().lower(), name)
        return iter(firsts.values())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<kifu.Tags {dict(self)!r}>"
