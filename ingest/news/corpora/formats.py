"""Recognises an annotated file by its content."""

import json
import re
from pathlib import PurePath

from eventkb.documents import Document
from eventkb.ingest.news.corpora.casie import read_casie
from eventkb.ingest.news.corpora.ecb import read_ecb
from eventkb.ingest.news.corpora.files import parse_xml, reading
from eventkb.ingest.news.corpora.hieve import read_hieve

_XML_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(Document|ArticleInfo)[\s>]")
_CASIE_KEY = re.compile(r'(?<!\\)"cyberevent"\s*:\s*\{')


def read_annotated(content: str, name: str) -> Document | None:
    """The document of an ECB+, EventStoryLine, HiEve or CASIE file; None for any other content."""
    stem = re.sub(r"(?i)(?:\.xml|\.json)+$", "", PurePath(name).name)
    content = content.removeprefix("\ufeff")
    root = _XML_ROOT.match(content)
    if root and root[1] == "ArticleInfo":
        with reading(name, "HiEve"):
            return read_hieve(parse_xml(content), stem)
    if root and "<token " in content:
        with reading(name, "ECB+"):
            element = parse_xml(content)
            return read_ecb(element, element.get("doc_name", stem).removesuffix(".xml")).document
    if re.match(r"\s*\{", content) and _CASIE_KEY.search(content):
        with reading(name, "CASIE"):
            record = json.loads(content)
            return read_casie(record, PurePath(record.get("sourcefile", stem)).stem)
    return None
