"""The later stages of coreference: within the sentence, then pronouns, then descriptions."""

from collections.abc import Iterable

from lasie.ontology.vocabulary import LASIE, preposition

from ..mentions import ATTRIBUTE_KINDS, Discourse, Mention
from ..world import is_new
from .entities import Entities, Entity
from .salience import Salience, role_weight

_SPEAKERS = frozenset({"i", "we"})
# News paragraphs are often one sentence long, so the paper's windows are each widened by one.
_PRONOUN_PARAGRAPHS, _DESCRIPTION_PARAGRAPHS = 2, 2
_OF = preposition("of")
_VALUES = (LASIE.Date, LASIE.Time, LASIE.Money, LASIE.Percent, LASIE.Period, LASIE.Nationality)


class Resolver:
    """Links every mention that is not a name. The best score wins, and then the nearest."""

    def __init__(self, discourse: Discourse, entities: Entities, salience: Salience) -> None:
        self._discourse, self._entities, self._salience = discourse, entities, salience
        self._world = entities.world
        self._defined: dict[str, Mention] = {}

    def run(self) -> None:
        """Resolve the body sentence by sentence, and the header after it."""
        for sentence in sorted(self._discourse.sentences, key=lambda s: s.in_header):
            for mention in sentence.mentions:
                self._within_sentence(mention)
            for mention in self._salience.nouns(sentence):
                if mention.kind == "pronoun":
                    self._pronoun(mention)
                elif not mention.name:
                    self._description(mention)
                elif sentence.in_header:
                    self._header_name(mention)

    def _within_sentence(self, mention: Mention) -> None:
        roles, world = mention.roles, self._world
        for term in mention.name.get(LASIE.definedAs, ()) if mention.name else ():
            self._defined[str(term).lower().removeprefix("the ")] = mention
        for other in roles.get(LASIE.apposition, ()):
            self._identify(other, mention, "apposition")
        if mention.kind == "verb" and mention.feature(LASIE.polarity) == "positive":
            subjects = roles.get(LASIE.subject, [])
            for other in roles.get(LASIE.complement, ()) if len(subjects) == 1 else ():
                if other.kind == "predicative":
                    self._identify(other, subjects[0], "predicate nominal")
        elif mention.is_listed and world.inherited(mention.classes[0], LASIE.namedByModifier):
            for other in roles.get(LASIE.modifier, ()):
                if other.name and self._entities.share_path(other.classes, mention.classes):
                    self._identify(mention, other, "a name in front")

    def _identify(self, mention: Mention, anchor: Mention, reason: str) -> None:
        """Join what the syntax says is one thing, unless both have names or their kinds clash."""
        entities, world = self._entities, self._world
        new, old = entities.of(mention), entities.of(anchor)
        if (new.best_name and old.best_name) or new.number != old.number or anchor.kind == "verb":
            return
        is_value = any(world.is_a(e.classes, kind) for e in (new, old) for kind in _VALUES)
        strict = is_value or mention.post or anchor.post
        if not strict or entities.share_path(new.classes, old.classes):
            entities.join(mention, anchor, reason)

    def _choose(
        self, mention: Mention, scored: Iterable[tuple[float, Mention]], reason: str
    ) -> None:
        best = max(scored, key=lambda pair: pair[0], default=None)
        if best:
            self._entities.join(mention, best[1], reason)

    def _pronoun(self, pronoun: Mention) -> None:
        if pronoun.lemma in _SPEAKERS:
            self._speaker(pronoun)
        elif pronoun.lemma != "you" and not _is_empty_it(pronoun):
            candidates = self._salience.before(pronoun, _PRONOUN_PARAGRAPHS)
            rivals = {self._entities.of(other) for other in _clause_mates(pronoun)}
            reflexive = pronoun.feature(LASIE.form) == "reflexive"
            self._choose(
                pronoun,
                (
                    (self._pronoun_score(pronoun, other, distance), other)
                    for other, distance in candidates
                    if (self._entities.of(other) in rivals) <= reflexive
                    if not (other.begin <= pronoun.begin < other.end and other.kind != "name")
                    if self._may_refer(pronoun, self._entities.of(other))
                ),
                "pronoun",
            )

    def _may_refer(self, pronoun: Mention, entity: Entity) -> bool:
        world, own = self._world, self._entities.of(pronoun)
        if entity is own or any(world.is_a(entity.classes, kind) for kind in _VALUES):
            return False
        if entity.best_name is None and entity.mentions[0].lemma in {*_SPEAKERS, "you"}:
            return False
        collective = pronoun.lemma == "they" and world.is_a(entity.classes, LASIE.Organization)
        if not collective and not self._entities.agree(own, entity):
            return False
        animate = world.inherited(entity.classes[0], LASIE.animate)
        if pronoun.lemma == "it":
            wanted = pronoun.classes != (LASIE.Object,)
            return not animate and (
                not wanted or self._entities.share_path(pronoun.classes, entity.classes)
            )
        if pronoun.lemma == "they":
            return True
        unknown = entity.classes[0] in {LASIE.Object, LASIE.Agent} and bool(entity.best_name)
        return bool(animate) or unknown

    def _pronoun_score(self, pronoun: Mention, other: Mention, distance: int) -> float:
        world, entity = self._world, self._entities.of(other)
        score = role_weight(other) - 1.2 * distance + 0.5 * self._salience.topicality(entity)
        score += bool(entity.best_name) + 0.5 * (other.kind == "pronoun")
        if entity.number != self._entities.of(pronoun).number or entity.classes == (LASIE.Object,):
            score -= 2.5
        verbs = [governor for _, governor in pronoun.governors if governor.kind == "verb"]
        # In "Acme said it ...", the one who says is the one who does.
        sayers = (g for verb in verbs for g in verb.governed_as(LASIE.clause))
        score += 2.5 * any(other in sayer.roles.get(LASIE.subject, ()) for sayer in sayers)
        acts = any(v.lemma in world.reporting_verbs for v in pronoun.governed_as(LASIE.subject))
        if pronoun.lemma == "it" and world.is_a(entity.classes, LASIE.Organization):
            score += 4 if acts else 1.5 if pronoun.feature(LASIE.form) else 0.5
        return score

    def _speaker(self, pronoun: Mention) -> None:
        """Link "I" to whoever says the sentence, and "I" and "we" to their last use nearby."""
        here, entities = pronoun.sentence, self._entities
        near = self._discourse.sentences[max(here.number - 2, 0) : here.number + 1]
        for sentence in reversed(near) if pronoun.lemma == "i" else ():
            for verb in sentence.mentions:
                if verb.kind == "verb" and verb.lemma in self._world.reporting_verbs:
                    for speaker in verb.roles.get(LASIE.subject, ()):
                        is_person = self._world.is_a(speaker.classes, LASIE.Person)
                        if is_person and speaker.lemma != "i" and self._is_quoted(pronoun):
                            entities.join(pronoun, speaker, "speaker")
                            return
        for other, _ in self._salience.before(pronoun, _PRONOUN_PARAGRAPHS):
            if other.lemma == pronoun.lemma and other.kind == "pronoun":
                if self._is_quoted(other) == self._is_quoted(pronoun):
                    entities.join(pronoun, other, "speaker")
                return

    def _is_quoted(self, mention: Mention) -> bool:
        before = self._discourse.text[max(mention.begin - 600, 0) : mention.begin]
        paragraph = before.replace("\r", "").rpartition("\n\n")[2]
        return paragraph.count('"') % 2 == 1 or paragraph.rfind("“") > paragraph.rfind("”")

    def _description(self, noun: Mention) -> None:
        entities, own = self._entities, self._entities.of(noun)
        if own.best_name or noun.kind in ATTRIBUTE_KINDS or LASIE.member in noun.roles:
            return
        definite = noun.feature(LASIE.determiner) in {"definite", "demonstrative"}
        words = self._discourse.words(noun)
        if words.lower() in self._defined and (definite or words.istitle()):
            entities.join(noun, self._defined[words.lower()], "defined term")
        elif definite or LASIE.possessor in noun.roles or noun.sentence.in_header:
            candidates = list(self._salience.before(noun, _DESCRIPTION_PARAGRAPHS))
            if definite and noun.is_listed and not noun.post:
                candidates += [(t, 4) for t in self._salience.topics if t.begin < noun.begin]
            scores = ((self._description_score(noun, *pair), pair[0]) for pair in candidates)
            self._choose(noun, ((s, other) for s, other in scores if s is not None), "description")

    def _description_score(self, noun: Mention, other: Mention, distance: int) -> float | None:
        entities, world = self._entities, self._world
        own, entity = entities.of(noun), entities.of(other)
        same_word = noun.lemma in entity.lemmas
        by_class = noun.is_listed and entity.best_name and LASIE.possessor not in noun.roles
        if not (same_word or by_class) or entity is own or not entities.agree(own, entity):
            return None
        if not entities.share_path(own.classes, entity.classes) or entity.classes == (
            LASIE.Object,
        ):
            return None
        if other.begin <= noun.begin < other.end or other in _clause_mates(noun):
            return None
        if same_word and not entity.best_name:
            twin = next(m for m in reversed(entity.mentions) if m.lemma == noun.lemma)
            return 2 - 0.5 * distance if self._adds_nothing(noun, twin) else None
        if not same_word and (noun.post or _OF in noun.roles or is_new(own.classes[0])):
            return None
        if any(m.name for m in noun.roles.get(LASIE.modifier, ())) and not same_word:
            return None
        covers = world.is_a(entity.classes, own.classes[0])
        score = 1.5 * covers + same_word + self._salience.topicality(entity)
        return score + 0.7 * role_weight(other) - 0.4 * distance

    def _adds_nothing(self, noun: Mention, earlier: Mention) -> bool:
        """Say whether a description could be a repeat: "the plant" after "a new plant"."""
        known = set(self._discourse.text[earlier.begin : earlier.end].lower().split())
        words = self._discourse.words(noun).lower().split()
        phrases = (*noun.roles.get(_OF, ()), *noun.roles.get(LASIE.possessor, ()))
        theirs = (*earlier.roles.get(_OF, ()), *earlier.roles.get(LASIE.possessor, ()))
        shared = {self._entities.of(other) for other in theirs}
        return known.issuperset(words[:-1]) and all(self._entities.of(p) in shared for p in phrases)

    def _header_name(self, name: Mention) -> None:
        """Try a header's unmatched name again as a common noun, since capitals mislead there."""
        entity = self._entities.of(name)
        if len(entity.mentions) > 1 or not name.feature(LASIE.ordinary) or name.certainty > 2:
            return
        for other, _ in self._salience.before(name, _DESCRIPTION_PARAGRAPHS + 1):
            words = self._discourse.words(other).lower()
            if not other.name and not other.sentence.in_header and words.endswith(name.lemma):
                name.name = entity.best_name = None
                name.kind, name.classes = "nominal", other.classes
                entity.classes, entity.number = other.classes, ""
                self._entities.join(name, other, "a header's name, read as a noun")
                return


def _clause_mates(mention: Mention) -> list[Mention]:
    """Return the other arguments of its verbs, which only a reflexive can repeat."""
    return [
        mate
        for role, verb in mention.governors
        if verb.kind == "verb" and role != LASIE.controller
        for own_role in (LASIE.subject, LASIE.object)
        for mate in verb.roles.get(own_role, ())
        if mate is not mention
    ]


def _is_empty_it(pronoun: Mention) -> bool:
    """Say whether "it" only holds the place of a clause: "it is time to go"."""
    return pronoun.lemma == "it" and any(
        verb.lemma in {"be", "seem", "appear"}
        and any(
            LASIE.clause in phrase.roles for phrase in (verb, *verb.roles.get(LASIE.complement, ()))
        )
        and not {"pleased", "going", "set", "due"} & set(verb.qualifiers)
        for verb in pronoun.governed_as(LASIE.subject)
    )
