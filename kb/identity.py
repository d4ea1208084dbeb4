"""Whether an arriving document is a stored one come again, or another that merely has its id."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

import orjson

from eventkb.documents import Document

IdOrigin = Literal["given", "location", "content"]  # a location is a URL or a file name

_WORDS = re.compile(r"\w+")
_SHARED_BY_AN_EDIT = 0.5


class Arrival(NamedTuple):
    """A document as read. Its id is a proposal, which `Identities` may extend to keep it distinct."""

    document: Document
    source: str | None  # the file, or None for standard input
    id_from: IdOrigin

    def possible_ids(self) -> tuple[str, str, str]:
        """The ids that it may be stored under, in order of preference."""
        document = self.document
        content = _hash([document.title, document.text, document.date])
        return document.id, f"{document.id}~{_hash(self.source)[:6]}", f"{document.id}~{content[:12]}"


class Stored(NamedTuple):
    """A document, without its chains, that holds an id."""

    document: Document
    source: str | None


class Identities:
    """Gives each document of one run the id to store it under."""

    def __init__(self, *, trust_ids: bool = False) -> None:
        self._trust_ids = trust_ids
        self._claimed: set[str] = set()

    def assign(self, arrivals: Iterable[Arrival], stored: Mapping[str, Stored]) -> list[Document]:
        """The documents under their final ids. `stored` holds those that have any of their possible ids."""
        holders = dict(stored)
        assigned: dict[str, Stored] = {}
        documents = []
        for arrival in arrivals:
            id = self._id_for(arrival, holders, assigned)
            documents.append(replace(arrival.document, id=id))
            holders[id] = assigned[id] = Stored(documents[-1], arrival.source)
        return documents

    def claim(self, documents: Iterable[Document]) -> None:
        """Note ids as stored by this run. Apart from `assign`, since a transaction may be run twice."""
        self._claimed.update(document.id for document in documents)

    def _id_for(self, arrival: Arrival, holders: Mapping[str, Stored], assigned: Mapping[str, Stored]) -> str:
        if self._trust_ids:
            return arrival.document.id
        ids = arrival.possible_ids()
        held = [id for id in ids if id in holders]
        for id in held:
            if _is_copy(arrival.document, holders[id].document):
                return id
        for id in held:
            if _is_edit(arrival, holders[id], same_run=id in self._claimed or id in assigned):
                return id
        return next((id for id in ids if id not in holders), ids[-1])


def digest(document: Document) -> str:
    """A hash of everything in a document but its id."""
    chains = document.chains and [(chain.name, chain.realis, chain.mentions) for chain in document.chains]
    content = [document.title, document.text, document.date, document.url]
    return _hash([*content, chains, document.sub_chains, document.relations])


def _is_copy(new: Document, old: Document) -> bool:
    return (new.title, new.text) == (old.title, old.text) and not _differ(new.date, old.date)


def _is_edit(arrival: Arrival, stored: Stored, *, same_run: bool) -> bool:
    new, old = arrival.document, stored.document
    same_file = arrival.source == stored.source
    same_headline = bool(new.title) and new.title == old.title
    if arrival.id_from == "given" and not new.id.isdigit():
        return (not same_run and (same_file or same_headline)) or _is_alike(new, old)
    if same_run:
        return False
    # Row numbers, file names and headlines all recur, so it takes more than the id to replace a document.
    if arrival.id_from == "content":
        return same_file and not _differ(new.date, old.date) and _is_alike(new, old)
    if same_file or (new.url and new.url == old.url):
        return same_headline or _is_alike(new, old)
    return arrival.id_from == "given" and same_headline and _is_alike(new, old)


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _is_alike(one: Document, other: Document) -> bool:
    fewer, more = sorted((_word_pairs(one.text), _word_pairs(other.text)), key=len)
    return bool(fewer) and len(fewer & more) >= _SHARED_BY_AN_EDIT * len(fewer)


def _word_pairs(text: str) -> set[tuple[str, str]]:
    words = _WORDS.findall(text.casefold())
    return set(pairwise(words))


def _hash(value: object) -> str:
    return hashlib.blake2b(orjson.dumps(value, default=list), digest_size=16).hexdigest()
