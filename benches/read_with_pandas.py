"""Print the seconds that pandas takes to read a CSV, parse its dates and split it by id."""

import sys
import time

import pandas as pd


def seconds(path: str) -> float:
    start = time.perf_counter()
    table = pd.read_csv(path, parse_dates=["date"], date_format="ISO8601")
    series = {name: rows["value"].to_numpy() for name, rows in table.groupby("id", sort=False)}
    assert sum(map(len, series.values())) == len(table)
    return time.perf_counter() - start


if __name__ == "__main__":
    print(min(seconds(sys.argv[1]) for _ in range(3)))
