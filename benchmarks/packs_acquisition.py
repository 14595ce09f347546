"""Score the acquisition pack, and what three seed frames and `learn` reach without it.

    python benchmarks/packs_acquisition.py FOLDER

FOLDER holds reut2-*.sgm.gz of Reuters-21578, Distribution 1.0, which is for research only and is
not in this repository. packs_acquisition.jsonl has the NEWID, buyers and targets of 60 stories with
the topic acq; they are model-labelled. `learn` reads the other acq stories, which have no labels.
"""

import argparse
import gzip
import html
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

_HERE = Path(__file__).parent
_LABELS, _SEEDS = _HERE / "packs_acquisition.jsonl", _HERE / "packs_seeds.ttl"
_COMMAND = [sys.executable, "-c", "from lasie.api.cli import main; main()"]


def _stories(folder: Path) -> Iterator[tuple[int, str]]:
    for path in sorted(folder.glob("reut2-*.sgm.gz")):
        content = gzip.decompress(path.read_bytes()).decode("latin-1")
        for story in re.finditer(r'NEWID="(\d+)".*?</REUTERS>', content, re.DOTALL):
            topics, title, body = (
                re.search(f"<{tag}>(.*?)</{tag}>", story[0], re.DOTALL)
                for tag in ("TOPICS", "TITLE", "BODY")
            )
            if topics and title and body and "<D>acq</D>" in topics[1]:
                parts = (" ".join(p.split()) for p in re.split(r"\n\s+", html.unescape(body[1])))
                yield int(story[1]), "\n\n".join([html.unescape(title[1]), *filter(None, parts)])


def _write(path: Path, records: Iterable[dict[str, object]]) -> Path:
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return path


def _score(label: str, gold: Path, *packs: Path) -> float:
    options = [word for pack in packs for word in ("--pack", pack)]
    command = [*_COMMAND, "evaluate", gold, "--scenario", "acquisition", "--format", "json"]
    rows = json.loads(subprocess.check_output([*command, *options]))["scores"]["acquisition"]
    total = rows["all fills"]
    print(f"{label:22}P {total['precision']:5.1f}  R {total['recall']:5.1f}  F1 {total['f1']:5.1f}")
    return float(total["f1"])


def main() -> None:
    """Print the scores for buyer and target together."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    stories = dict(_stories(parser.parse_args().folder))
    labels = list(map(json.loads, _LABELS.read_text(encoding="utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        gold = _write(folder / "gold.jsonl", (r | {"text": stories.pop(r["id"])} for r in labels))
        rest = _write(folder / "rest.jsonl", ({"id": i, "text": t} for i, t in stories.items()))
        shipped = _score("the shipped pack", gold)
        # The seeds have the shipped pack's IRI, so they take its place.
        _score("three seed frames", gold, _SEEDS)
        learned = folder / "learned.ttl"
        learning = [*_COMMAND, "ontology", "learn", rest, "--pack", _SEEDS, "-o", learned]
        subprocess.run(learning, check=True)
        share = _score("the seeds and learn", gold, _SEEDS, learned) / shipped
    print(f"{share:.0%} of the shipped pack's F1, learning from {len(stories):,} stories")


if __name__ == "__main__":
    main()
