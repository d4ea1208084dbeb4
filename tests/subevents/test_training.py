"""`train subevents`, and the models' files."""

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from support.pages import article
from support.subevents import arn_war, predictions, wars

from eventkb.app.subevents import infer_subevents, reset_subevents, train_subevents
from eventkb.inference.learning.blend import Blend, Recipe
from eventkb.inference.subevents import sample
from eventkb.inference.subevents.files import shipped_file
from eventkb.inference.subevents.options import Family
from eventkb.inference.subevents.sample import Sample
from eventkb.inference.subevents.seri import SUB, parse_pairs
from eventkb.inference.subevents.storage import load
from eventkb.inference.weights import Weights


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTKB_HOME", str(tmp_path))


def models(kb):
    return {edge["model"].partition("-")[0] for edge in predictions(kb).values()}


def test_infer_uses_the_trained_model_until_it_is_reset(kb, cli):
    kb.add_pages([*wars(), *arn_war()])
    trained = cli("train", "subevents")
    assert trained.exit_code == 0 and str(Weights.subevents.own(kb.home)) in trained.stdout
    cli("infer", "subevents")
    assert models(kb) == {"own"} and ("Battle of Arn", "Coast campaign") in predictions(kb)
    cli("infer", "subevents", "--model", "default")
    assert models(kb) == {"default"}
    assert "deleted" in cli("train", "subevents", "--reset").stderr
    assert infer_subevents(kb).model.startswith("default") and not reset_subevents(kb)


def test_rulings_feed_training(kb, tmp_path):
    kb.add_pages([*wars(), *arn_war()])
    before = train_subevents(kb, model="seri", output=tmp_path / "before.npz", workers=1)
    kb.confirm("Battle of Arn", "Coast campaign")
    kb.reject("Siege of Dun", "Arn War")
    after = train_subevents(kb, model="seri", output=tmp_path / "after.npz", workers=1)
    assert (after.pairs, after.related, after.rulings) == (before.pairs + 2, before.related + 1, 2)
    assert not Weights.subevents.own(kb.home).exists()
    world = Sample.read(kb)
    [pair] = [pair for pair in world.pairs if pair[:2] == ("Siege of Dun", "Arn War")]
    parsed = parse_pairs([pair], workers=1).values()
    old, new = (load(counts.file).model.classes(parsed)[0, SUB] for counts in (before, after))
    assert new < old


def test_a_file_that_cannot_be_written_is_refused_before_training(kb, cli, tmp_path):
    (tmp_path / "file").touch()
    result = cli("train", "subevents", "--output", tmp_path / "file" / "model.npz")
    assert result.exit_code == 1 and "file" in result.stderr and "Too little" not in result.stderr


def test_the_papers_model_ships_and_can_be_trained_in_its_variants(kb, cli):
    kb.add_pages([*wars(), *arn_war()])
    assert cli("infer", "subevents", "--model", "seri", "--workers", "1").exit_code == 0
    assert models(kb) == {"seri"}
    options = "--model", "seri", "--features", "ngrams", "--uni-directional", "--workers", "1"
    assert cli("train", "subevents", *options).exit_code == 0
    infer_subevents(kb, workers=1)
    assert models(kb) == {"own"} and ("Battle of Arn", "Coast campaign") in predictions(kb)
    assert "belong to the model seri" in cli("train", "subevents", "--uni-directional").stderr


@pytest.mark.parametrize("family", Family)
def test_the_order_of_a_pair_does_not_matter(kb, family):
    kb.add_pages(arn_war())
    world, model = Sample.read(kb), load(shipped_file(family)).model
    guesses = model.guess(world.pairs, world.facts)
    assert guesses and guesses == model.guess([pair.reversed() for pair in world.pairs], world.facts)


ONE_CLASS = [article("Arn War"), *(article(f"Battle {n}", "Arn War", links=["Arn War"]) for n in range(30))]


@pytest.mark.parametrize("pages", [[], arn_war(stated=True), ONE_CLASS], ids=["empty", "tiny", "one class"])
@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_too_few_labels_get_a_clear_message(kb, cli, pages, command):
    kb.add_pages(pages)
    result = cli(command, "subevents")
    assert result.exit_code == 1 and "Too little to learn from" in result.stderr
    assert not Weights.subevents.own(kb.home).exists()


@pytest.mark.parametrize(
    "content", [b"", b"not a model", shipped_file(Family.default).read_bytes()[:5000]], ids=len
)
def test_a_damaged_model_names_the_way_back(kb, cli, content):
    Weights.subevents.own(kb.home).parent.mkdir()
    Weights.subevents.own(kb.home).write_bytes(content)
    result = cli("infer", "subevents")
    assert result.exit_code == 1 and "damaged" in result.stderr and "--reset" in result.stderr


def test_a_large_graph_is_sampled_with_rulings_first_and_whole_chains(kb, monkeypatch):
    kb.add_pages([*wars(), *arn_war(), *(article(f"Lone raid {n}") for n in range(50))])
    kb.reject("Siege of Dun", "Arn War")
    monkeypatch.setattr(sample, "MAX_EVENTS", 20)
    world = Sample.read(kb)
    assert {"Siege of Dun", "Arn War"} <= world.facts.keys() and "Lone raid 1" not in world.facts
    assert all(parent in world.facts for _, parent in world.stated)


def test_a_dense_graph_is_sampled_down_to_the_limit_on_pairs(kb, monkeypatch):
    kb.add_pages(article(f"Raid {n}", "Arn War", links=[f"Raid {n ^ 1}"]) for n in range(600))
    monkeypatch.setattr(sample, "MAX_PAIRS", 200)
    assert 50 <= len(Sample.read(kb).pairs) <= 200


def test_stored_trees_answer_as_scikit_learns_do(monkeypatch):
    rows = np.random.default_rng(0).normal(size=(1200, 4)).round(1)
    data = rows, rows[:, 0] * rows[:, 1] > rows[:, 2], np.ones(len(rows))
    fitted, fit = [], HistGradientBoostingClassifier.fit
    monkeypatch.setattr(
        HistGradientBoostingClassifier, "fit", lambda *given: fitted.append(given[0]) or fit(*given)
    )
    boosted = Blend.fit(*data, recipe=Recipe(boosted=1, rounds=9, depth=4))
    assert np.allclose(
        Blend.from_arrays(boosted.arrays("x"), "x").logits(rows), fitted[0].decision_function(rows)
    )
    forest = Blend.fit(*data, recipe=Recipe(random=1))
    assert ((forest.logits(rows) > 0) == data[1]).mean() > 0.85
    assert forest.logits(rows)[700] == forest.logits(rows[700:701])[0]
