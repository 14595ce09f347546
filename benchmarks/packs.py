"""What a large pack costs, and how soon a server uses a saved one. Each figure is a ratio.

    python benchmarks/packs.py TEXTS.jsonl

The large pack has 1,000 frames and 100,000 named individuals. The pipelines take turns, and each
ratio is the median of the turns.
"""

import argparse
import json
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import lasie
from lasie.ontology.tables import read_word_sets

_FRAMES, _INDIVIDUALS, _CLASSES = 1_000, 100_000, 50
_TURNS = 5
_COMMAND = [sys.executable, "-c", "from lasie.api.cli import main; main()"]
_HEAD = """@prefix : <urn:example:large#> . @prefix lasie: <urn:lasie:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<urn:example:large> a owl:Ontology .
:Deed a owl:Class ; rdfs:subClassOf lasie:Event ; lasie:scenario "deed" .
:doer a owl:ObjectProperty ; rdfs:domain :Deed ; rdfs:range lasie:Person .
:object a owl:ObjectProperty ; rdfs:domain :Deed ; rdfs:range lasie:Organization .
"""


def _large_pack(folder: Path, names: list[str]) -> Path:
    """The verbs are drawn from all of English, and the individuals include the texts' own names."""
    chance = random.Random(0)
    words = read_word_sets("lasie.extractor.lexical", "base-forms.tsv")
    lines = [f":Deed{n} rdfs:subClassOf :Deed ." for n in range(_CLASSES)]
    lines += [
        f':Deed{n % _CLASSES} lasie:verbFrame "{{doer}} {verb} {{object!}}" .'
        for n, verb in enumerate(chance.sample(words["verb"], _FRAMES))
    ]
    invented = (
        " ".join([*chance.sample(words["noun"], 2), chance.choice(["Inc", "Ltd", "Group"])]).title()
        for _ in range(_INDIVIDUALS - len(names))
    )
    lines += [
        f":i{n} a owl:NamedIndividual, lasie:Company ; rdfs:label {json.dumps(name)} ."
        for n, name in enumerate((*names, *invented))
    ]
    (folder / "large.ttl").write_text(_HEAD + "\n".join(lines), encoding="utf-8")
    return folder / "large.ttl"


def _reading_seconds(pipeline: lasie.Pipeline, texts: list[str]) -> float:
    started = time.process_time()
    for result in pipeline.extract_all(texts):
        result.to_json()
    return time.process_time() - started


def _cold_start(*options: str | Path) -> float:
    started = time.perf_counter()
    command = [*_COMMAND, "extract", "-", *options]
    subprocess.run(command, input=b"Mr. Quill praised Lund Corp.", capture_output=True, check=True)
    return time.perf_counter() - started


def _templates(port: int, text: str) -> list[object]:
    body, headers = json.dumps({"text": text}).encode(), {"Content-Type": "application/json"}
    request = urllib.request.Request(f"http://127.0.0.1:{port}/extract", body, headers)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return list(json.load(response)["templates"])
    except urllib.error.URLError:  # it is still starting
        return []


def _wait_for_template(port: int, verb: str) -> None:
    deadline = time.perf_counter() + 60
    while not _templates(port, f"Mr. Quill will {verb} Lund Corp."):
        if time.perf_counter() > deadline:
            raise TimeoutError(f"the server never matched {verb}")
        time.sleep(0.01)


def _reload_ratios(folder: Path) -> list[float]:
    pack, ratios = folder / "small.ttl", []

    def save(verb: str) -> None:
        pack.write_text(f'{_HEAD}:Deed lasie:verbFrame "{{doer}} {verb} {{object!}}" .')

    save("praise")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = ["--store", folder / "store", "--port", str(port), "--pack", pack]
    with subprocess.Popen([*_COMMAND, "serve", *options], stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for_template(port, "praise")
            for verb in ("thank", "visit", "criticize", "advise", "warn"):
                time.sleep(2)  # let the server finish what it does in the background
                cold, started = _cold_start("--pack", pack), time.perf_counter()
                save(verb)
                _wait_for_template(port, verb)
                ratios.append((time.perf_counter() - started) / cold)
        finally:
            server.terminate()
    return ratios


def _show(label: str, ratios: list[float]) -> None:
    print(f"{label:58}{statistics.median(ratios):6.2f}x  ({min(ratios):.2f}-{max(ratios):.2f})")


def main() -> None:
    """Print the ratios, each with its range over the turns."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    with parser.parse_args().texts.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    plain = lasie.Pipeline()
    found = (name for result in plain.extract_all(texts) for name in result.names)
    names = list(dict.fromkeys(name.text for name in found if name.type == "ORGANIZATION"))
    with tempfile.TemporaryDirectory() as folder:
        pack = _large_pack(Path(folder), names[::2])
        large = lasie.Pipeline([pack])
        _reading_seconds(large, texts)
        turns = range(_TURNS)
        reading = [_reading_seconds(large, texts) / _reading_seconds(plain, texts) for _ in turns]
        _show("reading with the large pack, to without", reading)
        starting = [_cold_start("--pack", pack) / _cold_start() for _ in turns]
        _show("a cold start with the large pack, to without", starting)
        _show(
            "from saving a pack to a server's result, to a cold start", _reload_ratios(Path(folder))
        )


if __name__ == "__main__":
    main()
