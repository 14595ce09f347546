"""All the documents' graphs as one RDF/XML document."""

import pyoxigraph

from ..result import Result
from . import Format
from ._rdf import spelt

_SYNTAX = pyoxigraph.RdfFormat.RDF_XML
_CLOSING = "</rdf:RDF>"
# The prefixes are the same for every graph, so an empty one gives the opening of them all.
_OPENING = spelt("", _SYNTAX, "").decode().removesuffix(_CLOSING).rstrip()


def _render(result: Result) -> str:
    whole = spelt(result.triples().turtle(), _SYNTAX, result.id).decode()
    return whole.removeprefix(_OPENING).removesuffix(_CLOSING).rstrip()


FORMAT = Format(_render, opening=_OPENING, closing=f"\n{_CLOSING}\n")
