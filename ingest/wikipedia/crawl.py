"""A breadth-first crawl along the links of events.

It keeps no state of its own: the graph knows each page's revision and links, so a second run walks
over what is stored without downloading it, and goes on from there.
"""

import re
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from eventkb.errors import InputError
from eventkb.event_names import reads_as_event
from eventkb.ingest.wikipedia.api import pages_in, read_api_page, revision_of
from eventkb.ingest.wikipedia.client import TITLES_PER_REQUEST, Client
from eventkb.ingest.wikipedia.outcomes import IngestCounts, Reading
from eventkb.ingest.wikipedia.site import require_english
from eventkb.pages import Redirect, Revision
from eventkb.progress import Advance, log
from eventkb.titles import typed_title

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

_TITLES_AT_ONCE = 500
_CATEGORY_NAMESPACE = 14
_CATEGORY_PREFIX = re.compile(r"^category: ?", re.IGNORECASE)
_NOT_IN_TITLES = re.compile(r"[|<>\[\]{}\x00-\x1f]")


class Crawl:
    """Add starting points, then `run`. Queues are keyed by how many steps may still follow."""

    def __init__(
        self, kb: "KnowledgeBase", client: Client, max_pages: int, all_events: bool, advance: Advance
    ) -> None:
        self.counts = IngestCounts()
        self.problems: list[str] = []
        self._kb, self._client, self._advance = kb, client, advance
        self._budget, self._all_events = max_pages, all_events
        self._titles: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._categories: defaultdict[int, list[str]] = defaultdict(list)
        self._seen: set[str] = set()
        self._typed: set[str] = set()  # the titles and categories that the user gave
        self._starts: set[str] = set()  # those titles, and the members of categories

    def add_title(self, title: str, depth: int) -> None:
        title = _checked(title, depth)
        self._typed.add(title)
        self._add_starts([title], depth)

    def add_category(self, name: str, depth: int) -> None:
        category = f"Category:{typed_title(_CATEGORY_PREFIX.sub('', _checked(name, depth)))}"
        self._typed.add(category)
        self._categories[depth].append(category)

    def add_stored_events(self) -> None:
        self._add_starts(list(self._kb.revisions(self._kb.changes_since(0).titles)), 0)

    def run(self) -> None:
        while (self._titles or self._categories) and not self.counts.out_of_budget:
            steps = max([*self._titles, *self._categories])
            for category in self._categories.pop(steps, []):
                self._list_category(category, steps)
            links = self._titles.pop(steps, Counter())
            # What is likeliest to be an event goes first, in case the budget runs out.
            queue = sorted(links, key=lambda t: (t not in self._starts, not reads_as_event(t), -links[t], t))
            while queue and not self.counts.out_of_budget:
                size = min(_TITLES_AT_ONCE, max(TITLES_PER_REQUEST, self._budget))
                self._visit([title for title in queue[:size] if title not in self._seen], steps)
                del queue[:size]
        if self.counts.out_of_budget:
            log.warning(
                "The page budget is spent. Run the same command again to go on, or raise --max-pages."
            )

    def _add_starts(self, titles: list[str], steps: int) -> None:
        self._starts.update(titles)
        self._titles[steps].update(titles)

    def _list_category(self, category: str, steps: int) -> None:
        if category in self._seen:
            return
        self._seen.add(category)
        replies = self._client.query(
            list="categorymembers", cmtitle=category, cmtype="page|subcat", cmlimit="max"
        )
        members = [member for reply in replies for member in reply.get("categorymembers", [])]
        self._add_starts([member["title"] for member in members if member["ns"] == 0], steps)
        subcategories = [member["title"] for member in members if member["ns"] == _CATEGORY_NAMESPACE]
        if steps:
            self._categories[steps - 1] += subcategories
        elif subcategories and category in self._typed:
            log.info("%s has %d subcategories; --depth 1 reads them too.", category, len(subcategories))
        if not members and category in self._typed:
            self.problems.append(f"Wikipedia has no '{category}', or it is empty. Letter case matters.")

    def _visit(self, titles: list[str], steps: int) -> None:
        live, redirects = self._look_up(titles)
        live = {title: revision for title, revision in live.items() if title not in self._seen}
        self._seen.update(titles, live)
        stored = self._kb.revisions([*live, *redirects])
        self._store_redirects(redirects, stored)

        vouched = self._starts.intersection(live) if self._all_events else set()
        overruled = vouched - self._kb.contents(vouched).keys()
        wanted = [t for t in live if t not in stored or stored[t].id < live[t].id or t in overruled]
        self.counts.unchanged += len(live) - len(wanted)
        left = wanted[self._budget :]
        self.counts.out_of_budget = bool(left)
        self._download(wanted[: self._budget], vouched)

        events = self._kb.contents(live if steps else self._typed.intersection(live))
        for title in self._typed.intersection(live).difference(events, left):
            log.warning("'%s' is not an event, so its links are not followed. See --all-events.", title)
        if steps:
            self._titles[steps - 1].update(name for event in events.values() for name in event.names())

    def _look_up(self, titles: list[str]) -> tuple[dict[str, Revision], dict[str, Redirect]]:
        """The newest revision of each article that these titles lead to, and the redirects on the way."""
        live: dict[str, Revision] = {}
        redirects: dict[str, Redirect] = {}
        for reply in self._client.query_titles(
            titles, prop="revisions|info", rvprop="ids|timestamp", redirects="1"
        ):
            for move in (*reply.get("normalized", []), *reply.get("redirects", [])):
                for group in (self._typed, self._starts):
                    if move["from"] in group:
                        group.add(move["to"])
            for move in reply.get("redirects", []):
                redirects[move["from"]] = Redirect(move["from"], move["to"], to_section="tofragment" in move)
            for page in (*pages_in(reply), *reply.get("interwiki", [])):
                require_english(page.get("pagelanguage"), "The wiki")
                if page.get("ns") == 0 and "missing" not in page:
                    if revision := revision_of(page):
                        live[page["title"]] = revision
                elif page["title"] in self._typed:
                    self._typed.remove(page["title"])
                    self.problems.append(f"Wikipedia has no article '{page['title']}'. Letter case matters.")
        order = {title: place for place, title in enumerate(titles)}
        for redirect in redirects.values():
            order.setdefault(redirect.target, order.get(redirect.title, 0))
        return dict(sorted(live.items(), key=lambda item: order.get(item[0], 0))), redirects

    def _store_redirects(self, redirects: dict[str, Redirect], stored: dict[str, Revision]) -> None:
        """With their own revisions, which a reply that follows them omits: one may replace an article."""
        reading = Reading()
        for reply in self._client.query_titles(redirects, prop="revisions", rvprop="ids|timestamp"):
            for page in pages_in(reply):
                title, revision = page["title"], revision_of(page)
                if (
                    page.get("ns") == 0
                    and revision
                    and (title not in stored or stored[title].id < revision.id)
                ):
                    reading.pages.append(redirects[title]._replace(revision=revision))
        self._store(reading)

    def _download(self, titles: list[str], vouched: set[str]) -> None:
        self._budget -= len(titles)
        for reply in self._client.query_titles(
            titles, prop="revisions", rvprop="ids|timestamp|content", rvslots="main"
        ):
            reading = Reading()
            for page in pages_in(reply):
                reading.add(read_api_page(page, all_events=page["title"] in vouched))
            self._store(reading)
            self._advance(len(reading.pages))

    def _store(self, reading: Reading) -> None:
        if reading.pages:
            self._kb.add_pages(reading.pages)
        self.counts.add(reading)


def _checked(text: str, depth: int) -> str:
    title = typed_title(text)
    if not title or _NOT_IN_TITLES.search(title):
        raise InputError(f"'{text}' cannot be a Wikipedia title.")
    if depth < 0:
        raise InputError("The depth cannot be negative.")
    return title
