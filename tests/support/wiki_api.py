"""A MediaWiki API on the loopback interface, as strict as the real one about what the crawler relies on."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from support.sources import TIME


class WikiApi(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/w/api.php"
        self.pages = {}  # title: (revision, wikitext)
        self.categories = {}
        self.language = "en"
        self.contents_per_reply = 50
        self.canned = []  # (status, headers, body), or None for a true answer, for the next requests
        self.requests = []
        self.agents = set()
        self.downloads = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def edit(self, title, text):
        self.pages[title] = (len(self.requests) * 10_000 + len(self.pages) + 1, text)

    def answer(self, parameters):
        if parameters.get("list") == "categorymembers":
            return self._members(parameters)
        titles = parameters["titles"].split("|")
        if len(titles) > 50:
            return {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        query = {"normalized": [], "redirects": [], "pages": []}
        resolved = dict.fromkeys(self._resolve(title, "redirects" in parameters, query) for title in titles)
        first = int(parameters.get("rvcontinue", 0))
        with_content = "content" in parameters["rvprop"]
        last = first + (self.contents_per_reply if with_content else 50)
        for place, title in enumerate(filter(None, resolved)):
            page = {"ns": _namespace(title), "title": title, "pagelanguage": self.language}
            query["pages"].append(page)
            if title not in self.pages:
                page["missing"] = True
            elif first <= place < last:
                number, text = self.pages[title]
                page["revisions"] = [{"revid": number, "timestamp": TIME}]
                if with_content:
                    page["revisions"][0]["slots"] = {"main": {"content": text}}
                    self.downloads.append(title)
        more = {"continue": {"rvcontinue": str(last), "continue": "||"}} if last < len(resolved) else {}
        return {"query": query} | more

    def _resolve(self, title, follow, query):
        if title.startswith("WP:"):
            query["normalized"].append({"from": title, "to": (title := f"Wikipedia:{title[3:]}")})
        visited = set()
        while follow and (text := self.pages.get(title, (0, ""))[1]).startswith("#REDIRECT"):
            if title in visited:
                return None
            visited.add(title)
            target, _, fragment = text.partition("[[")[2].partition("]]")[0].partition("#")
            query["redirects"].append(
                {"from": title, "to": target} | ({"tofragment": fragment} if fragment else {})
            )
            title = target
        return title

    def _members(self, parameters):
        members = self.categories.get(parameters["cmtitle"], [])
        first = int(parameters.get("cmcontinue", 0))
        listed = [{"ns": _namespace(title), "title": title} for title in members[first : first + 2]]
        more = {"continue": {"cmcontinue": str(first + 2), "continue": "-||"}} if members[first + 2 :] else {}
        return {"query": {"categorymembers": listed}} | more


def _namespace(title):
    return {"Category": 14, "Wikipedia": 4, "Template": 10}.get(title.partition(":")[0], 0)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parameters = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append(parameters)
        self.server.agents.add(self.headers["User-Agent"])
        canned = self.server.canned.pop(0) if self.server.canned else None
        if len(self.path) > 8192:
            canned = 414, {}, ""
        status, headers, body = canned or (200, {}, self.server.answer(parameters))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *arguments):
        pass
