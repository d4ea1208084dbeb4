import shutil
import subprocess
import sys
import time

import pytest
from support.news import annotated, news_graph

from eventkb import KnowledgeBase
from eventkb.app import news
from eventkb.app.central import central_of
from eventkb.app.news import NewsCounts, infer_central, infer_news
from eventkb.documents import Document
from eventkb.errors import EventKBError, InputError
from eventkb.inference.central.methods import Method
from eventkb.inference.central.pipeline import analyse_news
from eventkb.inference.weights import Weights

NOTHING = NewsCounts(0, 0, 0)
EXPLOSION = Document(
    id="blast",
    title="Explosion destroys factory",
    text="An explosion destroyed a factory on Monday. The blast injured three workers, police said.",
)
GIVEN = annotated("given", "Students march", "They sang.", [("march", 0)], [("sang", 1)])


def many(count):
    return [
        Document(
            id=f"d{n:03}", title=f"Fire {n} destroys mill", text=f"A fire destroyed mill {n // 2} on Monday."
        )
        for n in range(count)
    ]


def central_words(kb, id):
    method, choices = kb.central_events([id])[id]
    return method, [mention.text for mention in kb.document(id).chains[choices[0].chain].mentions]


def test_raw_news_gets_chains_and_annotations_stay(kb, cli):
    kb.add_documents([EXPLOSION, GIVEN, Document(id="eventless", text="Blue.")])
    assert cli("infer", "central", "--workers", "1").exit_code == 0
    method, words = central_words(kb, "blast")
    assert method == "default" and "explosion" in words
    assert kb.document("given") == GIVEN
    assert kb.central_events(kb.document_ids()).keys() == {"blast", "given"}
    assert infer_news(kb) == NOTHING


def test_only_new_documents_or_new_models_cause_work(kb, monkeypatch):
    kb.add_documents([EXPLOSION])
    infer_central(kb)
    kb.add_documents([GIVEN])
    assert infer_central(kb) == 1
    before = news_graph(kb)
    monkeypatch.setattr(news, "news_version", lambda home: "retrained")
    assert infer_central(kb) == 2
    assert news_graph(kb) == before


def test_a_knowledge_base_uses_the_models_of_its_own_home(tmp_path, monkeypatch):
    for model in Weights.central.own(tmp_path / "a"), Weights.chains.own(tmp_path / "b") / "triggers.npz":
        model.parent.mkdir(parents=True)
        model.write_text("damaged")
    monkeypatch.setenv("EVENTKB_HOME", str(tmp_path / "a"))
    [finding] = central_of(KnowledgeBase(tmp_path / "c"), [EXPLOSION])
    assert finding.choices
    monkeypatch.setenv("EVENTKB_HOME", str(tmp_path / "c"))
    with pytest.raises(InputError, match=r"triggers\.npz"):
        list(central_of(KnowledgeBase(tmp_path / "b"), [EXPLOSION]))


def test_a_worker_with_other_models_is_refused(tmp_path):
    def documents():  # read after the command has noted its models, and before a worker loads its own
        shutil.copytree(Weights.chains.shipped, Weights.chains.own(tmp_path))
        (Weights.chains.own(tmp_path) / "realis.npz").write_text("another")
        yield EXPLOSION

    with pytest.raises(EventKBError, match="other models"):
        list(analyse_news(documents(), home=tmp_path))


def test_a_method_stands_until_another_is_asked_for(kb):
    kb.add_documents([EXPLOSION])
    assert infer_central(kb, method=Method.headline) == 1
    assert infer_central(kb, method=Method.headline) == infer_central(kb) == 0
    method, words = central_words(kb, "blast")
    assert method == "headline" and "destroys" in words
    assert infer_central(kb, method=Method.default) == 1
    assert central_words(kb, "blast")[0] == "default"


def test_with_nothing_due_no_model_is_loaded(kb, server_environment):
    kb.add_documents([EXPLOSION])
    infer_news(kb)
    script = (
        "import sys; from eventkb import KnowledgeBase; from eventkb.app.news import infer_news\n"
        "print(infer_news(KnowledgeBase()), {'spacy', 'onnxruntime', 'sklearn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == f"{NOTHING} set()"


def clean_graph(kb, documents):
    """What one undisturbed run makes of documents that are then stored afresh."""
    kb.add_documents(documents)
    infer_news(kb, workers=1)
    graph = news_graph(kb)
    kb.reset()
    kb.add_documents(documents)
    return graph


def test_a_killed_run_and_a_second_give_the_clean_graph(kb, server_environment):
    clean = clean_graph(kb, many(110))
    process = subprocess.Popen([sys.executable, "-m", "eventkb.app", "infer", "central", "--workers", "2"])
    while process.poll() is None and not kb.central_events(["d000"]):
        time.sleep(0.01)
    process.kill()
    assert process.wait() != 0
    assert infer_news(kb, workers=1).central < 110
    assert news_graph(kb) == clean


def test_a_dask_cluster_gives_the_same_graph(kb):
    distributed = pytest.importorskip("distributed")
    clean = clean_graph(kb, [EXPLOSION, GIVEN])
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        infer_news(kb, scheduler=cluster.scheduler_address)
    assert news_graph(kb) == clean
