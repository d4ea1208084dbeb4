"""Wikipedia titles: their canonical form, and the looser form in which people type them."""

import re
import unicodedata
from urllib.parse import quote, unquote

_URL = re.compile(
    r"(?:https?://)?(?:\w+\.)*wikipedia\.org/(?:wiki/([^#?]+)|w/index\.php\?title=([^#&]+))", re.I
)
_LOOSE = str.maketrans({**dict.fromkeys("-‐‑‒–—−", " "), **dict.fromkeys("‘’ʻ", "'")})


def normalize_title(text: str) -> str:
    """A link target as MediaWiki spells it: no fragment or underscores, and a capital first letter."""
    title = _spaced(text.partition("#")[0]).strip(" \u200e\u200f").lstrip(": ")
    if not title.isascii():
        title = unicodedata.normalize("NFC", title)
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def typed_title(text: str) -> str:
    """The title that a user means by a name or a Wikipedia URL."""
    if url := _URL.match(text.strip()):
        text = unquote(url[1] or url[2])
    return normalize_title(text)


def title_key(title: str) -> str:
    """A title without case, accents or dashes, for matching what people type."""
    letters = unicodedata.normalize("NFKD", title.translate(_LOOSE).casefold())
    return _spaced("".join(c for c in letters if not unicodedata.combining(c)))


def title_url(title: str) -> str:
    """The address of an English Wikipedia article."""
    return "https://en.wikipedia.org/wiki/" + quote(title.replace(" ", "_"), safe="/:,()'!*;@$")


def _spaced(text: str) -> str:
    return " ".join(text.replace("_", " ").split())
