import datetime
import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lasie.api.formats import load_format
from lasie.extractor.readers.sources import read_bytes

MUC6 = """<DOC>
<DOCNO> 940301-0042. </DOCNO>
<HL> Who's News:
@  Norvik Corp. Names President </HL>
<DD> 03/01/94 </DD>
<TXT>
<p>
Pike &amp; Lund Inc. paid $2 million to Ann
Reyes on March 3.
</p>
</TXT>
</DOC>
"""
REUTERS = """<!DOCTYPE lewis SYSTEM "lewis.dtd">
<REUTERS NEWID="7"><DATE> 2-MAR-1987 15:01:01.79</DATE><TEXT>&#2;<TITLE>NORVIK &lt;NVK> GROWS</TITLE>
<AUTHOR> By Ann Lee</AUTHOR><DATELINE> OSLO, March 2 - </DATELINE><BODY>It grew.</BODY></TEXT>
</REUTERS>
"""
MUC4 = """DEV-MUC3-0001 (NOSC)

   LIMA, 5 MAR 90 (EFE) -- [TEXT] A BOMB DAMAGED A BANK IN PERU.

TST1-MUC3-0002

   QUITO, 6 MAR 90 -- [TEXT] NOTHING HAPPENED.
"""


def test_muc6(read):
    (document,) = read("wsj", MUC6)
    assert (document.id, document.date) == ("940301-0042", datetime.date(1994, 3, 1))
    assert document.title == "Who's News: Norvik Corp. Names President"
    assert document.text.endswith("\n\nPike & Lund Inc. paid $2 million to Ann\nReyes on March 3.")


def test_reuters(read):
    (document,) = read("reut.sgm", REUTERS)
    assert document.text == "NORVIK <NVK> GROWS\n\nOSLO, March 2 -\n\nIt grew."
    assert (document.id, document.author, document.date.day) == ("7", "Ann Lee", 2)


def test_an_unclosed_document_costs_only_itself(read):
    bad, good = read("a.sgml", f"<DOC>\n<TXT>Cut\n{MUC6}")
    assert "a.sgml:1:" in str(bad) and good.id == "940301-0042"


def test_muc4_messages_are_dated_by_their_datelines(read, pipeline):
    results = [pipeline.extract(message) for message in read("dev-muc3", MUC4)]
    assert [(r.id, r.date) for r in results] == [
        ("DEV-MUC3-0001", "1990-03-05"),
        ("TST1-MUC3-0002", "1990-03-06"),
    ]
    assert results[0].text[results[0].sentences[-1].begin :].startswith("A BOMB")


@given(st.lists(st.sampled_from(["Ann", "&amp;", "R&D", " ", "\r\n", "<s>", "&#233;", "<p>", "x"])))
def test_every_word_can_be_found_in_its_source(parts):
    source = f"<DOC><HL>A  head</HL><TXT>{''.join(parts)}</TXT></DOC>"
    (document,) = read_bytes(source.encode(), "text/sgml", "d")
    for word in re.finditer(r"\S+", document.text):
        written = source[slice(*document.original.locate(*word.span()))]
        assert html.unescape(written).replace("<s>", "") == word[0]


@pytest.mark.parametrize(
    "source", [MUC6 * 2, MUC6.replace("\n", "\r\n") * 2, REUTERS, MUC4, "In Oslo"]
)
def test_muc_ne_adds_tags_and_nothing_else(read, pipeline, source):
    layout = load_format("muc-ne")
    output = layout.between.join(layout.render(pipeline.extract(d)) for d in read("a", source))
    assert "<ENAMEX" in output
    assert re.sub(r"</?(?:ENAMEX|TIMEX|NUMEX)[^>]*>", "", output) == source


def test_muc_ne_tags(read, pipeline):
    assert (
        '<ENAMEX TYPE="ORGANIZATION">Pike &amp; Lund Inc.</ENAMEX> paid <NUMEX TYPE="MONEY">$2 '
        'million</NUMEX> to <ENAMEX TYPE="PERSON">Ann\nReyes</ENAMEX> on <TIMEX TYPE="DATE">March 3'
    ) in load_format("muc-ne").render(pipeline.extract(read("a", MUC6)[0]))
