"""`lasie evaluate`."""

import datetime
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from lasie.ontology.errors import InputError

from .. import options
from ..authoring.corpus import Corpus
from ..authoring.scenarios import scenario_slots
from ..evaluation.evaluation import Evaluation, labelled_slots
from ..evaluation.gold import Labelled
from ..evaluation.names import NAME_TYPES
from ..pipeline import Pipeline
from ..terminal import printable


@click.command()
@click.argument(
    "inputs",
    metavar="GOLD...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False),
)
@click.option("--format", "format_name", type=click.Choice(["table", "json"]), default="table")
@click.option("--slot", "slots", metavar="NAME", multiple=True, help="Score only this slot.")
@click.option(
    "--errors", metavar="N", type=click.IntRange(0), help="List only N errors. [default: all]"
)
@options.output_option
@options.pack_option
@options.scenario_option
@options.date_option
@options.genre_option
@options.encoding_option
def evaluate(
    *,
    inputs: tuple[str, ...],
    format_name: str,
    slots: tuple[str, ...],
    errors: int | None,
    output: Path | None,
    packs: tuple[str, ...],
    scenarios: tuple[str, ...],
    date: datetime.date | None,
    genre: str | None,
    encoding: str | None,
) -> None:
    """Score names, chains, trees and templates against labelled data, and list the errors.

    GOLD is JSON Lines. Each line has "text" and any of these:

    \b
      "names":     [[0, 12, "ORGANIZATION"]]
      "chains":    [[[19, 29], [41, 44]]]
      "trees":     ["(S (NP (PRP She)) (VP (VBD left)))"]
      "templates": [{"scenario": "NAME", "slots": {"SLOT": ["a fill"]}}]
    """
    corpus = Corpus(inputs, encoding, date, genre)
    lines = list(corpus.gold(scenarios[0] if len(scenarios) == 1 else None))
    gold = [line for line in lines if isinstance(line, Labelled) and line.has_labels]
    faults = [str(line) for line in lines if isinstance(line, InputError)]
    for fault in faults:
        _say(fault)
    if not gold:
        raise options.WrongCall('no line has "text" with "names", "chains", "trees" or "templates"')
    if unlabelled := len(lines) - len(gold) - len(faults):
        _say(f'{unlabelled} lines have no labels and are left out; "templates": [] means none')
    with options.refusing_faulty_packs():
        pipeline = Pipeline(packs, scenarios=scenarios)
    _check_labels(gold, scenario_slots(pipeline.world), scenarios, slots)
    evaluation = Evaluation(gold, scenarios, slots)
    with options.opened_output(output, inputs) as stream:
        for _ in corpus.each(gold, lambda one: evaluation.add(one, pipeline.extract(one.document))):
            pass
        if format_name == "json":
            stream.write(f"{json.dumps(evaluation.to_json(), ensure_ascii=False)}\n".encode())
        else:
            stream.write(evaluation.table(errors).encode(errors="replace"))
    sys.exit(options.SOME_FAILED if faults else corpus.status)


def _say(message: str) -> None:
    click.echo(f"lasie: {printable(message)}", err=True)


def _check_labels(
    gold: Sequence[Labelled],
    known: dict[str, list[str]],
    scenarios: Sequence[str],
    slots: Sequence[str],
) -> None:
    """Say what can never be found, so that a misspelt label does not pass for a poor score."""
    if others := {name[2] for labelled in gold for name in labelled.names or ()} - NAME_TYPES:
        _say(f"names of type {', '.join(sorted(others))} are not scored: lasie has no such type")
    labelled = {s: n for s, n in labelled_slots(gold).items() if not scenarios or s in scenarios}
    if absent := sorted(set(slots).difference(*labelled.values())):
        raise options.WrongCall(f"the gold has no slot {absent[0]}")
    for scenario, names in labelled.items():
        if scenario not in known:
            have = ", ".join(sorted(known))
            raise options.WrongCall(
                printable(
                    f"no scenario {scenario}; the packs have {have}. Add its pack with --pack"
                )
            )
        for name in names:
            if name not in known[scenario] and (not slots or name in slots):
                _say(f"{scenario} has no slot {name}; its slots are {', '.join(known[scenario])}")
