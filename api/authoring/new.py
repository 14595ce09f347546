"""Start a pack: a folder that passes its check, and that Protégé opens offline."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from string import Template

from lasie.ontology.catalogs import CATALOG, catalog_text
from lasie.ontology.errors import PackError
from lasie.ontology.packs import CORE, FOLDER, load_packs
from lasie.reasoner.world import World

from .learning.turtle import class_name
from .scenarios import scenario_classes

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_CORE_COPY = "imports/core.ttl"


def create_pack(folder: Path) -> Path:
    """Write a pack that is named after its folder, and return its ontology file.

    Raises:
        PackError: The name cannot be used, or the folder is not empty or cannot be written.
    """
    name = folder.resolve().name
    if not _NAME.fullmatch(name):
        raise PackError(f'"{name}" cannot name a pack; use ASCII letters, digits, _ and -')
    if name in scenario_classes(World(load_packs())):
        raise PackError(f"{name} is a shipped scenario; choose another name, or edit an export")
    starter = Template(files(__package__).joinpath("starter.ttl").read_text(encoding="utf-8"))
    text = starter.substitute(iri=f"urn:example:{name}", name=name, kind=class_name(name))
    file = folder / f"{name}.ttl"
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise PackError(f"{folder} already exists; choose another name, or remove it")
        # The copy is for the editor, and keeps the folder portable. lasie uses its own core.
        (folder / _CORE_COPY).parent.mkdir(parents=True)
        shutil.copyfile(FOLDER / "core.ttl", folder / _CORE_COPY)
        (folder / CATALOG).write_text(catalog_text({CORE: _CORE_COPY}), encoding="utf-8")
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise PackError(f"{folder}: {error.strerror}") from None
    return file
