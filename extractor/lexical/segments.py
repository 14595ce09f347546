"""Cut a document into the sentences that the encoder reads."""

from collections.abc import Iterator
from typing import NamedTuple

from .asides import with_letters_joined, without_asides
from .blocks import Block
from .layout import find_blocks
from .mail_layout import find_mail_blocks, without_quote_marks
from .sentences import split_sentences
from .tokens import Span, tokenize


class Segment(NamedTuple):
    """A sentence. `asides` are the words left out of it, by the token before them or -1."""

    span: Span
    tokens: list[Span]
    words: list[str]
    asides: dict[int, list[str]]
    block: Block
    paragraph: int


def segments_of(text: str, headline_end: int | None, genre: str) -> Iterator[Segment]:
    """Yield the sentences of a text in order, laid out as its genre is."""
    spoken = genre == "speech"
    if genre == "email":
        text = without_quote_marks(text)
    blocks = find_mail_blocks(text) if genre == "email" else find_blocks(text, headline_end)
    for paragraph, block in enumerate(blocks):
        tokens, asides = without_asides(text, tokenize(text, *block[:2]), spoken=spoken)
        if spoken:
            tokens = with_letters_joined(text, tokens)
        sentences = list(split_sentences(text, tokens, whole=block.section == "dateline"))
        for place, sentence in enumerate(sentences):
            following = sentences[place + 1][0][0] if place + 1 < len(sentences) else block.end
            begin, end = sentence[0][0], sentence[-1][1]
            left_out = {i: asides[b] for i, (b, _) in enumerate(sentence) if b in asides}
            if not place and -1 in asides:
                begin, left_out[-1] = block.begin, asides[-1]
            if sentence[-1][0] in asides:
                end += len(text[end:following].rstrip())
            words = [text[first:stop] for first, stop in sentence]
            if spoken:
                words = ["".join(word.split()) for word in words]
            yield Segment((begin, end), sentence, words, left_out, block, paragraph)
