"""Turn the complete events of each scenario into templates."""

from lasie.ontology.graph import IRI, Description, Term, local_name
from lasie.ontology.vocabulary import LASIE, NIF, PROV, RDFS

from .facts import Facts
from .lifting import Lifter
from .mentions import first
from .merging import Merger, Report
from .schema import Schemas, Slot
from .summaries import summarise
from .world import World


class TemplateWriter:
    """Adds one document's templates to its graph."""

    def __init__(self, world: World, schemas: Schemas, derived: Facts, lifter: Lifter) -> None:
        self._world, self._schemas, self._derived, self._lifter = world, schemas, derived, lifter

    def write(self, document: IRI, events: list[IRI]) -> None:
        """Merge the events that qualify, and describe each result."""
        reports = [report for event in events if (report := self._report(event))]
        for number, report in enumerate(Merger(self._world, self._derived.graph).merge(reports)):
            self._write(IRI(f"{document}#t{number}"), document, number, report)

    def _report(self, event: IRI) -> Report | None:
        graph, kinds = self._derived.graph, self._derived.classes(event)
        schema, anchor = self._schemas.of(*kinds), self._lifter.anchor(event, self._derived)
        if not schema.scenario or not anchor or graph.values(event, LASIE.outOfScope):
            return None
        fills = {
            slot: found
            for slot in schema.slots.values()
            if (found := [v for v in graph.values(event, slot.iri) if self._can_show(slot, v)])
        }
        if any(slot not in fills for slot in schema.required):
            return None
        shown = {slot: values for slot, values in fills.items() if not slot.hidden}
        stated = shown.keys() - {slot for slot, _ in schema.constants}
        return Report([event], kinds, schema, anchor, shown) if stated else None

    def _can_show(self, slot: Slot, value: Term) -> bool:
        if not isinstance(value, IRI):
            return True
        is_local = value in self._derived.graph.nodes
        return self._lifter.admits(slot, value) and (not is_local or value in self._lifter.by_node)

    def _words(self, fill: Term) -> str:
        if not isinstance(fill, IRI):
            return str(fill)
        labels = self._derived.graph.texts(fill, RDFS.label) or self._world.graph.texts(
            fill, RDFS.label
        )
        return labels[0] if labels else local_name(fill)

    def _write(self, node: IRI, document: IRI, number: int, report: Report) -> None:
        derived, graph = self._derived, self._derived.graph
        status = first(graph.nodes[report.events[0]], LASIE.status, "happened")
        evidence = (s for event in report.events for s in graph.values(event, LASIE.evidence))
        description: Description = {
            NIF.referenceContext: [document],
            LASIE.position: [number],
            LASIE.scenario: [report.schema.scenario or ""],
            LASIE.status: [status],
            LASIE.evidence: list(dict.fromkeys(evidence)),
            PROV.wasDerivedFrom: list(report.events),
            LASIE.fill: [],
        }
        words = {slot.name: list(map(self._words, fills)) for slot, fills in report.fills.items()}
        order = list(self._schemas.of(*report.kinds).slots)
        for slot, fills in sorted(report.fills.items(), key=lambda item: order.index(item[0].name)):
            description[slot.iri] = list(fills)
            for value, text in zip(fills, words[slot.name], strict=True):
                position = len(description[LASIE.fill])
                fill = IRI(f"{node}-{position}")
                description[LASIE.fill].append(fill)
                said: Description = {
                    LASIE.slot: [slot.iri],
                    LASIE.position: [position],
                    RDFS.label: [text],
                }
                if isinstance(value, IRI):
                    said[LASIE.filler] = [value]
                derived.describe(fill, (), said)
        plural = {
            slot.name
            for slot, fills in report.fills.items()
            if (entity := self._lifter.by_node.get(IRI(fills[0]))) and entity.number == "plural"
        }
        if summary := summarise(self._world, report.kinds, words, plural, status):
            description[LASIE.summaryText] = [summary]
        derived.describe(node, [LASIE.Template], description)
