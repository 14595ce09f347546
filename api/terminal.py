"""Keep a document's words from acting on the terminal that shows them."""

import re

_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def printable(text: str) -> str:
    """Put text on one line, without control characters."""
    return _CONTROL.sub(" ", text)
