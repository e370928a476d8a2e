"""Print the seconds that pandas takes to read a CSV, parse its dates and split it by id."""

import sys
import time

import pandas as pd


def read_long(path: str) -> dict[object, object]:
    table = pd.read_csv(path, parse_dates=["date"], date_format="ISO8601")
    return {name: rows["value"].to_numpy() for name, rows in table.groupby("id", sort=False)}


def read_columns(path: str) -> dict[object, object]:
    table = pd.read_csv(path, index_col="date", parse_dates=["date"], date_format="ISO8601")
    return {name: values.to_numpy() for name, values in table.items()}


def read_rows(path: str) -> dict[object, object]:
    table = pd.read_csv(path, index_col="id")
    table.columns = pd.to_datetime(table.columns, format="ISO8601")
    return dict(zip(table.index, table.to_numpy(), strict=True))


def seconds(path: str) -> float:
    names = pd.read_csv(path, nrows=0).columns
    if "value" in names:
        read = read_long
    else:
        read = read_columns if "date" in names else read_rows
    start = time.perf_counter()
    series = read(path)
    assert len(series) > 1
    return time.perf_counter() - start


if __name__ == "__main__":
    print(min(seconds(sys.argv[1]) for _ in range(3)))
