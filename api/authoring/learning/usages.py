"""Boil a document down to how each verb and noun is used, so that a corpus fits in memory."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from lasie.ontology.graph import IRI
from lasie.ontology.tables import read_word_sets
from lasie.ontology.vocabulary import GAF, LASIE, PREFIXES, RDFS, preposition
from lasie.reasoner.factuality import Factuality
from lasie.reasoner.mentions import CERTAINTIES, Mention, read_discourse
from lasie.reasoner.world import World

from ...evaluation.gold import GoldTemplate
from ...evaluation.templates import comparable
from ...result import Result

FRAME_WORDS = read_word_sets("lasie.reasoner", "frame-words.tsv")
# Any other position is a preposition.
SUBJECT, OBJECT, COMPLEMENT = "(subject)", "(object)", "(complement)"
POSSESSOR, MODIFIER = "(possessor)", "(modifier)"

_VERB_ROLES = {LASIE.subject: SUBJECT, LASIE.object: OBJECT, LASIE.complement: COMPLEMENT}
_NOUN_ROLES = {LASIE.possessor: POSSESSOR, LASIE.modifier: MODIFIER}
_PREPOSITIONS = frozenset(FRAME_WORDS["preposition"])
_FUNCTION_WORDS = frozenset(word for words in FRAME_WORDS.values() for word in words)


class Phrase(NamedTuple):
    """`noun` is empty for a name or pronoun, and `entity` for a pronoun that has no antecedent."""

    entity: str
    kind: IRI
    noun: str
    is_unsure: bool
    is_named: bool


class Trigger(NamedTuple):
    """A verb, with its particle and perhaps a `fixed` object, or a noun."""

    head: str
    is_verb: bool
    fixed: str = ""


@dataclass(slots=True, eq=False)
class Usage:
    """One occurrence of a trigger. `known` are the fills that the packs already draw from it."""

    trigger: Trigger
    reading: "Reading"
    at: int
    sentence: tuple[int, int]
    status: str
    is_state: bool
    phrases: dict[str, tuple[Phrase, ...]]
    known: frozenset[tuple[IRI, str]]

    @property
    def words(self) -> str:
        """The sentence, on one line."""
        return " ".join(self.reading.text[slice(*self.sentence)].split())


@dataclass(eq=False)
class Reading:
    """`spellings` finds phrases by their words, and `names` entities by their bare names.

    `gold` is None if nobody labelled the document. `supposed` are the participants of each event
    that the packs find but the text does not commit to, and `known` all the fills that they find.
    """

    id: str
    text: str
    found: list[GoldTemplate]
    gold: list[GoldTemplate] | None
    usages: list[Usage] = field(default_factory=list)
    spellings: dict[str, list[Phrase]] = field(default_factory=lambda: defaultdict(list))
    names: dict[str, str] = field(default_factory=dict)
    known: set[tuple[IRI, str]] = field(default_factory=set)
    supposed: list[frozenset[str]] = field(default_factory=list)


def read_usages(result: Result, world: World, gold: list[GoldTemplate] | None = None) -> Reading:
    """Return what learning needs of a result."""
    found = [
        GoldTemplate(t.scenario, {s: [(f.text,) for f in fills] for s, fills in t.slots.items()})
        for t in result.templates
    ]
    reading = Reading(result.id, result.text, found, gold)
    _Reader(result, world, reading).read()
    return reading


def is_word(lemma: str) -> bool:
    """Say whether a frame or a lasie:noun could hold a lemma."""
    letters = lemma.replace("-", "").replace("_", "")
    return letters.isalpha() and len(letters) > 1 and lemma not in _FUNCTION_WORDS


class _Reader:
    def __init__(self, result: Result, world: World, reading: Reading) -> None:
        self._world, self._reading, self._result = world, reading, result
        self._discourse = read_discourse(result.model.stated, world)
        self._derived = derived = result.model.derived
        self._entities: dict[IRI, IRI] = {}
        self._known: dict[IRI, set[tuple[IRI, str]]] = defaultdict(set)
        for node, said in derived.nodes.items():
            if LASIE.participant in said:
                reading.supposed.append(frozenset(derived.links(node, LASIE.participant)))
            for mention in derived.links(node, GAF.denotedBy):
                if LASIE.status in said:
                    self._known[mention] |= {(p, v) for p in said for v in derived.links(node, p)}
                elif RDFS.label in said:
                    self._entities[mention] = node
        reading.known.update(*self._known.values())

    def read(self) -> None:
        reading, factuality = self._reading, Factuality(self._world)
        for mention in self._discourse.mentions.values():
            if mention.kind not in {"verb", "pronoun"} and (phrase := self._phrase(mention)).entity:
                whole = reading.text[mention.begin : mention.end]
                for words in dict.fromkeys(
                    map(comparable, (self._discourse.words(mention), whole))
                ):
                    reading.spellings[words].append(phrase)
                if mention.name:
                    bare = mention.feature(LASIE.bareName) or self._discourse.words(mention)
                    reading.names.setdefault(comparable(bare), phrase.entity)
            is_series = LASIE.member in mention.roles
            if mention.name or mention.kind in {"pronoun", "modifier"} or is_series:
                continue
            sentence, status = self._result.sentences[mention.sentence.number], ""
            known = frozenset(self._known.get(mention.node, ()))
            # Outside headlines, the simple present tells of states: "owns", "holds".
            is_simple = mention.feature(LASIE.tense) == "present" and not mention.feature(
                LASIE.aspect
            )
            is_state = (
                is_simple and sentence.section == "body" and not mention.feature(LASIE.modality)
            )
            for trigger, places in self._triggers(mention) if is_word(mention.lemma) else ():
                status = status or factuality.status(mention)
                phrases = {place: self._phrases(found) for place, found in places.items() if found}
                span = sentence.begin, sentence.end
                usage = Usage(
                    trigger, reading, mention.core[0], span, status, is_state, phrases, known
                )
                reading.usages.append(usage)

    def _triggers(self, head: Mention) -> list[tuple[Trigger, dict[str, list[Mention]]]]:
        roles = head.roles
        if head.kind != "verb":
            own = {place: roles.get(role, []) for role, place in _NOUN_ROLES.items()}
            return [(Trigger(head.lemma, False), own | _prepositional([head]))]
        objects = roles.get(LASIE.object, [])
        places = {place: roles.get(role, []) for role, place in _VERB_ROLES.items()}
        places |= _prepositional([head, *objects])
        if not places[SUBJECT]:
            places[SUBJECT] = [c for c in roles.get(LASIE.controller, ()) if self._acts(c)][:1]
        if not places[OBJECT]:  # a frame's first object takes whichever comes first
            places[OBJECT] = places.pop(COMPLEMENT)
        triggers = [(Trigger(head.lemma, True), places)]
        for noun in objects:
            if not noun.name and noun.kind != "pronoun" and is_word(noun.lemma):
                rest = {p: found for p, found in places.items() if p not in {OBJECT, COMPLEMENT}}
                rest[POSSESSOR] = noun.roles.get(LASIE.possessor, [])
                triggers.append((Trigger(head.lemma, True, noun.lemma), rest))
        return triggers

    def _acts(self, mention: Mention) -> bool:
        return self._world.is_a([self._phrase(mention).kind], LASIE.Agent)

    def _phrases(self, mentions: list[Mention]) -> tuple[Phrase, ...]:
        found: list[Phrase] = []
        for mention in mentions:
            transparent = self._world.inherited(mention.classes[0], LASIE.transparent)
            inner = mention.roles.get(preposition("of")) if transparent else None
            found += map(self._phrase, inner or [mention])
        return tuple(found)

    def _phrase(self, mention: Mention) -> Phrase:
        entity = self._entities.get(mention.node)
        is_named = bool(entity and self._derived.values(entity, LASIE.fullName))
        if not mention.name and mention.kind != "pronoun":
            return Phrase(entity or "", mention.classes[0], mention.lemma, False, is_named)
        kind = (entity and self._derived.link(entity, LASIE.class_)) or mention.classes[0]
        unsure = mention.certainty < CERTAINTIES.index("likely") if mention.name else not entity
        return Phrase(entity or "", kind, "", unsure, is_named)


def _prepositional(hosts: list[Mention]) -> dict[str, list[Mention]]:
    """Gather the phrases on a trigger and, as frames do, those on its object that follow it."""
    found: dict[str, list[Mention]] = {}
    for host in hosts:
        for role, phrases in host.roles.items():
            words = role.removeprefix(PREFIXES["prep"]).split("_")
            follows = phrases and (host is hosts[0] or phrases[0].begin > hosts[0].core[0])
            if follows and _PREPOSITIONS.issuperset(words):
                found.setdefault(" ".join(words), phrases)
    return found
