"""Load the core and the packs. Imports are never fetched: a pack sees what is loaded beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pyoxigraph

from .errors import PackError
from .graph import IRI, Graph, Term, Typed
from .vocabulary import OWL, RDF, XSD

FOLDER = Path(__file__).parent

_SYNTAXES = {
    ".ttl": pyoxigraph.RdfFormat.TURTLE,
    ".nt": pyoxigraph.RdfFormat.N_TRIPLES,
    ".rdf": pyoxigraph.RdfFormat.RDF_XML,
    ".owl": pyoxigraph.RdfFormat.RDF_XML,
    ".jsonld": pyoxigraph.RdfFormat.JSON_LD,
}


@dataclass(frozen=True)
class Pack:
    """An ontology, and the folder that holds its lists and name grammars, if it has one."""

    iri: IRI
    graph: Graph
    path: Path
    folder: Path | None


def shipped_packs() -> dict[str, Path]:
    """Return the folder of each shipped pack, by name."""
    return {path.stem: path.parent for path in sorted(FOLDER.glob("*/*.ttl"))}


def load_packs(added: Sequence[str | PathLike[str]] = ()) -> list[Pack]:
    """Return the core, the shipped packs and `added`, which replace any with the same IRI.

    Raises:
        PackError: A pack is missing or cannot be parsed.
    """
    shipped = shipped_packs()
    paths = [FOLDER / "core.ttl", *shipped.values()]
    paths += [Path(p) for p in added if str(p) not in shipped or Path(p).exists()]
    packs = [_load(path, number) for number, path in enumerate(paths)]
    return list({pack.iri: pack for pack in packs}.values())


def from_oxigraph(term: object, scope: str = "") -> Term:
    """Convert a term. Blank nodes become IRIs under `scope`; language tags are dropped."""
    if isinstance(term, pyoxigraph.NamedNode):
        return IRI(term.value)
    if not isinstance(term, pyoxigraph.Literal):
        return IRI(f"_:{scope}{str(term)[2:]}")
    datatype = IRI(term.datatype.value)
    if term.language or datatype == XSD.string:
        return term.value
    if datatype == XSD.boolean:
        return term.value in {"true", "1"}
    if datatype in {XSD.integer, XSD.nonNegativeInteger} and term.value.lstrip("-").isdecimal():
        return int(term.value)
    return Typed(term.value, datatype)


def _ontology_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    files = [file for file in sorted(path.iterdir()) if file.suffix.lower() in _SYNTAXES]
    if len(files) != 1:
        kinds = ", ".join(_SYNTAXES)
        raise PackError(
            f"{path}: a pack's folder needs one ontology ({kinds}); it has {len(files)}"
        )
    return files[0]


def _load(path: Path, number: int) -> Pack:
    file = _ontology_file(path)
    syntax = _SYNTAXES.get(file.suffix.lower(), pyoxigraph.RdfFormat.TURTLE)
    graph = Graph()
    try:
        content = file.read_bytes().removeprefix(b"\xef\xbb\xbf")
        for quad in pyoxigraph.parse(content, syntax, base_iri=file.resolve().as_uri()):
            subject, value = (from_oxigraph(t, f"p{number}-") for t in (quad.subject, quad.object))
            graph.add(IRI(subject), IRI(quad.predicate.value), value)
    except OSError as error:
        names = ", ".join(shipped_packs())
        raise PackError(f"{file}: {error.strerror}; the shipped packs are {names}") from None
    except SyntaxError as error:
        raise PackError(f"{file}: not {syntax.name}: {error.msg}") from None
    iris = [node for node in graph.nodes if OWL.Ontology in graph.values(node, RDF.type)]
    if not iris:
        raise PackError(f"{file}: no owl:Ontology is declared; give the pack an ontology IRI")
    return Pack(iris[0], graph, file, path if path.is_dir() else None)
