"""`lasie extract`."""

import datetime
import sys
from importlib.resources import files
from pathlib import Path

import click

from lasie.extractor.document import Document
from lasie.ontology.errors import InputError, LasieError

from .. import options
from ..formats import Format, format_names, load_format
from ..pipeline import Pipeline
from ..progress import progress_bar
from ..terminal import printable


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@click.option("--sample", is_flag=True, help="Read the bundled, invented articles.")
@click.option(
    "--format", "format_name", type=click.Choice(format_names()), default="table", show_default=True
)
@options.output_option
@options.pack_option
@options.scenario_option
@options.date_option
@options.genre_option
@options.encoding_option
@click.option("--names-only", is_flag=True, help="Find and match names; do not parse or reason.")
def extract(
    *,
    inputs: tuple[str, ...],
    sample: bool,
    format_name: str,
    output: Path | None,
    packs: tuple[str, ...],
    scenarios: tuple[str, ...],
    date: datetime.date | None,
    genre: str | None,
    encoding: str | None,
    names_only: bool,
) -> None:
    """Extract names, coreference chains and event templates.

    An INPUT is a file of plain text, JSON Lines or SGML, a folder of them, or - for standard input.
    """
    if sample:
        inputs += (str(files("lasie.examples").joinpath("news.jsonl")),)
    if not inputs:
        raise click.UsageError("give a file, a folder or -, or try --sample")
    with options.refusing_faulty_packs():
        pipeline = Pipeline(packs, scenarios=scenarios, names_only=names_only)
    failed, layout = False, load_format(format_name)
    with (
        options.opened_output(output, inputs) as stream,
        progress_bar(inputs, hidden=stream.isatty()) as bar,
    ):
        stream.write(layout.opening.encode())
        for document in options.documents(inputs, encoding, date, genre):
            text, faults = _render(pipeline, document, layout)
            stream.write(text.encode())
            stream.flush()
            for fault in faults:
                bar.write(f"lasie: {printable(fault)}", file=sys.stderr)
            failed |= not text and bool(faults)
            bar.update()
        stream.write(layout.closing.encode())
    sys.exit(options.SOME_FAILED * failed)


def _render(
    pipeline: Pipeline,
    document: Document | InputError,
    layout: Format,
) -> tuple[str, list[str]]:
    """Return a document's output, and any messages about it."""
    if isinstance(document, InputError):
        return "", [str(document)]
    try:
        result = pipeline.extract(document)
        problems = [
            f"{result.id}: the sentence at {s.begin}-{s.end} was not analysed: {s.problem}"
            for s in result.problems
        ]
        return layout.render(result), problems
    except LasieError as error:
        return "", [f"{document.id}: {error}"]
    except Exception as error:  # one document must never cost the others
        return "", [f"{document.id}: a fault in lasie: {type(error).__name__}: {error}"]
