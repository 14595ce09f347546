"""Write the loaded packs as one ontology that an editor opens offline."""

import re
from collections.abc import Collection, Sequence
from itertools import count

import pyoxigraph
import rdflib
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, BNode, Literal, URIRef

from lasie.ontology.graph import local_name
from lasie.ontology.packs import Pack
from lasie.ontology.vocabulary import LASIE, PREFIXES

from .owl_dl import bring_into_owl_dl

EXPORT = URIRef("urn:lasie:export")
SYNTAXES = {
    "turtle": pyoxigraph.RdfFormat.TURTLE,
    "rdfxml": pyoxigraph.RdfFormat.RDF_XML,
    "ntriples": pyoxigraph.RdfFormat.N_TRIPLES,
    "jsonld": pyoxigraph.RdfFormat.JSON_LD,
}

_HEADER = frozenset({RDF.type, OWL.imports, OWL.versionIRI})
_RULES = frozenset({URIRef(LASIE.presupposition), URIRef(LASIE.consequence)})
_LEADING_COMMENTS = re.compile(r"\s*(#[^\n]*\n\s*)*")
_OWN_TERM = re.compile(r"(?<![\w-]):\w")
_OWN_PREFIX = re.compile(r"PREFIX\s+:", re.IGNORECASE)


def export_ontology(packs: Sequence[Pack], syntax: str = "turtle") -> bytes:
    """Return the packs as one OWL 2 DL ontology with no imports, in one of `SYNTAXES`.

    Loaded as a pack, it replaces every ontology that it holds.
    """
    graph = merged_graph(packs)
    graph.add((EXPORT, RDF.type, OWL.Ontology))
    graph.set((EXPORT, RDFS.label, Literal("lasie: the core and the packs", "en")))
    for pack in packs:
        if URIRef(pack.iri) != EXPORT:
            graph.add((EXPORT, DCTERMS.replaces, URIRef(pack.iri)))
    bring_into_owl_dl(graph)
    return serialise(graph, syntax)


def merged_graph(packs: Sequence[Pack], without: Collection[str] = ()) -> rdflib.Graph:
    """Return all that the packs say, less their ontology headers and the subjects `without`."""
    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, namespace in {**PREFIXES, "skos": SKOS, "dcterms": DCTERMS}.items():
        graph.bind(prefix, str(namespace))
    numbers = count()
    for pack in packs:
        if (prefix := local_name(pack.iri.rstrip("#/"))).isidentifier():
            graph.bind(prefix, _namespace(pack), override=False)
        blanks: dict[object, BNode] = {}
        for statement in pack.statements():
            if str(statement.subject)[1:-1] in without:
                continue
            terms = statement.subject, statement.predicate, statement.object
            for term in terms:
                if not isinstance(term, pyoxigraph.NamedNode | pyoxigraph.Literal):
                    blanks.setdefault(term, BNode(f"b{next(numbers):06}"))
            subject, predicate, value = (blanks.get(term) or _convert(term) for term in terms)
            if predicate in _RULES and str(subject).startswith(PREFIXES["lasie"]):
                value = _with_own_prefix(value, pack)
            if not (str(subject) == pack.iri and predicate in _HEADER):
                graph.add((subject, predicate, value))
    return graph


def _namespace(pack: Pack) -> str:
    return pack.iri if pack.iri[-1] in "#/" else f"{pack.iri}#"


def _convert(term: object) -> URIRef | Literal:
    if not isinstance(term, pyoxigraph.Literal):
        return URIRef(str(term)[1:-1])
    if term.language or term.datatype.value == str(rdflib.XSD.string):
        return Literal(term.value, term.language)
    return Literal(term.value, datatype=term.datatype.value, normalize=False)


def _with_own_prefix(rule: rdflib.term.Node, pack: Pack) -> Literal:
    """In a rule on a core class, `:` is the pack that holds it, which is about to change."""
    text = str(rule)
    comments = _LEADING_COMMENTS.match(text)
    if comments and _OWN_TERM.search(text) and not _OWN_PREFIX.search(text):
        text = f"{comments[0]}PREFIX : <{_namespace(pack)}>\n{text[comments.end() :]}"
    return Literal(text)


def serialise(graph: rdflib.Graph, syntax: str) -> bytes:
    """Spell a graph in one of `SYNTAXES`, the same way every time."""
    if syntax == "turtle":  # only rdflib nests restrictions and lists, as a reader wants them
        return graph.serialize(format="turtle", encoding="utf-8")
    lines = sorted(graph.serialize(format="nt", encoding="utf-8").split(b"\n"))
    triples = pyoxigraph.parse(b"\n".join(lines), pyoxigraph.RdfFormat.N_TRIPLES)
    prefixes = {prefix: str(iri) for prefix, iri in graph.namespaces() if prefix != "xml"}
    chosen = None if syntax == "jsonld" else prefixes
    return pyoxigraph.serialize(triples, format=SYNTAXES[syntax], prefixes=chosen) or b""
