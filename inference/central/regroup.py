"""Puts the ranker's central chain in place of what coreference alone had made of its mentions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from eventkb.documents import Chain, Document, Field, Mention


def with_central_chain(document: Document, members: Sequence[Mention], name: str) -> tuple[Document, int]:
    """The document with `members` as one chain, and that chain's index.

    Other chains lose the mentions that overlap a member. The chain that loses most gives the new one
    its realis and its sub-event links, as does any chain that is left empty.
    """
    old = document.chains or ()
    taken = {character for member in members for character in _characters(member)}
    kept = [tuple(m for m in chain.mentions if taken.isdisjoint(_characters(m))) for chain in old]
    lost = +Counter({number: len(chain.mentions) - len(kept[number]) for number, chain in enumerate(old)})
    donor = lost.most_common(1)[0][0] if lost else None
    central = Chain(
        mentions=tuple(sorted(members, key=Mention.place)),
        name=name,
        realis="Actual" if donor is None else old[donor].realis,
    )
    rests = {number: _rest(old[number], mentions) for number, mentions in enumerate(kept) if mentions}
    chains = sorted([central, *rests.values()], key=lambda chain: chain.mentions[0].place())
    places = {chain: place for place, chain in enumerate(chains)}
    moved = [places[central if number == donor else rests.get(number, central)] for number in range(len(old))]
    links = {(moved[child], moved[parent]) for child, parent in document.sub_chains}
    sub_chains = _without_cycles_through(places[central], links)
    return replace(document, chains=tuple(chains), sub_chains=sub_chains), places[central]


def overlap(first: Mention, second: Mention) -> bool:
    """Whether two mentions share a character."""
    return first.field == second.field and first.start < second.end and second.start < first.end


def _characters(mention: Mention) -> Iterator[tuple[Field, int]]:
    return ((mention.field, offset) for offset in range(mention.start, mention.end))


def _rest(chain: Chain, mentions: tuple[Mention, ...]) -> Chain:
    named = mentions == chain.mentions or any(mention.text == chain.name for mention in mentions)
    return replace(chain, mentions=mentions, name=chain.name if named else mentions[0].text)


def _without_cycles_through(central: int, links: set[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Merging chains can make the central event a part of its own parts; those links upward are dropped."""
    parts = {central}
    while found := {child for child, parent in links if parent in parts} - parts:
        parts |= found
    return tuple(
        sorted((child, parent) for child, parent in links if child != central or parent not in parts)
    )
