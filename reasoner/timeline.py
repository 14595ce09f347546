"""The time graph: when each event is, from its date, its tense, or its place beside another."""

import calendar
import re
from datetime import date, timedelta
from typing import NamedTuple

from lasie.ontology.graph import IRI, Typed
from lasie.ontology.vocabulary import GAF, LASIE, TIME, XSD, preposition

from .coreference.entities import Entities
from .facts import Facts
from .mentions import Discourse, Mention, first
from .world import World

_OFFSET = re.compile(r"(-?)P(\d+)([DWMY])")
_STEM, _MOST_EARLIER, _DEEPEST = 5, 200, 6
_RECENT_DAYS = 90
_DAYS, _MONTHS = {"D": 1, "W": 7}, {"M": 1, "Y": 12}


class Interval(NamedTuple):
    """The first and last day on which something can be. None leaves that side open."""

    earliest: date | None = None
    latest: date | None = None


def _shift(day: date | None, count: int, unit: str) -> date | None:
    if day is None:
        return None
    if unit in _DAYS:
        return day + timedelta(count * _DAYS[unit])
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[unit], 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


class Timeline:
    """One document's times. The words that order events come from the ontology."""

    def __init__(
        self, world: World, discourse: Discourse, entities: Entities, facts: Facts
    ) -> None:
        self._discourse, self._entities, self._facts = discourse, entities, facts
        self._dating = [preposition(w) for w in world.graph.texts(LASIE.date, LASIE.preposition)]
        self._orders = {
            word: order
            for order in (TIME.after, TIME.before)
            for word in world.graph.texts(order, LASIE.preposition)
        }
        self._mentions = list(discourse.mentions.values())
        self._places = {mention: place for place, mention in enumerate(self._mentions)}
        self._events_of: dict[IRI, list[IRI]] = {}

    def write(self, events: list[IRI]) -> None:
        """Date the relative expressions, then bound and order the events."""
        facts = self._facts
        for event in events:
            for trigger in facts.graph.links(event, GAF.denotedBy):
                self._events_of.setdefault(trigger, []).append(event)
        for mention in self._mentions:
            if LASIE.offset in mention.stated and (node := self._entities.of(mention).node):
                earliest, latest = interval = self._of_date(mention, 0)
                self._bound(node, interval)
                if earliest and latest:
                    whole = f"{earliest}" if earliest == latest else f"{earliest}/{latest}"
                    facts.add(node, LASIE.value, whole)
            elif mention.roles and (mention.kind == "verb" or mention.node in self._events_of):
                self._place(mention)

    def bound_by_date(self, node: IRI, dates: list[IRI], status: str) -> None:
        """Bound a template by its dates or, with none, by the day of writing."""
        graph = self._facts.graph
        for predicate, pick in ((LASIE.earliest, min), (LASIE.latest, max)):
            known = [v for d in dates for v in graph.values(d, predicate) if isinstance(v, Typed)]
            if known:
                self._facts.add(node, predicate, pick(known))
        today = self._discourse.date
        if today and not any(graph.values(d, LASIE.value) for d in dates):
            self._bound(node, Interval(today) if status == "planned" else Interval(None, today))

    def _nodes(self, mention: Mention) -> list[IRI]:
        own = mention.denoted if mention.kind == "verb" else self._entities.of(mention).node
        return self._events_of.get(mention.node) or ([own] if own else [])

    def _bound(self, node: IRI, interval: Interval) -> None:
        for predicate, day, clock in zip(
            (LASIE.earliest, LASIE.latest), interval, ("00:00:00", "23:59:59"), strict=True
        ):
            if day and not self._facts.graph.values(node, predicate):
                self._facts.add(node, predicate, Typed(f"{day}T{clock}", XSD.dateTime))

    def _place(self, event: Mention) -> None:
        interval = self._of_event(event, 0, own_only=True)
        for order, other in self._neighbours(event):
            known = self._of_event(other, 0)
            if not any(interval):
                after = order == TIME.after
                interval = Interval(known.earliest) if after else Interval(None, known.latest)
            for node in self._nodes(event) if not other.name else ():
                for other_node in self._nodes(other):
                    self._facts.add(node, order, other_node)
        for node in self._nodes(event) if any(interval) else ():
            self._bound(node, interval)
            if self._is_history(event, interval):
                self._facts.add(node, LASIE.historical, True)

    def _is_history(self, event: Mention, interval: Interval) -> bool:
        """Say whether an event is background: long before the text, or dated by its year alone."""
        today, (earliest, latest) = self._discourse.date, interval
        if today and latest:
            return (today - latest).days > _RECENT_DAYS
        whole_year = earliest and latest and (latest - earliest).days > _RECENT_DAYS * 3
        return bool(whole_year) and event.feature(LASIE.tense) == "past"

    def _neighbours(self, event: Mention) -> list[tuple[IRI, Mention]]:
        found = [
            (order, other)
            for word, order in self._orders.items()
            for other in event.roles.get(preposition(word), ())
        ]
        for other in event.roles.get(LASIE.adjunct, ()):
            if order := self._orders.get(other.feature(LASIE.connective)):
                found.append((order, other))
        return found

    def _of_date(self, mention: Mention, depth: int) -> Interval:
        if mention.name:
            bounds = (first(mention.name, p, None) for p in (LASIE.earliest, LASIE.latest))
            return Interval(*(b and date.fromisoformat(b.lexical[:10]) for b in bounds))
        offset = _OFFSET.fullmatch(mention.feature(LASIE.offset))
        if not offset or depth > _DEEPEST:
            return Interval()
        anchors = mention.roles.get(LASIE.anchor) or [
            other for other in self._earlier(mention) if LASIE.Date in other.classes
        ]
        base = self._of_event(anchors[0], depth + 1) if anchors else Interval()
        try:
            return Interval(*(_shift(day, int(offset[1] + offset[2]), offset[3]) for day in base))
        except (ValueError, OverflowError):  # beyond the calendar
            return Interval()

    def _earlier(self, mention: Mention) -> list[Mention]:
        place = self._places[mention]
        return self._mentions[max(place - _MOST_EARLIER, 0) : place][::-1]

    def _of_event(self, event: Mention, depth: int, *, own_only: bool = False) -> Interval:
        """Return when an event is said to be, here or at an earlier report of it."""
        if LASIE.Date in event.classes:
            return self._of_date(event, depth)
        for role in (LASIE.time, *self._dating):
            for phrase in event.roles.get(role, ()):
                if LASIE.Date in phrase.classes:
                    return self._of_date(phrase, depth)
        if own_only or depth > _DEEPEST:
            return Interval()
        reports = [*event.roles.get(LASIE.modifier, ())]
        if event.kind != "verb":  # "the merger" goes back to "merged", or to "completed a merger"
            stem = event.lemma[:_STEM]
            for other in self._earlier(event):
                if other.lemma[:_STEM] == stem or self._same_class(event, other):
                    reports += [other, *other.governed_as(LASIE.object)]
                    reports += other.governed_as(LASIE.subject)
        known = (self._of_event(other, depth + 1, own_only=True) for other in reports)
        return next((interval for interval in known if any(interval)), Interval())

    def _same_class(self, first_mention: Mention, second: Mention) -> bool:
        ours, theirs = (
            {self._facts.graph.link(e, LASIE.class_) for e in self._events_of.get(m.node, ())}
            for m in (first_mention, second)
        )
        return bool(ours & theirs)
