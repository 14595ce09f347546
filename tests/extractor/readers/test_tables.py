import datetime

import pytest

CLEAN = 'id,date,text,desk\nn1,2021-05-14,"Quill, 50, said ""yes"".",city\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        'sep=;\nID;Date;Text;desk\nn1;14/05/2021;"Quill, 50, said ""yes"".";city\n;;;\n',
        'Clippings\n\nid\tdate\tbody\tdesk\nn1\tMay 14, 2021\tQuill, 50, said "yes".\tcity\n',
        'id, date, text, desk,\nn1, 5/14/21, "Quill, 50, said ""yes"".", city,\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    (row,) = read("a.csv", content)
    assert (row.id, row.text, row.meta) == ("n1", 'Quill, 50, said "yes".', {"desk": "city"})
    assert row.date == datetime.date(2021, 5, 14)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("01/02/2024,Hi", "ambiguous"),
        ("May 2024,Hi", "incomplete"),
        ("2024-01-02,Hi, there", "3 cells"),
        ('2024-01-02,"Hi" there', "quotes"),
    ],
)
def test_a_bad_row_is_named_and_the_next_is_read(read, row, cause):
    bad, good = read("a.csv", f"date,text\n{row}\n,Bye\n")
    assert "a.csv:2:" in str(bad) and cause in str(bad)
    assert good.text == "Bye"


def test_a_table_needs_a_text_column(read):
    assert "no column is called text" in str(read("a.csv", "a,b\n1,2\n")[0])


def test_a_cell_may_be_long_and_have_lines(read):
    text = "word\n" * 40_000
    assert read("a.csv", f'text\n"{text}"\n')[0].text == text
