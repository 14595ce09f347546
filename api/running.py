"""Run a pipeline over a command's inputs, and write each result as it comes."""

import gc
import sys
from collections.abc import Iterable
from pathlib import Path

from lasie.extractor.document import Document
from lasie.ontology.errors import InputError, cause_of

from .formats import Format
from .options import SOME_FAILED, opened_output
from .pipeline import Pipeline
from .progress import progress_bar
from .terminal import printable


def write_results(
    pipeline: Pipeline,
    documents: Iterable[Document | InputError],
    layout: Format,
    inputs: tuple[str, ...],
    output: Path | None,
) -> int:
    """Return the exit status. A document that fails is named, and the rest are written."""
    gc.freeze()  # what is loaded stays, so the collector need not walk it again
    failed = started = False
    with (
        opened_output(output, inputs) as stream,
        progress_bar(inputs, hidden=stream.isatty()) as bar,
    ):
        stream.write(layout.opening.encode())
        for document in documents:
            text, faults = _render(pipeline, document, layout)
            if text:
                stream.write((layout.between * started + text).encode())
                stream.flush()
                started = True
            for fault in faults:
                bar.write(f"lasie: {printable(fault)}", file=sys.stderr)
            failed |= text is None
            bar.update()
        stream.write(layout.closing.encode())
    return SOME_FAILED * failed


def _render(
    pipeline: Pipeline, document: Document | InputError, layout: Format
) -> tuple[str | None, list[str]]:
    """Return a document's output, and any messages about it."""
    if isinstance(document, InputError):
        return None, [str(document)]
    try:
        result = pipeline.extract(document)
        problems = [
            f"{result.id}: the sentence at {s.begin}-{s.end} was not analysed: {s.problem}"
            for s in result.problems
        ]
        return layout.render(result), problems
    except Exception as error:  # one document must never cost the others
        return None, [f"{document.id}: {cause_of(error)}"]
