"""Load the shipped queries by name, and run them."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

import pyoxigraph

from lasie.ontology.vocabulary import XSD

_INTEGER, _DECIMAL = pyoxigraph.NamedNode(XSD.integer), pyoxigraph.NamedNode(XSD.decimal)


@cache
def query_text(name: str) -> str:
    """Return a shipped query, such as "names"."""
    return files(__package__).joinpath(f"{name}.rq").read_text(encoding="utf-8")


def solutions(store: pyoxigraph.Store, name: str) -> Iterator[Any]:
    """Yield a shipped SELECT's solutions, each of which unpacks in the order selected."""
    found = store.query(query_text(name))
    if not isinstance(found, pyoxigraph.QuerySolutions):
        raise TypeError(f"the query {name} is not a SELECT")
    return found


def plain(term: pyoxigraph.Literal | None) -> Any:  # noqa: ANN401
    """Return a literal as a number or text, or None if it is unbound."""
    if term is None:
        return None
    if term.datatype in (_INTEGER, _DECIMAL):
        return float(term.value) if "." in term.value else int(term.value)
    return term.value
