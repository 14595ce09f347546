"""Turn OWL/XML into triples, by https://www.w3.org/TR/owl2-mapping-to-rdf/.

owlready2's reader drops keys and rewrites IRIs that end in a slash, so it would change a pack.
"""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from .errors import PackError
from .vocabulary import PREFIXES

ROOT = f"{{{PREFIXES['owl']}}}Ontology"

_XML = "{http://www.w3.org/XML/1998/namespace}"
_ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*:")
_ENTITIES = {
    "Class": "owl:Class",
    "Datatype": "rdfs:Datatype",
    "ObjectProperty": "owl:ObjectProperty",
    "DataProperty": "owl:DatatypeProperty",
    "AnnotationProperty": "owl:AnnotationProperty",
    "NamedIndividual": "owl:NamedIndividual",
}
# From here on, elements are named without "Object", "Data" or "Annotation".
_SETS = {"IntersectionOf": "owl:intersectionOf", "UnionOf": "owl:unionOf", "OneOf": "owl:oneOf"}
_RESTRICTIONS = {
    "SomeValuesFrom": "owl:someValuesFrom",
    "AllValuesFrom": "owl:allValuesFrom",
    "HasValue": "owl:hasValue",
}
_CARDINALITIES = {
    "MinCardinality": ("owl:minCardinality", "owl:minQualifiedCardinality"),
    "MaxCardinality": ("owl:maxCardinality", "owl:maxQualifiedCardinality"),
    "ExactCardinality": ("owl:cardinality", "owl:qualifiedCardinality"),
}
_PAIRS = {
    "SubClassOf": "rdfs:subClassOf",
    "SubPropertyOf": "rdfs:subPropertyOf",
    "EquivalentClasses": "owl:equivalentClass",
    "EquivalentProperties": "owl:equivalentProperty",
    "InverseProperties": "owl:inverseOf",
    "PropertyDomain": "rdfs:domain",
    "PropertyRange": "rdfs:range",
    "SameIndividual": "owl:sameAs",
    "DatatypeDefinition": "owl:equivalentClass",
}
_DISJOINT = {
    "DisjointClasses": ("owl:disjointWith", "owl:AllDisjointClasses"),
    "DisjointProperties": ("owl:propertyDisjointWith", "owl:AllDisjointProperties"),
    "DifferentIndividuals": ("owl:differentFrom", "owl:AllDifferent"),
}
_CHARACTERISTIC = re.compile(
    r"((Inverse)?Functional|Reflexive|Irreflexive|Symmetric|Asymmetric|Transitive)Property"
)
_SORT = re.compile(r"(Object|Data|Annotation)(?=[A-Z])")

_Node = NamedNode | BlankNode
_Term = _Node | Literal


def read_triples(root: Element, base: str) -> list[Triple]:
    """Return the triples of an OWL/XML document.

    Raises:
        PackError: An element is unknown or incomplete.
    """
    mapping = _Mapping(root, base)
    for number, element in enumerate(root, 1):
        try:
            mapping.statement(element)
        except (KeyError, IndexError, SyntaxError, TypeError, ValueError) as error:
            where = f"element {number} of the ontology, a {_tag(element)},"
            raise PackError(f"not OWL/XML: {where} is faulty: {error}") from None
    return mapping.triples


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _term(curie: str) -> NamedNode:
    prefix, _, name = curie.partition(":")
    return NamedNode(PREFIXES[prefix] + name)


