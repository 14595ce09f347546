import pytest

from tests.support import ask

RESIGNED = "Tom Hale resigned as president of Brayford Ltd"


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        (
            "Tom Hale will retire as president of Brayford Ltd next week.",
            ("2021-01-04", "2021-01-10"),
        ),
        (f"{RESIGNED} on Monday.", ("2020-12-28", "2020-12-28")),
        (f"{RESIGNED}.", (None, "2020-12-30")),
        ("Tom Hale will retire as president of Brayford Ltd.", ("2020-12-30", None)),
        (
            f"The banks merged on November 2. {RESIGNED} two weeks after the merger.",
            ("2020-11-16", "2020-11-16"),
        ),
        (
            f"{RESIGNED} three days before the plant closed on December 10.",
            ("2020-12-07", "2020-12-07"),
        ),
        (
            f"The plant closed on October 5. A month later, {RESIGNED}.",
            ("2020-11-05", "2020-11-05"),
        ),
    ],
)
def test_a_template_is_bounded_in_time(pipeline, text, bounds):
    [template] = pipeline.extract(text, date="2020-12-30").templates
    assert (template.earliest, template.latest) == bounds


def test_without_a_date_nothing_is_assumed(pipeline):
    [template] = pipeline.extract(
        "Tom Hale will retire as president of Brayford Ltd next week."
    ).templates
    assert template.slots["date"][0].text == "next week"
    assert (template.slots["date"][0].value, template.earliest) == (None, None)


def test_sparql_can_order_and_filter_events(pipeline):
    result = pipeline.extract(f"{RESIGNED} after the plant closed on May 4, 2021.")
    assert ask(
        result,
        """?left a succession:Departure ; time:after [ a <urn:lasie:verb#close> ] ; lasie:earliest ?t
           FILTER (?t >= "2021-05-04T00:00:00"^^xsd:dateTime)""",
    )
