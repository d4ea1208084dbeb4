"""What eventkb knows of MediaWiki sites: their languages, namespaces and timestamps."""

import re
from datetime import UTC, datetime

from eventkb.errors import InputError
from eventkb.pages import Revision

_NAMESPACE = re.compile(
    r"(?:Talk|Special|Media|Topic|(?:User|Wikipedia|Project|File|Image|MediaWiki|Template|Help|Category|Portal"
    r"|Book|Draft|Module|TimedText|MOS|Event)(?: talk)?):\S"
)
_SISTER_WIKI = re.compile(
    r"//(simple\.(?:m\.)?wikipedia|[\w.-]*\bwik(?:tionary|ibooks|iquote|isource|inews|iversity|ivoyage|idata|imedia))\.org"
)


def require_english(language: str | None, source: str = "it") -> None:
    """Refuse a source that declares another language."""
    if language and language.lower().partition("-")[0] not in ("en", "simple"):
        raise InputError(
            f"{source} is in the language '{language}', and eventkb reads only the English Wikipedia"
        )


def sister_wiki(url: str) -> str | None:
    """The name of the Wikimedia site at `url`, if it is one whose titles would clash with Wikipedia's."""
    found = _SISTER_WIKI.search(url)
    return f"{found[1]}.org" if found else None


def is_article_title(title: str) -> bool:
    """Whether a title is in the main namespace, for sources that do not say."""
    return not _NAMESPACE.match(title)


def parse_revision(number: str | int | None, timestamp: str | None = None) -> Revision:
    """A revision as sources write it; either part may be missing."""
    number = int(number or 0)
    if not 0 <= number < 2**63:
        raise InputError(f"its revision id, {number}, is impossible")
    return Revision(number, seconds(timestamp))


def seconds(timestamp: str | None) -> int:
    """An ISO 8601 time as seconds since 1970, or 0 if there is none."""
    try:
        time = datetime.fromisoformat((timestamp or "").strip())
    except ValueError:
        return 0
    return int((time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp())
