"""Articles with their chains coloured and the central one stressed, as one page."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from eventkb.documents import Choice, Document, Field, Mention
from eventkb.views.page import render

# A stretch of text, with the chain and the number of the mention that it belongs to, if any.
_Run = tuple[str] | tuple[str, int, int]


def central_page(articles: Iterable[tuple[Document, Sequence[Choice]]], *, method: str | None = None) -> str:
    """The HTML of analysed documents, each with the chains chosen as central, best first."""
    described = [_article(document, choices) for document, choices in articles]
    title = described[0]["name"] if len(described) == 1 else "Central events"
    return render("central", title, {"articles": described, "method": method})


def _article(document: Document, choices: Sequence[Choice]) -> dict[str, Any]:
    length = len(document.title) + len(document.text)
    parents = dict(document.sub_chains)

    def place(mention: Mention) -> float:
        return round((mention.start + (len(document.title) if mention.field == "text" else 0)) / length, 4)

    return {
        "name": document.title or document.id,
        "id": document.id,
        "date": document.date,
        "url": document.url,
        "title": _runs(document, "title", choices),
        "text": _runs(document, "text", choices),
        "chains": [
            {
                "name": chain.name,
                "realis": chain.realis,
                "parent": parents.get(number),
                "places": [place(mention) for mention in chain.mentions],
            }
            for number, chain in enumerate(document.chains or ())
        ],
        "central": [{"chain": c.chain, "name": c.mention.text, "score": float(c.score)} for c in choices],
    }


def _runs(document: Document, field: Field, choices: Sequence[Choice]) -> list[_Run]:
    """A field cut at its mentions; cut here, because JavaScript counts characters in another way."""
    text = document.title if field == "title" else document.text
    central = {choice.chain for choice in choices}
    mentions = [
        (mention, (chain, number))
        for chain, members in enumerate(document.chains or ())
        for number, mention in enumerate(members.mentions)
        if mention.field == field
    ]
    # Where mentions overlap, the shorter shows; of two equal ones, the central.
    mentions.sort(key=lambda entry: (entry[0].start - entry[0].end, entry[1][0] in central))
    owners: list[tuple[int, int] | None] = [None] * len(text)
    for mention, ids in mentions:
        owners[mention.start : mention.end] = [ids] * len(text[mention.start : mention.end])
    runs: list[_Run] = []
    start = 0
    for owner, characters in groupby(owners):
        end = start + len(list(characters))
        runs.append((text[start:end], *owner) if owner else (text[start:end],))
        start = end
    return runs
