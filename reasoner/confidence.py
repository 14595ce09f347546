"""How far an event and each of its fills can be trusted, and which modes let them through.

A confidence is the product of the reliabilities of the steps that led to it. The ontology gives
those, as the lasie:confidence of each lasie:Step, so a pack can set its own.
"""

import math
import re
from collections.abc import Iterable
from typing import Literal, get_args

from lasie.ontology.graph import IRI, Graph, Term, Typed
from lasie.ontology.vocabulary import LASIE, PREFIXES, PROV, RDF

from .facts import Facts
from .lifting import Lifter
from .mentions import Mention
from .schema import Schema, Slot
from .world import World

Mode = Literal["precise", "balanced", "broad"]
MODES: tuple[Mode, ...] = get_args(Mode)

_DEEPEST = 6


def stated_confidence(graph: Graph, node: IRI) -> float | None:
    """Return the lowest lasie:confidence that a node has."""
    values = graph.values(node, LASIE.confidence)
    numbers = (v.lexical if isinstance(v, Typed) else v for v in values if not isinstance(v, str))
    return min(map(float, numbers), default=None)


def either(confidences: Iterable[float]) -> float:
    """Combine reports of one thing. They share a reading of the text, so later ones add little."""
    best, *others = sorted(confidences, reverse=True)
    return 1 - (1 - best) * math.prod(1 - other / 3 for other in others[:2])


class Confidence:
    """Rates one document's events."""

    def __init__(self, world: World, derived: Facts, lifter: Lifter) -> None:
        self._world, self._derived, self._lifter = world, derived, lifter

    def _step(self, name: str) -> float:
        found = stated_confidence(self._world.graph, IRI(PREFIXES["lasie"] + name))
        return 1.0 if found is None else found

    def threshold(self, mode: Mode, kinds: Iterable[IRI] = ()) -> float:
        """Return the least confidence that a mode accepts, of some classes or in general."""
        for kind in (ancestor for own in kinds for ancestor in self._world.ancestors(own)):
            for entry in self._world.graph.texts(kind, LASIE.threshold):
                if own := re.fullmatch(rf"{mode}:\s*([01]?\.?\d+)", entry.strip()):
                    return float(own[1])
        return self._step(mode)

    def of_event(self, event: IRI, schema: Schema, anchor: Mention) -> float:
        """Rate an event by how it was found, and by the slots that it cannot do without."""
        graph, score = (
            self._derived.graph,
            self._step("inHeader") if anchor.sentence.in_header else 1,
        )
        node: IRI | None = event
        for _ in range(_DEEPEST):
            if node is None:
                break
            own = stated_confidence(graph, node)
            source = graph.link(node, PROV.wasDerivedFrom)
            score *= self._step("byRule") if own is None and source else 1 if own is None else own
            node = source
        for kind in graph.links(event, RDF.type):
            score *= stated_confidence(self._world.graph, kind) or 1
        score *= self._step("byFrame")
        if graph.values(event, LASIE.historical):
            score *= self._step("inBackground")
        for slot in dict.fromkeys(schema.required):
            score *= max(
                (self.of_fill(event, slot, v) for v in graph.values(event, slot.iri)), default=1
            )
        return score

    def of_fill(self, event: IRI, slot: Slot, value: Term) -> float:
        """Rate the step that filled a slot, and the link from its phrase to its entity."""
        triple = event, slot.iri, value
        reason = self._derived.reasons.get(triple, "")
        score = 1.0
        entity = self._lifter.by_node.get(IRI(value)) if isinstance(value, IRI) else None
        if reason.startswith("a placeholder"):
            is_topic = entity and (entity.in_header or entity.mentions[0].sentence.number < 2)
            score *= self._step("byPlaceholder" if is_topic else "byMinorPlaceholder")
        elif reason.startswith("the chain"):
            score *= self._step("byChain")
        if entity and entity.best_name and entity.best_name.certainty < 2:
            score *= self._step("unsureName")
        phrase = self._lifter.phrase(triple)
        if phrase and entity and entity.best_name and not phrase.name and not phrase.apposed():
            score *= self._step("byAnaphora")
        return score
