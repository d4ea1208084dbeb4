"""Trains and measures the recogniser of events without an infobox. Infoboxes supply the labels.

python -m eventkb.ingest.wikipedia.recognition_training --events PATH… --others PATH… [--write]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from eventkb.errors import EventKBError, InputError
from eventkb.event_names import reads_as_event
from eventkb.ingest.wikipedia.batches import read_files
from eventkb.ingest.wikipedia.content import Block
from eventkb.ingest.wikipedia.files import find_files
from eventkb.ingest.wikipedia.infoboxes import kind_of_infobox
from eventkb.ingest.wikipedia.lead import Lead
from eventkb.ingest.wikipedia.recognition import WEIGHTS_FILE, cues, is_candidate, is_event
from eventkb.pages import Article

_SUBJECTS = {
    "conflict": ("war", "campaign", "battle", "operation"),
    "unrest and attacks": ("attack", "uprising", "protest", "crisis"),
    "weather": ("storm", "storm season"),
    "disasters and accidents": ("earthquake", "disaster", "epidemic", "accident"),
    "elections": ("election",),
    "sport": ("sport",),
}


def fit(events: Sequence[Lead], others: Sequence[Lead]) -> dict[str, float]:
    """The weight of each cue, learned from the pages that the recogniser would be asked about."""
    examples = [
        (dict.fromkeys(cues(lead), 1), label)
        for label, leads in enumerate((others, events))
        for lead in leads
        if is_candidate(lead.title, lead.categories)
    ]
    if len({label for _, label in examples}) < 2:
        raise InputError("Training needs both events and other pages that resemble events.")
    vectors = DictVectorizer()
    model = LogisticRegression(C=0.3, class_weight="balanced", fit_intercept=False, max_iter=1000)
    model.fit(vectors.fit_transform(row for row, _ in examples), [label for _, label in examples])
    weights = zip(vectors.feature_names_, model.coef_[0], strict=True)
    return {cue: round(float(weight), 2) for cue, weight in weights}


def recalled_by_subject(events: Mapping[str, Sequence[Lead]], others: Sequence[Lead]) -> dict[str, int]:
    """How many events of each subject are recognised by a model that was trained without that subject."""
    recalled = {}
    for subject, held_out in events.items():
        weights = fit([lead for name, leads in events.items() if name != subject for lead in leads], others)
        recalled[subject] = sum(is_event(lead, weights) for lead in held_out)
    return recalled


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", nargs="+", type=Path, required=True, help="pages that are all events")
    parser.add_argument("--others", nargs="+", type=Path, required=True, help="unfiltered pages")
    parser.add_argument("--write", action="store_true", help="replace the weights that ship")
    options = parser.parse_args(arguments)

    events: dict[str, list[Lead]] = defaultdict(list)
    articles = list(_articles(options.events))
    print(_date_agreement(articles))
    for article in articles:
        subject = next((name for name, kinds in _SUBJECTS.items() if article.kind in kinds), "other")
        events[subject].append(_without_infobox(article))
    unfiltered = list(_articles(options.others))
    others = [_without_infobox(article) for article in unfiltered if _is_boxed_as_a_thing(article)]
    for subject, recalled in sorted(recalled_by_subject(events, others).items()):
        print(f"Recall, {subject} left out: {recalled} of {len(events[subject])}")

    weights = fit([lead for leads in events.values() for lead in leads], others)
    unboxed = [_without_infobox(article) for article in unfiltered if article.infobox is None]
    accepted = [lead for lead in unboxed if is_event(lead, weights)]
    print(f"Accepted among {len(unboxed)} pages without an infobox (never trained on): {len(accepted)}")
    for lead in accepted:
        print(f"  {lead.title}: {lead.opening}")
    if options.write:
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


def _articles(paths: Iterable[Path]) -> Iterator[Article]:
    for reading, _ in read_files(find_files(paths), all_events=True):
        yield from (page for page in reading.pages if isinstance(page, Article))


def _date_agreement(articles: Sequence[Article]) -> str:
    """How the dates read from the prose compare with the infobox's, where it has any."""
    pairs = [
        (article.dates, article.prose_dates)
        for article in articles
        if article.dates and article.dates is not article.prose_dates
    ]
    overlap = sum(bool(prose and prose.overlaps(boxed)) for boxed, prose in pairs)
    same = sum(bool(prose and (prose.start, prose.end) == (boxed.start, boxed.end)) for boxed, prose in pairs)
    return f"Prose dates on {len(pairs)} pages with infobox dates: {overlap} overlap them, {same} equal them"


def _is_boxed_as_a_thing(article: Article) -> bool:
    # A rendered box of no known type is called "other", and may well be an event's.
    if article.infobox == "other":
        return not reads_as_event(article.title)
    return article.infobox is not None and kind_of_infobox(article.infobox) is None


def _without_infobox(article: Article) -> Lead:
    return Lead(article.title, [Block(article.summary)], article.categories)


if __name__ == "__main__":
    try:
        main()
    except EventKBError as error:
        raise SystemExit(str(error)) from None
