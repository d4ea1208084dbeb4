"""GraphML, for NetworkX, Gephi, yEd and igraph."""

import json
import re
from collections.abc import Sequence
from html import escape
from typing import Any, TextIO

from eventkb.export.tables import TABLES, Rows, Table

_STRUCTURE = ("id", "source", "target")
_TYPES = {
    **dict.fromkeys(("stub", "approximate", "predicted"), "boolean"),
    **dict.fromkeys(("start", "end", "revision"), "long"),
    **dict.fromkeys(("confidence", "score"), "double"),
}
# XML 1.0 cannot hold most control characters, and a parser would turn the others into spaces.
_CONTROLS = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def write_graphml(file: TextIO, tables: Sequence[Table], rows: Rows) -> None:
    wanted = {name for table in tables for name in (table.name, *table.ends)}
    tables = [table for table in TABLES.values() if table.name in wanted]
    keys = {
        (_element(table), column): None
        for table in tables
        for column in ("type", *table.columns)
        if column not in _STRUCTURE
    }
    file.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    )
    for element, column in keys:
        kind = _TYPES.get(column, "string")
        file.write(
            f'<key id="{element}_{column}" for="{element}" attr.name="{column}" attr.type="{kind}"/>\n'
        )
    file.write('<graph edgedefault="directed">\n')
    for table in tables:
        element, kind = _element(table), table.type
        for row in rows(table):
            ends = " ".join(f'{name}="{_text(row.pop(name))}"' for name in _STRUCTURE if name in row)
            data = "".join(
                f'<data key="{element}_{column}">{_text(value)}</data>'
                for column, value in ({"type": kind} | row).items()
                if value is not None
            )
            file.write(f"<{element} {ends}>{data}</{element}>\n")
    file.write("</graph>\n</graphml>\n")


def _element(table: Table) -> str:
    return "node" if table.is_nodes else "edge"


def _text(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return _CONTROLS.sub(lambda c: f"&#{ord(c[0])};" if c[0] in "\t\n\r" else "\ufffd", escape(text))
