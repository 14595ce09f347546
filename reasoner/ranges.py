"""Decide whether a phrase can fill a slot, and which mention then does."""

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE, preposition

from .mentions import CERTAINTIES, Mention
from .world import World

_NEVER_GUESSED = (LASIE.Money, LASIE.Date, LASIE.Time, LASIE.Percent, LASIE.Post)
_OFTEN_NAMED = frozenset({LASIE.Organization, LASIE.Person})
_SEEN_THROUGH = (preposition("of"), preposition("as"), LASIE.modifier, LASIE.possessor)
_SURE = CERTAINTIES.index("sure")
_DEEPEST = 3


class Ranges:
    """Tests mentions against the classes that a slot admits."""

    def __init__(self, world: World) -> None:
        self._world = world

    def fillers(
        self, phrases: list[Mention], ranges: tuple[IRI, ...], depth: int = 0
    ) -> list[Mention]:
        """Return what some phrases offer a slot, looking through "the post of" and the like."""
        found: list[Mention] = []
        for phrase in phrases:
            inner: list[Mention] = []
            if depth < _DEEPEST and self._world.inherited(phrase.classes[0], LASIE.transparent):
                # "the president's job" is the post; "his job" is not the man.
                for role in _SEEN_THROUGH if self.wants_post(ranges) else _SEEN_THROUGH[:1]:
                    inner = inner or self.fillers(phrase.roles.get(role, []), ranges, depth + 1)
            if inner:
                found += inner
            elif filler := self._filler(phrase, ranges):
                found.append(filler)
        return found

    def wants_post(self, ranges: tuple[IRI, ...]) -> bool:
        """Say whether a slot asks for a job rather than its holder."""
        return self._world.is_a(ranges, LASIE.Post)

    def is_known(self, mention: Mention, ranges: tuple[IRI, ...]) -> bool:
        """Say whether a mention already lies in a range, with no guessing."""
        return not ranges or any(self._world.is_a(mention.classes, kind) for kind in ranges)

    def _filler(self, phrase: Mention, ranges: tuple[IRI, ...]) -> Mention | None:
        if phrase.post and self.wants_post(ranges) and self.is_known(phrase.post, ranges):
            return phrase.post
        if self.is_known(phrase, ranges) or self.guess(phrase, ranges):
            return phrase
        named = [other for other in phrase.apposed() if other.name and not phrase.name]
        return next((other for other in named if self.is_known(other, ranges)), None)

    def guess(self, mention: Mention, ranges: tuple[IRI, ...]) -> IRI | None:
        """Return a class in the range that nothing known of the mention rules out."""
        world, own = self._world, mention.classes[0]
        # Of a union, the classes that names most often have are the best guess.
        for kind in sorted(ranges, key=lambda kind: kind not in _OFTEN_NAMED):
            if any(world.is_a([kind], never) for never in _NEVER_GUESSED):
                continue
            if mention.kind == "pronoun":
                animate = world.inherited(kind, LASIE.animate)
                if world.on_one_path(own, kind) and not (mention.lemma == "it" and animate):
                    return kind
                if mention.lemma == "it" and world.is_a([kind], LASIE.Event):
                    return kind
            elif mention.name and mention.certainty < _SURE:
                if not world.is_a([kind], LASIE.Event) and self._may_retype(mention, kind):
                    return kind
            elif own in world.ancestors(kind) and own not in {LASIE.Object, LASIE.Event}:
                return kind  # an organisation may well be a company
        return None

    def _may_retype(self, name: Mention, kind: IRI) -> bool:
        """Keep names of people as they are unless the encoder hardly knew."""
        world, own = self._world, name.classes[0]
        if world.on_one_path(own, kind):
            return True
        if name.feature(LASIE.nameSubclass) or own == LASIE.Field:
            return False  # a trigger word, a list or a job title has spoken
        return name.certainty < _SURE - 1 or not world.is_a([own], LASIE.Person)
