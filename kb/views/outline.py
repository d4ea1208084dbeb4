"""Trees, explanations and central events as lines of text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from eventkb.documents import ChainRanks, Choice, Document, Mention
from eventkb.events import Explanation
from eventkb.text import printable
from eventkb.tree import Tree

_CONTEXT = 45  # characters on each side of a mention


def tree_lines(tree: Tree) -> Iterator[str]:
    """One line an event. A predicted edge is dashed and gives its confidence."""
    rails: list[str] = []
    for depth, parent, node in tree.walk():
        event = node.event
        predicted = event.source == "predicted"
        branch = ""
        if parent:
            last = node is parent.children[-1]
            del rails[depth - 1 :]
            branch = "".join(rails) + ("└" if last else "├") + ("╌╌ " if predicted else "── ")
            rails.append("    " if last else "│   ")
        notes = [
            event.dates and f"({event.dates})",
            predicted and f"[predicted {event.confidence:.2f}]",
            event.source == "user" and "[confirmed]",
            event.stub and "[stub]",
            node.repeated and "[sub-events listed elsewhere]",
        ]
        yield branch + printable(" ".join([event.title, *(note for note in notes if note)]))


def explanation_lines(explanation: Explanation) -> Iterator[str]:
    """The answer on the first line, then each step with its evidence."""
    child, parent = explanation.child, explanation.parent
    verdict = {
        "yes": f"Yes: {child} is part of {parent}.",
        "likely": f"Likely: {child} is predicted to be part of {parent}.",
        "not known": f"Not known: no path leads from {child} up to {parent}.",
    }[explanation.answer]
    if explanation.rejected:
        verdict += " You have rejected this pair."
    if explanation.dates_conflict:
        verdict += " Their dates do not overlap."
    yield printable(verdict)
    for number, step in enumerate(explanation.steps, 1):
        source = step.source if step.confidence is None else f"{step.source} {step.confidence:.2f}"
        yield ""
        yield printable(f"{number}. {step.child} → {step.parent}{' [stub]' * step.stub} [{source}]")
        if step.sentence:
            yield printable(f"   “{step.sentence}”")
        yield printable(f"   {step.section}, {step.url}" if step.section else f"   {step.url}")


def central_lines(document: Document, choices: Sequence[Choice], method: str) -> Iterator[str]:
    """Each chosen chain with its mentions in context."""
    yield printable(f"{document.id}: {document.title}" if document.title else document.id)
    if not choices:
        yield f"No central event (method {method})."
    for chain, name, score in choices:
        yield printable(f"Central event: {name.text} (method {method}, score {score:.2f})")
        for mention in (document.chains or ())[chain].mentions:
            place = "headline" if mention.field == "title" else f"sentence {mention.sentence}"
            yield f"  {place:<12} {_in_context(document, mention)}"


def rank_rows(
    document: Document, choices: Sequence[Choice], ranks: Iterable[ChainRanks]
) -> list[dict[str, Any]]:
    """The table that explains a choice: the chosen chains first, then the largest."""
    chains = document.chains or ()
    chosen = {choice.chain for choice in choices}
    return [
        {
            "chain": chains[row.chain].name,
            "central": row.chain in chosen,
            "size (rank)": f"{row.size} ({row.size_rank})",
            "stretch (rank)": f"{row.stretch} ({row.stretch_rank})",
            "position (rank)": f"{row.position} ({row.position_rank})",
            "enriched size (rank)": f"{row.enriched_size} ({row.enriched_size_rank})",
            "realis": chains[row.chain].realis,
        }
        for row in sorted(ranks, key=lambda row: (row.chain not in chosen, row.size_rank, row.position_rank))
    ]


def _in_context(document: Document, mention: Mention) -> str:
    text = getattr(document, mention.field)
    before = text[max(mention.start - _CONTEXT, 0) : mention.start]
    after = text[mention.end : mention.end + _CONTEXT]
    if mention.start > _CONTEXT:
        before = "… " + before.partition(" ")[2]
    if mention.end + _CONTEXT < len(text):
        after = after.rpartition(" ")[0] + " …"
    return printable(" ".join(f"{before}[{mention.text}]{after}".split()))
