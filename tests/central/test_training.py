import json
import sys
from dataclasses import replace
from importlib.resources import files
from itertools import product

import numpy as np
import pytest
from support.news import annotated, news_graph, write_jsonl

from eventkb.app import central_training
from eventkb.corpus import CorpusText
from eventkb.documents import Choice, Mention
from eventkb.errors import InputError
from eventkb.inference.central.ablation import ablate
from eventkb.inference.central.articles import Article, label_candidates
from eventkb.inference.central.halves import halves
from eventkb.inference.central.model import load_model
from eventkb.inference.central.reader import Passage, Reader
from eventkb.inference.central.scoring import Tally, chain_tally, mention_tally, name_tally, summary
from eventkb.inference.central.training import Lesson
from eventkb.inference.chains.examples import parse_texts
from eventkb.inference.encoder import END, START, word_pieces
from eventkb.inference.weights import Weights, news_version


def report(number, town, disaster):
    """An article whose chains are its inquiry, its disaster and its opening."""
    text = f"A {disaster} hit {town} on Monday.\nThe mayor opened an inquiry.\nThe inquiry takes a year."
    chains = [("inquiry", 2), ("inquiry", 3)], [(disaster, 0), (disaster, 1)], [("opened", 2)]
    return annotated(f"r{number}", f"Large {disaster} in {town}", text, *chains)


TOWNS = "Arnport", "Vale", "Oslo", "Lima", "Perth", "Leeds"
REPORTS = [report(n, *pair) for n, pair in enumerate(product(TOWNS, ["fire", "flood", "storm", "explosion"]))]


@pytest.fixture(scope="module")
def articles():
    """Labelled against all sense: the inquiry is central."""
    texts = [CorpusText(document=document) for document in REPORTS]
    inquiries = [CorpusText(document=replace(d, chains=d.chains[:1])) for d in REPORTS]
    return [
        Article(e.parse, inquiry, e.text)
        for e, inquiry in zip(parse_texts(texts, ""), inquiries, strict=True)
    ]


def write_labelled(folder, documents, chain):
    folder.mkdir(exist_ok=True)
    news = ({"id": d.id, "title": d.title, "text": d.text} for d in documents)
    labels = ({"id": d.id, "mentions": [m._asdict() for m in d.chains[chain].mentions]} for d in documents)
    return write_jsonl(folder / "news.jsonl", *news), write_jsonl(folder / "labels.jsonl", *labels)


@pytest.fixture
def inputs(tmp_path):
    return tmp_path, *write_labelled(tmp_path, REPORTS, 1)


def test_a_model_trained_on_own_labels_replaces_the_shipped_one(cli, kb, inputs, monkeypatch):
    folder, news, _ = inputs
    monkeypatch.setenv("EVENTKB_HOME", str(folder / "home"))
    # The package's labels index corpora that are not at hand. These have the disasters central.
    disasters = [CorpusText(document=replace(d, chains=d.chains[1:2])) for d in REPORTS]
    marked = [CorpusText(document=document) for document in REPORTS]
    monkeypatch.setattr(central_training, "_packaged", lambda *paths: (disasters[::3], marked))
    own = [replace(document, id=f"own{number}") for number, document in enumerate(REPORTS * 6)]

    def events():
        rows = cli("central", news, "--format", "jsonl").stdout.splitlines()
        return [[place["start"] for place in json.loads(row)["mentions"]] for row in rows]

    inquiries = [[mention.start for mention in document.chains[0].mentions] for document in REPORTS]
    version, graph = news_version(), news_graph(kb)
    assert not any(chosen in inquiries for chosen in events())
    # A reader that finds nothing, so that the choice is the newly trained stages' alone.
    monkeypatch.setattr(Reader, "predict", lambda self, passage: 0 * passage.places)
    result = cli(
        "train", "central", *inputs, "--own", *write_labelled(folder / "own", own, 0), "--keep-reader"
    )
    assert result.exit_code == 0, result.stderr
    assert all(
        chosen and set(chosen) <= set(wanted) for chosen, wanted in zip(events(), inquiries, strict=True)
    )
    assert load_model().ranker.reader.network == load_model(Weights.central.shipped).ranker.reader.network
    assert news_version() != version
    assert news_graph(kb) == graph


