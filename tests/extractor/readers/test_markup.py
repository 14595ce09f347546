import datetime

import pytest

from lasie.ontology.errors import InputError

DAY = datetime.date(2021, 3, 4)
PAGE = """<html><head><title>Brayford names treasurer | The Bugle</title>
<meta name="author" content="Ann Lee"><meta property="article:published_time" content="2021-03-04">
<script>var a = "Zed Corp";</script></head><body><nav><a href="/">Zed Corp</a></nav>
<article><h1>Brayford names treasurer</h1><p>It named <b>Zoë</b>
Quill.</p><h2>Next</h2><ul><li>She starts soon.</li></ul></article>
<footer>© 2019 Zed Corp</footer></body></html>"""
TEXT = "Brayford names treasurer\n\nIt named Zoë Quill.\n\nNext\n\nShe starts soon."
MARKDOWN = """---
author: "Ann Lee"
date: 2021-03-04
---
# Brayford names treasurer

It named [**Zoë**](https://zed.example)
Quill.

```
Zed Corp
```

## Next

- She starts soon.
"""
XML = """<story><head><h1/><title>Brayford names treasurer</title><author>Ann Lee</author>
<date>4 March 2021</date></head><p>It named <b>Zo&#235;</b>
Quill.</p><h2>Next</h2><!-- Zed Corp --><ul><li>She starts soon.</li></ul></story>"""


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.html", PAGE), ("a.md", MARKDOWN), ("a.xml", XML)]
)
def test_markup_gives_the_article_with_its_header_and_structure(read, name, content, mark, ending):
    (document,) = read(name, mark + content.replace("\n", ending))
    assert document.text == TEXT
    assert (document.title, document.author, document.date) == (TEXT[:24], "Ann Lee", DAY)
    blocks = [(element, document.text[begin:end]) for element, begin, end in document.markup]
    assert blocks[1:] == [("p", "It named Zoë Quill."), ("h2", "Next"), ("li", "She starts soon.")]


def test_a_page_is_decoded_as_it_declares(read):
    page = PAGE.replace("<head>", '<head><meta charset="windows-1252">').encode("cp1252")
    assert read("a.html", page)[0].text == TEXT


def test_a_fragment_is_read_and_an_empty_page_is_reported(read):
    assert read("a.html", "<p>Nora Quill left.</p>")[0].text == "Nora Quill left."
    assert "no article text" in str(read("a.html", "<script>go()</script>")[0])


def test_a_feed_gives_a_document_for_each_item(read):
    item = "<item><title>{0}</title><description>&lt;p&gt;{0} left.&lt;/p&gt;</description></item>"
    feed = f"<rss><channel><title>All</title>{item.format('A')}{item.format('B')}</channel></rss>"
    assert [document.text for document in read("a.rss", feed)] == ["A\n\nA left.", "B\n\nB left."]


def test_an_external_entity_is_never_read(read, tmp_path):
    (tmp_path / "secret").write_text("classified")
    xml = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]><a>&x;</a>'
    (found,) = read("a.xml", xml)
    assert "external entities are never read" in str(found) and "classified" not in str(found)


def test_entities_expand_but_cannot_blow_up(read):
    assert read("a.xml", '<!DOCTYPE a [<!ENTITY b "Brayford">]><a>&b;</a>')[0].text == "Brayford"
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    xml = f'<!DOCTYPE a [<!ENTITY e0 "ha">{levels}]><a>&e9;</a>'
    assert isinstance(read("a.xml", xml)[0], InputError)


def test_faulty_xml_names_its_line(read):
    assert "a.xml:2: not XML" in str(read("a.xml", "<a>\nPike & Lund</a>")[0])
