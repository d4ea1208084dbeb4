"""`evaluate subevents`: its arithmetic, its protocols and its label files."""

import json
import tarfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pages import event_graph
from support.subevents import arn_war, predictions, wars

from eventkb.app.subevents import evaluate_subevents, infer_subevents
from eventkb.app.wikipedia import ingest_wikipedia
from eventkb.errors import InputError
from eventkb.inference.subevents import protocols
from eventkb.inference.subevents.files import shipped_file
from eventkb.inference.subevents.options import Family
from eventkb.inference.subevents.sample import Sample
from eventkb.inference.subevents.scores import Outcome, calibration_error, score
from eventkb.inference.subevents.storage import load
from eventkb.inference.subevents.training import Trainer
from eventkb.ingest.wikipedia.pair_labels import read_pair_labels
from eventkb.pages import Revision
from eventkb.pairs import Labelled


def outcomes(*cases):
    return [Outcome(Labelled(str(n), "b", gold), *answer) for n, (gold, *answer) in enumerate(cases)]


def test_a_wrong_direction_is_wrong_and_folds_are_averaged():
    fold = outcomes(("sub", "sub"), ("sub", "sup"), ("sup", "none"), ("sup", "none"), ("none", "none"))
    result = score([fold])
    assert (result.precision, result.recall, result.f1) == (50, 25, 33.3)
    assert result.low < result.f1 < result.high
    assert score([fold, outcomes(("sup", "sup")), []]).f1 == 66.7


def test_calibration_error_weighs_each_bins_gap():
    assert calibration_error(outcomes(("sub", "sub", 0.5), ("none", "sub", 0.5), ("sub", "none"))) == 0
    assert calibration_error(outcomes(("sub", "sub", 0.6), ("none", "sub", 1.0))) == 0.7


def restated(kb, pages, hidden):
    """Gives the events in `hidden` another parent, and their children another hidden one."""
    first, second, *_ = sorted(hidden)
    kb.add_pages(
        replace(page, parents=(second if page.title == first else first,), revision=Revision(2))
        for page in pages
        if hidden.intersection((page.title, *page.parents)) and page.title != second
    )


def test_new_articles_get_the_same_predictions_whatever_their_hidden_labels(kb):
    kb.add_pages(pages := wars())
    hidden = protocols.event_folds(Sample.read(kb), seed=0)[0]

    def predict():
        sample = Sample.read(kb)
        return protocols.hold_out_events(kb, sample, Trainer(sample), hidden, sorted(kb.labels()))

    before = predict()
    restated(kb, pages, hidden)
    after = predict()
    assert before.tested != after.tested
    assert before.prediction.edges and before.prediction == after.prediction


def test_the_papers_protocol_sees_no_test_label_and_no_infobox(kb):
    kb.add_pages(pages := wars())
    labels = sorted(kb.labels())
    before = next(protocols.pair_folds(Sample.read(kb), labels, labels, seed=0))
    flipped = {"sub": "none", "sup": "none", "none": "sub"}
    changed = [pair._replace(label=flipped[pair.label]) if pair in before.tested else pair for pair in labels]
    other_boxes = {
        "parents": ("Other War",),
        "dates": None,
        "place": "Elsewhere",
        "kind": "storm",
        "infobox": "storm",
    }
    kb.add_pages(replace(page, revision=Revision(2), **other_boxes) for page in pages)
    after = next(protocols.pair_folds(Sample.read(kb), changed, changed, seed=0))
    assert before.tested != after.tested
    assert before.prediction.edges and before.prediction == after.prediction


def test_the_scored_edges_are_those_that_infer_writes(kb):
    kb.add_pages(wars(stated_share=0.5))
    infer_subevents(kb, workers=1)
    scored = protocols.Prediction.of(load(shipped_file(Family.default)).model, Sample.read(kb)).edges
    assert scored and scored == {key: edge["confidence"] for key, edge in predictions(kb).items()}


def test_the_papers_table_has_eight_rows_is_seeded_and_changes_nothing(kb, cli):
    kb.add_pages(wars())
    graph = event_graph(kb)
    rows = json.loads(
        cli("evaluate", "subevents", "--protocol", "paper", "--workers", "1", "--format", "json").stdout
    )
    assert [row["model"] for row in rows[::3]] == [
        "seri, uni: context",
        "seri, uni: + section",
        "seri, bi: + dependencies",
    ]
    assert len(rows) == 8 and rows[-1]["f1"] > 80
    assert rows == evaluate_subevents(kb, protocols=["paper"], workers=1)
    assert event_graph(kb) == graph


