"""`lasie load`."""

import datetime
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

import click

from lasie.extractor.document import Document
from lasie.ontology.errors import InputError, cause_of
from lasie.reasoner.confidence import Mode

from .. import options
from ..progress import progress_bar
from ..store.errors import StoreBusyError, StoreError
from ..store.folder import StoreFolder
from ..store.loading import Loader
from ..store.options import refusing_faulty_stores, store_option
from ..terminal import printable

# The graph index is held only for a moment every so many documents, so others can use the store.
_INDEX_EVERY = 500
_COMPACT_AFTER_ONE_IN = 10


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@click.option("--sample", is_flag=True, help="Load the bundled, invented articles.")
@store_option
@options.pack_option
@options.mode_option
@options.reading_options
@click.option("--stale", is_flag=True, help="Extract again what another model or pack made.")
@click.option("--list-stale", is_flag=True, help="Print the ids of those documents, and stop.")
def load(
    *,
    inputs: tuple[str, ...],
    sample: bool,
    store: Path,
    packs: tuple[str, ...],
    mode: Mode,
    date: datetime.date | None,
    genre: str | None,
    encoding: str | None,
    stale: bool,
    list_stale: bool,
) -> None:
    """Extract documents into a store, even while it is being served.

    An INPUT is anything that `lasie extract` reads. A document replaces any with the same id.
    """
    if sample:
        inputs += (str(files("lasie.examples").joinpath("news.jsonl")),)
    if sum(map(bool, (inputs, stale, list_stale))) != 1:
        raise click.UsageError("give inputs (or --sample), or else --stale or --list-stale")
    with (
        refusing_faulty_stores(),
        closing(StoreFolder(store, create=bool(inputs))) as folder,
    ):
        with options.refusing_faulty_packs():
            loader = Loader(folder.pack_paths(packs), mode)
        outdated = (found["id"] for found in folder.catalogue.stale(loader.versions.digest))
        if list_stale:
            for identifier in outdated:
                click.echo(printable(identifier))
            return
        documents = (
            filter(None, map(folder.catalogue.source, outdated))
            if stale
            else options.documents(inputs, encoding, date, genre)
        )
        failed = _load_all(folder, loader, documents, inputs)
    sys.exit(options.SOME_FAILED if failed else 0)


def _load_all(
    folder: StoreFolder,
    loader: Loader,
    documents: Iterator[Document | InputError],
    inputs: tuple[str, ...],
) -> int:
    """Store each document, and count those that fail. With no `inputs`, they are the store's."""
    stored = replaced = failed = 0
    if not folder.catalogue.state()[1]:  # a first load that is interrupted still leaves an ontology
        loader.share_ontology(folder.catalogue)
    with progress_bar(inputs, hidden=False) as bar:
        for number, document in enumerate(documents, 1):
            try:
                if isinstance(document, InputError):
                    raise document
                replaced += folder.catalogue.put(loader.entry(document), only_if_present=not inputs)
                stored += 1
            except StoreError:
                raise
            except Exception as error:  # one document must never cost the others
                failed += 1
                bar.write(f"lasie: {printable(_fault(document, error))}", file=sys.stderr)
            if number % _INDEX_EVERY == 0:
                _index(folder, loader)
            bar.update()
    # Compacting rewrites the whole index, so it waits for a load that is a fair share of it.
    large = stored >= max(_INDEX_EVERY, folder.catalogue.count() // _COMPACT_AFTER_ONE_IN)
    _index(folder, loader, compact=large)
    notes = [f"{replaced:,} in place of one with the same id"] * bool(replaced and inputs)
    notes += [f"{failed:,} failed"] * bool(failed)
    noun = "document" if stored == 1 else "documents"
    click.echo("; ".join([f"Stored {stored:,} {noun} in {folder.path}", *notes]), err=True)
    return failed


def _fault(document: Document | InputError, error: Exception) -> str:
    if isinstance(document, InputError):
        return str(document)
    return f"{document.id[:200]}: {cause_of(error)}"


def _index(folder: StoreFolder, loader: Loader, *, compact: bool = False) -> None:
    # If another process has the index, that process or the next query brings it up to date.
    with suppress(StoreBusyError), folder.graph_index() as index:
        loader.share_ontology(folder.catalogue)
        index.catch_up()
        if compact:
            index.compact()
