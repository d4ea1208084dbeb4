"""eventkb's own JSON form for ready-made chains, as `docs/news.md` describes it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from eventkb.documents import Chain, Document, Mention, Realis, Relation
from eventkb.errors import InputError
from eventkb.ingest.news.corpora.assembly import OffsetText
from eventkb.text import encodable

_MAX_MENTIONS = 20_000
_REALIS: dict[str, Realis] = {name.lower(): name for name in get_args(Realis)}


def with_annotations(document: Document, record: Mapping[str, Any]) -> Document:
    """The document with the record's `chains`, `sub_chains` and `relations`, checked against the text."""
    text = OffsetText(document.text)
    given = _objects(record, "chains")
    chains = tuple(_chain(chain, document, text) for chain in given)
    mentions = {mention.place(): mention for chain in chains for mention in chain.mentions}
    if len(mentions) < sum(len(chain.mentions) for chain in chains):
        raise InputError("a mention is listed twice.")
    if len(mentions) > _MAX_MENTIONS:
        raise InputError(f"a document is limited to {_MAX_MENTIONS:,} mentions.")

    def end_of(relation: Mapping[str, Any], end: str) -> Mention:
        mention = mentions.get(_mention(relation.get(end), document, text).place())
        if mention is None:
            raise InputError(f"the {end} of a relation is not a mention of any chain.")
        return mention

    relations = tuple(
        Relation(
            end_of(relation, "source"), end_of(relation, "target"), _label(relation.get("kind"), "related")
        )
        for relation in _objects(record, "relations")
    )
    sub_chains = _sub_chains(record.get("sub_chains") or [], len(chains))
    return replace(document, chains=chains, sub_chains=sub_chains, relations=relations)


def _objects(record: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    items = record.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f"`{key}` must be a list of objects.")
    return items


def _label(value: Any, default: str) -> str:
    return encodable(str(value)) if value else default


def _chain(given: Mapping[str, Any], document: Document, text: OffsetText) -> Chain:
    mentions = sorted(
        (_mention(item, document, text) for item in _objects(given, "mentions")), key=Mention.place
    )
    if not mentions:
        raise InputError("a chain has no mentions.")
    realis = given.get("realis")
    if realis is not None and str(realis).lower() not in _REALIS:
        raise InputError(f"the realis {realis!r} is not one of {', '.join(_REALIS.values())}.")
    name = _label(given.get("name"), mentions[0].text)
    return Chain(mentions=tuple(mentions), name=name, realis=_REALIS.get(str(realis).lower()))


def _mention(given: Any, document: Document, text: OffsetText) -> Mention:
    if not isinstance(given, dict):
        raise InputError("a mention must be an object with `start` and `end`.")
    field, start, end = given.get("field", "text"), given.get("start"), given.get("end")
    if field not in ("title", "text"):
        raise InputError(f"the field of a mention is `title` or `text`, not {field!r}.")
    content = document.title if field == "title" else document.text
    if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(content):
        raise InputError(f"the mention from {start} to {end} is not within the {field}.")
    words = content[start:end]
    if given.get("text", words) != words:
        raise InputError(f"characters {start} to {end} of the {field} are {words!r}, not {given['text']!r}.")
    found = text.mention(start, words) if field == "text" else None
    sentence = given.get("sentence", found.sentence if found else 0)
    if type(sentence) is not int or not 0 <= sentence <= len(document.text):
        raise InputError(f"{sentence!r} is not the number of a sentence.")
    return Mention(field, start, end, words, sentence)


def _sub_chains(pairs: Any, chains: int) -> tuple[tuple[int, int], ...]:
    def is_pair(pair: Any) -> bool:
        has_two = isinstance(pair, list) and len(pair) == 2 and pair[0] != pair[1]
        return has_two and all(type(index) is int and 0 <= index < chains for index in pair)

    if not isinstance(pairs, list) or not all(map(is_pair, pairs)):
        raise InputError("`sub_chains` must be [child, parent] pairs of different indexes into `chains`.")
    return tuple(sorted({(child, parent) for child, parent in pairs}))
