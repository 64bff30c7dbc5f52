"""Fits boosted trees with LightGBM, and lays them out as `aboutness.titles.scorer.model` runs them."""

from collections.abc import Sequence

import lightgbm
import numpy as np

DEPTH = 6
TREES = 700
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.06,
    "max_depth": DEPTH,
    "num_leaves": 32,
    "feature_fraction": 0.2,
    "bagging_fraction": 0.5,
    "bagging_freq": 1,
    "min_data_in_leaf": 60,
    "min_sum_hessian_in_leaf": 2,
    "lambda_l2": 100,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def fit(
    rows: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    names: Sequence[str],
    count: int = TREES,
    changes: dict | None = None,
) -> dict[str, np.ndarray]:
    booster = lightgbm.train(SETTINGS | (changes or {}), lightgbm.Dataset(rows, targets, weight=weights), count)
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    inner = 2**DEPTH - 1
    columns, limits = np.zeros((len(trees), inner), np.uint16), np.zeros((len(trees), inner), np.float32)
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
