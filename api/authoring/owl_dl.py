"""Mend what keeps a working pack out of OWL 2 DL, without changing what it extracts."""

from rdflib import OWL, RDF, RDFS, XSD, BNode, Graph, Literal, URIRef
from rdflib.term import Node

_BUILT_IN = tuple(map(str, (OWL, RDF, RDFS, XSD, "http://www.w3.org/2003/11/swrl")))
_PROPERTIES = (OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty)
_CARDINALITIES = (
    *(OWL.cardinality, OWL.minCardinality, OWL.maxCardinality),
    *(OWL.qualifiedCardinality, OWL.minQualifiedCardinality, OWL.maxQualifiedCardinality),
)
_IMPLYING_OBJECT_PROPERTY = (
    *(OWL.TransitiveProperty, OWL.SymmetricProperty, OWL.InverseFunctionalProperty),
    *(OWL.AsymmetricProperty, OWL.ReflexiveProperty, OWL.IrreflexiveProperty),
)


def bring_into_owl_dl(graph: Graph) -> None:
    """Declare every term that is used, and move chains off the properties that are counted."""
    for slot in _counted(graph):
        _move_chains(graph, slot)
    _declare_properties(graph)
    _declare_classes(graph)


def _counted(graph: Graph) -> set[Node]:
    found: set[Node] = {
        slot
        for kind in (OWL.FunctionalProperty, OWL.InverseFunctionalProperty)
        for slot in graph.subjects(RDF.type, kind)
    }
    for cardinality in _CARDINALITIES:
        for restriction in graph.subjects(cardinality):
            found.update(graph.objects(restriction, OWL.onProperty))
    return found


def _move_chains(graph: Graph, slot: Node) -> None:
    """OWL 2 DL cannot count a property that a chain implies. A slot follows its parents' chains."""
    parent = URIRef(f"{slot}_by_chain")
    for chain in list(graph.objects(slot, OWL.propertyChainAxiom)):
        graph.remove((slot, OWL.propertyChainAxiom, chain))
        graph.add((parent, OWL.propertyChainAxiom, chain))
        graph.add((parent, RDF.type, OWL.ObjectProperty))
        graph.add((slot, RDFS.subPropertyOf, parent))


def _is_users(term: Node) -> bool:
    return isinstance(term, URIRef) and not str(term).startswith(_BUILT_IN)


def _is_datatype(graph: Graph, term: Node) -> bool:
    built_in = str(term).startswith((str(XSD), str(RDF))) or term == RDFS.Literal
    return built_in or (term, RDF.type, RDFS.Datatype) in graph


def _declare_properties(graph: Graph) -> None:
    graph.remove((None, RDF.type, RDF.Property))
    logical = {*graph.objects(None, OWL.onProperty), *graph.objects(None, OWL.inverseOf)}
    for predicate in (RDFS.domain, RDFS.range, OWL.inverseOf, OWL.propertyChainAxiom):
        logical.update(graph.subjects(predicate))
    for kind in (OWL.FunctionalProperty, *_IMPLYING_OBJECT_PROPERTY):
        logical.update(graph.subjects(RDF.type, kind))
    for term in filter(_is_users, logical | set(graph.predicates())):
        if any((term, RDF.type, kind) in graph for kind in _PROPERTIES):
            continue
        takes_data = any(_is_datatype(graph, r) for r in graph.objects(term, RDFS.range)) or any(
            isinstance(value, Literal) for value in graph.objects(None, term)
        )
        graph.add((term, RDF.type, _PROPERTIES[takes_data if term in logical else 2]))


def _declare_classes(graph: Graph) -> None:
    used: set[Node] = set(graph.subjects(RDF.type, RDFS.Class))
    graph.remove((None, RDF.type, RDFS.Class))
    for predicate in (RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith):
        used.update(*graph.subject_objects(predicate))
    for predicate in (RDF.type, RDFS.domain, RDFS.range, OWL.someValuesFrom, OWL.allValuesFrom):
        used.update(graph.objects(None, predicate))
    for predicate in (OWL.unionOf, OWL.intersectionOf):
        for expression, members in graph.subject_objects(predicate):
            used.update(graph.items(members))
            if isinstance(expression, BNode) and (expression, RDF.type, None) not in graph:
                graph.add((expression, RDF.type, OWL.Class))
    for restriction in list(graph.subjects(OWL.onProperty)):
        graph.add((restriction, RDF.type, OWL.Restriction))
    for cardinality in _CARDINALITIES:  # Turtle's bare 1 is an xsd:integer
        for restriction, count in list(graph.subject_objects(cardinality)):
            counted = Literal(str(count), datatype=XSD.nonNegativeInteger)
            graph.set((restriction, cardinality, counted))
    for term in filter(_is_users, used):
        if not _is_datatype(graph, term):
            graph.add((term, RDF.type, OWL.Class))
