"""Pictures and pages, fitted to a notebook's cell."""

from __future__ import annotations

import html
import re

_PICTURE_SCALE = 0.6


def shrunk(svg: str | None) -> str | None:
    """The picture at a size that leaves room for the code around it."""

    def scale(size: re.Match[str]) -> str:
        return f'{size[1]}="{round(int(size[2]) * _PICTURE_SCALE)}"'

    return svg and re.sub(r'(width|height)="(\d+)"', scale, svg, count=2)


def framed(page: str) -> str:
    """The page in a frame, which keeps its styles, keys and scripts apart from the notebook's."""
    return (
        f'<iframe srcdoc="{html.escape(page)}" sandbox="allow-scripts" title="A game record" '
        'style="width: 100%; max-width: 960px; height: 560px; border: 0"></iframe>'
    )
