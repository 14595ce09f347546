"""What made a result: the release, model, mode and packs. When they change, it is stale."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

from lasie.extractor.encoder.scorer import MODEL_FOLDER
from lasie.ontology.packs import Pack


@dataclass(frozen=True)
class Versions:
    """`model` and each value of `packs`, whose keys are ontology IRIs, are digests of files."""

    lasie: str
    model: str
    mode: str
    packs: dict[str, str]

    @cached_property
    def record(self) -> str:
        """The versions as JSON."""
        return json.dumps(asdict(self), sort_keys=True)

    @cached_property
    def digest(self) -> str:
        """One short name for all of them."""
        return hashlib.blake2s(self.record.encode(), digest_size=8).hexdigest()


def versions_of(packs: Sequence[Pack], mode: str) -> Versions:
    """Return the versions of a pipeline that has these packs."""
    digests = {
        str(pack.iri): _digest(files_of(pack.folder) if pack.folder else [], pack.content)
        for pack in packs
    }
    return Versions(version("lasie"), _model_digest(), mode, digests)


def files_of(path: Path) -> list[Path]:
    """Return a file, or a folder's files less those that editors and Python leave behind."""
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not file.name.endswith("~")
        if not any(part.startswith((".", "__")) for part in file.relative_to(path).parts)
    ]


@cache
def _model_digest() -> str:
    return _digest(files_of(MODEL_FOLDER))


def _digest(files: Iterable[Path], content: bytes = b"") -> str:
    whole = hashlib.sha256(content)
    for file in files:
        with file.open("rb") as stream:
            whole.update(hashlib.file_digest(stream, "sha256").digest())
    return whole.hexdigest()[:16]
