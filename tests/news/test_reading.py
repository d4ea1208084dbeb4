import csv
import gzip
import io
import json
from dataclasses import replace
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventkb.documents import Chain, Document, Mention, Relation
from eventkb.errors import InputError
from eventkb.ingest.news import Columns, read_documents
from eventkb.ingest.news.dates import read_date
from eventkb.ingest.news.records import MAX_CHARACTERS
from eventkb.progress import log

TITLE = "Storm hits Zoë's café"
TEXT = "A storm hit the café on Monday, and it was “severe”."
STORM = Document(id="a1", title=TITLE, text=TEXT, date="2024-03-25")
RECORD = {"id": "a1", "title": TITLE, "text": TEXT, "date": "2024-03-25"}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")

    def read(name, content, **columns):
        """The documents in a file, and the messages about what was left out."""
        path = folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        errors = []
        documents = list(read_documents([path], columns=Columns(**columns), on_error=errors.append))
        return documents, [str(error) for error in errors]

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(RECORD, indent=2)),
        ("a.json", json.dumps([RECORD])),
        ("a.json", json.dumps({"status": "ok", "articles": [RECORD]})),
        ("a.json", json.dumps({"response": {"tags": ["x"], "results": [RECORD]}}, indent=1)),
        ("a.jsonl", f"\n{json.dumps(RECORD)}\n\n"),
        ("a.jsonl", json.dumps(RECORD, indent=2)),
        ("a.jsonl.gz", gzip.compress(json.dumps(RECORD).encode())),
        ("no-suffix", json.dumps(RECORD)),
        (
            "a.json",
            json.dumps({"_id": "a1", "headline": {"main": TITLE}, "body": [TEXT], "pubDate": 1711360000}),
        ),
        ("a.json", json.dumps({key: {"0": value} for key, value in RECORD.items()})),
        ("a.json", json.dumps({"article": RECORD})),
        ("a.csv", f'Story,Storms\n\nid,title,text,text,date\na1,{TITLE},"{TEXT}",,2024-03-25\n'),
        ("a1.txt", f"Headline: {TITLE}\nDate: 25 March 2024\n\n{TEXT}\n"),
        ("a.csv", f'id,title,text,date\na1,{TITLE},"{TEXT}",2024-03-25T23:30:00-05:00\n'),
        ("a.CSV", f"Export\n\nID;Headline;Article Body;Published\r\na1;{TITLE};{TEXT};25.03.2024\r\n;;;\r\n"),
        ("a.csv", f"id;title;text;date\na1;{TITLE};{TEXT};25 March 2024\n".encode("cp1252")),
        ("a.txt", f"id\ttitle\ttext\tdate\na1\t{TITLE}\t{TEXT}\t3/25/24\n".encode("utf-16")),
        ("a1.md", f'---\ntitle: "{TITLE}"\ndate: 2024-03-25\n---\n\n{TEXT}\n'),
    ],
)
def test_every_form_gives_the_same_document(read, name, content):
    assert read(name, content) == ([STORM], [])


@pytest.mark.parametrize(
    "content",
    [
        f"{TITLE}\n{TEXT}",
        f"\ufeff\r\n{TITLE}\r\n\r\n{TEXT}\r\n",
        f"# {TITLE} #\n\n{TEXT}",
        f"{TITLE}\n=====\n{TEXT}",
    ],
)
def test_the_first_line_is_the_headline(read, content):
    assert read("a1.txt", content) == ([replace(STORM, date=None)], [])


def test_a_lone_line_or_a_paragraph_is_no_headline(read):
    for text in (TEXT, f"{TEXT * 6}\n\nMore.", "A storm tore the roofs from a\nhundred houses."):
        assert read("a.txt", text)[0] == [Document(id="a", text=text)]


