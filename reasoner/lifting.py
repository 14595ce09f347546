"""Restate what was found about mentions as facts about the entities and events that they denote."""

from collections.abc import Iterable

from lasie.ontology.graph import IRI, Description, Term, Triple
from lasie.ontology.vocabulary import GAF, LASIE, PROV, RDF, RDFS

from .coreference.entities import Entities, Entity
from .elements import describe_element
from .facts import Facts
from .individuals import copy_facts
from .mentions import Discourse, Mention, first
from .posts import twin_statement
from .schema import Schemas, Slot
from .world import NEW_NOUN, is_new

_VALUE_PREDICATES = (LASIE.value, LASIE.currency, LASIE.earliest, LASIE.latest)
_MOST_READ = 20


class Lifter:
    """Writes the finished graph's entities and events."""

    def __init__(
        self, discourse: Discourse, entities: Entities, schemas: Schemas, derived: Facts
    ) -> None:
        self._discourse, self._entities, self._schemas = discourse, entities, schemas
        self._derived, self._world = derived, entities.world
        self._anchors: dict[IRI, Mention] = {}
        self.by_node: dict[IRI, Entity] = {}

    def write_entities(self, mentions: list[Mention]) -> None:
        """Add the entity of each of these noun phrases, with its label and its links."""
        for entity in dict.fromkeys(map(self._entities.of, mentions)):
            entity.mentions.sort(key=lambda mention: mention.core)
            node = entity.node = entity.individual or entity.mentions[0].denoted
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
        for node, entity in self.by_node.items():
            for member in self._members(entity):
                self._derived.add(node, LASIE.member, member.node or node)
            if entity.individual:
                copy_facts(self._world, node, self._derived)

    def _declare(self, kind: IRI) -> None:
        if kind not in self._derived.graph.nodes and is_new(kind):
            parent = LASIE.Object if kind.startswith(NEW_NOUN) else LASIE.Event
            self._derived.describe(kind, (), {RDFS.subClassOf: [parent]})

    def _label(self, entity: Entity, description: Description) -> None:
        mention = entity.label()
        if mention is None:
            return
        # An individual is in many documents, and must be called the same in all of them.
        own = self._world.graph.texts(entity.individual, RDFS.label) if entity.individual else []
        words = own[0] if own else self._discourse.words(mention)
        description[RDFS.label] = [words]
        if mention.name:
            description[LASIE.fullName] = [words]
            description |= {p: mention.name[p] for p in _VALUE_PREDICATES if p in mention.name}
            description |= describe_element(entity, self._discourse, self._entities)
        if entity.number == "plural" and not mention.name:
            description[LASIE.quantity] = [mention.feature(LASIE.quantity) or "PLURAL"]
        if entity.gender:
            description[LASIE.gender] = [entity.gender]

    def _write_mention(self, mention: Mention, entity: Entity) -> None:
        derived = self._derived
        if mention.node.endswith("-post"):
            derived.describe(mention.node, (), twin_statement(mention))
        elif link := self._entities.links.get(mention):
            said: Description = {LASIE.antecedent: [link[0].node], LASIE.rule: [link[1]]}
            derived.describe(mention.node, (), said)
        if mention.name and mention.name_node and LASIE.relative not in mention.name:
            fixed = mention.feature(LASIE.certainty) == "fixed"
            kind = (mention if fixed else entity).classes[0]
            if family := self._world.inherited(kind, LASIE.nameType):
                fullest = self._discourse.words(entity.best_name or mention)
                said = {LASIE.nameType: [family], LASIE.fullName: [fullest]}
                derived.describe(mention.name_node, (), said)

    def write_verbs(self, framed: set[IRI]) -> None:
        """Give each verb that no frame matched an event of its own class."""
        for verb in self._discourse.mentions.values():
            if verb.kind == "verb" and verb.node not in framed:
                self._derived.describe(verb.denoted, verb.classes, {GAF.denotedBy: [verb.node]})
                self._declare(verb.classes[0])

    def _lift(self, term: Term) -> list[Term]:
        mention = self._discourse.mentions.get(term) if isinstance(term, IRI) else None
        if mention is None:
            return [term]
        if mention.kind == "verb":
            return [mention.denoted]
        entity = self._entities.of(mention)
        entities = self._members(entity) or [entity]
        return [entity.node for entity in entities if entity.node]

    def _members(self, entity: Entity) -> list[Entity]:
        mentions = entity.mentions[:_MOST_READ] if entity.number == "plural" else ()
        members = next((m.roles[LASIE.member] for m in mentions if LASIE.member in m.roles), ())
        return [found for found in map(self._entities.of, members) if found.node]

    def admits(self, slot: Slot, node: IRI) -> bool:
        """Say whether an entity can fill a slot. One that is only a pronoun never can."""
        entity = self.by_node.get(node)
        if entity is None:
            return True
        if RDFS.label not in self._derived.graph.nodes[node]:
            return False
        if slot.needs_name and not entity.best_name:
            return False
        nouns = (m for m in entity.mentions[:_MOST_READ] if not m.post and m.kind != "pronoun")
        readings = (entity.classes, *(mention.classes for mention in nouns))
        wanted = slot.own_ranges
        return not wanted or any(self._entities.share_path(kinds, wanted) for kinds in readings)

    def node_of(self, mention: Mention) -> IRI | None:
        """Return the entity that a mention denotes."""
        return self._entities.of(mention).node

    def write_properties(self, draft: Facts, events: list[IRI]) -> None:
        """Carry over what frames and presuppositions said of anything but an event."""
        skipped = set(events)
        for node, description in draft.graph.nodes.items():
            own = {RDF.type, PROV.wasDerivedFrom} if node in self._discourse.mentions else set()
            predicates = [predicate for predicate in description if predicate not in own]
            for subject in self._lift(node) if predicates and node not in skipped else ():
                for predicate in predicates:
                    self._copy(draft, (node, predicate), (IRI(subject), predicate), [])

    def _copy(
        self, draft: Facts, source: tuple[IRI, IRI], target: tuple[IRI, IRI], slots: list[Slot]
    ) -> None:
        for value in draft.graph.values(*source):
            reason = draft.reasons.get((*source, value), "")
            for lifted in self._lift(value):
                is_node = isinstance(lifted, IRI)
                takers = [s.iri for s in slots if not is_node or self.admits(s, IRI(lifted))]
                if slots and not takers:
                    continue
                triple = target[0], (takers or [target[1]])[0], lifted
                self._derived.add(*triple, reason)
                if reason and isinstance(value, IRI) and value in self._discourse.mentions:
                    self._derived.phrases.setdefault(triple, value)

    def _classify_fillers(self, description: Description, slots: Iterable[Slot]) -> None:
        """Apply the ranges of a hidden event, which itself stays out of the graph."""
        for slot in slots:
            for value in description.get(slot.iri, ()):
                for node in self._lift(value):
                    if isinstance(node, IRI) and node in self.by_node and len(slot.own_ranges) == 1:
                        self._derived.narrow(node, slot.own_ranges[0])

    def write_events(self, draft: Facts, events: list[IRI]) -> list[IRI]:
        """Add the events, and return those that the text commits to."""
        real = []
        for event in events:
            description, classes = draft.graph.nodes[event], draft.classes(event)
            schema = self._schemas.of(*classes)
            if self._world.inherited(classes[0], LASIE.hidden):
                self._classify_fillers(description, schema.slots.values())
                continue
            triggers = draft.graph.links(event, GAF.denotedBy)
            status = first(description, LASIE.status, "happened")
            is_real = status in schema.admitted
            kept: Description = {LASIE.class_: [classes[0]], GAF.denotedBy: list(triggers)}
            if schema.settings:
                kept[LASIE.setting] = [*sorted(schema.settings)]
            if anchor := self.anchor(event, draft):
                kept[LASIE.evidence] = [anchor.sentence.node]
            if schema.scenarios and not is_real:
                kept[LASIE.whyNot] = [f"the event is {status}"]
            self._derived.describe(event, classes if is_real else [LASIE.Unrealised], kept)
            own = self._discourse.mentions[triggers[0]].stated if triggers else {}
            slots = {slot.iri: slot for slot in schema.slots.values()}
            for predicate in description:
                if predicate not in own and predicate not in {RDF.type, GAF.denotedBy}:
                    # A slot's domain would make an unrealised event an instance after all.
                    target = predicate if is_real or predicate not in slots else LASIE.participant
                    slot = slots.get(target)
                    spare = [slots[iri] for iri in slot.otherwise if iri in slots] if slot else []
                    self._copy(
                        draft, (event, predicate), (event, target), [slot, *spare] if slot else []
                    )
            real += [event] * is_real
        return real

    def phrase(self, triple: Triple) -> Mention | None:
        """Return the words that a frame took for a triple's object."""
        node = self._derived.phrases.get(triple)
        return self._discourse.mentions[node] if node else None

    def triggers(self, event: IRI) -> list[Mention]:
        """Return the verbs and nouns that denote an event."""
        nodes = self._derived.graph.links(event, GAF.denotedBy)
        return [self._discourse.mentions[n] for n in nodes if n in self._discourse.mentions]

    def anchor(self, event: IRI, facts: Facts) -> Mention | None:
        """Return the verb or noun that reports an event, or the one that it was derived from."""
        node: IRI | None = event
        seen = set()
        while node and node not in seen and event not in self._anchors:
            seen.add(node)
            trigger = facts.graph.link(node, GAF.denotedBy) or node
            if found := self._anchors.get(node) or self._discourse.mentions.get(trigger):
                self._anchors[event] = found
            node = facts.graph.link(node, PROV.wasDerivedFrom)
        return self._anchors.get(event)
