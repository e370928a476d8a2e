"""Forecast each job on standard input with Prophet or MSTL; print the seconds and forecasts."""

import json
import logging
import sys
import time
import warnings
from typing import TypedDict

import numpy as np
import pandas as pd
from prophet import Prophet
from statsforecast.models import MSTL


class Job(TypedDict):
    dates: list[str]
    values: list[float | None]
    ahead: list[str]
    slots: int


def prophet(job: Job) -> tuple[float, list[float]]:
    """Only the fit is timed, by the clock, since Stan runs in a process of its own."""
    model = Prophet(seasonality_mode="multiplicative", uncertainty_samples=0)
    model.add_country_holidays("US")
    history = pd.DataFrame({"ds": pd.to_datetime(job["dates"]), "y": job["values"]})
    start = time.perf_counter()
    model.fit(history)
    seconds = time.perf_counter() - start
    ahead = pd.DataFrame({"ds": pd.to_datetime(job["ahead"])})
    return seconds, model.predict(ahead)["yhat"].tolist()


def mstl(job: Job) -> tuple[float, list[float]]:
    values = pd.Series(job["values"], dtype=float).interpolate().to_numpy(dtype=np.float64)
    start = time.perf_counter()
    forecast = MSTL([job["slots"], 7 * job["slots"]]).forecast(values, len(job["ahead"]))
    return time.perf_counter() - start, forecast["mean"].tolist()


def main(name: str) -> None:
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    peer = {"prophet": prophet, "mstl": mstl}[name]
    seconds, forecasts = zip(*(peer(job) for job in json.load(sys.stdin)), strict=True)
    print(json.dumps({"seconds": seconds, "forecasts": forecasts}))


if __name__ == "__main__":
    main(sys.argv[1])
