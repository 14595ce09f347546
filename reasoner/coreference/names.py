"""The first stage of coreference: match names over the whole text."""

from collections import defaultdict, deque

from lasie.ontology.vocabulary import LASIE

from ..mentions import CERTAINTIES, Discourse, Mention
from .entities import Entities, Entity
from .name_forms import SAME, Form, form_of, form_of_mention
from .name_heuristics import match_location, match_organization, match_person
from .name_votes import Vote

_MATCHED = frozenset({"Person", "Organization", "Location", "Unknown"})
# The work for each name is bounded, however many others share a word with it.
_MOST_CANDIDATES = 25
_SURE, _FIXED = CERTAINTIES.index("sure"), CERTAINTIES.index("fixed")


class NameMatcher:
    """Links the names of one document, and lets the surer of two correct the other's type."""

    def __init__(self, discourse: Discourse, entities: Entities) -> None:
        self._discourse, self._entities = discourse, entities
        self._index: dict[str, deque[tuple[Form, Mention]]] = defaultdict(
            lambda: deque(maxlen=_MOST_CANDIDATES)
        )
        self._seen: set[tuple[Form, int]] = set()

    def run(self) -> None:
        """Match full names before single words, and the body's before the header's."""
        names = [
            (self._form(mention), mention)
            for mention in self._discourse.mentions.values()
            if mention.name and mention.feature(LASIE.nameClass) in _MATCHED
        ]
        names.sort(
            key=lambda n: (n[1].sentence.in_header, len(n[0].words) == 1 and not n[0].suffix)
        )
        _agree_on_spellings(names)
        for form, mention in names:
            self._match(form, mention)
            self._remember(form, mention)
            for term in (mention.name or {}).get(LASIE.definedAs, ()):
                self._remember(form_of(str(term)), mention)
        for entity in dict.fromkeys(self._entities.of(mention) for _, mention in names):
            self._classify(entity)

    def _form(self, mention: Mention) -> Form:
        return form_of_mention(mention, self._discourse.words(mention))

    def _classify(self, entity: Entity) -> None:
        """Give an entity the type that its names vote for, or leave it to type inference."""
        vote = Vote(entity.mentions)
        if not entity.individual:
            if not vote.is_settled or vote.leader.classes == (LASIE.Object,):
                entity.classes = (LASIE.Object,)
            elif not self._entities.share_path(entity.classes, vote.leader.classes):
                entity.classes = vote.leader.classes
        for mention in entity.mentions:
            if mention.certainty < _FIXED:
                mention.classes = entity.classes

    def _remember(self, form: Form, mention: Mention) -> None:
        key = form, id(self._entities.of(mention))
        is_person = self._entities.world.is_a(mention.classes, LASIE.Person)
        if key not in self._seen or is_person:  # a surname goes to whoever was named last
            self._seen.add(key)
            spellings = "".join(form.words), "".join(form.standard), form.words[0][:2] + "-"
            for word in {*form.words, *spellings, *form.initials}:
                self._index[word].append((form, mention))

    def _match(self, form: Form, mention: Mention) -> None:
        ends, whole = (form.words[0], form.words[-1]), "".join(form.words)
        # The first two letters find the names that a clipping or a blend could stand for.
        others = "".join(form.standard), *sorted(form.initials), whole[:2] + "-"
        keys = dict.fromkeys((*ends, whole, *others))
        candidates = dict.fromkeys(known for key in keys for known in self._index.get(key, ()))
        scored = [
            (score, known)
            for known_form, known in candidates
            if (score := self._score(form, mention, known_form, known))
        ]
        if scored:
            self._entities.join(mention, max(scored, key=lambda s: s[0])[1], "name matching")

    def _score(
        self, form: Form, mention: Mention, known_form: Form, known: Mention
    ) -> tuple[bool, int, float] | None:
        entities, world = self._entities, self._entities.world
        new, entity = entities.of(mention), entities.of(known)
        if not entities.agree(new, entity):
            return None
        family = world.inherited(entity.classes[0], LASIE.nameType)
        own = world.inherited(new.classes[0], LASIE.nameType)
        header = mention.sentence.in_header
        fullest = entity.best_name or known
        if (family or own) == "PERSON":
            # "Ann Hale" must not reach "Tom Hale" by way of a plain "Hale".
            fits = len(form.words) == 1 or match_person(form, self._form(fullest))
            quality = match_person(form, known_form) if fits or fullest is known else 0
        elif (family or own) == "LOCATION":
            countries = {each.feature(LASIE.country) for each in (mention, known)} - {""}
            quality = match_location(form, known_form) * (len(countries) < 2)
        else:
            quality = match_organization(form, known_form, loosely=header)
            # "Acme Foods Inc." must not reach "Acme Corp." by way of a plain "Acme".
            if quality not in {0, SAME} and form.suffix and (full := self._form(fullest)).suffix:
                quality *= bool(match_organization(form, full, loosely=header))
        same_type = family == own or not family or not own
        if not quality or not (same_type or self._may_retype(mention, form, quality, family)):
            return None
        if family == "PERSON":
            distance = mention.begin - known.begin
            return (
                same_type,
                min(quality, SAME - (len(form.words) == 1)),
                (-distance if distance > 0 else distance - len(self._discourse.text)),
            )
        return same_type, quality, len(entity.mentions) - known.begin / len(self._discourse.text)

    def _may_retype(self, mention: Mention, form: Form, quality: int, family: object) -> bool:
        if mention.certainty == _FIXED:
            return quality == SAME and bool(form.suffix)
        if mention.certainty == _SURE and len(form.words) > 1 and quality < SAME:
            return False  # "Nora Quill" is not "Nora Quill Foundation"
        if mention.feature(LASIE.nameClass) != "Location" or mention.certainty < _SURE:
            return True
        # "Texas" is still a place in a story on Texas Air, unless it speaks.
        speaks = any(
            verb.lemma in self._entities.world.reporting_verbs
            for verb in mention.governed_as(LASIE.subject)
        )
        return speaks or (family == "PERSON" and not mention.feature(LASIE.nameSubclass))


def _agree_on_spellings(names: list[tuple[Form, Mention]]) -> None:
    """One spelling has one sense in a text, so its surer mentions correct the rest."""
    groups: dict[tuple[tuple[str, ...], str], list[Mention]] = defaultdict(list)
    for form, mention in names:
        groups[form.words, form.suffix].append(mention)
    firms = {form.words[:2]: mention for form, mention in names if form.suffix and form.words[2:]}
    for (words, _), group in groups.items():
        if len(group) > 1:
            # "Pike Lund" is read as a person or a firm; "Pike Lund Webb LLP" breaks the tie.
            is_split = any(each.feature(LASIE.nameClass) == "Organization" for each in group)
            vote = Vote([*group, firms[words]] if is_split and words in firms else group)
            for mention in filter(vote.overrules, group):
                mention.classes = vote.leader.classes
