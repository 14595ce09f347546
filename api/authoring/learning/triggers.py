"""Rule out words that stand beside an event's participants without reporting the event."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import mean

from lasie.ontology.graph import IRI, local_name
from lasie.ontology.vocabulary import LASIE
from lasie.reasoner.world import World, is_new

from .usages import OBJECT, Reading, Usage

_PARTICIPANTS = (LASIE.Agent, LASIE.Post, LASIE.Location)
# A verb tells of a state if its share of simple presents passes the seeds' by this much.
_MORE_STATIVE = 0.3


def _kinds(noun: str, world: World) -> tuple[IRI, ...]:
    return world.listed_classes(noun) or (world.unlisted_class(noun),)


def may_report_event(usage: Usage, world: World, statuses: Collection[str]) -> bool:
    """Say no to "Acme said" and "her husband", which are said of participants in anything."""
    trigger = usage.trigger
    if not usage.phrases or usage.status not in statuses:
        return False
    if trigger.is_verb:
        return bool(trigger.fixed) or trigger.head not in world.reporting_verbs
    return not any(world.is_a(_kinds(trigger.head, world), kind) for kind in _PARTICIPANTS)


def like_seeds(
    usages: Sequence[Usage],
    seeds: Collection[tuple[Reading, int]],
    world: World,
    statuses: Collection[str],
) -> list[Usage]:
    """Drop what only gold could show to be wrong, since it joins the very same participants.

    "Its offer for" tells of what has not happened; "owns" and "its stake in" of what follows.
    """
    unreal = (s for s in world.graph.having(LASIE.rank) if local_name(s) not in statuses)
    mooting = {word for status in unreal for word in world.graph.texts(status, LASIE.governor)}
    states: dict[str | None, list[bool]] = defaultdict(list)
    for usage in usages:
        if usage.trigger.is_verb:
            is_seed = (usage.reading, usage.at) in seeds
            states[None if is_seed else usage.trigger.head].append(usage.is_state)
    usual = mean(states.pop(None, [False]))
    stative = {verb for verb, own in states.items() if mean(own) > usual + _MORE_STATIVE}

    def is_like(usage: Usage) -> bool:
        head, is_verb, fixed = usage.trigger
        if head in mooting or fixed in mooting:
            return False
        if not is_verb:
            kinds = _kinds(head, world)
            return not any(world.is_a([k], LASIE.Object) and not is_new(k) for k in kinds)
        # In "completed the sale of", the noun tells the event, so it must be a fixed object.
        objects = usage.phrases.get(OBJECT, ())
        is_light = any(o.noun in mooting or world.is_a([o.kind], LASIE.Event) for o in objects)
        return head not in stative and not is_light

    return list(filter(is_like, usages))
