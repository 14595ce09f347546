"""Score lasie's 25-slot templates against official key files."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..formats import load_format
from ..result import Result
from .keys import Template, is_template_file, read_templates
from .scoring import Tally, score_message

_OPENING_BYTES = 20_000


def is_key_file(path: str) -> bool:
    """Say whether a file holds MUC-4 templates."""
    with Path(path).open("rb") as file:
        return is_template_file(file.read(_OPENING_BYTES).decode("utf-8-sig", "replace"))


class KeyEvaluation:
    """Tallies each message that the keys cover. One that is never added counts as missed."""

    def __init__(self, key_files: list[str]) -> None:
        self._keys: dict[str, list[Template]] = {}
        for path in key_files:
            lines = Path(path).read_text("utf-8-sig", "replace").splitlines()
            self._keys |= read_templates(lines, path)
        self._responses: dict[str, list[Template]] = {}

    def add(self, result: Result) -> None:
        """Take a message's templates as `--format muc4` writes them."""
        written = load_format("muc4").render(result)
        self._responses |= read_templates(written.splitlines(), result.id)

    def to_json(self) -> dict[str, Any]:
        """Return the verdicts and measures of each slot, and of all together."""
        slots: dict[int, Tally] = {}
        for message, key in self._keys.items():
            for slot, tally in score_message(self._responses.get(message, []), key).items():
                slots[slot] = slots.get(slot, Tally()) + tally
        rows = {f"slot {slot}": tally for slot, tally in sorted(slots.items())}
        rows["ALL TEMPLATES"] = sum(slots.values(), Tally())
        return {
            "messages": len(self._keys),
            "unread": sorted(self._keys.keys() - self._responses.keys()),
            "rows": {name: asdict(tally) | tally.measures() for name, tally in rows.items()},
        }

    def table(self) -> str:
        """Lay the scores out as MUC's reports do."""
        report = self.to_json()
        heads = ("COR", "PAR", "INC", "MIS", "SPU", "REC", "PRE", "OVG", "F")
        lines = [" " * 14 + "".join(f"{head:>7}" for head in heads)]
        for name, row in report["rows"].items():
            cells = (f"{v:7.1f}" if isinstance(v, float) else f"{v:7}" for v in row.values())
            lines.append(f"{name:<14}{''.join(cells)}")
        if unread := report["unread"]:
            lines.append(f"{len(unread)} messages of the keys were not read, such as {unread[0]}")
        return "\n".join(lines) + "\n"
