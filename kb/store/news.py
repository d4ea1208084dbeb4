"""News documents, their chains and their central events."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from eventkb.batches import batches
from eventkb.database import Row, Transaction
from eventkb.documents import CentralEvents, Chain, ChainRanks, Choice, Document, Mention, Relation
from eventkb.errors import NotFoundError
from eventkb.identity import Arrival, Identities, Stored, digest
from eventkb.progress import log
from eventkb.store.base import Store
from eventkb.text import lucene_words

_DOCUMENTS_PER_WRITE = 200
_IDS_PER_READ = 5000
_CLASHES_SHOWN = 10


class News(Store):
    """News documents, their chains and their central events."""

    def add_documents(self, documents: Iterable[Document]) -> None:
        """Store documents, each replacing the one with its id. Their chains are stored as given."""
        for batch in batches(documents, _DOCUMENTS_PER_WRITE):
            latest = {document.id: Stored(document, None) for document in batch}
            self.db.write(partial(_put_documents, documents=list(latest.values())))

    def merge_documents(self, arrivals: Iterable[Arrival], *, trust_ids: bool = False) -> Counter[str]:
        """Store documents so that one that comes again replaces itself, and no other.

        Returns how many were `added`, `replaced` and `unchanged`. An unchanged one keeps its analysis.
        """
        identities = Identities(trust_ids=trust_ids)
        outcomes: Counter[str] = Counter()
        clashes = 0
        for batch in batches(arrivals, _DOCUMENTS_PER_WRITE):
            results = self.db.write(partial(_merge, arrivals=batch, identities=identities))
            identities.claim(document for document, _ in results)
            for arrival, (document, outcome) in zip(batch, results, strict=True):
                outcomes[outcome] += 1
                if outcome == "added" and arrival.id_from == "given" and document.id != arrival.document.id:
                    clashes += 1
                    if clashes <= _CLASHES_SHOWN:
                        log.warning(
                            f"Another document has the id {arrival.document.id}, so this one is "
                            f"{document.id}. To overwrite by id, use --replace."
                        )
        if clashes > _CLASHES_SHOWN:
            log.warning(f"{clashes - _CLASHES_SHOWN:,} more document(s) got a new id for the same reason.")
        return outcomes

    def remove_documents(self, ids: Iterable[str]) -> None:
        """Delete documents with their chains. If any id is unknown, nothing is deleted."""
        ids = list(ids)
        found = {row["id"] for row in self.db.read("news/digests", ids=ids)}
        for id in ids:
            if id not in found:
                raise self._no_document(id)
        for batch in batches(found, _DOCUMENTS_PER_WRITE):
            self.db.write(partial(_delete, ids=batch))

    def document(self, id: str) -> Document:
        """A document with its chains, which are None until it is analysed."""
        for document in self.documents([id]):
            return document
        raise self._no_document(id)

    def documents(self, ids: Iterable[str], *, predicted: bool = True) -> list[Document]:
        """Those of the documents that are stored. Without `predicted`, only annotated chains are read."""
        return [_document(row) for row in self.db.read("news/documents", ids=list(ids), predicted=predicted)]

    def document_ids(self) -> Iterator[str]:
        """The id of every document, in order."""
        after = ""
        while rows := self.db.read("news/document_ids", after=after, limit=_IDS_PER_READ):
            yield from (row["id"] for row in rows)
            after = rows[-1]["id"]

    def chain_ranks(self, ids: Iterable[str]) -> dict[str, list[ChainRanks]]:
        """For each document, the measures and ranks of its chains, in the order of the chains."""
        ranks: dict[str, list[ChainRanks]] = {id: [] for id in ids}
        for row in self.db.read("chain_ranks", documents=list(ranks)):
            ranks[row["document"]].append(ChainRanks(*(row[name] for name in ChainRanks._fields)))
        return ranks

    def central_events(self, ids: Iterable[str]) -> dict[str, CentralEvents]:
        """The stored choices of those documents that have any."""
        return _central_events(self.db.read("news/central", ids=list(set(ids))))

    def set_central(self, choices: Mapping[str, Sequence[Choice]], *, method: str) -> None:
        """Replace the central events of documents that have chains."""
        self.db.write(partial(_put_central, choices=choices, method=method))

    def unanalysed(self, analysis: str) -> dict[str, str]:
        """The id and digest of each document that the models named by `analysis` have not analysed."""
        return {row["id"]: row["digest"] for row in self.db.stream("news/out_of_date", analysis=analysis)}

    def chosen_otherwise(self, method: str) -> dict[str, str]:
        """The id and digest of each analysed document whose central event `method` did not choose."""
        return {row["id"]: row["digest"] for row in self.db.stream("news/chosen_otherwise", method=method)}

    def store_analyses(
        self,
        analyses: Sequence[tuple[Document, Choice | None]],
        *,
        digests: Mapping[str, str],
        analysis: str,
        method: str,
    ) -> None:
        """Store predicted chains and central events together, unless a document has changed meanwhile."""

        def store(tx: Transaction) -> None:
            rows = tx.run("news/digests", ids=[document.id for document, _ in analyses])
            annotated = {row["id"]: row["annotated"] for row in rows if row["digest"] == digests[row["id"]]}
            current = [(document, choice) for document, choice in analyses if document.id in annotated]
            raw = [document for document, _ in current if not annotated[document.id]]
            tx.run("news/clear_chains", ids=[document.id for document in raw])
            _put_chains(tx, raw)
            choices = {document.id: [choice] if choice else [] for document, choice in current}
            _put_central(tx, choices, method, analysis)

        self.db.write(store)

    def _no_document(self, id: str) -> NotFoundError:
        from rapidfuzz import fuzz

        words = " ".join(lucene_words(id)[:30]) or "_"
        rows = self.db.read("news/near_ids", prefix=id[: max(len(id) // 2, 1)], headline=f"title:({words})")
        rows.sort(key=lambda row: -max(fuzz.ratio(id, row["id"]), fuzz.ratio(id, row["title"])))
        return NotFoundError(f"No document has the id {id!r}.", [row["id"] for row in rows[:3]])


def read_central(tx: Transaction, ids: Sequence[str]) -> list[tuple[Document, list[int]]]:
    """Documents with the indexes of their central chains, best first."""
    central = _central_events(tx.run("news/central", ids=ids))
    return [
        (
            _document(row),
            [choice.chain for choice in central[row["id"]].choices] if row["id"] in central else [],
        )
        for row in tx.run("news/documents", ids=ids, predicted=True)
    ]


def chain_row(chain: Chain) -> Row:
    return {"name": chain.name, "realis": chain.realis, "mentions": list(map(list, chain.mentions))}


def _central_events(rows: Iterable[Mapping[str, Any]]) -> dict[str, CentralEvents]:
    events: dict[str, CentralEvents] = {}
    for row in rows:
        choice = Choice(row["chain"], Mention(*row["mention"]), row["score"])
        events.setdefault(row["id"], CentralEvents(row["method"], [])).choices.append(choice)
    return events


def _merge(
    tx: Transaction, arrivals: Sequence[Arrival], identities: Identities
) -> list[tuple[Document, str]]:
    rows = tx.run("news/stored", ids=list({id for arrival in arrivals for id in arrival.possible_ids()}))
    digests = {row["id"]: row["digest"] for row in rows}
    documents = identities.assign(
        arrivals, {row["id"]: Stored(_document(row), row["source"]) for row in rows}
    )
    results = []
    changed = {}
    for arrival, document in zip(arrivals, documents, strict=True):
        old, digests[document.id] = digests.get(document.id), digest(document)
        if old == digests[document.id]:
            results.append((document, "unchanged"))
        else:
            results.append((document, "replaced" if old else "added"))
            changed[document.id] = Stored(document, arrival.source)
    if changed:
        _put_documents(tx, list(changed.values()))
    return results


def _put_documents(tx: Transaction, documents: Sequence[Stored]) -> None:
    _clear(tx, [document.id for document, _ in documents])
    rows = [
        {
            "id": document.id,
            "title": document.title,
            "text": document.text,
            "date": document.date,
            "day": document.day,
            "url": document.url,
            "source": source,
            "annotated": document.chains is not None,
            "digest": digest(document),
        }
        for document, source in documents
    ]
    tx.run("news/put_documents", documents=rows)
    _put_chains(tx, [document for document, _ in documents if document.chains is not None])


def _put_chains(tx: Transaction, documents: Sequence[Document]) -> None:
    rows = [
        {
            "id": document.id,
            "chains": list(map(chain_row, document.chains or ())),
            "sub_chains": [list(pair) for pair in dict.fromkeys(document.sub_chains)],
        }
        for document in documents
    ]
    if rows:
        tx.run("news/put_chains", documents=rows)
    if related := [{"id": d.id, "relations": _relation_rows(d)} for d in documents if d.relations]:
        tx.run("news/put_relations", documents=related)


def _relation_rows(document: Document) -> list[list[Any]]:
    mentions = (m for chain in document.chains or () for m in sorted(chain.mentions, key=Mention.place))
    numbers = {mention: number for number, mention in enumerate(mentions)}
    return [
        [numbers[source], numbers[target], kind]
        for source, target, kind in document.relations
        if source in numbers and target in numbers
    ]


def _put_central(
    tx: Transaction, choices: Mapping[str, Sequence[Choice]], method: str, analysis: str | None = None
) -> None:
    rows = [
        {
            "id": id,
            "choices": [
                {"chain": int(chain), "mention": mention._asdict(), "score": float(score)}
                for chain, mention, score in chosen
            ],
        }
        for id, chosen in choices.items()
    ]
    tx.run("news/put_central", documents=rows, method=str(method), analysis=analysis)


def _clear(tx: Transaction, ids: Sequence[str]) -> None:
    for query in ("news/clear_chains", "stories/dissolve", "stories/leave"):
        tx.run(query, ids=ids)


def _delete(tx: Transaction, ids: Sequence[str]) -> None:
    _clear(tx, ids)
    tx.run("news/delete_documents", ids=ids)


def _document(row: Mapping[str, Any]) -> Document:
    chains = row.get("chains")
    return Document(
        **{name: row[name] for name in ("id", "title", "text", "date", "url")},
        chains=None if chains is None else tuple(map(_chain, chains)),
        sub_chains=tuple(
            (child, parent) for child, chain in enumerate(chains or ()) for parent in sorted(chain["parents"])
        ),
        relations=tuple(
            Relation(Mention(*source), Mention(*target), kind)
            for (source, target), kind in row.get("relations", ())
        ),
    )


def _chain(row: Mapping[str, Any]) -> Chain:
    mentions = tuple(Mention(*mention) for mention in row["mentions"])
    return Chain(mentions=mentions, name=row["name"], realis=row["realis"])
