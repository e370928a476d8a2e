"""Fit a statsforecast model to each history on standard input; print the seconds and forecasts."""

import json
import sys
import time
import warnings

import numpy as np
from statsforecast import models

MODELS = {
    "arima": lambda: models.AutoARIMA(season_length=12),
    "airline": lambda: models.ARIMA((0, 1, 1), 12, (0, 1, 1), method="ML"),
    "CrostonClassic": models.CrostonClassic,
    "CrostonOptimized": models.CrostonOptimized,
    "CrostonSBA": models.CrostonSBA,
    "ADIDA": models.ADIDA,
    "IMAPA": models.IMAPA,
    "TSB": lambda: models.TSB(alpha_d=0.1, alpha_p=0.1),
}


def main(name: str, horizon: int) -> None:
    warnings.simplefilter("ignore")
    model = MODELS[name]()
    histories = [np.array(history, dtype=float) for history in json.load(sys.stdin)]
    model.forecast(histories[0], horizon)
    start = time.process_time()
    forecasts = [model.forecast(history, horizon)["mean"].tolist() for history in histories]
    print(json.dumps({"seconds": time.process_time() - start, "forecasts": forecasts}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
