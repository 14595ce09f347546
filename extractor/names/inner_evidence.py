"""What the words inside a name say: a gender, a subclass, a designator such as "Inc."."""

from .annotations import Annotation, AnnotationSet, Features

_SUFFIXES = {"designator", "generation"}


def read_inside(name: Annotation, annotations: AnnotationSet, *, interrupted: bool) -> None:
    """Add to a name's features. What its rule has set stands.

    A name is `interrupted` if its text holds more than its words: a filler, or spaces in "B B C".
    """
    if name.type not in {"Person", "Organization", "Location", "Unknown"}:
        return
    lookups = [
        lookup
        for index in range(name.first, name.stop)
        for lookup in annotations.starts.get(index, ())
        if lookup.type == "Lookup" and lookup.stop <= name.stop
    ]
    features, stop = name.features, name.stop
    for lookup in reversed(lookups):
        major, minor = lookup.features["majorType"], lookup.features.get("minorType", "")
        opens, closes = lookup.first == name.first, lookup.stop == name.stop
        if major in _SUFFIXES and lookup.stop == stop and not opens:
            features.setdefault("suffix", minor)
            stop = lookup.first
        elif major == "given_name" and opens and not closes and name.type == "Person":
            features.setdefault("gender", minor)
    for lookup in lookups:
        listed = lookup.features
        if listed["majorType"] == "organization" and (lookup.first, lookup.stop) in {
            (name.first, stop),
            (name.first, name.stop),
        }:
            _take_listing(name, listed)
    keys = [lookup for lookup in lookups if lookup.features["majorType"] == "organization_key"]
    keys = [key for key in keys if key.features["minorType"] != "organization"] or keys
    if keys and name.type == "Organization":
        longest = max(keys, key=lambda key: (key.stop - key.first, key.first))
        features.setdefault("class", longest.features["minorType"])
    if stop < name.stop or interrupted:
        features["bare"] = " ".join(annotations.words[name.first : stop])
    tokens = annotations.tokens[name.first : name.stop]
    if all(token["common"] == "true" or token["category"] in {"CC", ",", "IN"} for token in tokens):
        features["ordinary"] = "true"


def _take_listing(name: Annotation, listed: Features) -> None:
    if name.type in {"Organization", "Unknown"} and "standard" in listed:
        name.features.setdefault("standard", listed["standard"])
    if name.type == "Organization" and listed["minorType"]:
        name.features.setdefault("class", listed["minorType"])
