"""Write suggestions as a pack, or as a table."""

import json
import re
from collections.abc import Sequence
from typing import Any

from lasie.ontology.graph import local_name
from lasie.reasoner.frames import FrameIndex

from ...terminal import printable
from .patterns import Pattern, Place
from .suggestions import Selection, Suggestion
from .turtle import TurtleFile, examples, statement, text, union
from .usages import COMPLEMENT, Trigger

_COMMENT = (
    "Proposed by lasie ontology suggest, for review. Nouns and then verbs, commonest first; "
    "mend the parent, or delete the paragraph, of each one that is wrong."
)


def _position(selection: Selection) -> str:
    return selection.position.strip("()")


def _selected(suggestion: Suggestion) -> str:
    return "; ".join(
        f"{_position(s)}: {'|'.join(map(local_name, s.kinds))} ({s.times})"
        for s in suggestion.selections
    )


def _why(suggestion: Suggestion) -> str:
    like = f": like {suggestion.relative}" * bool(suggestion.relative)
    return suggestion.source + like


def as_table(suggestions: Sequence[Suggestion]) -> str:
    """Return one line for each word."""
    rows = [("word", "", "count", "parent", "evidence", "selects")] + [
        (
            s.word,
            "verb" if s.is_verb else "noun",
            str(s.times),
            local_name(s.parent),
            _why(s),
            _selected(s),
        )
        for s in suggestions
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, map(printable, row), widths)).rstrip() for row in rows)
    return "\n".join(lines) + "\n"


def as_json_lines(suggestions: Sequence[Suggestion]) -> str:
    """Return an object for each word."""
    return "".join(f"{json.dumps(_record(s), ensure_ascii=False)}\n" for s in suggestions)


def _record(suggestion: Suggestion) -> dict[str, Any]:
    return {
        "word": suggestion.word,
        "part": "verb" if suggestion.is_verb else "noun",
        "count": suggestion.times,
        "parent": suggestion.parent,
        "evidence": _why(suggestion),
        "selects": [
            {"position": _position(s), "classes": s.kinds, "count": s.times}
            for s in suggestion.selections
        ],
        "example": suggestion.sentences[0],
    }


def as_pack(suggestions: Sequence[Suggestion], frames: FrameIndex) -> str:
    """Return a class for each word. A verb has its relative's frame, or one of what it selects."""
    file = TurtleFile("urn:lasie:suggested", _COMMENT)
    for suggestion in suggestions:
        name = re.sub(r"\W", "_", suggestion.word)
        kind = file.name(file.namespace + ("to_" if suggestion.is_verb else "a_") + name)
        notes = [f"Seen {suggestion.times} times", _why(suggestion), _selected(suggestion)]
        said = {
            "a": ["owl:Class"],
            "rdfs:subClassOf": [file.name(suggestion.parent)],
            "rdfs:label": [text(suggestion.word)],
            "rdfs:comment": [text(". ".join(filter(None, notes)) + ".")],
        }
        slots: list[str] = []
        if not suggestion.is_verb:
            said["lasie:noun"] = [text(suggestion.word)]
        elif frame := _borrowed_frame(suggestion, frames):
            said["lasie:verbFrame"] = [text(frame)]
        else:
            frame, slots = _own_frame(suggestion, file, kind, name)
            said["lasie:verbFrame"] = [text(frame)] * bool(slots)
        file.add(statement(kind, said | {"skos:example": examples(suggestion.sentences)}), *slots)
    return str(file)


def _borrowed_frame(suggestion: Suggestion, frames: FrameIndex) -> str:
    for frame in frames.verbs.get(suggestion.relative, ()):
        if frame.kind == suggestion.parent and not (frame.particles or frame.fixed):
            heads = r"\s*\|\s*".join(map(re.escape, frame.heads))
            return re.sub(rf"(?i)(?<!\S){heads}(?!\S)", suggestion.word, frame.text, count=1)
    return ""


def _own_frame(
    suggestion: Suggestion, file: TurtleFile, kind: str, name: str
) -> tuple[str, list[str]]:
    trigger = Trigger(suggestion.word.replace(" ", "_"), True)
    pattern, slots = Pattern(trigger, ()), []
    for selection in sorted(suggestion.selections, key=lambda s: s.position == COMPLEMENT):
        slot = f"{name}_{_position(selection).replace(' ', '_')}"
        wider = Pattern(trigger, (*pattern.places, Place(selection.position, slot, False)))
        if wider.can_be_written:
            pattern = wider
            said = {"a": ["owl:ObjectProperty"], "rdfs:domain": [kind]}
            said["rdfs:range"] = [union(list(map(file.name, selection.kinds)))]
            slots.append(statement(file.name(file.namespace + slot), said))
    return pattern.text, slots
