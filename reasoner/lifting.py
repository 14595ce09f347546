"""Restate what was found about mentions as facts about the entities and events that they denote."""

from lasie.ontology.graph import IRI, Description, Term
from lasie.ontology.vocabulary import GAF, LASIE, NIF, PROV, RDF, RDFS

from .coreference.entities import Entities, Entity
from .facts import Facts
from .mentions import Discourse, Mention, first
from .posts import twin_statement
from .schema import Schemas, Slot
from .world import NEW_NOUN, is_new

_VALUE_PREDICATES = (LASIE.value, LASIE.currency, LASIE.earliest, LASIE.latest)


class Lifter:
    """Writes the finished graph's entities and events. `anchors` places each event in the text."""

    def __init__(
        self, discourse: Discourse, entities: Entities, schemas: Schemas, derived: Facts
    ) -> None:
        self._discourse, self._entities, self._schemas = discourse, entities, schemas
        self._derived = derived
        self._world = entities.world
        self.anchors: dict[IRI, Mention] = {}
        self.by_node: dict[IRI, Entity] = {}

    def write_entities(self, mentions: list[Mention]) -> None:
        """Add the entity of each of these noun phrases, with its label and its links."""
        for entity in dict.fromkeys(map(self._entities.of, mentions)):
            entity.mentions.sort(key=lambda mention: mention.core)
            node = entity.node = IRI(entity.mentions[0].node.replace("#m", "#e"))
            self.by_node[node] = entity
            description: Description = {
                LASIE.class_: [entity.classes[0]],
                GAF.denotedBy: [mention.node for mention in entity.mentions],
            }
            self._label(entity, description)
            self._derived.describe(node, (*entity.classes, LASIE.Entity), description)
            self._declare(entity.classes[0])
            for mention in entity.mentions:
                self._write_mention(mention, entity)

    def _declare(self, kind: IRI) -> None:
        if kind not in self._derived.graph.nodes and is_new(kind):
            parent = LASIE.Object if kind.startswith(NEW_NOUN) else LASIE.Event
            self._derived.describe(kind, (), {RDFS.subClassOf: [parent]})

    def _label(self, entity: Entity, description: Description) -> None:
        name = entity.best_name
        nouns = (m for m in entity.mentions if m.kind != "pronoun")
        mention = name or min(nouns, key=lambda m: m.sentence.in_header, default=None)
        if mention is None:
            return
        words = self._discourse.words(mention)
        description[RDFS.label] = [words]
        description[LASIE.labelBegin] = [mention.core[0]]
        description[LASIE.labelEnd] = [mention.core[1]]
        if name and name.name:
            description[LASIE.fullName] = [words]
            description |= {p: name.name[p] for p in _VALUE_PREDICATES if p in name.name}
        if entity.gender:
            description[LASIE.gender] = [entity.gender]

    def _write_mention(self, mention: Mention, entity: Entity) -> None:
        derived = self._derived
        if mention.node.endswith("-post"):
            derived.describe(mention.node, (), twin_statement(mention))
        elif link := self._entities.links.get(mention):
            derived.describe(
                mention.node, (), {LASIE.antecedent: [link[0].node], LASIE.rule: [link[1]]}
            )
        if mention.name and mention.name_node and LASIE.relative not in mention.name:
            fixed = mention.feature(LASIE.certainty) == "fixed"
            kind = (mention if fixed else entity).classes[0]
            if family := self._world.inherited(kind, LASIE.nameType):
                fullest = self._discourse.words(entity.best_name or mention)
                said: Description = {LASIE.nameType: [family], LASIE.fullName: [fullest]}
                derived.describe(mention.name_node, (), said)

    def write_verbs(self, framed: set[IRI]) -> None:
        """Give each verb that no frame matched an event of its own class."""
        for verb in self._discourse.mentions.values():
            if verb.kind == "verb" and verb.node not in framed:
                node = IRI(verb.node.replace("#m", "#e"))
                self._derived.describe(node, verb.classes, {GAF.denotedBy: [verb.node]})
                self._declare(verb.classes[0])

    def _lift(self, term: Term, slot: Slot | None = None) -> list[Term]:
        mention = self._discourse.mentions.get(term) if isinstance(term, IRI) else None
        if mention is None:
            return [term]
        if mention.kind == "verb":
            return [IRI(mention.node.replace("#m", "#e"))]
        entity = self._entities.of(mention)
        members = next(
            (m.roles[LASIE.member] for m in entity.mentions if LASIE.member in m.roles), ()
        )
        entities = [self._entities.of(member) for member in members] or [entity]
        return [e.node for e in entities if e.node and (not slot or self.admits(slot, e.node))]

    def admits(self, slot: Slot, node: IRI) -> bool:
        """Say whether an entity can fill a slot. One that is only a pronoun never can."""
        entity = self.by_node.get(node)
        if entity is None:
            return True
        if RDFS.label not in self._derived.graph.nodes[node]:
            return False
        if slot.needs_name and not entity.best_name:
            return False
        fits = not slot.ranges or self._entities.share_path(entity.classes, slot.ranges)
        return fits or any(
            self._entities.share_path(m.classes, slot.ranges) and not m.post and m.kind != "pronoun"
            for m in entity.mentions[:20]
        )

    def write_properties(self, working: Facts, events: list[IRI]) -> None:
        """Carry over what frames and presuppositions said of anything but an event."""
        skipped = set(events)
        for node, description in working.graph.nodes.items():
            is_mention = node in self._discourse.mentions
            if node in skipped or (is_mention and len(description) == (RDF.type in description)):
                continue
            for subject in self._lift(node):
                for predicate, values in description.items():
                    if not (is_mention and predicate in {RDF.type, PROV.wasDerivedFrom}):
                        self._copy(working, node, IRI(subject), predicate, list(values), None)

    def _copy(
        self,
        working: Facts,
        node: IRI,
        subject: IRI,
        predicate: IRI,
        values: list[Term],
        slot: Slot | None,
    ) -> None:
        for value in values:
            reason = working.reasons.get((node, predicate, value), "")
            for lifted in self._lift(value, slot):
                self._derived.add(subject, predicate, lifted, reason)

    def write_events(self, working: Facts, events: list[IRI]) -> list[IRI]:
        """Add the events, and return those that the text commits to."""
        real = []
        for event in events:
            description, classes = working.graph.nodes[event], working.classes(event)
            schema = self._schemas.of(*classes)
            triggers = working.graph.links(event, GAF.denotedBy)
            anchor = self.anchor(event, working)
            is_real = first(description, LASIE.status, "happened") in schema.admitted
            kept: Description = {LASIE.class_: [classes[0]], GAF.denotedBy: list(triggers)}
            if anchor:
                kept[LASIE.evidence] = [anchor.sentence.node]
            self._derived.describe(event, classes if is_real else [LASIE.Unrealised], kept)
            own = self._discourse.mentions[triggers[0]].stated if triggers else {}
            slots = {slot.iri: slot for slot in schema.slots.values()}
            for predicate, values in description.items():
                if predicate not in own and predicate not in {
                    RDF.type,
                    GAF.denotedBy,
                    NIF.sentence,
                }:
                    if is_real or predicate not in slots:
                        self._copy(working, event, event, predicate, values, slots.get(predicate))
                    else:
                        self._copy(working, event, event, LASIE.participant, values, None)
            real += [event] * is_real
        return real

    def anchor(self, event: IRI, facts: Facts) -> Mention | None:
        """Return the verb or noun that reports an event, or the one that it was derived from."""
        node: IRI | None = event
        seen = set()
        while node and node not in seen and event not in self.anchors:
            seen.add(node)
            trigger = facts.graph.link(node, GAF.denotedBy) or node
            if found := self.anchors.get(node) or self._discourse.mentions.get(trigger):
                self.anchors[event] = found
            node = facts.graph.link(node, PROV.wasDerivedFrom)
        return self.anchors.get(event)
