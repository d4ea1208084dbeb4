"""A client of the MediaWiki API that keeps Wikimedia's rules: one request at a time, paced, and signed."""

import re
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from urllib.parse import quote

import httpx
import orjson

from eventkb.errors import EventKBError, InputError
from eventkb.ingest.wikipedia.api import Json
from eventkb.progress import log

WIKIPEDIA_API = "https://en.wikipedia.org/w/api.php"
TITLES_PER_REQUEST = 50
_MAX_TITLES_LENGTH = 6000  # in a URL, of which servers take about 8,000 characters
_MAX_REPLY_BYTES = 2**27
_ATTEMPTS = 6
_FIRST_WAIT, _LONGEST_WAIT = 5, 600  # seconds
_BUSY_STATUSES = (429, 500, 502, 503, 504)
_BUSY_ERRORS = ("maxlag", "ratelimited", "readonly")
_CONTACT = re.compile(r"\S@\S+\.\S|https?://\S|User:\S")


class ApiError(EventKBError):
    """The API cannot be reached, or refuses a request."""


class _Busy(Exception):
    def __init__(self, reason: str, retry_after: str | None = None) -> None:
        super().__init__(reason)
        self.seconds = _seconds_to_wait(retry_after or "")


class Client:
    """Sends `action=query` requests. `contact` is the operator's e-mail address or web page."""

    def __init__(self, url: str = WIKIPEDIA_API, contact: str | None = None) -> None:
        self._url = url
        self._sent: deque[float] = deque(maxlen=requests_per_minute(url, contact))
        if self._sent.maxlen and not contact:
            log.warning(
                "Wikimedia allows %d requests a minute unless you give your e-mail address with --contact.",
                self._sent.maxlen,
            )
        self._http = httpx.Client(
            headers={"User-Agent": user_agent(contact)}, timeout=60, follow_redirects=True
        )

    def close(self) -> None:
        self._http.close()

    def query(self, **parameters: str) -> Iterator[Json]:
        """The `query` result of each reply, following `continue` to the end."""
        continuation: Json = {}
        while True:
            reply = self._get({**parameters, **continuation})
            yield reply.get("query", {})
            if not reply.get("continue"):
                return
            if reply["continue"] == continuation:
                raise ApiError(f"{self._url} keeps sending the same part of its answer.")
            continuation = reply["continue"]

    def query_titles(self, titles: Iterable[str], **parameters: str) -> Iterator[Json]:
        """The same for any number of titles, as many in a request as are allowed."""
        batch: list[str] = []
        for title in titles:
            if len(batch) == TITLES_PER_REQUEST or len(quote("|".join(batch))) > _MAX_TITLES_LENGTH:
                yield from self.query(titles="|".join(batch), **parameters)
                batch = []
            batch.append(title)
        if batch:
            yield from self.query(titles="|".join(batch), **parameters)

    def _get(self, parameters: Json) -> Json:
        parameters = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5", **parameters}
        attempt = 0
        while True:
            self._keep_pace()
            try:
                return self._send(parameters)
            except _Busy as busy:
                wait = _FIRST_WAIT * 2**attempt if busy.seconds is None else busy.seconds
                attempt += 1
                if attempt == _ATTEMPTS or wait > _LONGEST_WAIT:
                    raise ApiError(f"{self._url} stays busy ({busy}). Try again later.") from busy
                log.warning("The server is busy (%s). Waiting %.0f s.", busy, wait)
                time.sleep(wait)

    def _keep_pace(self) -> None:
        if self._sent and len(self._sent) == self._sent.maxlen:
            time.sleep(max(0, self._sent[0] + 60 - time.monotonic()))
        self._sent.append(time.monotonic())

    def _send(self, parameters: Json) -> Json:
        try:
            with self._http.stream("GET", self._url, params=parameters) as response:
                retry_after = response.headers.get("Retry-After")
                if response.status_code in _BUSY_STATUSES:
                    raise _Busy(f"HTTP {response.status_code}", retry_after)
                if response.is_error:
                    raise ApiError(
                        f"{self._url} answered HTTP {response.status_code} {response.reason_phrase}."
                    )
                reply = self._json(response)
        except (httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError) as error:
            raise _Busy("the connection broke") from error
        except httpx.HTTPError as error:
            raise ApiError(f"Cannot reach {self._url}: {error}. Check the connection.") from error
        if refusal := reply.get("error"):
            if refusal.get("code") in _BUSY_ERRORS:
                raise _Busy(refusal["code"], retry_after)
            raise ApiError(f"{self._url} refused a request: {refusal.get('info')}")
        return reply

    def _json(self, response: httpx.Response) -> Json:
        body = bytearray()
        for block in response.iter_bytes():
            body += block
            if len(body) > _MAX_REPLY_BYTES:
                raise ApiError(f"A reply from {self._url} is over the limit of {_MAX_REPLY_BYTES >> 20} MB.")
        with suppress(orjson.JSONDecodeError):
            reply = orjson.loads(body)
            if isinstance(reply, dict) and isinstance(reply.get("error", {}), dict):
                return reply
        raise ApiError(f"{self._url} does not answer like the MediaWiki API, whose address ends in api.php.")


def user_agent(contact: str | None) -> str:
    """The header that tells Wikimedia whom to write to about a crawl."""
    if contact and not _CONTACT.search(contact):
        raise InputError(f"The contact '{contact}' is no e-mail address, web address or User: page.")
    operator = f" ({quote(contact.strip(), safe=' @:/;,+=?&%#')})" if contact else ""
    return f"eventkb/{version('eventkb')}{operator} httpx/{httpx.__version__}"


def requests_per_minute(url: str, contact: str | None) -> int:
    """Wikimedia's limit for a client that is not signed in, or 0 for any other server."""
    try:
        host = httpx.URL(url).host
    except httpx.InvalidURL as error:
        raise InputError(f"'{url}' is no web address: {error}") from error
    if not f".{host}".endswith(".wikipedia.org"):
        return 0
    return 200 if contact else 10


def _seconds_to_wait(retry_after: str) -> float | None:
    """`Retry-After` holds a number of seconds or a date."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
