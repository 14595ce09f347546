"""What the words inside a name say: a gender, a subclass, a designator such as "Inc."."""

from .annotations import Annotation, AnnotationSet

_SUFFIXES = {"designator", "generation"}


def read_inside(name: Annotation, annotations: AnnotationSet) -> None:
    """Add to a name's features. What its rule has set stands."""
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
        elif major == "location" and opens and closes and name.type == "Location":
            features.setdefault("class", minor)
    keys = [lookup for lookup in lookups if lookup.features["majorType"] == "organization_key"]
    if keys and name.type == "Organization":
        longest = max(keys, key=lambda key: (key.stop - key.first, key.first))
        features.setdefault("class", longest.features["minorType"])
    if stop < name.stop:
        features["bare"] = " ".join(annotations.words[name.first : stop])
    tokens = annotations.tokens[name.first : name.stop]
    if all(token["common"] == "true" or token["category"] in {"CC", ",", "IN"} for token in tokens):
        features["ordinary"] = "true"