class _Mapping:
    def __init__(self, root: Element, base: str) -> None:
        self.triples: list[Triple] = []
        self._base = root.get(f"{_XML}base") or root.get("ontologyIRI") or base
        self._prefixes = {key: PREFIXES[key] for key in ("owl", "rdf", "rdfs", "xsd")}
        self._anonymous: dict[str, BlankNode] = {}
        try:
            named = root.get("ontologyIRI")
            self._ontology: _Node = NamedNode(named) if named else BlankNode()
            self._add(self._ontology, "rdf:type", "owl:Ontology")
            if version := root.get("versionIRI"):
                self._add(self._ontology, "owl:versionIRI", NamedNode(version))
        except ValueError as error:
            raise PackError(f"not OWL/XML: the ontology's IRI is faulty: {error}") from None

    def _add(self, subject: _Term, predicate: _Term | str, value: _Term | str) -> Triple:
        predicate = _term(predicate) if isinstance(predicate, str) else predicate
        if isinstance(subject, Literal) or not isinstance(predicate, NamedNode):
            raise TypeError("its parts are in the wrong order")
        self.triples.append(
            Triple(subject, predicate, _term(value) if isinstance(value, str) else value)
        )
        return self.triples[-1]

    def _blank(self, *said: tuple[str, _Term | str]) -> BlankNode:
        node = BlankNode()
        for predicate, value in said:
            self._add(node, predicate, value)
        return node

    def _list(self, items: list[_Term]) -> _Node:
        rest: _Node = _term("rdf:nil")
        for item in reversed(items):
            rest = self._blank(("rdf:first", item), ("rdf:rest", rest))
        return rest

    def _iri(self, written: str) -> NamedNode:
        written = written.strip()
        if _ABSOLUTE.match(written):
            return NamedNode(written)
        if written.startswith("#"):
            return NamedNode(self._base.partition("#")[0] + written)
        # The OWL API shortens an IRI by cutting the base off its front, whatever is left.
        if written.startswith("/") or self._base.endswith(("#", "/", ":")) or not written:
            return NamedNode(self._base + written)
        (quad,) = parse(f"<{written}> a [] .", RdfFormat.TURTLE, base_iri=self._base)
        return NamedNode(quad.subject.value)

    def _expand(self, abbreviated: str) -> NamedNode:
        prefix, _, name = abbreviated.strip().rpartition(":")
        if prefix not in self._prefixes:
            raise ValueError(f"the prefix {prefix}: is not declared")
        return NamedNode(self._prefixes[prefix] + name)

    def _literal(self, element: Element) -> Literal:
        text, datatype = element.text or "", element.get("datatypeIRI", "")
        if language := element.get(f"{_XML}lang"):
            return Literal(text, language=language)
        plain = not datatype or datatype == PREFIXES["rdf"] + "PlainLiteral"
        return Literal(text) if plain else Literal(text, datatype=self._iri(datatype))

    def _read(self, element: Element) -> _Term:
        tag = _tag(element)
        if tag in _ENTITIES:
            written = element.get("IRI")
            if written is None:
                return self._expand(element.attrib["abbreviatedIRI"])
            return self._iri(written)
        if tag in {"IRI", "AbbreviatedIRI"}:
            return (self._iri if tag == "IRI" else self._expand)(element.text or "")
        if tag == "Literal":
            return self._literal(element)
        if tag == "AnonymousIndividual":
            return self._anonymous.setdefault(element.attrib["nodeID"], BlankNode())
        return self._expression(element, [self._read(child) for child in element])

    def _expression(self, element: Element, parts: list[_Term]) -> _Term:
        name, is_data = _SORT.sub("", _tag(element)), _tag(element).startswith("Data")
        typed = ("rdf:type", "rdfs:Datatype" if is_data else "owl:Class")
        restricted = ("rdf:type", "owl:Restriction"), ("owl:onProperty", parts[0])
        if name in _SETS:
            return self._blank(typed, (_SETS[name], self._list(parts)))
        if name in _RESTRICTIONS:
            return self._blank(*restricted, (_RESTRICTIONS[name], parts[1]))
        if name in _CARDINALITIES:
            count = Literal(element.attrib["cardinality"], datatype=_term("xsd:nonNegativeInteger"))
            among = [("owl:onDataRange" if is_data else "owl:onClass", part) for part in parts[1:]]
            return self._blank(*restricted, (_CARDINALITIES[name][bool(among)], count), *among)
        match name:
            case "HasSelf":
                return self._blank(*restricted, ("owl:hasSelf", Literal(True)))
            case "ComplementOf":
                relation = "owl:datatypeComplementOf" if is_data else "owl:complementOf"
                return self._blank(typed, (relation, parts[0]))
            case "InverseOf":
                return self._blank(("owl:inverseOf", parts[0]))
            case "PropertyChain":
                return self._list(parts)
            case "DatatypeRestriction":
                facets = ("owl:withRestrictions", self._list(parts[1:]))
                return self._blank(typed, ("owl:onDatatype", parts[0]), facets)
            case "FacetRestriction":
                return self._add(BlankNode(), self._iri(element.attrib["facet"]), parts[0]).subject  # type: ignore[return-value]
        raise ValueError(f"{_tag(element)} is no part of OWL 2")

    def _annotate(self, node: _Node, annotation: Element) -> None:
        predicate, value = (self._read(e) for e in annotation if _tag(e) != "Annotation")
        self._add(node, predicate, value)

    def statement(self, element: Element) -> None:
        """Add what one child of the root says."""
        tag = _tag(element)
        if tag == "Prefix":
            self._prefixes[element.attrib["name"]] = element.attrib["IRI"]
        elif tag == "Import":
            self._add(self._ontology, "owl:imports", self._iri(element.text or ""))
        elif tag == "Annotation":
            self._annotate(self._ontology, element)
        elif tag == "DLSafeRule":
            # Kept as a mark, so that a check can say that extraction ignores it.
            self._blank(("rdf:type", NamedNode("http://www.w3.org/2003/11/swrl#Imp")))
        else:
            notes = [child for child in element if _tag(child) == "Annotation"]
            main = self._axiom(tag, [child for child in element if child not in notes])
            if notes and isinstance(main, Triple):
                main = self._blank(
                    ("rdf:type", "owl:Axiom"),
                    ("owl:annotatedSource", main.subject),  # type: ignore[arg-type]
                    ("owl:annotatedProperty", main.predicate),
                    ("owl:annotatedTarget", main.object),  # type: ignore[arg-type]
                )
            for note in notes:
                assert isinstance(main, BlankNode)
                self._annotate(main, note)

    def _axiom(self, tag: str, children: list[Element]) -> Triple | BlankNode:
        name, parts = _SORT.sub("", tag), [self._read(child) for child in children]
        if _tag(children[0]) == "ObjectPropertyChain":
            return self._add(parts[1], "owl:propertyChainAxiom", parts[0])
        if name in _PAIRS:
            if name.startswith("Equivalent"):  # a defined class is the subject of its definition
                parts.sort(key=lambda part: isinstance(part, BlankNode))
            return [self._add(a, _PAIRS[name], b) for a, b in pairwise(parts)][0]  # noqa: RUF015
        if name in _DISJOINT:
            relation, kind = _DISJOINT[name]
            if len(parts) == 2:
                return self._add(parts[0], relation, parts[1])
            return self._blank(("rdf:type", kind), ("owl:members", self._list(parts)))
        if _CHARACTERISTIC.fullmatch(name):
            return self._add(parts[0], "rdf:type", f"owl:{name}")
        match name:
            case "Declaration":
                return self._add(parts[0], "rdf:type", _ENTITIES[_tag(children[0])])
            case "ClassAssertion":
                return self._add(parts[1], "rdf:type", parts[0])
            case "PropertyAssertion" if _tag(children[0]) == "ObjectInverseOf":
                return self._add(parts[2], self._read(children[0][0]), parts[1])
            case "Assertion" | "PropertyAssertion":
                return self._add(parts[1], parts[0], parts[2])
            case "NegativePropertyAssertion":
                target = "owl:targetValue" if "Data" in tag else "owl:targetIndividual"
                return self._blank(
                    ("rdf:type", "owl:NegativePropertyAssertion"),
                    ("owl:assertionProperty", parts[0]),
                    ("owl:sourceIndividual", parts[1]),
                    (target, parts[2]),
                )
            case "HasKey" | "DisjointUnion":
                relation = "owl:hasKey" if name == "HasKey" else "owl:disjointUnionOf"
                return self._add(parts[0], relation, self._list(parts[1:]))
        raise ValueError(f"{tag} is no part of OWL 2")
