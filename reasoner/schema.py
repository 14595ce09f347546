"""What the ontology says about a class's slots: ranges, chains, restrictions and keys."""

from dataclasses import dataclass

from lasie.ontology.graph import IRI, Term, local_name
from lasie.ontology.vocabulary import LASIE, OWL, RDF, RDFS

from .world import World

# A property, and whether it is followed backwards.
Step = tuple[IRI, bool]


@dataclass(frozen=True, eq=False)
class Slot:
    """A property of a class. With no `ranges`, anything fills it.

    A frame accepts `ranges`. What lies outside `own_ranges` goes to one of the slots `otherwise`.
    """

    iri: IRI
    name: str
    ranges: tuple[IRI, ...]
    own_ranges: tuple[IRI, ...]
    otherwise: tuple[IRI, ...]
    takes_words: bool
    functional: bool
    hidden: bool
    needs_name: bool
    detail_of: tuple[IRI, ...]
    chains: tuple[tuple[Step, ...], ...]


@dataclass(frozen=True)
class Schema:
    """A class's slots, with all that it inherits.

    A `presupposed` slot is looked for in the text, among the classes given. Without its
    `required` slots, an event yields no template.
    """

    slots: dict[str, Slot]
    presupposed: dict[Slot, tuple[IRI, ...]]
    required: tuple[Slot, ...]
    constants: tuple[tuple[Slot, Term], ...]
    key: tuple[Slot, ...]
    scenarios: tuple[str, ...]
    admitted: frozenset[str]
    settings: frozenset[str]
    identifying: frozenset[IRI]
    is_effect: bool


class Schemas:
    """Builds each class's schema when it is first needed."""

    def __init__(self, world: World) -> None:
        self._world, graph = world, world.graph
        properties = {*graph.having(RDFS.domain), *graph.having(RDFS.subPropertyOf)}
        self._slots = {iri: self._slot(iri) for iri in graph.nodes if iri in properties}
        self._by_domain: dict[IRI, list[Slot]] = {}
        for iri, slot in self._slots.items():
            for kind in self._inherited(iri, RDFS.domain):
                self._by_domain.setdefault(kind, []).append(slot)
        self._built: dict[tuple[IRI, ...], Schema] = {}

    def _inherited(self, prop: IRI, predicate: IRI) -> tuple[IRI, ...]:
        """Return a property's domain or range, or else that of the nearest one above it."""
        graph, above = self._world.graph, [prop]
        for known in above:  # the list grows as it is read
            if found := self._world.alternatives(graph.links(known, predicate)):
                return found
            above += [p for p in graph.links(known, RDFS.subPropertyOf) if p not in above]
        return ()

    def _slot(self, iri: IRI) -> Slot:
        world, graph = self._world, self._world.graph
        kinds = graph.values(iri, RDF.type)
        chains = (
            tuple(
                (graph.link(step, OWL.inverseOf) or step, True)
                if step[:2] == "_:"
                else (step, False)
                for step in world.members(chain)
            )
            for holder in (iri, *graph.links(iri, RDFS.subPropertyOf))
            for chain in graph.links(holder, OWL.propertyChainAxiom)
        )
        spare = graph.links(iri, LASIE.otherwise)
        for other in spare:  # the list grows as it is read
            spare += [p for p in graph.links(other, LASIE.otherwise) if p not in spare]
        takes_words = OWL.DatatypeProperty in kinds
        return Slot(
            iri,
            local_name(iri),
            tuple(dict.fromkeys(k for p in (iri, *spare) for k in self._inherited(p, RDFS.range)))
            * (not takes_words),
            () if takes_words else self._inherited(iri, RDFS.range),
            tuple(spare),
            takes_words,
            OWL.FunctionalProperty in kinds,
            True in graph.values(iri, LASIE.hidden) or LASIE.detailOf in graph.nodes[iri],
            True in graph.values(iri, LASIE.needsName),
            tuple(graph.links(iri, LASIE.detailOf)),
            tuple(sorted(chains)),
        )

    def of(self, *kinds: IRI) -> Schema:
        """Return the schema of an instance of all these classes."""
        if kinds not in self._built:
            self._built[kinds] = self._build(kinds)
        return self._built[kinds]

    def _build(self, kinds: tuple[IRI, ...]) -> Schema:
        world, graph = self._world, self._world.graph
        above = list(dict.fromkeys(a for kind in kinds for a in world.ancestors(kind)))
        # In order of the ontology file, the nearest class's first, so a pack's `date` wins.
        own = [slot for kind in above for slot in self._by_domain.get(kind, ())]
        slots: dict[str, Slot] = {}
        for slot in own:
            slots.setdefault(slot.name, slot)
        presupposed: dict[Slot, tuple[IRI, ...]] = {}
        required: list[Slot] = []
        constants: dict[Slot, Term] = {}
        for restriction in (r for kind in above for r in graph.links(kind, RDFS.subClassOf)):
            restricted = self._slots.get(graph.link(restriction, OWL.onProperty) or restriction)
            if restricted is None:
                continue
            if wanted := graph.links(restriction, OWL.someValuesFrom):
                presupposed.setdefault(restricted, world.alternatives(wanted))
            if wanted or any(graph.values(restriction, OWL.minCardinality)):
                required.append(restricted)
            for value in graph.values(restriction, OWL.hasValue):
                constants.setdefault(restricted, value)
        key = next((k for kind in above for k in graph.links(kind, OWL.hasKey)), None)
        admitted = (local_name(str(s)) for kind in above for s in graph.values(kind, LASIE.admits))
        return Schema(
            slots,
            dict(sorted(presupposed.items(), key=lambda item: (len(item[0].chains), item[0].name))),
            tuple(required),
            tuple(constants.items()),
            tuple(self._slots[iri] for iri in world.members(key) if iri in self._slots),
            tuple(dict.fromkeys(n for kind in above for n in graph.texts(kind, LASIE.scenario))),
            frozenset({"happened", "planned", *admitted}),
            frozenset(name for kind in above for name in graph.texts(kind, LASIE.setting)),
            frozenset(slot for kind in above for slot in graph.links(kind, LASIE.identifiedBy)),
            any(True in graph.values(kind, LASIE.effect) for kind in above),
        )
