"""What the page needs to draw a document, beyond its JSON."""

from pathlib import Path

import pyoxigraph

from lasie.queries.library import solutions

ASSETS = Path(__file__).parent / "assets"


def relations_in(graph: pyoxigraph.Store) -> list[dict[str, str]]:
    """Return the links between a document's entities."""
    return [
        {key: row[key].value for key in ("subject", "relation", "object")}
        for row in solutions(graph, "relations")
    ]
