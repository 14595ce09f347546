"""MUC-6 named entities: the source, with tags around its names and nothing else changed."""

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE, NIF

from ..result import Result
from . import Format

# MUC has no tag for an address.
_ELEMENTS = {
    **dict.fromkeys(("PERSON", "ORGANIZATION", "LOCATION"), "ENAMEX"),
    **dict.fromkeys(("DATE", "TIME"), "TIMEX"),
    **dict.fromkeys(("MONEY", "PERCENT"), "NUMEX"),
}


def _in_source(result: Result) -> tuple[str, dict[int, tuple[int, int]]]:
    """Return the SGML that the text came from, if any, and where each name is in it."""
    graph = result.model.stated
    document = next(iter(graph.nodes))

    def offset(node: IRI, predicate: IRI) -> int:
        return int(str(graph.values(node, predicate)[0]))

    places = {
        offset(node, NIF.beginIndex): (
            offset(node, LASIE.sourceBegin),
            offset(node, LASIE.sourceEnd),
        )
        for node in graph.having(LASIE.sourceBegin)
    }
    return next(iter(graph.texts(document, LASIE.source)), result.text), places


def _render(result: Result) -> str:
    source, places = _in_source(result)
    tagged = sorted(
        (*places.get(name.begin, (name.begin, name.end)), name.type)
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