def test_a_saved_page_gives_its_article_alone(read):
    paragraphs = [
        f"Crews in district {number} worked through the night to clear the roads." for number in range(6)
    ]
    page = f"""<!DOCTYPE html><html><head><title>{TITLE}</title>
        <meta property="article:published_time" content="2024-03-25T08:00:00Z">
        <link rel="canonical" href="https://example.org/storm"></head>
        <body><nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
        <article><h1>{TITLE}</h1><p>{"</p><p>".join(paragraphs)}</p></article>
        <footer>Subscribe today</footer></body></html>"""
    expected = replace(STORM, text="\n".join(paragraphs), url="https://example.org/storm")
    assert read("a1.html", page) == ([expected], [])
    archive = EmailMessage()
    archive.set_content(page, "html", cte="quoted-printable")
    assert read("a1.mhtml", bytes(archive)) == ([expected], [])

    bylined = page.replace("published_time", "x").replace("2024-03-25T08:00:00Z", "")
    bylined = bylined.replace("</h1>", '</h1><p class="date">03/04/2024</p>')
    assert "ambiguous" in read("a1.html", bylined)[1][0]
    assert read("a1.html", bylined, day_first=False)[0][0].date == "2024-03-04"


def test_a_table_that_quotes_no_cells_keeps_its_quotation_marks(read):
    document = Document(id="7", title='"Never again," says mayor', text=TEXT)
    assert read("a.tsv", f"id\ttitle\ttext\n7.0\t{document.title}\t{TEXT}\n") == ([document], [])


def test_other_columns_are_named_by_options(read):
    content = f'ref,caption,words,day\na1,{TITLE},"{TEXT}",2024-03-25\n'
    assert "--text-column" in read("a.csv", content)[1][0]
    assert read("a.csv", content, id="ref", title="caption", text="words", date="day") == ([STORM], [])
    assert "no column 'nope'" in read("a.csv", content, text="words", title="nope")[1][0]


def test_an_ambiguous_date_is_settled_by_the_file_or_an_option_but_never_guessed(read):
    content = "text,date\nOne.,01/02/2024\n"
    assert "line 2: the date 01/02/2024 is ambiguous" in read("a.csv", content)[1][0]
    assert read("a.csv", content, day_first=False)[0][0].date == "2024-01-02"
    assert read("a.csv", content + "Two.,13/02/2024\n")[0][0].date == "2024-02-01"


