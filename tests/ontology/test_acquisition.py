"""The pack's own examples are run by the check; these are the cases beyond them."""

import pytest

DEAL = {"buyer": ["Brayford Ltd"], "target": ["Pike Holdings Inc"]}


def _deals(pipeline, text):
    return [
        {slot: [fill.text for fill in fills] for slot, fills in template.slots.items()}
        for template in pipeline.extract(text).templates
        if template.scenario == "acquisition"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Brayford Ltd took over Pike Holdings Inc for cash",
        "Pike Holdings Inc, which Brayford Ltd bought, makes pumps",
        "Brayford Ltd's takeover of Pike Holdings Inc pleased investors",
        "Brayford Ltd acquired 80 percent of the stock of Pike Holdings Inc for cash",
        "Brayford Ltd said it will purchase all of the assets of Pike Holdings Inc for cash",
        "Pike Holdings Inc said Brayford Ltd has acquired 200,000 common shares",
        "Brayford Ltd raised its stake in Pike Holdings Inc to 30 percent",
        "Pike Holdings Inc agreed to merge into Brayford Ltd for stock",
    ],
)
def test_each_phrasing_gives_the_buyer_and_the_target(pipeline, text):
    assert _deals(pipeline, f"{text}.") == [DEAL]


def test_the_headline_and_later_sentences_add_to_one_template(pipeline):
    text = (
        "BRAYFORD TO BUY PUMP COMPANY\n\n"
        "Brayford Ltd said it agreed to buy Pike Holdings Inc from Lund Corp for cash. "
        "Brayford will pay $40 million for Pike Holdings."
    )
    assert _deals(pipeline, text) == [DEAL | {"seller": ["Lund Corp"], "price": ["$40 million"]}]


@pytest.mark.parametrize(
    "text",
    [
        "Brayford Ltd offered to buy Pike Holdings Inc for $40 million.",
        "Brayford Ltd denied that it had bought Pike Holdings Inc.",
        "Brayford Ltd may sell its Pike Foods unit.",
        "Brayford Ltd sold 3,000 cars to Lund Corp.",
        "Brayford Ltd said it bought 50,000 Brayford shares.",
        "Nora Quill acquired a taste for jazz.",
    ],
)
def test_what_is_no_deal_gives_no_template(pipeline, text):
    assert _deals(pipeline, text) == []
