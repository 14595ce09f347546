"""Say which of the listed places a name means, and so its kind and its country."""

from collections import Counter
from collections.abc import Iterable

from .annotations import Annotation, AnnotationSet, Features

_LISTED = frozenset({"location", "town", "province_code"})
_CONTAINERS = frozenset({"country", "province"})


class Places:
    """The place names of one document, each with the entries that it could stand for."""

    def __init__(self) -> None:
        self._readings: list[tuple[Annotation, list[Features]]] = []

    def add(self, names: list[Annotation], annotations: AnnotationSet) -> None:
        """Take in a sentence's names, in order. "Paris, Texas" settles both of its own."""
        places = [(name, _entries(name, annotations)) for name in names if name.type == "Location"]
        for index, (name, entries) in enumerate(places[:-1]):
            outer, containers = places[index + 1]
            between = annotations.words[name.stop : outer.first]
            containers = [each for each in containers if each["minorType"] in _CONTAINERS]
            if between in ([","], ["("]) and containers:
                _place_within(name, entries, outer, containers)
        self._readings += places

    def resolve(self) -> None:
        """Give each name the reading in the country that the document names most, or its first."""
        named = Counter(
            name.features.get("country") or entries[0].get("country")
            for name, entries in self._readings
            if "country" in name.features or (entries and entries[0]["minorType"] in _CONTAINERS)
        )
        settled = {
            id(entries[0]): name.features
            for name, entries in self._readings
            if entries and "country" in name.features
        }
        for name, entries in self._readings:
            if not entries or "country" in name.features:
                continue
            if earlier := settled.get(id(entries[0])):
                name.features |= {k: earlier[k] for k in ("class", "country") if k in earlier}
                continue
            # A country or a large city keeps its usual meaning, whatever else is named.
            open_to_it = entries if entries[0]["majorType"] == "town" else entries[:1]
            _take(name, max(open_to_it, key=lambda entry: named[entry.get("country", "")]))


def _entries(name: Annotation, annotations: AnnotationSet) -> list[Features]:
    lookups = [
        lookup
        for lookup in annotations.starts.get(name.first, ())
        if lookup.stop == name.stop and lookup.features.get("majorType") in _LISTED
    ]
    lookups.sort(key=lambda lookup: lookup.features["origin"] != "pack")
    return [lookup.features for lookup in lookups]


def _place_within(
    name: Annotation, entries: list[Features], outer: Annotation, containers: list[Features]
) -> None:
    if entries and entries[0]["minorType"] == "country":
        return  # a list of countries
    pairs = [
        (entry, container)
        for entry in entries
        for container in containers
        if entry.get("country", "?") == container.get("country")
        if entry["minorType"] not in {"country", container["minorType"]}
    ]
    is_list = entries and entries[0]["minorType"] != "city"
    if pairs and not (is_list and pairs[0][1]["minorType"] == "province"):
        _take(name, pairs[0][0])
        _take(outer, pairs[0][1])
    elif not is_list and (not entries or containers[0]["minorType"] == "province"):
        container = _province_first(containers)
        _take(name, Features(minorType="city", country=container.get("country", "")))
        _take(outer, container)


def _province_first(containers: Iterable[Features]) -> Features:
    return min(containers, key=lambda container: container["minorType"] != "province")


def _take(name: Annotation, entry: Features) -> None:
    for own, listed in (("class", "minorType"), ("country", "country"), ("standard", "standard")):
        if entry.get(listed):
            name.features.setdefault(own, entry[listed])
