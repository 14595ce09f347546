"""All the documents' graphs as one expanded JSON-LD document."""

import pyoxigraph

from ..result import Result
from . import Format
from ._rdf import spelt


def _render(result: Result) -> str:
    nodes = spelt(result.triples().turtle(), pyoxigraph.RdfFormat.JSON_LD, result.id).decode()
    return nodes.strip()[1:-1]


FORMAT = Format(_render, opening='{"@graph": [\n', closing="\n]}\n", between=",\n")
