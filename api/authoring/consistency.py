"""Ask HermiT whether the packs are consistent, and find the term to blame if they are not."""

import io
import shutil
from collections.abc import Iterator, Sequence

import owlready2
from rdflib import OWL, RDF, BNode, Graph, URIRef
from rdflib.term import Node

from lasie.ontology.graph import local_name
from lasie.ontology.packs import Pack

from .export import EXPORT, merged_graph
from .owl_dl import bring_into_owl_dl

# HermiT takes minutes beyond this.
_MOST_INDIVIDUALS = 2000
_SWRL = "http://www.w3.org/2003/11/swrl#"


class UncheckedError(Exception):
    """HermiT could not be run, or would not take the ontology."""


def inconsistencies(packs: Sequence[Pack], extra: Graph | None = None) -> Iterator[str]:
    """Yield a message for each contradiction in the packs, together with `extra`.

    Raises:
        UncheckedError: Java is missing, or HermiT fails.
    """
    if not shutil.which(owlready2.JAVA_EXE):
        raise UncheckedError("HermiT needs Java, and there is no java on the PATH")
    # The merged graph has no imports, which owlready2 would fetch.
    graph = merged_graph(packs) + (extra or Graph())
    graph.remove((None, OWL.imports, None))
    bring_into_owl_dl(graph)
    for annotation in list(graph.subjects(RDF.type, OWL.AnnotationProperty)):
        graph.remove((None, annotation, None))
    for axiom in list(graph.subjects(RDF.type, OWL.Axiom)):
        graph.remove((axiom, None, None))
    facts = _take_individuals(graph)
    chosen = _representatives(facts)
    empty = _empty_classes(graph, facts, chosen)
    for kind in empty or ():
        yield (
            f"the ontology is inconsistent about {local_name(kind)}: HermiT finds that it can have "
            "no instance; compare its parents and restrictions with the ranges and disjoint classes"
        )
    if empty is None:
        yield _blame(graph, facts, chosen)
    if len(facts) > len(chosen) == _MOST_INDIVIDUALS:
        raise UncheckedError(f"HermiT was given only {_MOST_INDIVIDUALS:,} of the individuals")


_Facts = dict[Node, list[tuple[Node, Node]]]


def _take_individuals(graph: Graph) -> _Facts:
    classes = {*graph.subjects(RDF.type, OWL.Class), *graph.subjects(RDF.type, OWL.Restriction)}
    classes.add(OWL.NamedIndividual)
    facts: _Facts = {}
    for node in sorted({n for kind in classes for n in graph.subjects(RDF.type, kind)}, key=str):
        if not isinstance(node, BNode) and node not in classes:
            facts[node] = sorted(graph.predicate_objects(node))
            graph.remove((node, None, None))
    for rule in list(graph.subjects(RDF.type, URIRef(f"{_SWRL}Imp"))):
        graph.remove((rule, None, None))
    return facts


def _representatives(facts: _Facts) -> list[Node]:
    """Of individuals that have the same types and nothing else, one stands for all."""
    mentioned = {value for said in facts.values() for _, value in said}
    distinct = {
        tuple(said) if node not in mentioned and {p for p, _ in said} == {RDF.type} else node: node
        for node, said in facts.items()
    }
    return list(distinct.values())[:_MOST_INDIVIDUALS]


def _empty_classes(schema: Graph, facts: _Facts, individuals: Sequence[Node]) -> list[str] | None:
    """Return the classes that can have no instance, or None if there is no model at all."""
    graph = schema + Graph()
    graph += ((node, p, value) for node in individuals for p, value in facts[node])
    graph.add((EXPORT, RDF.type, OWL.Ontology))
    world = owlready2.World()
    try:
        content = io.BytesIO(graph.serialize(format="nt", encoding="utf-8"))
        world.get_ontology(str(EXPORT)).load(fileobj=content, format="ntriples")
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        return sorted(k.iri for k in world.inconsistent_classes() if k is not owlready2.Nothing)
    except owlready2.OwlReadyInconsistentOntologyError:
        return None
    except (owlready2.OwlReadyError, TypeError, ValueError) as error:
        lines = [line for line in str(error).splitlines() if not line.startswith(("\t", "Java "))]
        cause = " ".join(lines).rpartition("Exception: ")[2]
        raise UncheckedError(f"HermiT would not take the ontology: {cause[:300]}") from None
    finally:
        world.close()


def _blame(schema: Graph, facts: _Facts, individuals: list[Node]) -> str:
    """Bisect for the individual whose facts first make the ontology inconsistent."""
    sound, broken = -1, len(individuals)
    while broken - sound > 1:
        middle = (sound + broken) // 2
        if _empty_classes(schema, facts, individuals[:middle]) is None:
            broken = middle
        else:
            sound = middle
    if not broken:
        return "HermiT finds the ontology inconsistent; look at the axioms that name individuals"
    node = individuals[broken - 1]
    said = ", ".join(
        f"{local_name(str(predicate))} {local_name(str(value))}"
        for predicate, value in facts[node]
        if value != OWL.NamedIndividual
    )
    return (
        f"HermiT finds the ontology inconsistent once it has {local_name(str(node))} ({said}); "
        "compare that with the domains, ranges and disjoint classes"
    )
