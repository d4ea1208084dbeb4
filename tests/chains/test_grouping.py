"""Clustering, linking and their measures, on scores given by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from eventkb.inference.chains import subevents
from eventkb.inference.chains.coreference import cluster, numbered
from eventkb.inference.chains.metrics import coreference_scores, without_singletons


def test_one_likely_link_does_not_join_chains_that_disagree():
    scores = csr_array(squareform([0.9, 0.001, 0.001, 0.6, 0.001, 0.9]))
    assert cluster(scores, 0.3).tolist() == [0, 0, 1, 1]


def test_pairs_that_were_not_compared_do_not_count_against_a_link():
    scores = csr_array(squareform([0.9, 0, 0, 0.6, 0, 0.9]))
    assert cluster(scores, 0.3).tolist() == [0, 0, 0, 0]


@given(st.integers(2, 12), st.integers(0, 1000))
def test_clustering_is_average_linkage(count, seed):
    scores = np.random.default_rng(seed).uniform(0.03, 1, count * (count - 1) // 2)
    expected = fcluster(linkage(1 - scores, "average"), 0.45, "distance")
    assert cluster(csr_array(squareform(scores)), 0.55).tolist() == numbered(expected).tolist()


def test_sub_events_keep_the_best_parent_and_make_no_cycle():
    earlier, later = np.array([0, 1, 0]), np.array([1, 2, 2])
    probabilities = np.array([[0.1, 0.9, 0], [0.2, 0.8, 0], [0, 0.4, 0.6]])
    links = subevents.link(earlier, later, probabilities)
    assert links == ((1, 0), (2, 1))
    assert subevents.closure(links) == {(1, 0), (2, 1), (2, 0)}


def test_coreference_measures_match_a_calculation_by_hand():
    scores = coreference_scores([([set("abc"), set("defg")], [set("ab"), set("cd"), set("fghi")])])
    assert scores["MUC"][:2] == pytest.approx((40, 40))
    assert scores["B³"][:2] == pytest.approx((50, 100 * (4 / 3 + 1 / 3 + 1 / 4 + 1) / 7))
    assert scores["CEAF-e"][:2] == pytest.approx((130 / 3, 65))
    assert scores["CoNLL"].f1 == pytest.approx(45.8, abs=0.05)


def test_singletons_earn_nothing():
    gold, predicted = without_singletons(range(3), [0, 0, 1]), without_singletons(range(3), [0, 1, 2])
    assert coreference_scores([(gold, predicted), ([], [])])["CoNLL"].f1 == 0
    assert coreference_scores([(gold, gold)])["CoNLL"].f1 == 100