def test_the_halves_divide_a_set_in_the_same_way_for_every_seed(kb):
    kb.add_pages(wars())
    first, second = (
        {
            row["set"]: row["pairs"]
            for row in evaluate_subevents(kb, protocols=["in-use"], halves=True, seed=seed)
        }
        for seed in (0, 1)
    )
    assert first == second
    assert first["graph, development half"] + first["graph, held-out half"] == first["graph"]


def test_outside_labels_are_scored_by_set_with_titles_as_typed(kb, cli, tmp_path):
    kb.add_pages(arn_war(stated=True))
    file = tmp_path / "pairs.tsv"
    file.write_text(
        "a\tb\tlabel\tset\narn_war\tcoast campaign\tsup\tnear\nBattle of Arn\tVale War\tnone\tnear\n"
        "Battle of Arn\tArn War\tsub\tunlinked\nBattle of Nowhere\tArn War\tsub\tunknown\n"
    )
    result = cli("evaluate", "subevents", "--pairs", file, "--format", "json")
    assert "Battle of Nowhere" in result.stderr
    scores = {(row["set"], row["scored"]): row["f1"] for row in json.loads(result.stdout)}
    assert scores == {
        ("near", "labels"): 100,
        ("near", "closure"): 100,
        ("unlinked", "labels"): 100,
        ("unlinked", "closure"): 100,
        ("unknown", "labels"): 0,
        ("unknown", "closure"): 0,
    }


def test_the_shipped_model_reads_football_which_it_never_saw(kb, shared_data, tmp_path):
    with tarfile.open(shared_data / "wikipedia" / "html.tar.xz") as archive:
        pages = (member for member in archive if member.name.startswith("events-html/football/"))
        archive.extractall(tmp_path, members=pages, filter="data")
    ingest_wikipedia(kb, [tmp_path], workers=1)
    header, *lines = (shared_data / "wikipedia" / "pairs.tsv").read_bytes().splitlines(keepends=True)
    file = tmp_path / "pairs.tsv"
    file.write_bytes(b"".join([header, *(line for line in lines if b"\tfootball" in line)]))
    trained = load(shipped_file(Family.default))
    assert not any(map(trained.has_seen, read_pair_labels(file)["football"]))
    rows = evaluate_subevents(kb, pairs=file)
    assert len(rows) == 4 and all(row["f1"] >= 96 and row["calibration_error"] <= 0.05 for row in rows)


PAIRS = [Labelled("Siege of Orléans, 1429", '"Arn" War – east', "sub"), Labelled("A", "B", "none")]
TABS = 'a\tb\tlabel\nSiege of Orléans, 1429\t"Arn" War – east\tsub\nA\tB\tnone\n'


@pytest.mark.parametrize(
    "content",
    [
        *(TABS.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("My pairs\n\n" + TABS.replace("\t", " ; ").replace("sub", "SUB") + ";;\n")
        .replace("\n", "\r\n")
        .encode(),
        'Label,A,B\nsub,"Siege of Orléans, 1429","""Arn"" War – east"\n\nNone,A,B'.encode(),
    ],
    ids=["utf-8", "bom", "utf-16", "windows", "semicolons under a title", "csv"],
)
def test_label_files_as_people_save_them(tmp_path, content):
    (tmp_path / "mine.txt").write_bytes(content)
    assert read_pair_labels(tmp_path / "mine.txt") == {"mine": PAIRS}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a header"),
        ("A\tB\tsub\n", "needs a header"),
        ("a,b,label\n", "no pairs"),
        ("a,b,label\nA,B,sub\nA,C,maybe\n", "Line 3 .* sub, sup or none"),
        ("a,b,label\nParis, 1871,B,sub\n", "Line 2 .* too many cells"),
    ],
)
def test_a_bad_label_file_names_the_cause(tmp_path, content, message):
    (tmp_path / "pairs.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_pair_labels(tmp_path / "pairs.csv")


@given(
    st.lists(st.sampled_from([b"a,b,label\n", b"A,B,sub", b'"', b"\n", b"\t", b",", b"\0", b"\xff"])).map(
        b"".join
    )
)
def test_any_label_file_is_read_or_refused(tmp_path, content):
    (tmp_path / "pairs.csv").write_bytes(content)
    try:
        sets = read_pair_labels(tmp_path / "pairs.csv")
    except InputError as error:
        assert "pairs.csv" in str(error)
    else:
        assert all(pair.a and pair.b for pair in sets["pairs"])
