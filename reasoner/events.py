"""Fire every frame that matches, and gather the matches into events."""

from dataclasses import dataclass, field

from lasie.ontology.graph import IRI, Term, local_name
from lasie.ontology.vocabulary import GAF, LASIE, NIF, RDF

from .facts import Facts
from .factuality import Factuality
from .frames import FrameIndex
from .matching import Match, Rejection, match_frame
from .mentions import Discourse, Mention
from .ranges import Ranges
from .schema import Schemas
from .world import World

_VAGUE = frozenset({LASIE.Object, LASIE.Organization})
_NOT_COPIED = frozenset({RDF.type, NIF.referenceContext, NIF.anchorOf, LASIE.kind})


@dataclass(eq=False)
class _Event:
    kind: IRI
    triggers: list[Mention]
    matches: list[Match] = field(default_factory=list)


class EventFinder:
    """Writes the events of a document, with mentions as their fillers."""

    def __init__(self, world: World, schemas: Schemas) -> None:
        self._world, self._schemas = world, schemas
        self._frames = FrameIndex(world, schemas)
        self._ranges = Ranges(world)
        self._factuality = Factuality(world)
        self._date_prepositions = tuple(world.graph.texts(LASIE.date, LASIE.preposition))

    def describe_objects(self, discourse: Discourse, draft: Facts) -> None:
        """Fire the starred frames, which give an object's own properties: "Acme's unit"."""
        for mention in discourse.mentions.values():
            if mention.name or mention.kind in {"verb", "pronoun"} or not mention.roles:
                continue
            for kind in (a for own in mention.classes for a in self._world.ancestors(own)):
                for frame in self._frames.starred.get(kind, ()):
                    match = match_frame(frame, mention, self._ranges, None)
                    for slot, filler in match.fills if isinstance(match, Match) else ():
                        if self._is_mere_topic(filler):
                            filler.classes = (LASIE.Field,)
                        elif self._is_own(mention, filler):
                            self._classify(filler, slot.ranges)
                            draft.add(mention.node, slot.iri, filler.node, frame.text)

    def _is_own(self, noun: Mention, filler: Mention) -> bool:
        # In "vice chairman and chairman of the audit committee", only a company is shared.
        later = any(other.core > noun.core for _, other in filler.governors if other.post)
        shared = not later or not self._world.is_a(filler.classes, LASIE.Group)
        return shared and _is_direct(noun, filler)

    def _is_mere_topic(self, filler: Mention) -> bool:
        """Say whether a name is only a field of work in capitals: "Vice President of Sales"."""
        if not filler.name or filler.feature(LASIE.certainty) == "fixed":
            return False
        vague = filler.feature(LASIE.ordinary) and filler.classes[0] in _VAGUE
        last = self._world.listed_classes(filler.lemma)
        return bool(vague and not filler.is_sure) or self._world.is_a(last, LASIE.Field)

    def find(self, discourse: Discourse, draft: Facts) -> tuple[list[IRI], list[Rejection]]:
        """Add the events that frames and nouns report. Return them, and the failed triggers."""
        rejections = []
        events: dict[Mention, list[_Event]] = {}
        # Nouns go first: "led the round" and "imposed a fine" add to the noun's event.
        for mention in sorted(discourse.mentions.values(), key=lambda m: m.kind == "verb"):
            if mention.name or mention.kind in {"pronoun", "modifier"}:
                continue
            if mention.is_listed:
                for kind in mention.classes:
                    if self._world.is_a([kind], LASIE.Event):
                        self._event_at(mention, kind, events)
            outcomes = self._matches(mention)
            for outcome in outcomes:
                if isinstance(outcome, Match):
                    self._record(outcome, events)
            if outcomes and not events.get(mention):
                rejections += self._nearest_miss(outcomes)
        distinct = dict.fromkeys(event for found in events.values() for event in found)
        ordered = sorted(distinct, key=lambda event: event.triggers[-1].core)
        return [self._write(event, discourse, draft) for event in ordered], rejections

    def _nearest_miss(self, outcomes: list[Match | Rejection]) -> list[Rejection]:
        misses = [
            outcome
            for outcome in outcomes
            if isinstance(outcome, Rejection) and self._schemas.of(outcome.frame.kind).scenarios
            if not outcome.is_remote
        ]
        return [max(misses, key=lambda miss: miss.progress)] if misses else []

    def _matches(self, mention: Mention) -> list[Match | Rejection]:
        index = self._frames.verbs if mention.kind == "verb" else self._frames.nouns
        matches = []
        frames = index.get(mention.lemma.partition("_")[0], [])
        if frames and self._is_idiom(mention):
            frames = [frame for frame in frames if frame.compound]
        for word in mention.qualifiers if mention.kind != "verb" else ():
            frames = frames + self._frames.adjectives.get(word, [])
        for frame in frames:
            slot = self._schemas.of(frame.kind).slots.get("date")
            date = (slot, self._date_prepositions) if slot else None
            if match := match_frame(frame, mention, self._ranges, date):
                matches.append(match)
        return matches

    def _is_idiom(self, mention: Mention) -> bool:
        """Say whether a compound is a listed object and its head is not: "heart attack"."""
        return (
            mention.is_listed
            and mention.lemma not in self._world.nouns
            and not self._world.is_a(mention.classes, LASIE.Event)
        )

    def _related(self, events: list[_Event], kind: IRI) -> _Event | None:
        return next((event for event in events if self._world.on_one_path(event.kind, kind)), None)

    def _denoted(self, events: list[_Event], kind: IRI) -> _Event | None:
        """Return the event that `{this}` may be: one of the same class, or of its scenario."""
        scenarios = set(self._schemas.of(kind).scenarios)
        alike = (e for e in events if scenarios & set(self._schemas.of(e.kind).scenarios))
        return self._related(events, kind) or next(alike, None)

    def _event_at(self, mention: Mention, kind: IRI, events: dict[Mention, list[_Event]]) -> _Event:
        here = events.setdefault(mention, [])
        event = self._related(here, kind)
        if event is None:
            here.append(event := _Event(kind, [mention]))
        return event

    def _record(self, match: Match, events: dict[Mention, list[_Event]]) -> None:
        kind, trigger = match.frame.kind, match.trigger
        shared = [self._related(events.get(m, []), kind) for m in (*match.this, *match.same)]
        event = next(filter(None, shared), None)
        # "The blast killed two" is an event of its own, which merging joins to the blast.
        if match.this and not any(self._denoted(events.get(m, []), kind) for m in match.this):
            return
        if event and not self._related(events.get(trigger, []), kind):
            event.triggers.append(trigger)
            events.setdefault(trigger, []).append(event)
        event = self._event_at(trigger, kind, events)
        event.kind = self._world.most_specific([event.kind, kind])[0]
        event.matches.append(match)

    def _classify(self, filler: Mention, ranges: tuple[IRI, ...]) -> None:
        """Let a range say what an unsure name or a pronoun is, if it leaves no choice."""
        open_to_it = filler.kind == "pronoun" or (filler.name and not filler.is_sure)
        if open_to_it and not self._ranges.is_known(filler, ranges):
            kind = self._ranges.guess(filler, ranges)
            if kind and (len(ranges) == 1 or filler.name):
                filler.classes = (kind,)

    def _write(self, event: _Event, discourse: Discourse, draft: Facts) -> IRI:
        trigger = event.triggers[-1]
        node = IRI(f"{trigger.node}-{local_name(event.kind)}")
        while node in draft.graph.nodes:  # two packs may give their classes one name
            node = IRI(f"{node}_")
        # Rules read the trigger's lemma, roles and tense from the event itself.
        description = {p: list(v) for p, v in trigger.stated.items() if p not in _NOT_COPIED}
        description[GAF.denotedBy] = [mention.node for mention in reversed(event.triggers)]
        description[LASIE.status] = [self._factuality.status(trigger)]
        if source := self._factuality.source(trigger):
            description[LASIE.attributedTo] = [source.node]
        draft.describe(node, [event.kind], description)
        for match in event.matches:
            for slot, filler in match.fills:
                self._classify(filler, slot.own_ranges)
                words = discourse.text[filler.begin : filler.end]
                value: Term = words if slot.takes_words else filler.node
                draft.add(node, slot.iri, value, match.frame.text)
        return node


def _is_direct(noun: Mention, filler: Mention) -> bool:
    """Say whether a phrase hangs on the noun itself, or on a word such as "both" that does."""
    phrases = [phrase for fillers in noun.roles.values() for phrase in fillers]
    return filler in phrases or any(g in phrases and not g.name for _, g in filler.governors)
