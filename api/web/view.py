"""What the page needs to draw a document, beyond its JSON."""

from pathlib import Path

import pyoxigraph

from lasie.queries.library import solutions

ASSETS = Path(__file__).parent / "assets"


def relations_in(graph: pyoxigraph.Store) -> list[dict[str, str]]:
    """Return the links between a document's entities."""
    keys = "subject", "subject_text", "relation", "object", "object_text"
    return [
        {key: term.value for key, term in zip(keys, row, strict=True) if term is not None}
        for row in solutions(graph, "relations")
    ]
