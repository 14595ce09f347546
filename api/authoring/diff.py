"""Compare what two versions of a pack extract from one document."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..result import Result
from ..terminal import printable


class Change(NamedTuple):
    """A fill that was gained or lost, with a sentence that reports its event."""

    document: str
    change: str
    scenario: str
    slot: str
    text: str
    evidence: str


_Fills = dict[tuple[str, str, str], list[str]]


def changed_fills(old: Result, new: Result) -> list[Change]:
    """Return the fills lost, and then those gained. One in two templates counts twice."""
    before, after = _fills(old), _fills(new)
    return [
        Change(new.id, change, *fill, sentence)
        for change, ours, theirs in (("lost", before, after), ("gained", after, before))
        for fill, sentences in ours.items()
        for sentence in _surplus(sentences, theirs.get(fill, []))
    ]


def as_lines(changes: Sequence[Change]) -> str:
    """List one document's changes under the sentences that they come from."""
    groups: dict[str, list[str]] = defaultdict(list)
    for change in changes:
        sign = "+" if change.change == "gained" else "-"
        line = printable(f"{sign} {change.scenario} {change.slot}: {change.text}")
        groups[printable(f"{change.document}: {change.evidence}")].append(f"{line}\n")
    return "".join(f"{heading}\n{''.join(lines)}\n" for heading, lines in groups.items())


def as_json_lines(changes: Sequence[Change]) -> str:
    """Write an object for each change."""
    return "".join(f"{json.dumps(change._asdict(), ensure_ascii=False)}\n" for change in changes)


def _surplus(ours: list[str], theirs: list[str]) -> list[str]:
    return sorted(ours, key=theirs.__contains__)[: max(0, len(ours) - len(theirs))]


def _fills(result: Result) -> _Fills:
    found: _Fills = defaultdict(list)
    for template in result.templates:
        sentence = template.evidence[0].text if template.evidence else ""
        for slot, fills in template.slots.items():
            for fill in fills:
                found[template.scenario, slot, fill.text].append(sentence)
    return found
