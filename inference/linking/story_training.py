"""Fits the story model, and scores clusterings against known stories."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from eventkb.dates import ordinal
from eventkb.documents import Document
from eventkb.inference.chains.metrics import coreference_scores
from eventkb.inference.linking.likeness import Likeness
from eventkb.inference.linking.signatures import FEATURES, compare
from eventkb.stories import Member

_UNRELATED_AFTER = 180  # days
_TFIDF_THRESHOLD = 0.29  # the best on the training and development topics of ECB+


def fit(members: Sequence[Member], stories: Sequence[str | None]) -> Likeness:
    """Learn from documents with known stories. Those with none count as unrelated when half a year apart."""
    features = np.stack(list(compare([member.signature for member in members])), axis=-1)
    labels = np.array([story or "" for story in stories])
    known = np.outer(labels != "", labels != "")
    same = known & (labels[:, None] == labels)
    days = np.array([ordinal(member.day) if member.day else np.nan for member in members])
    apart = np.abs(days[:, None] - days) > _UNRELATED_AFTER
    # Pairs with nothing in common teach nothing.
    near = (features[..., FEATURES.index("lead")] > 0.35) | (features[..., FEATURES.index("names")] > 0.1)
    pairs = np.triu(same | ((known | apart) & near), 1)
    model = LogisticRegression(C=3, max_iter=1000).fit(features[pairs], same[pairs])
    return Likeness(model.coef_[0].tolist(), float(model.intercept_[0]))


def tfidf_clusters(documents: Sequence[Document]) -> list[int]:
    """The baseline: average linkage over the cosines of TF-IDF vectors."""
    vectors = TfidfVectorizer(stop_words="english").fit_transform(f"{d.title} {d.text}" for d in documents)
    distances = squareform(np.maximum(1 - (vectors @ vectors.T).toarray(), 0), checks=False)
    return list(fcluster(linkage(distances, "average"), 1 - _TFIDF_THRESHOLD, "distance"))


def b_cubed(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> dict[str, float]:
    """B³ over documents, given the story of each, in percent."""
    scores = coreference_scores([(_partition(gold), _partition(predicted))])["B³"]
    return {name: round(value, 1) for name, value in scores._asdict().items()}


def _partition(stories: Sequence[Hashable]) -> list[set[int]]:
    return [{number for number, other in enumerate(stories) if other == story} for story in set(stories)]
