"""Fits boosted trees with LightGBM, and lays them out as `aboutness.titles.scorer.model` runs them."""

from collections.abc import Sequence
from fnmatch import fnmatch

import lightgbm
import numpy as np

DEPTH = 5
TREES = 500
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.04,
    "max_depth": DEPTH,
    "num_leaves": 24,
    "feature_fraction": 0.3,
    "bagging_fraction": 0.7,
    "bagging_freq": 1,
    "min_data_in_leaf": 30,
    "min_sum_hessian_in_leaf": 10,
    "lambda_l2": 50,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
# More of these can never make a title worse, or better. That keeps the trees from learning one site's oddities.
_SUPPORT = "counted earliness in_main in_visible in_part synonym related abbreviated paired key_term in_headings"
_SUPPORT += " pairs_shown part_shown part_in_main in_name in_folders near_text near_key_term near_headline near_gist"
RISING = (
    *(f"{group}.{column}" for group in ("words", "weightiest") for column in _SUPPORT.split()),
    *("least.*", "title.used", "title.supported", "terms.in_title", "terms.near_*", "terms.best_in_title"),
    *("page.gist", "page.name_gist", "page.text_fit", "page.customary", "page.front", "role.home"),
    *("closest.likeness", "closest.recall", "closest.precision", "closest.part_likeness"),
)
FALLING = ("title.unsupported_weight", "unsaid.share", "unsaid.in_name")


def fit(rows: np.ndarray, fair: np.ndarray, weights: np.ndarray, names: Sequence[str]) -> dict[str, np.ndarray]:
    signs = [_matches(name, RISING) - _matches(name, FALLING) for name in names]
    booster = lightgbm.train(
        SETTINGS | {"monotone_constraints": signs}, lightgbm.Dataset(rows, fair, weight=weights), TREES
    )
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    inner = 2**DEPTH - 1
    columns, limits = np.zeros((len(trees), inner), np.uint8), np.zeros((len(trees), inner), np.float32)
    leaves = np.zeros((len(trees), inner + 1), np.float32)

    def lay_out(tree: int, node: dict, place: int) -> None:
        if place >= inner:
            leaves[tree, place - inner] = node["leaf_value"]
            return
        # A leaf above the last level is repeated on both sides below it.
        columns[tree, place], limits[tree, place] = node.get("split_feature", 0), node.get("threshold", 0)
        lay_out(tree, node.get("left_child", node), 2 * place + 1)
        lay_out(tree, node.get("right_child", node), 2 * place + 2)

    for number, tree in enumerate(trees):
        lay_out(number, tree, 0)
    return {"names": np.array(names), "columns": columns, "limits": limits, "leaves": leaves}


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
