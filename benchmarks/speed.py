"""Words per CPU second on one core, beside spaCy's smallest English pipeline, in one run.

    python benchmarks/speed.py TEXTS.jsonl --spacy-python ENV/bin/python

spaCy is timed in an environment of its own, since lasie does not depend on it. Loading is left out
on both sides. The two take turns, and each ratio is the median of the turns.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_WARM_UP = 5


def _spacy(*, names_only: bool) -> Callable[[list[str]], object]:
    import spacy  # noqa: PLC0415 - only the other environment has it

    unneeded = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
    nlp = spacy.load("en_core_web_sm", exclude=unneeded if names_only else [])
    return lambda texts: [len(document.ents) for document in nlp.pipe(texts)]


def _lasie(*, names_only: bool) -> Callable[[list[str]], object]:
    import lasie  # noqa: PLC0415 - the other environment lacks it

    pipeline = lasie.Pipeline(names_only=names_only)
    if names_only:
        return lambda texts: [len(result.names) for result in pipeline.extract_all(texts)]
    return lambda texts: [json.dumps(result.to_json()) for result in pipeline.extract_all(texts)]


def _measure(arguments: argparse.Namespace) -> float:
    with arguments.texts.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    system, _, task = arguments.measure.partition("/")
    run = {"spacy": _spacy, "lasie": _lasie}[system](names_only=task == "names")
    run(texts[:_WARM_UP])
    started = time.process_time()
    run(texts[_WARM_UP:])
    seconds = time.process_time() - started
    return sum(len(text.split()) for text in texts[_WARM_UP:]) / seconds


def _in_own_process(python: str, texts: Path, what: str) -> float:
    command = [python, __file__, str(texts), "--measure", what]
    return float(subprocess.check_output(command, env=os.environ | _ONE_THREAD))


def main() -> None:
    """Print each task's speeds and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="JSON Lines with `text`")
    parser.add_argument("--spacy-python", help="an interpreter that has en_core_web_sm")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        print(_measure(arguments))
        return
    if not arguments.spacy_python:
        parser.error("--spacy-python is required")
    for task, label in (("all", "whole pipeline"), ("names", "names only")):
        turns = [
            (
                _in_own_process(sys.executable, arguments.texts, f"lasie/{task}"),
                _in_own_process(arguments.spacy_python, arguments.texts, f"spacy/{task}"),
            )
            for _ in range(arguments.turns)
        ]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        ratio = statistics.median(a / b for a, b in turns)
        print(f"{label}: lasie {ours:,.0f}, spaCy {theirs:,.0f} words a second: {ratio:.2f}x")


if __name__ == "__main__":
    main()
