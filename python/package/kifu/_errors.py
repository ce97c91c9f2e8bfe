"""The exceptions, and the warning."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kifu._values import Diagnostic


def with_place(message: str, file: str | None, line: int | None, column: int | None) -> str:
    """`file:line:column: message`, with as much of the place as is known."""
    if file is not None and not file.isprintable():
        file = repr(file)
    place = ":".join(str(part) for part in (file, line, column) if part is not None)
    return f"{place}: {message}" if place else message


class Error(Exception):
    """Any error of kifu's. `code`, `file`, `line` and `column` are None where they don't apply.

    `code` is one that `kifu explain` explains. The wording of `message` may improve with a release.
    """

    def __init__(
        self,
        message: str,
        code: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return with_place(self.message, self.file, self.line, self.column)


class InputError(Error, ValueError):
    """A game, FEN, square, rule option, filter or record that makes no sense."""


class IllegalMoveError(InputError):
    """A move that can't be played where it was to go."""


class ReadError(Error):
    """A file that couldn't be read to its end, or a record of which nothing could be read."""


class WriteError(Error):
    """A file that wasn't written. An older one is as it was."""


class RemovedError(Error):
    """A move or a line was used after it had been taken out of its record."""


class InternalError(Error):
    """A bug in kifu."""


class KifuWarning(UserWarning):
    """Something was written in another way than it was given, or was passed over."""


def raise_first_error(diagnostics: Iterable[Diagnostic]) -> None:
    for fault in diagnostics:
        if fault.severity == "error":
            raise InputError(fault.message, fault.code, fault.file, fault.line, fault.column)
