import pytest

import lasie
from tests.support import ask, fills, moves

B = "Brayford Ltd"
QUILL_IN = {("Nora Quill", "in", "president", B)}
HALE_OUT = {("Tom Hale", "out", "president", B)}


@pytest.mark.parametrize(
    "text",
    [
        "Brayford Ltd named Nora Quill president.",
        "Brayford Ltd said it has appointed Nora Quill as president.",
        "Nora Quill was elected president of Brayford Ltd.",
        "Nora Quill, who was named president of Brayford Ltd, is 47.",
        "Brayford Ltd said its board promoted Nora Quill to the post of president.",
        "Brayford Ltd announced the appointment of Nora Quill as president.",
        "Nora Quill has joined Brayford Ltd as president.",
        "Nora Quill will become president of Brayford Ltd.",
        "Brayford Ltd chose Nora Quill to serve as its president.",
        "Brayford Ltd is growing. The company hired Nora Quill as president.",
        "Brayford Ltd said Nora Quill will take over as president.",
    ],
)
def test_taking_a_post(pipeline, text):
    assert moves(pipeline.extract(text)) == QUILL_IN


@pytest.mark.parametrize(
    "text",
    [
        "Tom Hale resigned as president of Brayford Ltd.",
        "Tom Hale, president of Brayford Ltd, resigned.",
        "Brayford Ltd said its president, Tom Hale, will step down.",
        "Brayford Ltd dismissed Tom Hale as president.",
        "Brayford Ltd announced the resignation of Tom Hale as president.",
        "Tom Hale is president of Brayford Ltd. He will retire in May.",
        "Brayford Ltd said Tom Hale stepped down from his position as president.",
        "Brayford Ltd thanked its outgoing president, Tom Hale.",
    ],
)
def test_leaving_a_post(pipeline, text):
    assert moves(pipeline.extract(text)) == HALE_OUT


@pytest.mark.parametrize(
    "text",
    [
        "Brayford Ltd named Nora Quill president, succeeding Tom Hale.",
        "Brayford Ltd named Nora Quill president. She succeeds Tom Hale, who remains chairman.",
        "Nora Quill will succeed Tom Hale as president of Brayford Ltd.",
        "Tom Hale will retire as president of Brayford Ltd in May. Nora Quill succeeds him.",
        "Tom Hale resigned as president of Brayford Ltd and was replaced by Nora Quill.",
        "Tom Hale quit as president of Brayford Ltd. His successor is Nora Quill.",
        "Brayford Ltd elected Nora Quill to succeed Tom Hale as president.",
    ],
)
def test_a_replacement_is_one_template_with_both_people(pipeline, text):
    result = pipeline.extract(text)
    assert moves(result) == QUILL_IN | HALE_OUT
    assert len(result.templates) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Brayford Ltd did not appoint Nora Quill president.",
        "Tom Hale declined to step down as president of Brayford Ltd.",
        "Tom Hale denied that he would resign as president of Brayford Ltd.",
        "Nora Quill could replace Tom Hale as president of Brayford Ltd.",
        "Brayford Ltd is considering naming Nora Quill president.",
        "Nora Quill is in talks to become president of Brayford Ltd.",
        "Investors demanded the resignation of Tom Hale as president of Brayford Ltd.",
        "Brayford Ltd elected Nora Quill a director.",
        "Tom Hale, president of Norvik Corp, resigned from the board of Brayford Ltd.",
        "Brayford Ltd named Nora Quill chairman of its audit committee.",
        "Tom Hale will remain president of Brayford Ltd.",
        "Brayford Ltd retired $5 million of debt, and its bid for Norvik Corp succeeded.",
        "Brayford Ltd will name a new president.",
    ],
)
def test_no_move(pipeline, text):
    assert moves(pipeline.extract(text)) == set()


def test_a_negated_event_stays_in_the_graph_but_is_no_appointment(pipeline):
    result = pipeline.extract("Brayford Ltd did not appoint Nora Quill president.")
    assert not ask(result, "?event a succession:Appointment")
    assert ask(result, '?event lasie:class succession:Appointment ; lasie:status "negated"')


