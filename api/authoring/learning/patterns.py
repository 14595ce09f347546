"""A candidate frame: which slot stands at which position of a trigger."""

from collections.abc import Mapping
from typing import NamedTuple

from .ranges import Range
from .usages import COMPLEMENT, FRAME_WORDS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, Trigger, Usage

Fills = dict[str, set[str]]

_ARGUMENTS = (SUBJECT, OBJECT, COMPLEMENT)
_PARTICLES = frozenset(FRAME_WORDS["particle"])


class Place(NamedTuple):
    position: str
    slot: str
    required: bool


class Pattern(NamedTuple):
    trigger: Trigger
    places: tuple[Place, ...]

    def match(self, usage: Usage, ranges: Mapping[str, Range]) -> Fills:
        """Return the entities that the frame would put in each slot: none if it does not fit."""
        fills: Fills = {}
        for position, slot, required in self.places:
            stated = usage.phrases.get(position, ())
            fitting = [phrase for phrase in stated if ranges[slot].admits(phrase)]
            if not fitting and (required or (stated and position in _ARGUMENTS)):
                return {}
            shown = (p for p in fitting if p.entity and (p.is_named or not ranges[slot].needs_name))
            if entities := {phrase.entity for phrase in shown}:
                fills.setdefault(slot, set()).update(entities)
        return fills

    @property
    def can_be_written(self) -> bool:
        """Whether the frame language would read it as it is meant."""
        positions = {place.position for place in self.places}
        if COMPLEMENT in positions and OBJECT not in positions:
            return False
        # Straight after a verb, "over" or "in" is a particle, and so has to be there.
        first = next(iter(self._phrases()), None)
        bare = not (self.trigger.fixed or OBJECT in positions or "_" in self.trigger.head)
        if not (self.trigger.is_verb and bare and first):
            return True
        return first.required or first.position.split()[0] not in _PARTICLES

    def _phrases(self) -> list[Place]:
        phrases = [place for place in self.places if not place.position.startswith("(")]
        return sorted(phrases, key=lambda p: (not p.required, p.position in _PARTICLES, p.position))

    @property
    def text(self) -> str:
        """The frame as a pack writes it."""

        def slot(place: Place) -> str:
            return f"{{{place.slot}{'!' * place.required}}}"

        at = {place.position: slot(place) for place in self.places}
        owner = f"{at[POSSESSOR]}'s" if POSSESSOR in at else ""
        head, fixed = self.trigger.head.replace("_", " "), self.trigger.fixed
        if self.trigger.is_verb:
            words = [at.get(SUBJECT), head, owner, fixed, at.get(OBJECT), at.get(COMPLEMENT)]
        else:
            words = [owner, at.get(MODIFIER), head]
        words += [f"{place.position} {slot(place)}" for place in self._phrases()]
        return " ".join(filter(None, words))
