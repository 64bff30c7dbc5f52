from math import log2

import pytest
from hypothesis import assume, given, strategies as st
from scipy.stats import spearmanr

from aboutness.errors import AboutnessError
from aboutness.titles.method import Method, Metric
from aboutness.titles.ranking.metrics import Placing, measure

# Of a title's four terms, three stand first, third and sixth among a page's twelve.
EXAMPLE = Placing(ranks=(1, 3, 6), missing=1, length=12)


@pytest.mark.parametrize(
    ("metric", "beta", "expected"),
    [
        (Metric.AVERAGE_PRECISION, 1, (1 / 1 + 2 / 3 + 3 / 6) / 4),
        (Metric.F1, 1, 2 / 4),
        # Precision is 3/4 and recall 3/10.
        (Metric.F_BETA, 1, 3 / 7),
        (Metric.F_BETA, 2, 15 / 44),
        (Metric.F_BETA, 0.5, 15 / 26),
        (Metric.NDCG, 1, (1 + 1 / 2 + 1 / log2(7)) / (1 + 1 / log2(3) + 1 / 2 + 1 / log2(5))),
        # They stand above 9, 8, 6 and 0 of the nine other terms.
        (Metric.SPEARMAN, 1, 23 / 36),
    ],
)
def test_values_worked_out_by_hand(metric, beta, expected):
    assert measure(EXAMPLE, metric, beta) == pytest.approx(expected)


@st.composite
def placings(draw):
    length = draw(st.integers(1, 30))
    ranks = draw(st.sets(st.integers(1, length), max_size=8))
    return Placing(tuple(sorted(ranks)), draw(st.integers(0 if ranks else 1, 4)), length)


metrics, betas = st.sampled_from(Metric), st.floats(0.1, 10)


@given(placings(), metrics, betas)
def test_scores_lie_between_0_and_1(placing, metric, beta):
    assert 0 <= measure(placing, metric, beta) <= 1 + 1e-12


@given(st.integers(10, 30), metrics, betas)
def test_the_top_terms_score_1_and_absent_ones_0(length, metric, beta):
    assert measure(Placing(tuple(range(1, 11)), 0, length), metric, beta) == pytest.approx(1)
    assert measure(Placing((), 3, length), metric, beta) == 0


@given(placings(), metrics, betas)
def test_raising_a_term_never_lowers_the_score(placing, metric, beta):
    for rank in placing.ranks:
        if rank > 1 and rank - 1 not in placing.ranks:
            raised = placing._replace(ranks=tuple(other - (other == rank) for other in placing.ranks))
            assert measure(raised, metric, beta) >= measure(placing, metric, beta)


@given(placings(), metrics, betas)
def test_a_term_that_the_page_lacks_scores_no_more_than_one_that_it_has(placing, metric, beta):
    assume(placing.ranks)
    lost = Placing(placing.ranks[:-1], placing.missing + 1, placing.length - 1)
    assert measure(lost, metric, beta) <= measure(placing, metric, beta) + 1e-12


@given(placings())
def test_spearman_is_the_rank_correlation_scaled_to_its_range(placing):
    assume(len(placing.ranks) < placing.length)
    in_title = [rank in placing.ranks for rank in range(1, placing.length + 1)] + [True] * placing.missing
    heights = range(len(in_title), 0, -1)
    rho, best = (spearmanr(heights, order).statistic for order in (in_title, sorted(in_title, reverse=True)))
    assert measure(placing, Metric.SPEARMAN, 1) == pytest.approx((1 + rho / best) / 2, abs=1e-9)


@pytest.mark.parametrize("beta", [0, -1, float("nan"), float("inf"), 1e200])
def test_a_senseless_beta_is_refused(beta):
    with pytest.raises(AboutnessError, match="beta must be"):
        Method(beta=beta)
