import json
from dataclasses import replace

import numpy as np
import pytest
from support.chains import ecb_xml, hieve_xml, write_corpora

from eventkb.corpus import CorpusText
from eventkb.documents import Document
from eventkb.errors import EventKBError, InputError
from eventkb.inference import encoder
from eventkb.inference.chains import analyse, training
from eventkb.inference.chains.contrasts import spliced_texts
from eventkb.inference.chains.examples import parse_texts
from eventkb.inference.chains.models import load_models
from eventkb.inference.learning.network import Features, Network, Recipe, fit
from eventkb.inference.weights import Weights
from eventkb.ingest.news import corpora


def central_text(content, date):
    document = corpora.read_annotated(content, "a.xml")
    return CorpusText(document=replace(document, date=date, chains=document.chains[:1], sub_chains=()))


def test_a_network_learns_from_values_and_categories_and_survives_saving(tmp_path):
    random = np.random.default_rng(0)
    features = Features(random.normal(5, 2, (2000, 2)).astype(np.float32), random.integers(2, size=(2000, 1)))
    labels = (features.values[:, 0] > 5) ^ features.categories[:, 0]
    recipe = Recipe(hidden=16, buckets=8, epochs=100, dropout=0, members=2)
    fit(features, labels, np.ones(2000, np.float32), classes=2, recipe=recipe).save(tmp_path / "n.npz")
    network = Network.load(tmp_path / "n.npz")
    assert (network.predict(features).argmax(axis=1) == labels).mean() > 0.95
    shared = Features(
        features.values[:, :1], features.categories, ((features.values[:, 1:], np.arange(2000)),)
    )
    assert np.allclose(network.predict(shared), network.predict(features), atol=1e-4)


def test_splicing_joins_two_stories_and_keeps_their_chains_apart():
    texts = [central_text(hieve_xml(), "2001-01-01"), central_text(hieve_xml(), "2002-01-01")]
    spliced = next(spliced_texts(parse_texts(texts, "texts"))).document
    own, other = spliced.chains
    assert all(spliced.text[m.start : m.end] == m.text for m in own.mentions + other.mentions)
    assert own.mentions[-1].end < spliced.text.index("\n") < other.mentions[0].start
    assert not list(spliced_texts(parse_texts(texts[:1] * 2, "texts")))


def test_own_models_replace_the_shipped_ones(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTKB_HOME", str(tmp_path / "home"))
    write_corpora(tmp_path)
    parts = (
        corpora.load_ecbplus(tmp_path / "ecbplus"),
        corpora.load_meantime(tmp_path / "meantime"),
        corpora.load_hieve(tmp_path / "hieve"),
        [central_text(ecb_xml(), "2001-01-01")],
    )
    models = training.train(training.Corpora(*(parse_texts(part, "texts") for part in parts)))
    document = Document(id="a", text="A storm hit the coast and flooded ten homes.")
    shipped = next(analyse([document])).triggers
    Weights.chains.own().mkdir(parents=True)
    assert Weights.chains.in_use() == Weights.chains.shipped
    models.save(Weights.chains.own())
    own = next(analyse([document])).triggers
    assert np.allclose(own, next(analyse([document], models=models)).triggers, atol=0.01)
    assert not np.allclose(own, shipped, atol=0.01)


def test_a_damaged_or_outdated_model_is_named(tmp_path):
    models = load_models(Weights.chains.shipped)
    models._replace(realis=models.triggers).save(tmp_path)
    with pytest.raises(InputError, match=r"realis\.npz.*another version"):
        load_models(tmp_path)
    (tmp_path / "triggers.npz").write_text("not a model")
    with pytest.raises(InputError, match=r"triggers\.npz"):
        load_models(tmp_path)


def test_evaluate_prints_every_stage_beside_its_baselines(run_cli, tmp_path):
    result = run_cli("evaluate", "chains", write_corpora(tmp_path), "--format", "json")
    f1 = {(row["corpus"], row["system"], row["measure"]): row["f1"] for row in json.loads(result.stdout)}
    assert f1["ECB+ test", "same lemma", "CoNLL"] == 100
    assert f1["HiEve", "all under the first event", "all pairs"] == 100
    assert f1["CASIE", "always Actual", "micro"] == 66.7
    assert {("HiEve", "published pairwise", "B³"), ("ECB+ test", "default", "head word")} < set(f1)


def test_commands_name_what_is_missing(run_cli, tmp_path):
    result = run_cli("evaluate", "chains", tmp_path)
    assert result.exit_code and "none of the folders ecbplus, hieve, casie" in result.stderr
    (tmp_path / "news.jsonl").write_text('{"id": "x", "text": "Rain fell."}\n')
    result = run_cli("train", "chains", write_corpora(tmp_path), tmp_path / "news.jsonl")
    assert result.exit_code and "should be the Wikinews collection" in result.stderr


def test_embeddings_are_unit_rows_that_reflect_meaning():
    quake, tremor, vote, _ = vectors = encoder.embed(["an earthquake", "a strong tremor", "a vote", ""])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert quake @ tremor > quake @ vote + 0.2
    assert encoder.embed([]).shape == (0, encoder.WIDTH)


def test_words_past_the_encoders_window_get_vectors():
    vectors, _ = encoder.encode_sentence(["rain"] * 600 + [" "])
    assert vectors[:-1].any(axis=1).all() and not vectors[-1].any()


def test_a_failed_download_says_what_to_do(tmp_path, monkeypatch):
    def offline(*arguments, **options):
        raise OSError("no route")

    monkeypatch.setenv("EVENTKB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    with pytest.raises(EventKBError, match=r"(?s)Could not download the encoder.*Check the connection"):
        encoder.fetch(encoder.MODEL, "main", ["tokenizer.json"])
