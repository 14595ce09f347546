"""Axioms that are ill-formed or contradict each other in ways that need no reasoner to see."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from lasie.ontology.graph import IRI, Graph, local_name
from lasie.ontology.vocabulary import LASIE, OWL, PREFIXES, RDF, RDFS
from lasie.reasoner.world import World

_NEED_TERMS = (RDFS.subClassOf, RDFS.domain, RDFS.range, OWL.onProperty, OWL.someValuesFrom)
_FLAGS = (LASIE.hidden, LASIE.needsName, LASIE.transparent, LASIE.animate, LASIE.namedByModifier)

_Index = Mapping[IRI, list[IRI]]


def malformed_axioms(graph: Graph, index: _Index, world: World) -> Iterator[str]:
    """Yield a message for each. `index` lists a pack's subjects by predicate."""
    yield from _wrong_values(graph, index, world)
    yield from _wrong_ranges(graph, index, world)
    yield from _contradictions(graph, index, world)


def _owner(graph: Graph, node: IRI) -> str:
    """Name a term, or the class that a restriction belongs to."""
    if not node.startswith("_:"):
        return local_name(node)
    holders = (subject for subject, _, value in graph if value == node and subject[:2] != "_:")
    return f"a restriction on {local_name(next(holders, 'a class'))}"


def _wrong_values(graph: Graph, index: _Index, world: World) -> Iterator[str]:
    for predicate in _NEED_TERMS:
        for node in index.get(predicate, ()):
            if graph.links(node, predicate) != graph.values(node, predicate):
                what = f"the {local_name(predicate)} of {_owner(graph, node)}"
                yield f"{what} is a literal; name a class or property, without quotes"
    for predicate in (OWL.someValuesFrom, OWL.hasValue, OWL.minCardinality):
        for node in index.get(predicate, ()):
            if len(graph.values(node, OWL.onProperty)) != 1:
                yield f"{_owner(graph, node)} needs exactly one owl:onProperty; name its slot"
    for flag in _FLAGS:
        for node in index.get(flag, ()):
            if any(type(value) is not bool for value in graph.values(node, flag)):
                what = f"the lasie:{local_name(flag)} of {local_name(node)}"
                yield f"{what} must be true or false: an xsd:boolean, without quotes"
    for node in index.get(LASIE.admits, ()):
        statuses = list(map(local_name, world.graph.having(LASIE.rank)))
        for name in (local_name(str(value)) for value in graph.values(node, LASIE.admits)):
            if name not in statuses:
                known = ", ".join(statuses)
                yield f"{local_name(node)} admits the unknown status {name}; use one of {known}"


def _wrong_ranges(graph: Graph, index: _Index, world: World) -> Iterator[str]:
    for slot in index.get(RDFS.range, ()):
        kinds, name = world.graph.values(slot, RDF.type), local_name(slot)
        for wanted in graph.links(slot, RDFS.range):
            what = f"the range of {name} is {local_name(wanted)}"
            if wanted.startswith(PREFIXES["xsd"]) and OWL.ObjectProperty in kinds:
                yield f"{what}, a datatype; make {name} an owl:DatatypeProperty, or give it a class"
            elif wanted in world.classes and OWL.DatatypeProperty in kinds:
                yield f"{what}, a class; make {name} an owl:ObjectProperty, or drop the range"


def _clash(kinds: tuple[IRI, ...], world: World) -> str | None:
    if not world.are_disjoint(kinds, kinds):
        return None
    above = dict.fromkeys(a for kind in kinds for a in world.ancestors(kind))
    sound = [kind for kind in reversed(above) if not world.are_disjoint([kind], [kind])]
    pairs = (pair for pair in combinations(sound, 2) if world.are_disjoint(pair[:1], pair[1:]))
    first, second = sorted(map(local_name, next(pairs, (kinds[0], "one of its own parents"))))
    return f"both {first} and {second}, which are disjoint"


def _contradictions(graph: Graph, index: _Index, world: World) -> Iterator[str]:
    for kind in (*index.get(RDFS.subClassOf, ()), *index.get(OWL.disjointWith, ())):
        if not kind.startswith("_:") and (clash := _clash((kind,), world)):
            yield (
                f"the ontology is inconsistent about {local_name(kind)}, which lies under {clash}; "
                "remove one parent, or the disjointness"
            )
    # Thousands of individuals share a few sets of types.
    typed = {tuple(graph.nodes[node][RDF.type]): node for node in index.get(RDF.type, ())}
    for kinds, node in typed.items():
        if len(kinds) > 1 and (clash := _clash(tuple(graph.links(node, RDF.type)), world)):
            yield f"the ontology is inconsistent: {local_name(node)} is {clash}; remove one type"
