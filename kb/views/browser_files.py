"""Neo4j Browser's style, guide and favourites. The last two are made from the `.cypher` files."""

import html
import io
import json
import re
import zipfile
from collections.abc import Iterator
from string import Template

from eventkb import cypher

_GRAPH_QUERIES = ("browser/hierarchy", "browser/news", "browser/chains")
_PARAMETER_LINE = re.compile(r"^// :param .*\n", re.MULTILINE)
_COMMENT_OR_PARAMETER = re.compile(r"//.*|\$(\w+)")
# What Browser would take for the end of its address or of a statement.
_MISREAD = re.compile(r"[\x00-\x1f#%&;]")


def runnable(name: str, **texts: str) -> str:
    """A query with values in place of its parameters: the given texts, and else the file's examples.

    Browser draws no graph for a script that sets parameters first, and its address cannot carry them.
    """
    values = cypher.parameters(name) | {key: _literal(text) for key, text in texts.items()}
    query = _PARAMETER_LINE.sub("", cypher.load(name))

    def value(found: re.Match[str]) -> str:
        return f"{values[found[1]]} /* {found[1]} */" if found[1] else found[0]

    return _COMMENT_OR_PARAMETER.sub(value, query).strip()


def style_commands() -> str:
    """The commands, for `browser.post_connect_cmd`, that give Browser our captions and colours."""
    style = json.dumps(json.loads(_read("style.grass")))
    # Browser would otherwise add every link between the events that it draws, and bury the hierarchy.
    return f"style {style}; config autoComplete: false"


def browser_files() -> dict[str, bytes]:
    """Each file by its name."""
    return {
        "style.grass": _read("style.grass").encode(),
        "guide.html": _guide().encode(),
        "favourites.zip": _favourites(),
    }


def _queries() -> Iterator[tuple[str, str, str]]:
    """The heading, the description and the runnable text, without that description, of each query."""
    for name in (*_GRAPH_QUERIES, *cypher.names()):
        heading = name.replace("browser/", "graph of ")
        yield heading, cypher.description(name), runnable(name).partition("\n")[2]


def _guide() -> str:
    slide = Template(_read("slide.html"))
    slides = (
        slide.substitute(
            name=html.escape(heading),
            description=re.sub("`(.+?)`", r"<code>\1</code>", html.escape(description)),
            # Browser deletes what looks like an event handler, such as " ongoing = true", from text as well.
            query=html.escape(query).replace("=", "&#61;"),
        )
        for heading, description, query in _queries()
    )
    return Template(_read("guide.html")).substitute(slides="".join(slides))


def _favourites() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for heading, description, query in _queries():
            # Browser names a favourite by its first comment. A ZipInfo has a fixed date.
            archive.writestr(
                zipfile.ZipInfo(f"eventkb/{heading}.cypher"), f"// {heading}\n// {description}\n{query}"
            )
    return packed.getvalue()


def _literal(text: str) -> str:
    quoted = text.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + _MISREAD.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted) + "'"


def _read(name: str) -> str:
    return (cypher.FOLDER / "browser" / name).read_text(encoding="utf-8")
