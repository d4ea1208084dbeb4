"""HiEve: triggers, coreference and sub-events on whole texts without a headline."""

from pathlib import Path

from eventkb.corpus import CorpusText
from eventkb.documents import Document
from eventkb.ingest.news.corpora.assembly import OffsetText, build_chains
from eventkb.ingest.news.corpora.files import Element, corpus_files, parse_xml, reading


def load_hieve(folder: Path) -> list[CorpusText]:
    """Every article below the folder."""
    texts = []
    for path in corpus_files(folder, r"article-\d+\.xml", "HiEve"):
        with reading(path, "HiEve"):
            root = parse_xml(path.read_text(encoding="utf-8-sig"))
            texts.append(CorpusText(document=read_hieve(root, path.stem)))
    return texts


def read_hieve(root: Element, name: str) -> Document:
    """One article."""
    content = _value(root, "Text")
    text = OffsetText(content)
    mentions = {
        _value(event, "ID"): mention
        for event in root.iter("EventMentionInfo")
        if (mention := text.listed(_value(event, "Position"), _value(event, "AnchorText"), name))
    }
    # Coreference reuses the tags of the sub-event relation.
    links = [
        (_value(link, "Type"), _value(link, "SubEventID"), _value(link, "SuperEventID"))
        for link in root.iter("HierarchyRelationInfo")
    ]
    chains, chain_of = build_chains(mentions, (ends for kind, *ends in links if kind == "Coref"))
    sub_chains = {
        (chain_of[child], chain_of[parent])
        for kind, child, parent in links
        if kind == "SuperSub" and child in chain_of and chain_of.get(parent) not in (None, chain_of[child])
    }
    return Document(id=name, text=content, chains=chains, sub_chains=tuple(sorted(sub_chains)))


def _value(element: Element, tag: str) -> str:
    value = element.findtext(tag)
    if value is None:
        raise KeyError(tag)
    return value
