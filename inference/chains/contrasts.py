"""Training texts that tell of two events of one kind, which the corpora seldom do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from eventkb.corpus import CorpusText
from eventkb.documents import Chain, Document, Mention
from eventkb.inference.chains.examples import Example

_HOST_SENTENCES = (1, 5)  # at least, and less than


def spliced_texts(examples: Sequence[Example]) -> Iterator[CorpusText]:
    """The opening of each article, then the lead of another story whose central event is of the same kind."""
    random = np.random.default_rng(0)
    alike = defaultdict(list)
    for example in examples:
        for word in _event_words(example):
            alike[word].append(example)
    for host in examples:
        others = [e for word in _event_words(host) for e in alike[word] if _other_story(host.text, e.text)]
        if not others:
            continue
        guest = others[random.integers(len(others))]
        opening, first = _opening(host, int(random.integers(*_HOST_SENTENCES)), 0)
        lead, second = _opening(guest, 1, len(opening) + 1)
        if first and second:
            headline = [mention for mention in _central(host) if mention.field == "title"]
            chains = tuple(Chain(mentions=tuple(group), name="") for group in (headline + first, second))
            title = host.text.document.title
            yield CorpusText(document=Document(id="", title=title, text=f"{opening}\n{lead}", chains=chains))


def _central(example: Example) -> list[Mention]:
    return [mention for chain in example.text.document.chains or () for mention in chain.mentions]


def _event_words(example: Example) -> list[str]:
    parse = example.parse
    return sorted({parse.kinds[head] or parse.lemmas[head] for head in parse.heads(_central(example))})


def _other_story(first: CorpusText, second: CorpusText) -> bool:
    """ECB+ says so; of other articles, those from different years are taken to differ."""
    if first.story or second.story:
        return first.topic == second.topic and first.story != second.story
    return (first.document.date or "")[:4] != (second.document.date or "")[:4]


def _opening(example: Example, sentences: int, shift: int) -> tuple[str, list[Mention]]:
    """Some sentences from the first that names the central event, with its mentions moved to `shift`."""
    parse = example.parse
    mentions = [mention for mention in _central(example) if mention.field == "text"]
    if not mentions:
        return "", []
    first = parse.sentences[parse.heads(mentions)].min()
    tokens = np.flatnonzero((parse.sentences >= first) & (parse.sentences < first + sentences))
    start, end = parse.starts[tokens[0]], parse.starts[tokens[-1]] + len(parse.words[tokens[-1]])
    shift -= start
    inside = [
        m._replace(start=m.start + shift, end=m.end + shift) for m in mentions if start <= m.start < end
    ]
    return example.text.document.text[start:end], inside
