import pytest

import lasie
from lasie.api.muc4.keys import Fill, read_templates
from lasie.api.muc4.scoring import Tally, score_message, score_slot

KEY = """; a comment
0.  MESSAGE: ID                     DEV-MUC3-9001 (A SITE)
1.  MESSAGE: TEMPLATE               1 (OPTIONAL)
3.  INCIDENT: LOCATION              (PERU: LIMA (CITY)) / (PERU)\t
4.  INCIDENT: TYPE                  BOMBING
9.  PERP: INDIVIDUAL ID             ? "MEN: \\"THE HAWKS\\"" /"HAWKS"
12. PHYS TGT: ID                    *
23. HUM TGT: EFFECT OF INCIDENT     DEATH: "ANA ROJAS"
                                    INJURY / NO DEATH: "TWO GUARDS"

0.  MESSAGE: ID                     DEV-MUC3-9002
1.  MESSAGE: TEMPLATE               *
"""


def test_keys_with_alternatives_options_and_referents():
    messages = read_templates(KEY.splitlines(), "key")
    [template] = messages["DEV-MUC3-9001"]
    assert messages["DEV-MUC3-9002"] == []
    assert template.optional
    assert template.slots == {
        3: [Fill(("PERU: LIMA (CITY)", "PERU"))],
        4: [Fill(("BOMBING",))],
        9: [Fill(('MEN: "THE HAWKS"', "HAWKS"), optional=True)],
        23: [Fill(("DEATH",), ("ANA ROJAS",)), Fill(("INJURY", "NO DEATH"), ("TWO GUARDS",))],
    }
    assert score_message([], [template]) == {}


def test_a_stray_line_is_named():
    with pytest.raises(lasie.InputError, match="key:2: not a slot"):
        read_templates([KEY.splitlines()[1], "stray"], "key")


@pytest.mark.parametrize(
    ("slot", "response", "key", "expected"),
    [
        (9, [Fill(("GUARDS",))], [Fill(("THE TWO GUARDS",))], Tally(correct=1)),
        (4, [Fill(("ATTACK",))], [Fill(("ARSON",))], Tally(partial=1)),
        (4, [Fill(("ARSON",))], [Fill(("ATTACK",))], Tally(incorrect=1)),
        (23, [Fill(("DEATH",), ("X",))], [Fill(("DEATH",), ("Y",))], Tally(partial=1)),
        (9, [], [Fill(("A1",)), Fill(("B1",), optional=True)], Tally(missing=1)),
        (9, [Fill(("A1",)), Fill(("B1",))], [Fill(("B1",))], Tally(correct=1, spurious=1)),
    ],
)
def test_verdicts(slot, response, key, expected):
    assert score_slot(slot, response, key) == expected


def test_measures():
    assert Tally(2, 2, 1, 1, 5).measures() == pytest.approx(
        {"recall": 50, "precision": 30, "overgeneration": 50, "f": 37.5}
    )
