"""Finds an event by its title as people type it."""

import re

from eventkb.errors import NotFoundError
from eventkb.events import Event
from eventkb.qa.words import spelled_out
from eventkb.store.base import Store
from eventkb.text import encodable, lucene_words
from eventkb.titles import title_key, typed_title

_MAX_TITLE = 256  # one more than MediaWiki allows
_MAX_WORDS = 20
_CANDIDATES = 50
_SUGGESTIONS = 5
_MIN_SIMILARITY = 60
_AROUND_A_TITLE = re.compile(r"""^["“']*(?:the )?|["”'.,?]+$""")  # as when it is copied from a sentence


class Lookup(Store):
    """Finds an event by its title as people type it."""

    def event(self, title: str) -> Event:
        """The event with this title, redirect or Wikipedia URL, in any case and with any dashes.

        Raises `NotFoundError`, with near titles as its `suggestions`.
        """
        wanted = typed_title(encodable(title))[:_MAX_TITLE]
        key = title_key(wanted)
        plainer = spelled_out(_AROUND_A_TITLE.sub("", key))
        matches = self._called(wanted) or (self._called(typed_title(plainer)) if plainer != key else [])
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise NotFoundError(f"Several events are called “{title}”.", sorted(e.title for e in matches))
        raise NotFoundError(f"No event is called “{title}”.", self._suggestions(key))

    def _called(self, title: str) -> list[Event]:
        """The events with this very title; else by a redirect, in another spelling, or by another name."""
        key = title_key(title)
        rows = self.db.read("events/find", title=title, key=key)
        found = [Event.from_properties(row["event"]) for row in rows]
        redirected = [event for event, row in zip(found, rows, strict=True) if row["redirected"]]
        if found:
            return [event for event in found if event.title == title] or redirected or found
        near = self._near(key, "(title:{0} OR aliases:{0} OR names:{0})", " AND ")
        by_alias = [event for event in near if key in map(title_key, event.aliases)]
        return by_alias or [event for event in near if key in map(title_key, event.names)]

    def _near(self, key: str, term: str, operator: str) -> list[Event]:
        search = operator.join(map(term.format, lucene_words(key)[:_MAX_WORDS]))
        rows = self.db.read("events/near", search=search, limit=_CANDIDATES) if search else []
        return [Event.from_properties(row["event"]) for row in rows]

    def _suggestions(self, key: str) -> list[str]:
        from rapidfuzz.fuzz import WRatio, ratio

        scores = {
            event.title: max(
                (WRatio(key, k), ratio(key, k)) for k in map(title_key, (event.title, *event.aliases))
            )
            for event in self._near(key, "title:{0}^3 title:{0}~ aliases:{0}~", " ")
        }
        best = sorted(scores, key=lambda title: -sum(scores[title]))[:_SUGGESTIONS]
        return [title for title in best if scores[title][0] >= _MIN_SIMILARITY]
