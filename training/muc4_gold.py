"""Write MUC-4's development messages and keys as gold for `lasie train` and `lasie ontology learn`.

python -m training.muc4_gold CORPORA/muc4/dev > gold.jsonl
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lasie import Document
from lasie.api.muc4.keys import Template, read_templates
from lasie.extractor.readers.sources import read_documents

_SLOTS = {
    4: "incident_type",
    6: "weapon",
    9: "perpetrator",
    10: "perpetrator_organization",
    12: "target",
    18: "victim",
    19: "victim_description",
}


def _slots(template: Template) -> dict[str, list[list[str]]]:
    # A description with a referent is the role of someone who is named.
    return {
        name: [list(fill.values) for fill in template.slots[number] if not fill.referents]
        for number, name in _SLOTS.items()
        if number in template.slots
    }


def labelled(folder: Path) -> Iterator[dict[str, Any]]:
    """Yield each message of a folder with its key's templates."""
    keys: dict[str, list[Template]] = {}
    for path in sorted(folder.glob("key-*")):
        keys |= read_templates(path.read_text(encoding="utf-8").splitlines(), str(path))
    texts = [str(path) for path in sorted(folder.iterdir()) if not path.name.startswith("key-")]
    for document in read_documents(texts, None):
        if not isinstance(document, Document):
            raise document
        templates = [{"scenario": "terrorism", "slots": _slots(t)} for t in keys[document.id]]
        yield {"id": document.id, "text": document.text, "templates": templates}


def main() -> None:
    """Print one line of JSON for each message."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for record in labelled(parser.parse_args().folder):
        print(json.dumps(record))


if __name__ == "__main__":
    main()
