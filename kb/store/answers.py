"""Gathers what the graph knows about a question. No language model is involved."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from eventkb.errors import InputError
from eventkb.qa.context import (
    MIN_BUDGET,
    Context,
    EventFacts,
    Form,
    Item,
    Listed,
    NewsItem,
    Relation,
    Sentence,
    pack,
)
from eventkb.qa.matching import Candidate, Match, Matcher
from eventkb.qa.periods import Period, TypedDate, mentioned_period
from eventkb.qa.words import singular
from eventkb.store.hierarchy import Hierarchy, edge_filter
from eventkb.store.pages import Pages
from eventkb.store.reading import in_one_transaction
from eventkb.store.search import Search, checked_text
from eventkb.store.timelines import Ancestor, Timelines, date_giver
from eventkb.titles import title_url

_ASKS_FOR_A_LIST = re.compile(
    r"\b(?:happen\w*|(?:went|going|go) on|took place|occurred|list|timeline|involved?|included?|made up|consist\w*"
    r"|(?:sub-?)?events|(?:which|what|the|main|major|all)(?: \w+)? (?!was|is|does|has)\w+[^s\W]s)\b",
    re.IGNORECASE,
)
_ASKS_IF_PART = re.compile(r"\b(?:part of|belongs?|during|within|under)\b", re.IGNORECASE)
_RELATED = 6
_ANCESTORS = 12
_SENTENCES = 6
_NEWS = 6
_TOKENS_PER_LISTED = 25
_EVENTS_REACHED = 600
_LINKS_REACHED = 50


class Answers(Search, Timelines, Hierarchy, Pages):
    """Gathers what the graph knows about a question."""

    @in_one_transaction
    def context(
        self,
        question: str,
        *,
        budget: int = 2000,
        form: Form = "text",
        start: TypedDate | None = None,
        end: TypedDate | None = None,
        stated_only: bool = False,
        min_confidence: float = 0.0,
    ) -> Context:
        """The events that a question names, with their dates, parents, sub-events, news and cited sentences.

        The result's `text()`, or with `form="json"` its `json()`, takes at most `budget` tokens. A period in the
        question, or else from `start` to `end`, limits all but the named events themselves.
        """
        if budget < MIN_BUDGET:
            raise InputError(f"The budget must be at least {MIN_BUDGET} tokens.")
        edges = edge_filter(stated_only, min_confidence)
        question = checked_text(question)
        given = None if start is None and end is None else Period.between(start, end)
        matcher = Matcher(question, mentioned_period(question))
        matches = self._matching_events(matcher, Period())
        named = matcher.named(matches)
        titles = [match.event.title for match in named]
        period = given or mentioned_period(question, " ".join(titles))
        bounds = period or Period()
        related = [
            event for event in matcher.others(matches, named) if bounds.overlaps(event.start, event.end)
        ][:_RELATED]
        ancestry = self._ancestry([*titles, *(event.title for event in related)], edges)

        wants_list = bool(period or _ASKS_FOR_A_LIST.search(question))
        used = {at for match in named for at in match.fit.positions}
        choice = {
            "stems": [
                singular(word)[:6]
                for at, word in enumerate(matcher.words)
                if at not in used and word.isalpha()
            ],
            "reach": _EVENTS_REACHED if wants_list else _EVENTS_REACHED // 6,
            "limit": max(1, budget // _TOKENS_PER_LISTED // (1 if wants_list else 8)),
            **bounds.parameters(),
        }
        wholes = _wholes([match.event for match in named], related if wants_list else [], ancestry)
        lists = [
            self._listed("answers/sub_events", title, title=title, **choice, **edges) for title in wholes
        ]
        sub_events = [
            item for _, item in sorted((pair for l in lists for pair in enumerate(l)), key=lambda p: p[0])
        ]
        # The hierarchy has gaps, so what else happened then may well be part of the answer.
        shown = {*titles, *wholes, *(item.title for item in sub_events)}
        in_period = self._listed("answers/in_period", None, **choice) if period else []

        list_share = 15 if wants_list else 2
        offers: dict[str, tuple[float, Sequence[Item]]] = {
            "events": (1000, [_facts(match.event, ancestry) for match in named]),
            "relations": (100, self._relations(question, named, ancestry, edges)),
            "related": (1.5, [_facts(event, ancestry) for event in related]),
            "sub_events": (list_share, sub_events),
            "in_period": (4 if sub_events else list_share, [e for e in in_period if e.title not in shown]),
            "sentences": (1 if wants_list else 2, self._sentences(matcher, named, used)),
            "news": (2, self._news(matcher, [*titles, *(e.title for e in sub_events)], bounds, edges)),
        }
        cut = any(len(listed) == choice["limit"] for listed in (*lists, in_period))
        context = Context(period=str(period) if period else None, truncated=cut)
        pack(context, offers, budget, form)
        return context

    def _listed(self, query: str, parent: str | None, /, **parameters: Any) -> list[Listed]:
        return [Listed(parent, **row) for row in self.db.read(query, **parameters)]

    def _relations(
        self,
        question: str,
        named: Sequence[Match],
        ancestry: dict[str, list[Ancestor]],
        edges: dict[str, Any],
    ) -> list[Relation]:
        titles = [match.event.title for match in sorted(named, key=lambda match: min(match.fit.positions))]
        pairs = [
            (child, parent)
            for child, parent in permutations(titles, 2)
            if any(ancestor.title == parent for ancestor in ancestry[child])
        ]
        if not pairs and len(titles) > 1 and _ASKS_IF_PART.search(question):
            pairs = [(titles[0], titles[-1])]
        explanations = (self.why(child, parent, **edges) for child, parent in pairs)
        return [
            Relation(
                e.child, e.parent, e.answer, [e.child, *(step.parent for step in e.steps)], e.dates_conflict
            )
            for e in explanations
        ]

    def _sentences(self, matcher: Matcher, named: Sequence[Match], used: set[int]) -> list[Sentence]:
        """Sentences of the named events' articles, or that link to them, which hold the question's other words."""
        if not named:
            return []
        titles = [match.event.title for match in named]
        found = {
            link.sentence: (title, link.section)
            for title, content in self.contents(titles).items()
            for link in content.links
            if link.kind == "prose"
        }
        for text, *source in self.db.read("answers/mentions", titles=titles, reach=_LINKS_REACHED)[0][
            "sentences"
        ]:
            found.setdefault(text, tuple(source))
        summaries = " ".join(match.event.summary or "" for match in named)
        scores = {text: 3 * matcher.overlap(text, used) + matcher.overlap(text) for text in found}
        best = [text for text in sorted(found, key=lambda text: -scores[text]) if scores[text]]
        fresh = [text for text in best[: 2 * _SENTENCES] if text not in summaries]
        return [Sentence(text, *found[text], title_url(found[text][0])) for text in fresh[:_SENTENCES]]

    def _news(
        self, matcher: Matcher, titles: list[str], bounds: Period, edges: dict[str, Any]
    ) -> list[NewsItem]:
        found: dict[str, NewsItem] = {}
        if titles and not edges["stated_only"]:
            options = {"reach": _LINKS_REACHED, "limit": _NEWS, "min_confidence": edges["min_confidence"]}
            rows = self.db.read("answers/news", titles=titles, **options, **bounds.parameters())
            found = {row["id"]: NewsItem(**row) for row in rows}
        if len(found) < _NEWS:
            for hit in self._matching_news(matcher, bounds, _NEWS):
                found.setdefault(str(hit.id), NewsItem(str(hit.id), hit.title, hit.dates, hit.url))
        return list(found.values())[:_NEWS]


def _wholes(
    named: list[Candidate], related: list[Candidate], ancestry: dict[str, list[Ancestor]]
) -> list[str]:
    """The events whose sub-events are asked for. Of a battle and its war, that is the battle."""
    above = {ancestor.title for event in named for ancestor in ancestry[event.title]}
    titles = [event.title for event in named if event.children and event.title not in above]
    return titles[:2] or [event.title for event in (*named, *related[:2]) if event.children and related][:1]


def _facts(event: Candidate, ancestry: dict[str, list[Ancestor]]) -> EventFacts:
    giver = None if event.dates else date_giver(ancestry[event.title])
    ancestors = ancestry[event.title][:_ANCESTORS]
    if giver and giver not in ancestors:
        ancestors.append(giver)
    return EventFacts(
        title=event.title,
        kind=event.kind,
        stub=event.stub,
        dates=giver.dates if giver else event.dates,
        dates_inferred_from=giver.title if giver else None,
        place=event.place,
        part_of=[ancestor.title for ancestor in ancestors if not ancestor.predicted],
        likely_part_of=[ancestor.title for ancestor in ancestors if ancestor.predicted],
        stubs=[ancestor.title for ancestor in ancestors if ancestor.stub],
        summary=event.summary,
        url=event.url,
    )
