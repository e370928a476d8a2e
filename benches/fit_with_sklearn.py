"""Fit a scikit-learn model to each feature table on standard input; print the seconds.

The settings are those of crates/models/src/learned. A table's last column is the target.
"""

import json
import sys
import time
import warnings

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

PASSES = 3

MODELS = {
    "ridge": lambda rows, width: Ridge(alpha=20, fit_intercept=False),
    "svr": lambda rows, width: SVR(C=0.5, epsilon=0.1, gamma=0.25 / width, tol=1e-3),
    "mlp": lambda rows, width: MLPRegressor(
        hidden_layer_sizes=(16,),
        alpha=8,
        batch_size=rows,
        learning_rate_init=0.02,
        max_iter=60,
        n_iter_no_change=60,
        shuffle=False,
        random_state=0,
    ),
    "forest": lambda rows, width: ExtraTreesRegressor(50, min_samples_leaf=5, random_state=0),
}


def main(name: str) -> None:
    warnings.simplefilter("ignore")
    tables = [np.array(rows, dtype=float) for rows in json.load(sys.stdin)]
    examples = [(table[:, :-1].copy(), table[:, -1].copy()) for table in tables]

    def seconds() -> float:
        start = time.process_time()
        for features, targets in examples:
            MODELS[name](*features.shape).fit(features, targets)
        return time.process_time() - start

    print(json.dumps({"seconds": min(seconds() for _ in range(PASSES))}))


if __name__ == "__main__":
    main(sys.argv[1])
