"""Ask HermiT whether the packs are consistent, and find the term to blame if they are not."""

import io
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import owlready2
from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, URIRef
from rdflib.term import Node

from lasie.ontology.graph import IRI, Term, local_name
from lasie.ontology.packs import Pack
from lasie.ontology.vocabulary import LASIE

from .export import EXPORT, merged_graph
from .owl_dl import bring_into_owl_dl

# HermiT takes minutes beyond this.
_MOST_INDIVIDUALS = 2000
_SWRL = "http://www.w3.org/2003/11/swrl#"


class UncheckedError(Exception):
    """HermiT could not be run, or would not take the ontology."""


def repeated_individuals(packs: Sequence[Pack]) -> set[str]:
    """Of individuals that have only names and the same types, return all but one."""
    kind, named = IRI(RDF.type), IRI(OWL.NamedIndividual)
    naming = {kind, *map(IRI, (RDFS.label, SKOS.prefLabel, SKOS.altLabel)), LASIE.alias}
    nodes = [entry for pack in packs for entry in pack.graph.nodes.items()]
    described = Counter(node for node, _ in nodes)
    mentioned = {value for _, said in nodes for values in said.values() for value in values}
    alike: dict[frozenset[Term], list[str]] = defaultdict(list)
    for node, said in nodes:
        kinds = frozenset(said.get(kind, ())) - {named}
        is_plain = naming.issuperset(said) and described[node] == 1 and node not in mentioned
        if is_plain and not any(str(k).startswith(str(OWL)) for k in kinds):
            alike[kinds].append(node)
    return {node for group in alike.values() for node in group[1:]}


def inconsistencies(packs: Sequence[Pack], extra: Graph | None = None) -> Iterator[str]:
    """Yield a message for each contradiction in the packs, together with `extra`.

    Raises:
        UncheckedError: Java is missing, or HermiT fails.
    """
    if not shutil.which(owlready2.JAVA_EXE):
        raise UncheckedError("HermiT needs Java, and there is no java on the PATH")
    # The merged graph has no imports, which owlready2 would fetch.
    graph = merged_graph(packs, repeated_individuals(packs)) + (extra or Graph())
    graph.remove((None, OWL.imports, None))
    bring_into_owl_dl(graph)
    for annotation in [RDFS.label, RDFS.comment, *graph.subjects(RDF.type, OWL.AnnotationProperty)]:
        graph.remove((None, annotation, None))
    for axiom in list(graph.subjects(RDF.type, OWL.Axiom)):
        graph.remove((axiom, None, None))
    facts = _take_individuals(graph)
    chosen = list(facts)[:_MOST_INDIVIDUALS]
    empty = _empty_classes(graph, facts, chosen)
    for kind in empty or ():
        yield (
            f"the ontology is inconsistent about {local_name(kind)}: HermiT finds that it can have "
            "no instance; compare its parents and restrictions with the ranges and disjoint classes"
        )
    if empty is None:
        yield _blame(graph, facts, chosen)
    if len(facts) > len(chosen):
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
