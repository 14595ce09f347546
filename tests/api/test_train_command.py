import json
import shutil

from click.testing import CliRunner

import lasie
from lasie.api.cli import main
from tests.support import ROOT, fills


def labelled(number):
    """Fines count unless they are old news, and the sum is given only in the next sentence."""
    firm, sum_ = f"{['Norvik', 'Pike', 'Brayford'][number % 3]} Ltd", f"${number + 2} million"
    if number % 2:
        return {"text": f"Historians recall that the watchdog fined {firm} then.", "templates": []}
    slots = {"offender": [firm], "authority": ["watchdog"], "amount": [sum_]}
    text = f"The watchdog fined {firm} today. The bill came to {sum_}."
    return {"text": text, "templates": [{"scenario": "fine", "slots": slots}]}


def train(folder, count):
    pack, gold = shutil.copytree(ROOT / "examples/fines", folder / "pack"), folder / "gold.jsonl"
    gold.write_text("".join(json.dumps(labelled(number)) + "\n" for number in range(count)))
    arguments = ["train", gold, "--pack", pack, "--scenario", "fine", "-o", pack / "scorer.tsv"]
    return pack, CliRunner().invoke(main, list(map(str, arguments)))


def test_any_pack_learns_relevance_and_fills_from_nearby(tmp_path):
    pack, outcome = train(tmp_path, 60)
    assert outcome.exit_code == 0, outcome.output
    pipeline = lasie.Pipeline([pack], scenarios=["fine"])
    news = pipeline.extract("The watchdog fined Lund Corp today. The bill came to $900 million.")
    assert fills(news) == [
        {
            "authority": "watchdog",
            "offender": "Lund Corp",
            "amount": "$900 million",
            "date": "today",
        }
    ]
    assert (
        fills(pipeline.extract("Historians recall that the watchdog fined Lund Corp then.")) == []
    )


def test_too_few_labels_are_refused(tmp_path):
    pack, outcome = train(tmp_path, 4)
    assert outcome.exit_code == 2
    assert "a scorer needs 20" in outcome.stderr
    assert not (pack / "scorer.tsv").exists()
