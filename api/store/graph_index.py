"""The Oxigraph store that answers SPARQL. It follows the catalogue, and can be made again from it.

Each triple is in its document's graph and also in the default graph: Oxigraph's own union of
graphs would repeat a triple once for each graph that has it.
"""

import json
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyoxigraph

from .catalogue import Catalogue, Change
from .errors import StoreError

ONTOLOGY_GRAPH = "urn:lasie:ontology"

_BATCH = 100
_HOLD_SECONDS = 2
# Bulk loading is twice as fast, once there is enough to pay for the files that it writes.
_BULK_BYTES = 4_000_000
# How many changes may have to be made again after a crash.
_UNSAVED_LIMIT = 500
# A triple stays in the default graph while another graph has it. None has a document's own nodes.
_REMOVAL = """
DELETE {{ ?s ?p ?o }}
WHERE {{
  GRAPH {0} {{ ?s ?p ?o }}
  FILTER (STRSTARTS(STR(?s), STR({0}))
          || NOT EXISTS {{ GRAPH ?other {{ ?s ?p ?o }} FILTER (!sameTerm(?other, {0})) }})
}} ;
DROP SILENT GRAPH {0}"""


@dataclass
class Snapshot:
    """A copy that never changes, which other processes may read."""

    path: Path
    state: tuple[int, str]
    prefixes: dict[str, str]
    readers: int = 0


class GraphIndex:
    """Only one process may have this open; `StoreFolder.graph_index` sees to that."""

    def __init__(self, folder: Path, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._marker, self._snapshots = folder / "indexed.json", folder / "snapshots"
        self._writing, self._sharing = threading.RLock(), threading.Lock()
        self._latest: Snapshot | None = None
        self._taken = 0
        with self._reporting():
            saved = json.loads(self._marker.read_bytes()) if self._marker.exists() else None
            if saved is None or saved["position"] > catalogue.state()[0]:
                # A new store, or a catalogue that was put back from a backup.
                shutil.rmtree(folder, ignore_errors=True)
                saved = {"position": 0, "ontology": ""}
            shutil.rmtree(self._snapshots, ignore_errors=True)
            self._snapshots.mkdir(parents=True)
            self._store = pyoxigraph.Store(folder / "data")
        self._position: int = saved["position"]
        self._ontology: str = saved["ontology"]
        self._saved_position = self._position

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError, ValueError) as error:
            raise StoreError(
                f"{self._marker.parent}: {error}. If this folder is damaged, delete it: it is"
                " made again from the catalogue"
            ) from error

    def catch_up(self, until: threading.Event | None = None) -> None:
        """Make every change that the catalogue has now. Making one twice does no harm."""
        with self._writing, self._reporting():
            position, ontology = self._catalogue.state()
            if ontology != self._ontology:
                self._replace_ontology()
            while self._position < position and not (until and until.is_set()):
                self._apply(self._catalogue.changes(self._position, _BATCH))
                if self._position - self._saved_position >= _UNSAVED_LIMIT:
                    self._save()

    def slow_if_behind(self) -> None:
        """Hold a writer back for a moment, so that the work that a query waits for stays small."""
        deadline = time.monotonic() + _HOLD_SECONDS
        while self._catalogue.state()[0] - self._position > _BATCH and time.monotonic() < deadline:
            time.sleep(_HOLD_SECONDS / 50)

    def compact(self) -> None:
        """Merge the files that bulk loading left, each of which every look-up would have to try."""
        with self._reporting():
            self._store.optimize()

    def _apply(self, changes: list[Change]) -> None:
        # A graph's removal always comes before its live row, so removals may all go first.
        for change in changes:
            if change.turtle is None:
                self._remove(change.graph)
        added = [(change.graph.encode(), change.turtle) for change in changes if change.turtle]
        # Named graphs go first, since they say what to take out of the default graph.
        parts = [b"<%s> {%s}" % pair for pair in added] + [b"{%s}" % turtle for _, turtle in added]
        trig = b"".join(parts)
        load = self._store.bulk_load if len(trig) > _BULK_BYTES else self._store.load
        load(trig, pyoxigraph.RdfFormat.TRIG, lenient=True)
        self._position = changes[-1].position

    def _remove(self, graph: str) -> None:
        self._store.update(_REMOVAL.format(pyoxigraph.NamedNode(graph)))

    def _replace_ontology(self) -> None:
        ontology = self._catalogue.ontology()
        self._remove(ONTOLOGY_GRAPH)
        triples = pyoxigraph.parse(ontology.turtle, pyoxigraph.RdfFormat.TURTLE)
        names = pyoxigraph.NamedNode(ONTOLOGY_GRAPH), pyoxigraph.DefaultGraph()
        self._store.extend(
            pyoxigraph.Quad(t.subject, t.predicate, t.object, name)
            for t in triples
            for name in names
        )
        self._ontology = ontology.version

    def _save(self) -> None:
        self._store.flush()
        draft = self._marker.with_suffix(".new")
        draft.write_text(json.dumps({"position": self._position, "ontology": self._ontology}))
        draft.replace(self._marker)
        self._saved_position = self._position

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """Yield a copy that has every write so far. Queries share one until the next write."""
        wanted = self._catalogue.state()
        snapshot = self._borrow(wanted)
        if snapshot is None:
            with self._writing:
                snapshot = self._borrow(wanted) or self._take()
        try:
            yield snapshot
        finally:
            self._give_back(snapshot)

    def _borrow(self, wanted: tuple[int, str]) -> Snapshot | None:
        with self._sharing:
            latest = self._latest
            if latest is None or latest.state[0] < wanted[0] or latest.state[1] != wanted[1]:
                return None
            latest.readers += 1
            return latest

    def _take(self) -> Snapshot:
        self.catch_up()
        self._taken += 1
        path = self._snapshots / str(self._taken)
        with self._reporting():
            self._save()
            self._store.backup(path)
        # The caller is one reader. Being the latest counts as another.
        state, prefixes = (self._position, self._ontology), self._catalogue.ontology().prefixes
        snapshot = Snapshot(path, state, prefixes, readers=2)
        with self._sharing:
            old, self._latest = self._latest, snapshot
        if old:
            self._give_back(old)
        return snapshot

    def _give_back(self, snapshot: Snapshot) -> None:
        with self._sharing:
            snapshot.readers -= 1
            unused = snapshot.readers == 0
        if unused:
            shutil.rmtree(snapshot.path, ignore_errors=True)

    def close(self) -> None:
        """Save what has been done, and let go of the files."""
        with self._writing, self._reporting():
            self._save()
            self._store = pyoxigraph.Store()  # pyoxigraph closes a store when it is dropped
            shutil.rmtree(self._snapshots, ignore_errors=True)
