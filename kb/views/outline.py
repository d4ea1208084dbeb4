"""Trees and explanations as lines of text."""

from collections.abc import Iterator

from eventkb.events import Explanation
from eventkb.text import printable
from eventkb.tree import Tree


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
