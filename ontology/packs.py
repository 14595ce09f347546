"""Load the core and the packs. Imports are never fetched: they are found on the disk, or not."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

import pyoxigraph

from .catalogs import CATALOG, read_catalog
from .errors import PackError
from .graph import IRI, Description, Graph, Term, Typed
from .syntaxes import Statement, read_statements
from .vocabulary import OWL, PREFIXES, RDF, XSD

FOLDER = Path(__file__).parent
CORE = IRI("urn:lasie:core")
# By this an export lists the ontologies that it holds.
REPLACES = IRI("http://purl.org/dc/terms/replaces")

_VERSION = IRI(PREFIXES["owl"] + "versionIRI")
_SUFFIXES = frozenset(
    {".ttl", ".owl", ".owx", ".rdf", ".xml", ".nt", ".n3", ".jsonld", ".json", ".ofn", ".omn"}
)
_NEVER_ONTOLOGIES = (".rq", ".md", ".bak", ".orig", ".swp", ".tmp", "~", CATALOG)
_SNIFFED_BYTES = 1 << 16


@dataclass(frozen=True)
class Pack:
    """An ontology, and the folder that holds its lists and name grammars, if it has one.

    A pack that an export has replaced keeps its folder, and has an empty graph and `content`.
    """

    iri: IRI
    graph: Graph
    path: Path
    folder: Path | None
    content: bytes = field(default=b"", repr=False)

    @property
    def names(self) -> list[IRI]:
        """The IRIs by which it can be imported."""
        return [self.iri, *self.graph.links(self.iri, _VERSION)]

    def statements(self) -> Iterable[Statement]:
        """Return the triples as they were written, language tags and all."""
        return read_statements(self.content, self.path.resolve().as_uri()) if self.content else ()


def shipped_packs() -> dict[str, Path]:
    """Return the folder of each shipped pack, by name."""
    files = sorted(FOLDER.glob("*/*.ttl"))
    return {path.stem: path.parent for path in files if path.stem == path.parent.name}


def load_packs(added: Sequence[str | PathLike[str]] = ()) -> list[Pack]:
    """Return the core, the shipped packs and `added`, which replace any with the same IRI.

    An export replaces every earlier pack that it holds. A lone file keeps the lists and grammars
    of the pack that it replaces. Imports that no pack supplies are looked for in the catalog
    beside the importing file, and then in its pack's folder.

    Raises:
        PackError: A pack is missing or cannot be parsed.
    """
    packs: dict[IRI, Pack] = {}
    for pack in map(read_pack, [FOLDER / "core.ttl", *shipped_packs().values()]):
        packs[pack.iri] = pack
    # A shipped pack's name adds nothing, and must not undo a replacement.
    for pack in [read_pack(p) for p in added if pack_path(p).parent != FOLDER]:
        for held in packs.keys() & pack.graph.links(pack.iri, REPLACES):
            packs[held] = replace(packs[held], graph=Graph(), content=b"")
        earlier = packs.get(pack.iri, pack)
        packs[pack.iri] = replace(pack, folder=pack.folder or earlier.folder)
    loaded = list(packs.values())
    for pack in loaded:  # the list grows as it is read
        for name in missing_imports(pack, loaded):
            found = _find_import(name, pack)
            if found and all(found.iri != other.iri for other in loaded):
                loaded.append(found)
    return loaded


def _find_import(name: IRI, importer: Pack) -> Pack | None:
    path = read_catalog(importer.path.parent).get(name)
    if path and path.is_file():
        return read_pack(path)
    is_in_folder = importer.folder == importer.path.parent
    beside = map(read_pack, _ontology_files(importer.path.parent) if is_in_folder else ())
    return next((pack for pack in beside if name in pack.names), None)


def missing_imports(pack: Pack, packs: Sequence[Pack]) -> list[IRI]:
    """Return the ontologies that a pack imports and none of `packs` supplies."""
    supplied = {
        name.rstrip("#/")
        for other in packs
        for name in (*other.names, *other.graph.links(other.iri, REPLACES))
    }
    return [n for n in pack.graph.links(pack.iri, OWL.imports) if n.rstrip("#/") not in supplied]


def pack_path(given: str | PathLike[str]) -> Path:
    """Return where a pack lies. A name is a shipped pack's unless something local has it."""
    path, shipped = Path(given), {"core": FOLDER / "core.ttl", **shipped_packs()}
    if isinstance(given, str) and given in shipped and not path.exists():
        return shipped[given]
    return path


