"""Each document as a named graph, under the name that it has in a store."""

import pyoxigraph

from ..result import Result
from . import Format
from ._rdf import spelt


def _render(result: Result) -> str:
    graph = result.triples()
    return spelt(graph.turtle(), pyoxigraph.RdfFormat.N_QUADS, next(iter(graph.nodes))).decode()


FORMAT = Format(_render)
