"""How often `context` holds the answer to a question, beside plain full-text search in the same budget.

`python -m benchmarks.questions` scores the knowledge base that the environment selects, which must hold the
reference corpus. A question is answered when, for each of its facts, one line holds all of the fact's parts.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from eventkb import KnowledgeBase
from eventkb.app.cli.output import Format, print_rows
from eventkb.date_text import find_dates
from eventkb.qa.context import estimate_tokens
from eventkb.text import lucene_words
from eventkb.titles import title_key

QUESTIONS = Path(__file__).parent / "data" / "questions.jsonl"
_FULL_TEXT = """
CALL db.index.fulltext.queryNodes('eventkb_event_text', $words, {limit: 100}) YIELD node
RETURN node.title, node.dates, node.place, [(node)-[:SUB_EVENT_OF]->(parent) | parent.title], node.summary
"""

Question = dict[str, Any]


def questions(split: str) -> list[Question]:
    every = map(json.loads, QUESTIONS.read_text(encoding="utf-8").splitlines())
    return [question for question in every if question["split"] == split]


def full_text(kb: KnowledgeBase, question: str, budget: int) -> str:
    """Lucene's best hits for the question's words, each with its dates, place, parents and summary."""
    lines = []
    for hit in kb.query(_FULL_TEXT, {"words": " ".join(lucene_words(question))}):
        title, dates, place, parents, summary = (value or "" for value in hit.values())
        line = f"{title} ({dates}). {place}. Part of: {'; '.join(parents)}. {summary}"
        if estimate_tokens(line) < budget:
            budget -= estimate_tokens(line) + 1
            lines.append(line)
    return "\n".join(lines)


def missing(question: Question, text: str) -> list[list[str]]:
    lines = [title_key(f"{line} {_dates_in_full(line)}") for line in text.splitlines()]
    return [fact for fact in question["facts"] if not any(_holds(line, fact) for line in lines)]


def score(kb: KnowledgeBase, split: str, budget: int = 2000) -> Iterator[dict[str, Any]]:
    methods: dict[str, Callable[[str], str]] = {
        "context": lambda question: kb.context(question, budget=budget).text(),
        "full-text search": lambda question: full_text(kb, question, budget),
    }
    asked = questions(split)
    for method, retrieve in methods.items():
        texts = [retrieve(question["question"]) for question in asked]
        right = [q["type"] for q, text in zip(asked, texts, strict=True) if not missing(q, text)]
        types = [question["type"] for question in asked]
        yield {
            "method": method,
            "budget": budget,
            "answered": f"{len(right) / len(asked):.0%}",
            **{kind: f"{right.count(kind)}/{types.count(kind)}" for kind in dict.fromkeys(types)},
            "mean tokens": sum(map(estimate_tokens, texts)) // len(texts),
        }


def _dates_in_full(line: str) -> str:
    """So that "9 April – 10 June 1940" holds "9 April 1940"."""
    return "; ".join(f"{span.start}; {span.end}" for span in find_dates(line))


def _holds(line: str, fact: list[str]) -> bool:
    return all(re.search(rf"(?<!\w){re.escape(title_key(part))}(?!\w)", line) for part in fact)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--budget", type=int, nargs="+", default=[2000, 500])
    options = parser.parse_args()
    with KnowledgeBase() as knowledge_base:
        rows = [row for budget in options.budget for row in score(knowledge_base, options.split, budget)]
    print_rows(rows, Format.table)
