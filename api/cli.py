"""The `lasie` command."""

import codecs
import datetime
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO

import click

from lasie.extractor.document import Document
from lasie.extractor.readers.jsonl import parse_date
from lasie.extractor.readers.sources import STANDARD_INPUT, read_documents
from lasie.ontology.errors import InputError, LasieError, PackError

from .formats import FORMATS
from .pipeline import Pipeline
from .progress import progress_bar
from .table import printable

SOME_FAILED = 1


class _WrongCall(click.ClickException):
    exit_code = 2


def _date(_context: click.Context, _option: click.Parameter, value: str | None) -> datetime.date | None:
    try:
        return parse_date(value)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def _encoding(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    try:
        return value and "".encode(value).decode(value) + codecs.lookup(value).name
    except LookupError:
        raise click.BadParameter(f"no text encoding is called {value}") from None


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lasie")
def main() -> None:
    """Read English documents, and say who and what is in them and what happened."""


@main.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@click.option("--sample", is_flag=True, help="Read the bundled, invented articles.")
@click.option("--format", "format_name", type=click.Choice(list(FORMATS)), default="table", show_default=True)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write here instead of to standard output.")
@click.option("--pack", "packs", metavar="NAME-OR-PATH", multiple=True, help="Add a pack. Repeatable.")
@click.option("--scenario", "scenarios", metavar="NAME", multiple=True, help="Report only this scenario. Repeatable.")
@click.option("--date", metavar="YYYY-MM-DD", callback=_date, help="The date of documents that have none.")
@click.option("--encoding", metavar="NAME", callback=_encoding, help="The inputs' encoding.  [default: UTF-8]")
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
    try:
        pipeline = Pipeline(packs, scenarios=scenarios, names_only=names_only)
    except PackError as error:
        raise _WrongCall(str(error)) from None
    failed = False
    with _opened(output, inputs) as stream, progress_bar(inputs, hidden=stream.isatty()) as bar:
        for document in read_documents(inputs, encoding):
            text, faults = _render(pipeline, document, format_name, date)
            stream.write(text.encode())
            stream.flush()
            for fault in faults:
                bar.write(f"lasie: {printable(fault)}", file=sys.stderr)
            failed |= not text and bool(faults)
            bar.update()
    sys.exit(SOME_FAILED * failed)


def _render(
    pipeline: Pipeline, document: Document | InputError, format_name: str, date: datetime.date | None
) -> tuple[str, list[str]]:
    """Return a document's output, and any messages about it."""
    if isinstance(document, InputError):
        return "", [str(document)]
    try:
        result = pipeline.extract(document, date=date)
        problems = [
            f"{result.id}: the sentence at {s.begin}-{s.end} was not analysed: {s.problem}"
            for s in result.problems
        ]
        return FORMATS[format_name](result), problems
    except LasieError as error:
        return "", [f"{document.id}: {error}"]
    except Exception as error:  # one document must never cost the others
        return "", [f"{document.id}: a fault in lasie: {type(error).__name__}: {error}"]


@contextmanager
def _opened(output: Path | None, inputs: tuple[str, ...]) -> Iterator[BinaryIO]:
    """Yield the stream for results, which are UTF-8 whatever the locale."""
    if output is None:
        yield sys.stdout.buffer
        return
    for given in (Path(name).resolve() for name in inputs if name != STANDARD_INPUT):
        same = given.exists() and output.exists() and os.path.samefile(given, output)  # noqa: PTH121
        if same or given in {output.resolve(), *output.resolve().parents}:
            raise _WrongCall(f"{output} is among the inputs; write somewhere else")
    try:
        with output.open("wb") as stream:
            yield stream
    except OSError as error:
        raise _WrongCall(f"{output}: {error.strerror}") from None
