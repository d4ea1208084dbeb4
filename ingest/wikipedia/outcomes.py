"""What reading one page can end in, whatever its source, and the tally of a run."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from eventkb.errors import InputError
from eventkb.pages import Article, Page, Redirect
from eventkb.progress import log

_MAX_TITLE_BYTES = 255  # MediaWiki's own limit


class Unreadable(NamedTuple):
    """A page that is named to the user and skipped."""

    title: str
    reason: str


# None stands for a page that is no article: a talk page, a template, a category.
Outcome = Page | Unreadable | None


@dataclass(slots=True)
class Reading:
    """Outcomes, sorted by their type."""

    pages: list[Page] = field(default_factory=list)
    non_articles: int = 0
    unreadable: list[Unreadable] = field(default_factory=list)
    file_bytes: int = 0  # how much further the files have been read

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            if outcome is None:
                self.non_articles += 1
            elif isinstance(outcome, Unreadable):
                self.unreadable.append(outcome)
            elif not _can_be_title(outcome.title) or (
                isinstance(outcome, Redirect) and not _can_be_title(outcome.target)
            ):
                reason = f"its title or its target is empty or over {_MAX_TITLE_BYTES} bytes"
                self.unreadable.append(Unreadable(outcome.title[:80], reason))
            else:
                self.pages.append(outcome)

    def extend(self, other: "Reading") -> None:
        self.pages += other.pages
        self.non_articles += other.non_articles
        self.unreadable += other.unreadable
        self.file_bytes += other.file_bytes


@dataclass(slots=True)
class IngestCounts:
    """What a run read. Events and redirects are kept, the other pages skipped."""

    events: int = 0
    redirects: int = 0
    other_articles: int = 0
    non_articles: int = 0  # talk pages, templates and the like, and pages of other wikis
    unreadable: int = 0
    finished_files: int = 0  # not opened, since an earlier run read them
    unchanged: int = 0  # not downloaded, since the graph has their newest revision
    out_of_budget: bool = False  # a crawl stopped with pages still to go

    @property
    def kept(self) -> int:
        return self.events + self.redirects

    @property
    def skipped(self) -> int:
        return self.other_articles + self.non_articles + self.unreadable

    @property
    def read(self) -> int:
        return self.kept + self.skipped

    def add(self, reading: Reading) -> None:
        """Count what was read, and name the pages that could not be."""
        kinds = [type(page) for page in reading.pages]
        events, redirects = kinds.count(Article), kinds.count(Redirect)
        self.events += events
        self.redirects += redirects
        self.other_articles += len(kinds) - events - redirects
        self.non_articles += reading.non_articles
        self.unreadable += len(reading.unreadable)
        for title, reason in reading.unreadable:
            log.warning("Skipped the page '%s': %s.", title, reason.rstrip("."))

    def __str__(self) -> str:
        text = (
            f"Pages read: {self.read:,}. Kept: {self.kept:,}"
            f" (events {self.events:,}, redirects {self.redirects:,})."
            f" Skipped: {self.skipped:,} (not events {self.other_articles:,},"
            f" not articles {self.non_articles:,}, unreadable {self.unreadable:,})."
        )
        if self.finished_files:
            text += f" Files skipped as already read: {self.finished_files:,}."
        if self.unchanged:
            text += f" Pages already up to date: {self.unchanged:,}."
        return text


def _can_be_title(title: str) -> bool:
    return 0 < len(title.encode()) <= _MAX_TITLE_BYTES


def page_or_reason(title: str, read: Callable[[], Page | None]) -> Outcome:
    """The result of `read`, or why it failed: one odd page must not end a run over millions."""
    try:
        return read()
    except Exception as error:
        return Unreadable(title, reason_for(error))


def reason_for(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