def read_pack(given: str | PathLike[str]) -> Pack:
    """Read one pack, from its name, file or folder, without its imports.

    Raises:
        PackError: It is missing or cannot be parsed.
    """
    path = pack_path(given)
    try:
        if not path.is_dir():
            return parse_pack(path.read_bytes(), path)
        found = [parse_pack(file.read_bytes(), file) for file in _ontology_files(path)]
    except OSError as error:
        names = ", ".join(shipped_packs())
        where = error.filename or path
        raise PackError(f"{where}: {error.strerror}; the shipped packs are {names}") from None
    imported = {name for pack in found for name in pack.graph.links(pack.iri, OWL.imports)}
    roots = [pack for pack in found if imported.isdisjoint(pack.names)]
    if len(roots) != 1:
        files = ", ".join(pack.path.name for pack in found)
        advice = f"has {files}; keep one, or name the file" if found else "has none"
        raise PackError(f"{path}: a pack's folder needs one ontology, and this {advice}")
    return replace(roots[0], folder=path)


def _ontology_files(folder: Path) -> list[Path]:
    files = [
        file
        for file in sorted(folder.iterdir())
        if file.is_file() and file.name[0] not in ".#" and not file.name.endswith(_NEVER_ONTOLOGIES)
    ]
    usual = [file for file in files if file.suffix.lower() in _SUFFIXES]
    return list(filter(_mentions_owl, usual)) or list(filter(_mentions_owl, files)) or usual


def _mentions_owl(file: Path) -> bool:
    with file.open("rb") as stream:
        return PREFIXES["owl"].encode() in stream.read(_SNIFFED_BYTES)


def parse_pack(content: bytes, path: Path) -> Pack:
    """Read a pack from its bytes. `path` names it in messages, and need not exist.

    Raises:
        PackError: It cannot be parsed, or declares no ontology.
    """
    try:
        graph = _graph(
            read_statements(content, path.resolve().as_uri()), f"{zlib.crc32(content):x}"
        )
    except PackError as error:
        raise PackError(f"{path}: {error}") from None
    declared = [
        node for node, said in graph.nodes.items() if OWL.Ontology in said.get(RDF.type, ())
    ]
    imported = {name for node in declared for name in graph.links(node, OWL.imports)}
    iri = next((node for node in declared if node not in imported), None)
    if iri is None or iri.startswith("_:"):
        raise PackError(
            f"{path}: no owl:Ontology with an IRI is declared; "
            f"add <urn:example:my-pack> a owl:Ontology ; owl:imports <{CORE}> ."
        )
    return Pack(iri, graph, path, None, content)


def _graph(statements: Iterable[Statement], scope: str) -> Graph:
    """Blank nodes are numbered as they come, since the parser's own labels are random."""
    graph = Graph()
    terms: dict[object, IRI] = {}

    def node(term: object) -> IRI:
        named = isinstance(term, pyoxigraph.NamedNode)
        iri = terms[term] = IRI(term.value if named else f"_:p{scope}-{len(terms):06}")  # type: ignore[attr-defined]
        return iri

    # A pack may name 100,000 individuals, so this loop spares itself every call that it can.
    last: object = None
    said: Description = {}
    for statement in statements:
        subject, predicate, value = statement.subject, statement.predicate, statement.object
        if subject != last:
            last, said = subject, graph.nodes.setdefault(terms.get(subject) or node(subject), {})
        is_literal = type(value) is pyoxigraph.Literal
        term = from_oxigraph(value) if is_literal else terms.get(value) or node(value)
        values = said.setdefault(terms.get(predicate) or node(predicate), [])
        if term not in values:
            values.append(term)
    return graph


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
