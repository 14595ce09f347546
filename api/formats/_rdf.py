"""Respell a document's Turtle in another RDF syntax."""

import pyoxigraph

from lasie.ontology.vocabulary import PREFIXES

from ._syntaxes import made_safe


def spelt(turtle: str | bytes, syntax: pyoxigraph.RdfFormat, name: str) -> bytes:
    """Return the graph called `name`. Only N-Quads and TriG put it in a named graph.

    Raises:
        SyntaxUnfitError: The syntax cannot hold the graph.
    """
    quads = list(pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE, lenient=True))
    if syntax in (pyoxigraph.RdfFormat.N_QUADS, pyoxigraph.RdfFormat.TRIG):
        graph = pyoxigraph.NamedNode(name)
        quads = [pyoxigraph.Quad(q.subject, q.predicate, q.object, graph) for q in quads]
    prefixes = None if syntax == pyoxigraph.RdfFormat.JSON_LD else PREFIXES
    data = pyoxigraph.serialize(quads, format=syntax, prefixes=prefixes) or b""
    return made_safe(data, syntax.media_type)