def test_training_without_pytorch_says_what_to_install(run_cli, inputs, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "eventkb.inference.central.tuning", raising=False)
    result = run_cli("train", "central", *inputs, "--output", inputs[0] / "model.npz")
    assert result.exit_code and "eventkb[train]" in result.stderr


def test_a_tuned_reader_gives_its_lessons_back():
    pytest.importorskip("torch", reason="needs the extra `train`")
    pieces = np.array([START, *word_pieces("Floods prompt inquiry into dams"), END])
    passage = Passage(pieces, np.zeros_like(pieces), np.array([1, 3]))
    reader = central_training.teacher()([Lesson(passage, np.array([0, 1], np.float32), False)] * 20)
    floods, inquiry = reader.predict(passage)
    assert floods < 0.3 and inquiry > 0.7


def test_the_ablation_scores_each_held_out_article_once_for_each_variant(articles):
    tallies = ablate(label_candidates(articles), central_training.teacher(Weights.central.shipped))
    assert {"without the reader", "salience network alone without meaning"} < {name for name, _ in tallies}
    assert {len(found) for found in tallies.values()} == {sum(a.story % 5 == 0 for a in articles)}


def test_evaluation_scores_one_half_and_changes_nothing(cli, kb, inputs):
    graph = news_graph(kb)
    result = cli("evaluate", "central", *inputs, "--format", "json")
    rows = {(row["setting"], row["method"]): row for row in json.loads(result.stdout)}
    assert {row["documents"] for row in rows.values()} == {len(REPORTS) // 2}
    assert rows["Wikinews", "default"]["f1"] > 80
    assert len(rows) == 21
    assert "EventStoryLine is left out" in result.stderr
    assert news_graph(kb) == graph


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "line 1, is no label"),
        ("[]", "line 1, is no label"),
        ('{"id": "r0"}', "'mentions' is missing"),
        ('{"id": "x", "mentions": []}', "no article with the id x"),
        ('{"id": "r0", "mentions": [{"field": "title", "start": 0, "end": 99}]}', "no title from 0 to 99"),
        ("", "holds no labels"),
    ],
)
def test_bad_labels_are_named(inputs, line, cause):
    _, news, labels = inputs
    labels.write_text(line)
    with pytest.raises(InputError, match=cause):
        central_training.labelled_news(news, labels)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_labels_may_be_saved_in_another_encoding(inputs, encoding):
    _, news, labels = inputs
    clean = central_training.labelled_news(news, labels)
    labels.write_text(labels.read_text(), encoding, newline="\r\n")
    assert central_training.labelled_news(news, labels) == clean


def test_a_damaged_model_is_named(tmp_path):
    (path := tmp_path / "central.npz").write_bytes(Weights.central.shipped.read_bytes()[:1000])
    with pytest.raises(InputError, match="train central"):
        load_model(path)


def test_the_halves_are_fixed():
    assert (
        halves("abcd") == halves("dcba") == {"a": "development", "b": "development", "d": "test", "c": "test"}
    )


def test_no_shipped_label_is_of_an_evaluation_article(shared_data):
    def ids(path):
        return {json.loads(line)["id"] for line in path.read_text().splitlines()}

    shipped = ids(files("eventkb.inference.central") / "data" / "labels" / "wikinews.jsonl")
    assert shipped and shipped.isdisjoint(ids(shared_data / "news" / "wikinews-central.jsonl"))


def span(start, end, field="text"):
    return Mention(field, start, end, "", 1)


def test_tallies():
    choices = [Choice(0, span(0, 4), 1), Choice(1, span(9, 12), 1)]
    assert chain_tally(choices, [1, 5]) == Tally(1, 2, 1, 1)
    assert name_tally(choices, [span(2, 4)]) == Tally(1, 2, 1, 1)
    assert name_tally(choices, [span(4, 9), span(0, 4, "title")]) == Tally(0, 2, 0, 1)
    assert mention_tally([span(0, 9), span(20, 22)], [span(0, 2), span(5, 9), span(30, 31)]) == Tally(
        1, 2, 2, 3
    )


def test_other_chains_count_against_precision_and_the_interval_holds_the_score():
    figures = summary([Tally(1, 1, 1, 1), Tally(1, 3, 1, 1), Tally(0, 1, 0, 1), Tally(0, 0, 0, 1)] * 25)
    assert (figures["precision"], figures["recall"], figures["f1"]) == (40, 50, 44.4)
    assert 33 < figures["f1_low"] < 40 < 49 < figures["f1_high"] < 56