@pytest.mark.parametrize(
    ("value", "day"),
    [
        (20240305, "2024-03-05"),
        ("45356", "2024-03-05"),
        (1709640000000, "2024-03-05"),
        ("2024/03/05", "2024-03-05"),
        ("Tue, 05 Mar 2024 23:00:00 EST", "2024-03-05"),
        ("March 5th, 1865", "1865-03-05"),
        ("4/6/42", "1942-06-04"),
        (-870307200000, "1942-06-04"),
        ("202403051015", "2024-03-05"),
        ("45356,5", "2024-03-05"),
        ("Published March 5, 2024", "2024-03-05"),
        ("240305", None),
        ("March 2024", None),
        ("2024-02-30", None),
        ("N/A", None),
    ],
)
def test_dates(value, day):
    assert read_date(value, day_first=True) == day


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", " \n", "empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
        ("a.xlsx", b"PK\x03\x04", "as CSV"),
        ("a.pdf", "%PDF-1.4\nplain bytes", "not a text file"),
        ("a.txt", "{\\rtf1 Words}", "Rich Text"),
        ("a.txt", "word " * MAX_CHARACTERS, "too long"),
        ("a.json", '{"text": "cut', "not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", "[]", "no documents"),
        ("a.json", '{"name": "a package"}', "--text-column"),
        ("a.csv", 'id,text\n1,"never closed\n2,More.\n', "1 line(s) after it"),
        ("a.csv", "id,text\n1,A comma, unquoted.\n", "3 cells under 2 columns"),
        ("a.jsonl.gz", b"not gzip", "cannot be read"),
        ("a.xml", "<rss></rss>", "not in the format"),
        ("a.html", "<html><body></body></html>", "no article"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_a_message_with_its_name_and_the_cause(read, name, content, cause):
    documents, (error,) = read(name, content)
    assert not documents
    assert name in error and cause in error


def test_dates_that_name_no_day_get_one_notice_a_file(read, caplog, monkeypatch):
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    monkeypatch.setattr(log, "propagate", False)
    documents, _ = read("a.csv", "text,date\nOne.,2024-03\nTwo.,\nThree.,####\n")
    [notice] = caplog.messages
    assert len(documents) == 3 and "2 document(s)" in notice and "'####' in line 4" in notice


def test_a_bad_line_costs_only_itself(read):
    lines = [
        '{"id": "x", "text": "cut',
        json.dumps(RECORD),
        '{"id": "y", "text": ""}',
        '{"text": "\\ud83d"}',
        "7",
    ]
    documents, errors = read("a.jsonl", "\n".join(lines))
    assert documents == [STORM]
    assert [error.split(": ")[1] for error in errors] == ["line 1", "line 3", "line 4", "line 5"]


def test_the_encoding_of_a_large_file_is_not_misjudged_where_its_sample_ends(read):
    for padding in ("", " "):
        rows = "".join(f"{number},{'é' * 60_000} end\n" for number in range(10))
        documents, errors = read("a.csv", f"id,text{padding}\n{rows}")
        assert ({document.text for document in documents}, errors) == ({f"{'é' * 60_000} end"}, [])


def test_folders_are_searched_and_files_of_one_name_stay_apart(tmp_path):
    for name in ("a/report.txt", "b/report.txt", "README.md", ".git/x.txt", "a/report_files/ad.txt", "a.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"Report\nThe flood reached the town, says {name}.")
    documents = list(read_documents([tmp_path, tmp_path / "a"]))
    assert len({document.id for document in documents}) == len(documents) == 2
    with pytest.raises(InputError, match="No such file"):
        list(read_documents([tmp_path / "missing.txt"]))


ANNOTATED = {
    "id": "a",
    "title": "Sit-in ends",
    "text": "They marched. The protest ended.",
    "chains": [
        {
            "realis": "actual",
            "mentions": [{"start": 18, "end": 25}, {"field": "title", "start": 0, "end": 6}],
        },
        {"name": "the march", "mentions": [{"start": 5, "end": 12, "text": "marched"}]},
    ],
    "sub_chains": [[1, 0]],
    "relations": [{"source": {"start": 5, "end": 12}, "target": {"start": 18, "end": 25}, "kind": "BEFORE"}],
}


def test_annotations_are_read_as_given(read):
    (document,), _ = read("a.json", json.dumps(ANNOTATED))
    protest, marched = Mention("text", 18, 25, "protest", 2), Mention("text", 5, 12, "marched", 1)
    assert document.chains == (
        Chain(mentions=(Mention("title", 0, 6, "Sit-in", 0), protest), name="Sit-in", realis="Actual"),
        Chain(mentions=(marched,), name="the march"),
    )
    assert document.sub_chains == ((1, 0),)
    assert document.relations == (Relation(marched, protest, "BEFORE"),)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"chains": [{"mentions": [{"start": 5, "end": 99}]}]}, "not within the text"),
        ({"chains": [{"mentions": [{"start": 4, "end": 11, "text": "marched"}]}]}, "not 'marched'"),
        ({"chains": [{"mentions": []}]}, "no mentions"),
        ({"chains": "all"}, "list of objects"),
        ({"sub_chains": [[0, 2]]}, "indexes"),
        (
            {"relations": [{"source": {"start": 0, "end": 4}, "target": {"start": 5, "end": 12}}]},
            "not a mention",
        ),
    ],
)
def test_annotations_that_do_not_fit_the_text_are_refused(read, change, cause):
    documents, (error,) = read("a.json", json.dumps(ANNOTATED | change))
    assert not documents and cause in error


texts = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"], include_characters="\t\n\r")).map(
    lambda text: f"A {text}."
)


@settings(max_examples=60)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_any_text_comes_back_unchanged(read, articles, separator):
    records = [{"id": f"d{n}", "title": title, "text": text} for n, (title, text) in enumerate(articles)]
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([records[0], *(record.values() for record in records)])
    expected = ([Document(**record) for record in records], [])
    assert read("a.csv", table.getvalue()) == expected
    assert (
        read("a.jsonl", "\n".join(json.dumps(record, ensure_ascii=False) for record in records)) == expected
    )


keys = st.sampled_from([*ANNOTATED, "date", "url", "mentions", "start", "end", "field", "realis", "source"])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=10,
)


@settings(max_examples=300)
@given(
    st.sampled_from(["a.txt", "a.md", "a.csv", "a.json", "a.xml"]),
    st.binary(max_size=40)
    | st.text('text,;"\r\n{}[]<>#-1 ').map(lambda text: f"id,text\n{text}")
    | values.map(json.dumps)
    | st.dictionaries(keys, values, max_size=2).map(lambda change: json.dumps(ANNOTATED | change)),
)
def test_any_input_gives_documents_or_a_message(read, name, content):
    documents, errors = read(name, content)
    assert documents or errors
