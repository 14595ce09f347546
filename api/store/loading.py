"""A pipeline together with the versions that a store records for it."""

import re
from collections.abc import Sequence
from functools import cached_property

from lasie.extractor.document import Document
from lasie.ontology.graph import local_name
from lasie.ontology.vocabulary import PREFIXES
from lasie.reasoner.confidence import Mode

from ..authoring.export import export_ontology
from ..authoring.scenarios import scenario_slots
from ..pipeline import Pipeline
from .catalogue import Catalogue, Ontology
from .entries import Entry, check_storable, entry_of
from .versions import versions_of

_PREFIX = re.compile(r"[A-Za-z](?:[\w-]*\w)?", re.ASCII)


class Loader:
    """Makes entries for a store.

    Raises:
        PackError: A pack is missing or faulty.
    """

    def __init__(self, packs: Sequence[str], mode: Mode) -> None:
        self.pipeline = Pipeline(packs, mode=mode)
        self.packs = self.pipeline.packs
        self.versions = versions_of(self.packs, mode)

    def entry(self, document: Document) -> Entry:
        """Extract a document."""
        check_storable(document)
        return entry_of(document, self.pipeline.extract(document), self.versions)

    @cached_property
    def scenarios(self) -> dict[str, list[str]]:
        """Each scenario's slots, with those that its subclasses add."""
        return scenario_slots(self.pipeline.world)

    def prefixes(self) -> dict[str, str]:
        """Return lasie's own prefixes, and one for each pack, named by the end of its IRI."""
        stems = (pack.iri.rstrip("#/") for pack in self.packs)
        return {
            local_name(s): f"{s}#" for s in stems if _PREFIX.fullmatch(local_name(s))
        } | PREFIXES

    def share_ontology(self, catalogue: Catalogue) -> None:
        """Make these packs the ontology that the store's queries see."""
        if catalogue.state()[1] != self.versions.digest:
            turtle = export_ontology(self.packs, "ntriples")
            catalogue.set_ontology(Ontology(self.versions.digest, self.prefixes(), turtle))
