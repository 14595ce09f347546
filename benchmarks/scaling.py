"""Reasoning time per word on one 100,000-word document, beside documents of 1,000 words.

python benchmarks/scaling.py TEXTS.jsonl

Both are made by joining the same texts, so they hold the same sentences.
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path

from lasie import Document, Pipeline
from lasie.extractor.extractor import Extractor
from lasie.reasoner.individuals import known_names
from lasie.reasoner.reasoner import Reasoner

_SHORT, _LONG = 1_000, 100_000


def _joined(texts: list[str], size: int) -> Iterator[str]:
    parts, words = [], 0
    for text in texts:
        parts.append(text)
        words += len(text.split())
        if words >= size:
            yield "\n\n".join(parts)
            parts, words = [], 0


def main() -> None:
    """Print the time per word at each size, and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="JSON Lines with `text`: 100,000 words or more")
    with parser.parse_args().texts.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    packs = Pipeline().packs
    reasoner = Reasoner(packs)
    world, folders = reasoner.world, [pack.folder for pack in packs if pack.folder]
    extractor = Extractor(folders, world.post_nouns(), known_names(world))

    def microseconds(documents: list[str]) -> float:
        seconds = 0.0
        for text in documents:
            stated = extractor.read(Document(text))
            started = time.process_time()
            reasoner.interpret(stated)
            seconds += time.process_time() - started
        return 1e6 * seconds / sum(len(text.split()) for text in documents)

    whole = next(_joined(texts, _LONG))
    short = microseconds(list(_joined(whole.split("\n\n"), _SHORT)))
    long = microseconds([whole])
    print(f"1,000 words: {short:.0f} µs a word; 100,000: {long:.0f}; ratio {long / short:.2f}")


if __name__ == "__main__":
    main()
