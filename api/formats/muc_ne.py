"""MUC-6 named entities: the source, with tags around its names and nothing else changed."""

from ..result import Result
from . import Format

# MUC has no tag for an address.
_ELEMENTS = {
    **dict.fromkeys(("PERSON", "ORGANIZATION", "LOCATION"), "ENAMEX"),
    **dict.fromkeys(("DATE", "TIME"), "TIMEX"),
    **dict.fromkeys(("MONEY", "PERCENT"), "NUMEX"),
}


def _render(result: Result) -> str:
    original = result.original
    source = original.source if original else result.text
    tagged = sorted(
        (
            *(original.locate(name.begin, name.end) if original else (name.begin, name.end)),
            name.type,
        )
        for name in result.names
        if name.type in _ELEMENTS
    )
    parts: list[str] = []
    done = 0
    for begin, end, kind in tagged:
        element = _ELEMENTS[kind]
        parts += source[done:begin], f'<{element} TYPE="{kind}">{source[begin:end]}</{element}>'
        done = end
    return "".join(parts) + source[done:]


FORMAT = Format(_render, between="\n")
