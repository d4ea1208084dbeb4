"""ECB+ and EventStoryLine, which annotate the same tokens in the same XML format."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from eventkb.corpus import CorpusText
from eventkb.documents import Document, Mention, Realis, Relation
from eventkb.ingest.news.corpora.assembly import TokenText, build_chains
from eventkb.ingest.news.corpora.files import Element, corpus_files, parse_xml, reading

DEV_TOPICS = frozenset([2, 5, 12, 18, 21, 23, 34, 35])
TEST_TOPICS = frozenset(range(36, 46))

_FILE_NAME = r"(?P<topic>\d+)_\d+(?P<story>ecb(?:plus)?)(?:\.xml)*"
_TIME_STAMP = re.compile(
    r"\d : \d\d|\b\d\d? , (?:19|20)\d\d\b|^(?:updated|published|posted)\b", re.IGNORECASE
)
_LONGEST_HEADLINE = 30


def load_ecbplus(folder: Path, *, topics: Collection[int] | None = None) -> list[CorpusText]:
    """ECB+ with the sentences that its authors list as fully annotated."""
    listed = defaultdict(set)
    index = corpus_files(folder, r"ECBplus_coreference_sentences\.csv", "ECB+")[0]
    with reading(index, "ECB+"), index.open(encoding="utf-8-sig", newline="") as rows:
        for row in csv.DictReader(rows):
            listed[f"{row['Topic']}_{row['File']}"].add(row["Sentence Number"])
    texts = []
    for name, path in _files(folder, "ECB+", topics):
        with reading(path, "ECB+"):
            texts.append(read_ecb(_root(path), name, sentences=listed[name]))
    return texts


def load_eventstoryline(
    folder: Path, ecbplus: Path, *, topics: Collection[int] | None = None
) -> list[CorpusText]:
    """EventStoryLine with the coreference of ECB+, since its own files have none."""
    twins = dict(_files(ecbplus, "ECB+", topics))
    texts = []
    for name, path in _files(folder, "EventStoryLine", topics):
        with reading(path, "EventStoryLine"):
            twin = _root(twins[name]) if name in twins else None
            texts.append(read_ecb(_root(path), name, coreference=twin))
    return texts


def read_ecb(
    root: Element, name: str, *, sentences: Collection[str] | None = None, coreference: Element | None = None
) -> CorpusText:
    """One file. `sentences` are the annotated ones: by default, those with an event."""
    tokens = defaultdict(list)
    for token in root.iterfind("token"):
        tokens[str(token.attrib["sentence"])].append(token)
    words = {number: [(token.text or "").strip() for token in found] for number, found in tokens.items()}
    first = next(iter(words), "")
    url = "".join(words.pop(first)) if words and words[first][0].lower().startswith(("http", "www")) else None
    lines = list(words.values())
    text = TokenText(lines, has_title=len(lines) > 1 and _is_headline(lines[0]))
    places = {
        token.attrib["t_id"]: (line, position)
        for line, number in enumerate(words)
        for position, token in enumerate(tokens[number])
    }

    events = _events(root)
    mentions: dict[str, Mention] = {}
    for key, event in events.items():
        anchors = [places[anchor] for anchor in _anchors(event) if anchor in places]
        if anchors:
            line = anchors[0][0]
            mentions[key] = text.mention(line, (position for other, position in anchors if other == line))
    links = list(_coreference(root))
    if coreference is not None:
        links += _borrowed_coreference(events, coreference)
    marks = {key: mark for key, event in events.items() if (mark := _realis(event.tag))}
    chains, chain_of = build_chains(mentions, links, marks)

    if sentences is None:
        marked = {anchor for event in events.values() for anchor in _anchors(event)}
        sentences = {number for number in words if any(t.get("t_id") in marked for t in tokens[number])}
    parts = re.fullmatch(_FILE_NAME, name)
    document = Document(id=name, title=text.title, text=text.text, url=url, chains=chains)
    return CorpusText(
        document=replace(document, relations=tuple(_relations(root, mentions))),
        topic=int(parts["topic"]) if parts else None,
        story=parts["topic"] + parts["story"] if parts else None,
        annotated=tuple(p for number, p in zip(words, text.passages, strict=True) if number in sentences),
        climax=tuple(sorted({chain_of[key] for key in mentions if events[key].get("climaxEvent") == "TRUE"})),
    )


def _files(folder: Path, corpus: str, topics: Collection[int] | None) -> Iterator[tuple[str, Path]]:
    for path in corpus_files(folder, _FILE_NAME, corpus):
        if topics is None or int(path.name.partition("_")[0]) in topics:
            yield path.name.partition(".")[0], path


def _root(path: Path) -> Element:
    return parse_xml(path.read_text(encoding="utf-8-sig"))


def _is_headline(words: list[str]) -> bool:
    ends_as_prose = any(word.endswith(".") for word in words[-2:])
    return len(words) <= _LONGEST_HEADLINE and not ends_as_prose and not _TIME_STAMP.search(" ".join(words))


def _events(root: Element) -> dict[str, Element]:
    return {str(mark.attrib["m_id"]): mark for mark in root.iterfind("Markables/*") if "ACTION" in mark.tag}


def _anchors(event: Element) -> list[str]:
    return [str(anchor.attrib["t_id"]) for anchor in event.iterfind("token_anchor")]


def _ends(relation: Element, side: str) -> list[str]:
    return [end.get("m_id", "") for end in relation.iterfind(side)]


def _realis(tag: str) -> Realis | None:
    # ECB+ does not mark what is only planned or possible, so an unmarked event need not be Actual.
    if tag.startswith("NEG_"):
        return "Other"
    return "Generic" if tag.endswith("_GENERIC") else None


def _coreference(root: Element) -> Iterator[list[str]]:
    for relation in root.iter("CROSS_DOC_COREF", "INTRA_DOC_COREF"):
        yield _ends(relation, "source")


def _borrowed_coreference(events: dict[str, Element], twin: Element) -> Iterator[list[str]]:
    """The twin file's chains, over the events here that share a token with its mentions."""
    owner = {anchor: key for key, event in events.items() for anchor in _anchors(event)}
    theirs = _events(twin)
    for link in _coreference(twin):
        shared = ([owner[a] for a in _anchors(theirs[key]) if a in owner] for key in link if key in theirs)
        yield [keys[0] for keys in shared if keys]


def _relations(root: Element, mentions: dict[str, Mention]) -> Iterator[Relation]:
    for link in root.iter("TLINK", "PLOT_LINK"):
        kind = ":".join(filter(None, [link.tag, link.get("relType")]))
        for source in _ends(link, "source"):
            for target in _ends(link, "target"):
                if source in mentions and target in mentions:
                    yield Relation(mentions[source], mentions[target], kind)
