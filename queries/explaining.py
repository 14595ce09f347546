"""Gather the rows of the why queries into one account of a document."""

from collections import defaultdict
from typing import Any

from pyoxigraph import Literal, Store

from lasie.ontology.graph import local_name

from .library import plain, solutions
from .reading import read_templates_and_fills


def _phrase(words: Literal | None, begin: Literal, end: Literal) -> dict[str, Any] | None:
    return words and {"text": words.value, "begin": plain(begin), "end": plain(end)}


def read_explanation(store: Store) -> dict[str, list[dict[str, Any]]]:
    """Return the reasons for each fill and link, and for each trigger that gave no template."""
    templates, fills = read_templates_and_fills(store)
    reasons = defaultdict(list)
    for fill, rule, *phrases in solutions(store, "why"):
        reasons[id(fills[fill.value])].append(
            {"rule": rule.value, "trigger": _phrase(*phrases[:3]), "words": _phrase(*phrases[3:])}
        )
    return {
        "templates": [
            {
                "iri": template.iri,
                "scenario": template.scenario,
                "summary": template.summary,
                "fills": [
                    {"slot": slot, "text": fill.text, "reasons": reasons[id(fill)]}
                    for slot, found in template.slots.items()
                    for fill in found
                ],
            }
            for template in templates
        ],
        "links": [
            {"mention": _phrase(*rest[:3]), "antecedent": _phrase(*rest[3:]), "rule": rule.value}
            for _, *rest, rule in solutions(store, "why-linked")
        ],
        "rejections": [
            {
                "trigger": _phrase(*trigger),
                "sentence": sentence.value,
                "class": local_name(kind.value),
                "frame": plain(frame),
                "reason": reason.value,
            }
            for _, *trigger, sentence, kind, frame, reason in solutions(store, "why-not")
        ],
    }
