"""Plot precision against recall, and confidence against accuracy, on the succession set.

    lasie extract EVAL/succession.jsonl --mode broad --format json > broad.jsonl
    python benchmarks/modes.py EVAL broad.jsonl docs/images/modes.png

EVAL holds the set and its scorer, score_succession.py. Needs matplotlib.
"""

import argparse
import importlib
import sys
from pathlib import Path
from typing import Any

from matplotlib import pyplot

_BINS = ((0.0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 0.92), (0.92, 1.01))


def _moves(document: dict[str, Any], low: float, high: float = 2) -> list[dict[str, str]]:
    return [
        {
            "person": fill["text"],
            "organization": template["slots"]["organization"][0]["text"],
            "post": template["slots"]["post"][0]["text"],
            "status": status,
        }
        for template in document["templates"]
        if template["scenario"] == "succession"
        for status in ("IN", "OUT")
        for fill in template["slots"].get(f"person_{status.lower()}", ())
        if low <= fill["confidence"] < high
    ]


def main() -> None:
    """Draw both plots."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("folder", "output", "picture"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    sys.path.insert(0, str(arguments.folder))
    scorer = importlib.import_module("score_succession")
    gold = scorer.read_jsonl(arguments.folder / "succession.jsonl")
    found = scorer.read_jsonl(arguments.output)

    def counts(low: float, high: float = 2) -> Any:  # noqa: ANN401
        moves = [{"id": one["id"], "moves": _moves(one, low, high)} for one in found]
        return scorer.score(gold, moves).overall

    figure, (curve, calibration) = pyplot.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    points = [counts(step / 100) for step in range(0, 94, 2)]
    curve.plot([100 * p.recall for p in points], [100 * p.precision for p in points])
    curve.set(xlabel="recall", ylabel="precision", xlim=(0, 100), ylim=(60, 100))
    calibration.plot([0, 1], [0, 1], "k:", linewidth=1)
    for low, high in _BINS:
        bin_ = counts(low, high)
        place = (low + min(high, 1)) / 2, bin_.precision
        calibration.plot(*place, "o", color="C0")
        label = f"n={bin_.right + bin_.spurious}"
        calibration.annotate(label, place, xytext=(0, -14), textcoords="offset points", ha="center")
        print(f"confidence {low}-{high}: {label}, {bin_.precision:.2f} right")
    calibration.set(xlabel="confidence of a fill", ylabel="share that is right", ylim=(-0.1, 1.05))
    figure.savefig(arguments.picture, dpi=110)


if __name__ == "__main__":
    main()
