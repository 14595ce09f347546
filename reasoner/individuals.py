"""A pack's named individuals: master data that names in a text are linked to."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pyoxigraph

from lasie.ontology.errors import PackError
from lasie.ontology.graph import IRI, local_name
from lasie.ontology.vocabulary import LASIE, OWL, RDF, RDFS, SKOS

from .axioms import is_blank
from .facts import Facts
from .world import World

_LABELS = (RDFS.label, SKOS.prefLabel, SKOS.altLabel, LASIE.alias)
_NAME_TYPES = {"PERSON": "Person", "ORGANIZATION": "Organization", "LOCATION": "Location"}
_COLUMNS = {"id": "iri", "uri": "iri", "name": "label", "type": "class", "alias": "aliases"}
_SCHEME = re.compile(r"[A-Za-z][\w+.-]+:")
# How many individuals one may bring into a document's graph, by its links to them.
_MOST_RELATED = 50


def add_tables(world: World) -> None:
    """Add the individuals in each pack's entities.csv to the world's graph.

    Raises:
        PackError: A table cannot be read, or has a fault on the line named.
    """
    for pack in world.packs:
        if pack.folder and (path := pack.folder / "entities.csv").exists():
            for line, row in _rows(path):
                kind = world.named(local_name(row["class"]).replace(" ", ""))
                if not kind or not row["label"]:
                    fault = f"no class is called {row['class']!r}" if row["label"] else "no label"
                    raise PackError(f"{path}:{line}: {fault}")
                given = row.get("iri") or row["label"]
                iri = given if _SCHEME.match(given) else f"{pack.iri}#{quote(given, safe='')}"
                try:
                    node = IRI(pyoxigraph.NamedNode(iri).value)
                except ValueError as error:
                    raise PackError(f"{path}:{line}: {iri} is not an IRI: {error}") from None
                world.graph.add(node, RDF.type, kind)
                world.graph.add(node, RDFS.label, row["label"])
                for alias in filter(None, map(str.strip, re.split("[|;]", row.get("aliases", "")))):
                    world.graph.add(node, SKOS.altLabel, alias)


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        text = path.read_text(encoding="utf-8-sig").lstrip()
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        header = [_COLUMNS.get(name := cell.strip().lower(), name) for cell in next(reader, [])]
        if not {"label", "class"} <= set(header):
            raise PackError(f"{path}:1: the first row must name the columns label and class")
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise PackError(f"{path}:{reader.line_num}: too many cells; quote any with a comma")
            if any(cell.strip() for cell in cells):
                row = dict(zip(header, map(str.strip, cells), strict=False))
                yield reader.line_num, {"label": "", "class": ""} | row
    except UnicodeDecodeError:
        raise PackError(f"{path}: not UTF-8; save it as CSV UTF-8") from None
    except (OSError, csv.Error) as error:
        raise PackError(f"{path}: {error}") from None


def classes_of(world: World, individual: IRI) -> tuple[IRI, ...]:
    """Return an individual's most specific classes under lasie:Object."""
    kinds = world.graph.links(individual, RDF.type)
    return world.most_specific(k for k in kinds if LASIE.Object in world.ancestors(k))


def known_names(world: World) -> Iterator[tuple[str, str, str]]:
    """Yield each label and alias of an object, with its type of name and its IRI."""

    @cache
    def family_of(kinds: tuple[IRI, ...]) -> str | None:
        own = world.most_specific(k for k in kinds if LASIE.Object in world.ancestors(k))
        if OWL.Class in kinds or not own:
            return None
        return _NAME_TYPES.get(str(world.inherited(own[0], LASIE.nameType)), "Unknown")

    for node, said in world.graph.nodes.items():
        if (family := family_of(tuple(said.get(RDF.type, ())))) and not is_blank(node):
            for predicate in _LABELS:
                yield from ((str(label), family, node) for label in said.get(predicate, ()))


def copy_facts(world: World, individual: IRI, facts: Facts) -> None:
    """Bring in what the packs say of an individual and those it links to, for rules to read."""
    related = [individual]
    for node in related:  # the list grows as links are followed
        for predicate, values in world.graph.nodes.get(node, {}).items():
            for value in () if predicate in _LABELS else values:
                is_node = isinstance(value, IRI)
                if value == OWL.NamedIndividual or (is_node and is_blank(str(value))):
                    continue
                facts.add(node, predicate, value)
                is_new = is_node and predicate != RDF.type and value not in related
                if is_new and len(related) < _MOST_RELATED:
                    related.append(IRI(value))
