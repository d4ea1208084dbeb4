"""Gathers what the graph knows about a question. No language model is involved."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import chain, zip_longest
from typing import Any

from eventkb.errors import InputError
from eventkb.qa.context import Context, EventFacts, Form, Listed, NewsItem, Offer, Relation, Sentence, pack
from eventkb.qa.matching import Candidate, Matcher
from eventkb.qa.periods import Period, TypedDate, mentioned_period
from eventkb.qa.question import Question
from eventkb.store.base import in_one_transaction
from eventkb.store.hierarchy import Hierarchy, edge_filter
from eventkb.store.pages import Pages
from eventkb.store.search import Search, checked_text
from eventkb.store.timelines import Ancestry, Timelines, date_giver
from eventkb.titles import title_url

_MIN_BUDGET = 100
_MAX_BUDGET = 10_000_000
_ANCESTORS = 12
_SENTENCES = 6
_NEWS = 6
_TOKENS_PER_LISTED = 25
# How far a walk from a hub goes, so that its time does not grow with the hub.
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

        The result's `text()`, or with `form="json"` its `json()`, takes at most `budget` tokens. The period
        from `start` to `end`, or else one in the question, limits the events and the news that are listed.
        """
        if not _MIN_BUDGET <= budget <= _MAX_BUDGET:
            raise InputError(
                f"The budget must be at least {_MIN_BUDGET} tokens, and at most {_MAX_BUDGET:,}."
            )
        edges = edge_filter(stated_only, min_confidence)
        given = None if start is None and end is None else Period.between(start, end)
        question = checked_text(question)
        matcher = Matcher(question, given or mentioned_period(question))
        asked = Question(matcher, self._matching_events(matcher, Period()), given)

        ancestry = self._ancestry([event.title for event in (*asked.events, *asked.related)], edges)
        above = {title: {ancestor.title for ancestor in ancestors} for title, ancestors in ancestry.items()}
        explanations = [self.why(child, parent, **edges) for child, parent in asked.pairs(above)]
        sub_events, in_period, cut = self._lists(asked, asked.wholes(above), budget, edges)
        news = self._news(asked, [*asked.titles, *(item.title for item in sub_events)], edges)

        list_share = 15 if asked.wants_list else 2
        offers = {
            "events": Offer(1000, [_facts(event, ancestry) for event in asked.events]),
            "relations": Offer(100, list(map(Relation.of, explanations))),
            "related": Offer(1.5, [_facts(event, ancestry) for event in asked.related]),
            "sub_events": Offer(list_share, sub_events),
            "in_period": Offer(4 if sub_events else list_share, in_period),
            "sentences": Offer(1 if asked.wants_list else 2, self._sentences(asked)),
            "news": Offer(2, news),
        }
        context = Context(period=str(asked.period) if asked.period else None, truncated=cut)
        pack(context, offers, budget, form)
        return context

    def _lists(
        self, asked: Question, wholes: Sequence[str], budget: int, edges: dict[str, Any]
    ) -> tuple[list[Listed], list[Listed], bool]:
        """Sub-events and the period's other events, the most relevant first, and whether more exist."""
        scale = 1 if asked.wants_list else 8
        limit = max(1, budget // _TOKENS_PER_LISTED // scale)
        reach = max(_EVENTS_REACHED // scale, 2 * limit)
        choice = {"stems": asked.other_stems(), "limit": limit + 1, **edges, **asked.bounds.parameters()}
        lists = []
        for title in wholes:
            rows = self.db.read("answers/sub_events", title=title, reach=reach, **choice)
            lists.append([Listed(title, **row) for row in rows])
        sub_events = [item for item in chain.from_iterable(zip_longest(*lists)) if item]
        cut = any(len(listed) > limit for listed in lists)
        if cut or not (asked.period and asked.wants_list):
            return sub_events, [], cut
        # The hierarchy has gaps, so what else happened then may well belong to the answer.
        rows = self.db.read("answers/in_period", reach=reach if wholes else 4 * reach, **choice)
        shown = {*asked.titles, *wholes, *(item.title for item in sub_events)}
        in_period = [Listed(None, **row) for row in rows if row["title"] not in shown]
        return sub_events, in_period, len(rows) > limit

    def _sentences(self, asked: Question) -> list[Sentence]:
        """The most relevant sentences of the named events' articles, and of those that link to them."""
        if not asked.titles:
            return []
        sources = {
            link.sentence: (title, link.section)
            for title, content in self.contents(asked.titles).items()
            for link in content.links
            if link.kind == "prose"
        }
        [mentions] = self.db.read("answers/mentions", titles=asked.titles, reach=_LINKS_REACHED)
        for text, title, section in mentions["sentences"]:
            sources.setdefault(text, (title, section))
        summaries = " ".join(event.summary or "" for event in asked.events)
        scores = {text: asked.relevance(text) for text in sources if text not in summaries}
        best = nlargest(_SENTENCES, scores, key=scores.__getitem__)
        return [Sentence(text, *sources[text], title_url(sources[text][0])) for text in best if scores[text]]

    def _news(self, asked: Question, titles: list[str], edges: dict[str, Any]) -> list[NewsItem]:
        """Articles that are linked to these events, then those that hold the question's words."""
        found: dict[str, NewsItem] = {}
        if titles and not edges["stated_only"]:
            options = {"reach": _LINKS_REACHED, "limit": _NEWS, **edges, **asked.bounds.parameters()}
            for row in self.db.read("answers/news", titles=titles, **options):
                found.setdefault(row["id"], NewsItem(**row))
        if len(found) < _NEWS:
            for hit in self._matching_news(asked.matcher, asked.bounds, _NEWS):
                found.setdefault(str(hit.id), NewsItem(str(hit.id), hit.title, hit.dates, hit.url))
        return list(found.values())[:_NEWS]


def _facts(event: Candidate, ancestry: Ancestry) -> EventFacts:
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
