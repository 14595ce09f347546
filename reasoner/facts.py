"""A graph that grows as the reasoner works, and is copied to the store when rules need it."""

from collections import Counter
from collections.abc import Iterable

import pyoxigraph

from lasie.ontology.graph import IRI, Description, Graph, Term, Triple
from lasie.ontology.vocabulary import RDF

from .world import World


def load(store: pyoxigraph.Store, graph: Graph, name: pyoxigraph.NamedNode | None = None) -> None:
    """Copy a graph into a store. Its IRIs are our own, so they are not checked again."""
    store.load(graph.turtle(), pyoxigraph.RdfFormat.TURTLE, to_graph=name, lenient=True)


class Facts:
    """Every type comes with the types that it inherits.

    `reasons` holds the frame or rule behind a triple. `changes` counts the triples added for each
    predicate and class, so that a rule can tell whether it has anything new to read.
    """

    def __init__(
        self, world: World, store: pyoxigraph.Store, name: pyoxigraph.NamedNode | None = None
    ) -> None:
        self.graph = Graph()
        self.reasons: dict[Triple, str] = {}
        self.changes: Counter[IRI] = Counter()
        self.store, self.name = store, name
        self._world = world
        self._unsaved = Graph()

    def describe(self, node: IRI, kinds: Iterable[IRI], description: Description) -> None:
        """Add a new node at one stroke."""
        types = list(dict.fromkeys(a for kind in kinds for a in self._world.ancestors(kind)))
        if types:
            description = {RDF.type: list(types), **description}
        self.graph.nodes[node] = self._unsaved.nodes[node] = description
        self.changes.update(types)
        self.changes.update(description.keys())

    def add(self, subject: IRI, predicate: IRI, value: Term, reason: str = "") -> bool:
        """Add a triple, and say whether it is new."""
        if not self.graph.add(subject, predicate, value):
            return False
        if self._unsaved.nodes.get(subject) is not self.graph.nodes[subject]:
            self._unsaved.add(subject, predicate, value)
        self.changes[predicate] += 1
        if reason:
            self.reasons[subject, predicate, value] = reason
        if predicate == RDF.type and isinstance(value, IRI):
            self.changes[value] += 1
            for ancestor in self._world.ancestors(value)[1:]:
                self.add(subject, predicate, ancestor)
        return True

    def replace(self, subject: IRI, predicate: IRI, value: Term) -> None:
        """Keep only one of a predicate's values, once the others have nodes of their own."""
        others = [other for other in self.graph.values(subject, predicate) if other != value]
        self.graph.nodes[subject][predicate] = [value]
        if subject in self._unsaved.nodes:
            self._unsaved.nodes[subject][predicate] = [value]
        triples = Graph((subject, predicate, other) for other in others).turtle()
        for quad in pyoxigraph.parse(triples, pyoxigraph.RdfFormat.TURTLE, lenient=True):
            self.store.remove(pyoxigraph.Quad(quad.subject, quad.predicate, quad.object, self.name))
        for other in others:
            self.reasons.pop((subject, predicate, other), None)

    def classes(self, node: IRI) -> tuple[IRI, ...]:
        """Return a node's most specific classes."""
        return self._world.most_specific(self.graph.links(node, RDF.type))

    def save(self) -> None:
        """Bring the store up to date."""
        if self._unsaved.nodes:
            load(self.store, self._unsaved, self.name)
            self._unsaved = Graph()
