"""Trains and scores the models behind event chains. Neither touches the knowledge base."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from eventkb.corpus import CorpusText
from eventkb.errors import InputError
from eventkb.inference.chains import evaluation, training
from eventkb.inference.chains.examples import Example, parse_texts
from eventkb.inference.chains.labels import with_all_chains, with_central_chain
from eventkb.inference.chains.models import load_models
from eventkb.inference.weights import Weights
from eventkb.ingest.news import corpora as readers
from eventkb.ingest.news import read_documents
from eventkb.progress import log


def train_chains(
    corpora: Path, wikinews: Path, *, annotated: Sequence[Path] = (), output: Path | None = None
) -> Path:
    """Train every stage and return the models' folder; by default the one that later runs use.

    `corpora` holds the folders `ecbplus` and `meantime`. `annotated` adds documents that come with chains.
    """
    output = output or Weights.chains.own()
    output.mkdir(parents=True, exist_ok=True)  # an unusable folder fails now, not after the training
    held_out = readers.DEV_TOPICS | readers.TEST_TOPICS
    texts = {
        "ecbplus": [text for text in readers.load_ecbplus(corpora / "ecbplus") if text.topic not in held_out],
        "meantime": readers.load_meantime(corpora / "meantime"),
        "wikinews": [CorpusText(document=document) for document in read_documents([wikinews])],
    }
    central = [text for name, corpus in texts.items() for text in with_central_chain(corpus, name)]
    whole = with_all_chains([*texts["wikinews"], *texts["ecbplus"]])
    if not whole:
        raise InputError(f"The labels fit no article of {wikinews}; it should be the Wikinews collection.")
    own = [CorpusText(document=document) for document in read_documents(annotated)]
    if raw := [text.document.id for text in own if text.document.chains is None]:
        raise InputError(f"The document {raw[0]} has no chains to learn from.")

    parts = texts["ecbplus"], texts["meantime"], [*whole, *own], central
    distinct = {text.raw: text for part in parts for text in part}
    parses = {
        example.parse.document: example.parse for example in parse_texts(list(distinct.values()), "texts")
    }
    examples = training.Corpora(*([Example(text, parses[text.raw]) for text in part] for part in parts))
    training.train(examples).save(output)
    return output


def evaluate_chains(corpora: Path, *, models: Path | None = None, dev: bool = False) -> list[dict[str, Any]]:
    """Score each stage on those of the folders `ecbplus`, `hieve` and `casie` that `corpora` holds.

    With `dev`, only the ECB+ development topics are scored.
    """
    networks = load_models(models)
    topics = readers.DEV_TOPICS if dev else readers.TEST_TOPICS
    chained: list[evaluation.Stage] = [evaluation.trigger_results, evaluation.coreference_results]
    plan: list[tuple[str, str, Callable[[Path], list[CorpusText]], list[evaluation.Stage]]] = [
        ("ecbplus", "ECB+ dev" if dev else "ECB+ test", partial(readers.load_ecbplus, topics=topics), chained)
    ]
    if not dev:
        plan.append(("hieve", "HiEve", readers.load_hieve, [*chained, evaluation.subevent_results]))
        plan.append(("casie", "CASIE", readers.load_casie, [evaluation.realis_results]))
    if not any((corpora / folder).is_dir() for folder, *_ in plan):
        raise InputError(f"{corpora} holds none of the folders {', '.join(folder for folder, *_ in plan)}.")
    rows = []
    for folder, name, load, stages in plan:
        if not (corpora / folder).is_dir():
            log.warning("%s is left out: there is no folder %s.", name, corpora / folder)
            continue
        examples = parse_texts(load(corpora / folder), name)
        for stage, system, measure, score in (result for run in stages for result in run(examples, networks)):
            figures = {key: round(value, 1) for key, value in score._asdict().items()}
            rows.append({"corpus": name, "stage": stage, "system": system, "measure": measure, **figures})
    return rows
