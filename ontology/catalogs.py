"""Protégé's catalog-v001.xml, which says where on the disk an imported ontology lies."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from .errors import PackError

CATALOG = "catalog-v001.xml"

_NAMESPACE = "urn:oasis:names:tc:entity:xmlns:xml:catalog"


def read_catalog(folder: Path) -> dict[str, Path]:
    """Return the local file of each ontology in a folder's catalog. Remote ones are left out.

    Raises:
        PackError: The catalog is not well-formed.
    """
    path = folder / CATALOG
    if not path.is_file():
        return {}
    try:
        entries = ElementTree.parse(path).iter(f"{{{_NAMESPACE}}}uri")
        places = {entry.get("name", ""): urlsplit(entry.get("uri", "")) for entry in entries}
    except (OSError, ElementTree.ParseError, ValueError) as error:
        raise PackError(f"{path}: {error}; delete it, and Protégé will write another") from None
    return {
        name: folder / unquote(place.path)
        for name, place in places.items()
        if place.scheme in {"", "file"} and not place.netloc
    }


def catalog_text(places: Mapping[str, str]) -> str:
    """Return a catalog that gives each ontology IRI a relative address."""
    root = ElementTree.Element("catalog", prefer="public", xmlns=_NAMESPACE)
    for name, place in places.items():
        ElementTree.SubElement(root, "uri", name=name, uri=place)
    ElementTree.indent(root, "    ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
