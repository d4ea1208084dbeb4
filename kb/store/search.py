"""Finds events and news by their words."""

from typing import Literal, NamedTuple

from eventkb.errors import InputError
from eventkb.qa.matching import Candidate, Match, Matcher
from eventkb.qa.periods import Period, TypedDate, mentioned_period
from eventkb.store.base import Store, in_one_transaction
from eventkb.store.hierarchy import checked_limit
from eventkb.text import encodable

MAX_TEXT_LENGTH = 2000
_CANDIDATES = 20


class Hit(NamedTuple):
    """An event or a news article. Only an article has an `id`, and its kind is "news"."""

    title: str
    kind: str
    dates: str | None
    stub: bool
    id: str | None
    url: str | None
    summary: str | None


class Search(Store):
    """Finds events and news by their words."""

    @in_one_transaction
    def search(
        self,
        text: str,
        *,
        limit: int = 10,
        only: Literal["events", "news"] | None = None,
        start: TypedDate | None = None,
        end: TypedDate | None = None,
    ) -> list[Hit]:
        """The events that best match a text, typing errors allowed for, and then the news."""
        if only not in (None, "events", "news"):
            raise InputError(f"Search only “events” or “news”, not “{only}”.")
        text, limit = checked_text(text), checked_limit(limit)
        bounds = Period.between(start, end)
        matcher = Matcher(text, mentioned_period(text))
        news = [] if only == "events" else self._matching_news(matcher, bounds, limit)
        matches = [] if only == "news" else self._matching_events(matcher, bounds, max(limit, _CANDIDATES))
        events = [
            Hit(event.title, event.kind, event.dates, event.stub, None, event.url, event.summary)
            for event, _, _ in matches[: limit - min(len(news), limit // 3)]
        ]
        return (events + news)[:limit]

    def _matching_events(self, matcher: Matcher, bounds: Period, limit: int = _CANDIDATES) -> list[Match]:
        def candidates(searches: list[str], keys: list[str], titles: list[str]) -> list[Candidate]:
            rows = self.db.read(
                "answers/candidates",
                searches=searches,
                keys=keys,
                titles=titles,
                limit=limit,
                **bounds.parameters(),
            )
            return [Candidate._make(row["event"]) for row in rows]

        matches = matcher.ranked(candidates(matcher.searches(), *matcher.phrases()))
        if further := matcher.further_searches(matches):
            seen = {match.event.title for match in matches}
            matches += matcher.ranked(
                event for event in candidates(further, [], []) if event.title not in seen
            )
            matches.sort(key=lambda match: -match.score)
        return matches

    def _matching_news(self, matcher: Matcher, bounds: Period, limit: int) -> list[Hit]:
        """The articles that hold every telling word."""
        words = matcher.rare_words() or matcher.words
        if not words:
            return []
        search = " ".join([*(f"+{word}" for word in words), f"title:({' '.join(matcher.words)})"])
        rows = self.db.read("answers/search_news", search=search, limit=limit, **bounds.parameters())
        return [Hit(kind="news", stub=False, **row) for row in rows]


def checked_text(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"A search or a question has at most {MAX_TEXT_LENGTH:,} characters.")
    return encodable(text)
