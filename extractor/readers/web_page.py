"""HTML: the article on a page, without its menus, side bars and comments."""

import re
import warnings
from collections.abc import Iterator

from lasie.ontology.errors import InputError

from ..document import Document
from .lines import Source
from .structure import Passage, document_of
from .trees import name_of, parse_html, passages_of
from .written_dates import date_if_clear

with warnings.catch_warnings(action="ignore"):  # about proxies, which lasie never uses
    import trafilatura
    from trafilatura.settings import use_config

_DECLARES_ENCODING = re.compile(rb"<meta[^<>]{1,200}charset", re.IGNORECASE)
_HEAD_BYTES = 4096
# trafilatura's blocks, under the names that HTML has for them.
_BLOCKS = {"p": "p", "head": "h", "item": "li", "quote": "blockquote", "cell": "td", "div": "div"}
_CONFIG = use_config()
# Below its default size it would give up, and return the whole page with the menus.
_CONFIG["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"


def _markup(source: Source) -> str | bytes:
    data, encoding = source.lines.content(), source.lines.encoding
    if not encoding and _DECLARES_ENCODING.search(data, 0, _HEAD_BYTES):
        return data
    try:
        text = data.decode(encoding or "utf-8", "surrogateescape")
    except UnicodeError as error:
        raise InputError(f"not {encoding}: {error}") from None
    if fault := source.lines.fault(text):
        raise InputError(f"{fault}")
    return text.removeprefix("\ufeff")


def read(source: Source) -> Iterator[Document | InputError]:
    """Yield the page's article, with the title, author and date that the page declares."""
    page = trafilatura.bare_extraction(
        parse_html(_markup(source)),
        fast=True,
        with_metadata=True,
        include_comments=False,
        # A wider search takes a copyright line, or a date in the story, for the page's own.
        date_extraction_params={"extensive_search": False, "original_date": True},
        config=_CONFIG,
    )
    if page is None or isinstance(page, dict):
        yield source.refusal("the page has no article text; if a script builds it, save it as text")
        return
    levels = (heading.get("rend", "h2") for heading in page.body.iter("head") if heading.text)
    passages = [
        Passage(next(levels, "h2") if element == "head" else _BLOCKS.get(element, "p"), text)
        for element, text in passages_of(page.body, lambda element: name_of(element) in _BLOCKS)
        if text.strip()
    ]
    title = passages[0].text if passages and passages[0].element == "h1" else page.title
    date = date_if_clear(page.date)
    yield document_of(passages, source.name, title=title, author=page.author, date=date)