def test_conjoined_posts_give_a_template_each(pipeline):
    result = pipeline.extract(
        "Brayford Ltd named Nora Quill chairman and chief executive and Tom Hale treasurer."
    )
    assert moves(result) == {
        ("Nora Quill", "in", "chairman", B),
        ("Nora Quill", "in", "chief executive", B),
        ("Tom Hale", "in", "treasurer", B),
    }


def test_a_post_at_a_subsidiary_belongs_to_it(pipeline):
    text = "Brayford Ltd said Tom Hale, president of its Norvik Corp unit, resigned."
    assert moves(pipeline.extract(text)) == {("Tom Hale", "out", "president", "Norvik Corp")}


def test_capitals_change_nothing(pipeline):
    result = pipeline.extract("BRAYFORD CORP. NAMES NORA QUILL PRESIDENT")
    assert moves(result) == {("NORA QUILL", "in", "PRESIDENT", "BRAYFORD CORP")}


def test_the_headline_and_a_later_noun_join_the_bodys_event(pipeline):
    result = pipeline.extract(
        "Brayford Names Nora Quill CEO\n\nBrayford Ltd named Nora Quill chief executive officer. "
        "The appointment is effective June 1, 2024."
    )
    [template] = result.templates
    assert template.slots["date"][0].value == "2024-06-01"
    assert len(template.evidence) == 3


def test_the_same_post_years_before_is_another_event(pipeline):
    text = "Brayford Ltd named Nora Quill president. Tom Hale became its president in 1998."
    news, background = pipeline.extract(text, date="2024-03-01").templates
    assert (news.historical, background.historical) == (False, True)


def test_status_source_and_summary(pipeline):
    result = pipeline.extract("Brayford Ltd said Tom Hale will retire as president.")
    [template] = result.templates
    assert (template.status, template.source) == ("planned", B)
    assert fills(result)[0]["reason"] == "DEPART_WORKFORCE"
    assert result.summary == ["Tom Hale will leave the post of president at Brayford Ltd."]


def test_modes_trade_recall_for_precision():
    text = (
        "Brayford Ltd named Nora Quill president. She was treasurer of Norvik Corp until May. "
        "Tom Hale, its chairman, will retire. Ann Reyes succeeds him."
    )
    precise, balanced, broad = (
        moves(lasie.Pipeline(mode=mode).extract(text)) for mode in ("precise", "balanced", "broad")
    )
    assert QUILL_IN <= precise <= balanced < broad
    assert broad - balanced == {("Nora Quill", "out", "treasurer", "Norvik Corp")}


WALKTHROUGH = """Changing of the Guard at Hale-Ferrand

One thing that sets Walter P. Osgood apart from Daniel J. Reyes Jr. is that he likes to sail.

Yesterday, Hale-Ferrand made official what many had expected: Mr. Osgood, 58, is stepping down as \
chief executive officer on July 1 and will retire as chairman at the end of the year. He will be \
succeeded by Mr. Reyes, 44.

It promises to be a calm handover. Mr. Osgood, chairman and chief executive officer of \
Hale-Ferrand, says it is time to let others steer. "I want to go while things are good," he says.

The agency also handles the Fizzo Classic account. Ann Takeda was hired from Norvik Group's \
J. Peter Lowell last September as vice chairman.
"""


def test_an_article_with_the_difficulties_of_the_papers_walkthrough(pipeline):
    result = pipeline.extract(WALKTHROUGH, date="1994-02-24")
    firm = "Hale-Ferrand"
    assert moves(result) == {
        ("Walter P. Osgood", "out", "chief executive officer", firm),
        ("Walter P. Osgood", "out", "chairman", firm),
        ("Daniel J. Reyes Jr.", "in", "chief executive officer", firm),
        ("Daniel J. Reyes Jr.", "in", "chairman", firm),
        ("Ann Takeda", "in", "vice chairman", firm),
    }
    [osgood] = (entity for entity in result.entities if entity.name == "Walter P. Osgood")
    assert {"I", "He"} <= {mention.text for mention in osgood.mentions}
    empty = WALKTHROUGH.index("it is time")
    assert all(len(e.mentions) == 1 for e in result.entities if e.mentions[-1].begin == empty)
