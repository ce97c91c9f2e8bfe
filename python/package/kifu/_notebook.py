"""A web page inside a notebook's cell."""

import html


def framed(page: str) -> str:
    """The page in a frame, which keeps its styles, keys and scripts apart from the notebook's."""
    return (
        f'<iframe srcdoc="{html.escape(page)}" sandbox="allow-scripts" title="A game record" '
        'style="width: 100%; max-width: 960px; height: 560px; border: 0"></iframe>'
    )
