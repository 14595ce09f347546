"""Match one frame against one verb or noun."""

from dataclasses import dataclass, field

from lasie.ontology.graph import local_name
from lasie.ontology.vocabulary import LASIE, NIF, PREFIXES, preposition

from .frames import DATING_VERBS, Frame, Place, Words
from .mentions import Mention
from .ranges import Ranges
from .schema import Slot
from .world import is_new

_OF = preposition("of")


@dataclass
class Match:
    """`same` are other phrases that denote the event: a fixed object, or what `{this}` matched."""

    frame: Frame
    trigger: Mention
    fills: list[tuple[Slot, Mention]] = field(default_factory=list)
    same: list[Mention] = field(default_factory=list)
    this: list[Mention] = field(default_factory=list)


@dataclass(frozen=True)
class Rejection:
    """A frame whose words are there but whose slots misfit. `progress` counts those that do."""

    frame: Frame
    trigger: Mention
    reason: str
    progress: int

    @property
    def is_remote(self) -> bool:
        """Say whether the frame needs several slots and got none, as a light verb's may."""
        frame = self.frame
        places = (frame.subject, frame.possessor, *frame.objects, *(p for _, p in frame.phrases))
        return not self.progress and sum(bool(place and place.required) for place in places) > 1


class _Attempt:
    def __init__(self, frame: Frame, trigger: Mention, ranges: Ranges) -> None:
        self._frame, self._trigger, self._ranges = frame, trigger, ranges
        self.match = Match(frame, trigger)
        self.fault: tuple[Place, list[Mention]] | None = None
        # The phrases on which the parser may have hung the trigger's prepositional phrases.
        self._hosts = [trigger]

    def _bind(self, place: Place, phrases: list[Mention]) -> bool:
        if place.slot is None:
            self.match.this += phrases
            return bool(phrases)
        taken = [filler for _, filler in self.match.fills]
        fillers = [f for f in self._ranges.fillers(phrases, place.slot.ranges) if f not in taken]
        self.match.fills += [(place.slot, filler) for filler in fillers]
        return bool(fillers)

    def _bind_stated(self, place: Place, phrases: list[Mention]) -> bool:
        """Bind a subject or object, which must fit if it is there at all."""
        self.fault = place, phrases
        return self._bind(place, phrases) if phrases else not place.required

    def _bind_optional(self, place: Place | None, phrases: list[Mention]) -> bool:
        if place is None or self._bind(place, phrases) or not place.required:
            return True
        self.fault = place, phrases
        return False

    def verb(self) -> bool:
        frame, roles = self._frame, self._trigger.roles
        arguments = [roles[role] for role in (LASIE.object, LASIE.complement) if roles.get(role)]
        particle = self._trigger.lemma.partition("_")[2]
        if frame.particles and not particle:
            # The parser read "took over Acme" or "invested in Acme" as a prepositional phrase.
            found = self._phrases(frame.particles, [self._trigger, *roles.get(LASIE.object, ())])
            if not found and (
                arguments or set(frame.particles) - {"in", "on"} or not frame.objects
            ):
                return False
            arguments = found[:1]
        elif particle not in (frame.particles or ("",)):
            return False
        self._hosts += [phrase for argument in arguments for phrase in argument]
        if frame.fixed and not self._take_fixed(arguments):
            return False
        for place in frame.objects:
            if not self._bind_stated(place, arguments.pop(0) if arguments else []):
                return False
        return self._subject() and self._prepositional()

    def _take_fixed(self, arguments: list[list[Mention]]) -> bool:
        fixed = self._frame.fixed
        for argument in arguments:
            if nouns := [noun for noun in argument if noun.lemma in fixed]:
                arguments.remove(argument)
                self.match.same += nouns
                owners = [owner for noun in nouns for owner in noun.roles.get(LASIE.possessor, ())]
                return self._bind_optional(self._frame.possessor, owners)
        return any(word in fixed for word in self._trigger.qualifiers)  # "go public"

    def _subject(self) -> bool:
        place, roles = self._frame.subject, self._trigger.roles
        if place is None:
            return True
        stated = roles.get(LASIE.subject, [])
        taken = [filler for _, filler in self.match.fills]
        others = [other for other in roles.get(LASIE.controller, ()) if other not in taken]
        if others and place.slot:
            for candidates in (stated, *([other] for other in others)):
                sure = [c for c in candidates if self._ranges.is_known(c, place.slot.ranges)]
                if sure and self._bind(place, candidates):
                    return True
        return self._bind_stated(place, stated)

    def noun(self) -> bool:
        frame, trigger = self._frame, self._trigger
        if frame.is_adjective:
            return all(self._bind(place, [trigger]) for place in frame.objects)
        compound = f" {trigger.feature(LASIE.compound)}"
        if frame.compound and not compound.endswith(f" {frame.compound}{trigger.lemma}"):
            return False
        return (
            self._bind_optional(frame.possessor, trigger.roles.get(LASIE.possessor, []))
            and self._bind_optional(frame.modifier, trigger.roles.get(LASIE.modifier, []))
            and self._prepositional()
        )

    def _phrases(self, prepositions: Words, hosts: list[Mention]) -> list[list[Mention]]:
        """Return the objects of some prepositions, nearest to the trigger first."""
        trigger, own = self._trigger, (self._trigger, *self.match.same)
        return [
            found
            for host in hosts
            for word in prepositions
            if (found := host.roles.get(preposition(word)))
            # What hangs on a phrase before the verb is that phrase's own.
            if host in own or found[0].begin > trigger.core[0]
        ]

    def _widen(self, phrases: list[Mention]) -> None:
        for phrase in phrases:
            more = (phrase, *phrase.roles.get(LASIE.apposition, ()))
            self._hosts += [host for host in more if host not in self._hosts]

    def _prepositional(self) -> bool:
        frame = self._frame
        self._widen(list(self._hosts[1:]))
        for host in list(self._hosts):  # "joined Acme in May as president"
            for role, phrases in host.roles.items():
                if role == LASIE.time or role.startswith(PREFIXES["prep"]):
                    self._widen([p for p in phrases if self._ranges.is_known(p, (LASIE.Date,))])
        for prepositions, nouns in frame.fixed_phrases:
            found = [
                n for p in self._phrases(prepositions, self._hosts) for n in p if n.lemma in nouns
            ]
            if not found:
                self.fault = None
                return False
            self._widen(found)
        waiting = list(frame.phrases)
        for _ in range(2):  # a phrase may hang on the object of one that is listed after it
            waiting = [entry for entry in waiting if not self._bind_phrase(*entry)]
        filled = {slot for slot, _ in self.match.fills}
        missing = [place for _, place in waiting if place.required and place.slot not in filled]
        self.fault = (missing[0], []) if missing else None
        return not missing

    def _bind_phrase(self, prepositions: Words, place: Place) -> bool:
        bound = False
        for phrases in self._phrases(prepositions, self._hosts):
            own = any(phrases is self._trigger.roles.get(preposition(w)) for w in prepositions)
            if (own or not bound) and self._bind(place, phrases):
                self._widen(phrases)
                bound = True
        return bound

    def dates(self, slot: Slot, prepositions: Words) -> None:
        self._widen([phrase for host in self._hosts[1:] for phrase in host.roles.get(_OF, ())])
        hosts = [h for h in self._hosts if h is self._trigger or h.begin > self._trigger.core[0]]
        stated = [host.roles.get(LASIE.time, []) for host in hosts]
        # "The appointment is effective June 1", "takes effect on Monday".
        for verb in self._trigger.governed_as(LASIE.subject):
            if verb.lemma in DATING_VERBS:
                stated += [
                    verb.roles.get(role, [])
                    for role in (LASIE.time, *map(preposition, prepositions))
                ]
                stated += [
                    o.roles.get(preposition(w), [])
                    for o in verb.roles.get(LASIE.object, ())
                    for w in prepositions
                ]
        place = Place(slot, required=False, possessive=False)
        for phrases in (*stated, *self._phrases(prepositions, hosts)):
            if self._bind(place, phrases):
                return


def match_frame(
    frame: Frame, trigger: Mention, ranges: Ranges, date: tuple[Slot, Words] | None
) -> Match | Rejection | None:
    """Return the slots that a frame fills, or why it does not, or None if its words are absent.

    `date` is the slot, and the prepositions, by which any event takes a date.
    """
    attempt = _Attempt(frame, trigger, ranges)
    if not (attempt.verb() if trigger.kind == "verb" else attempt.noun()):
        progress = len(attempt.match.fills)
        return attempt.fault and Rejection(frame, trigger, _explain(*attempt.fault), progress)
    if date and all(slot is not date[0] for slot, _ in attempt.match.fills):
        attempt.dates(*date)
    return attempt.match


def _explain(place: Place, phrases: list[Mention]) -> str:
    name = place.slot.name if place.slot else "this"
    if not phrases or not place.slot:
        return f"nothing fills {name}, which the frame requires"
    wanted = " or ".join(map(local_name, place.slot.ranges))
    found = phrases[0].classes[0]
    what = "a noun of no known class" if is_new(found) else f"of class {local_name(found)}"
    return f'{name} must be {wanted}, but "{phrases[0].feature(NIF.anchorOf)}" is {what}'
