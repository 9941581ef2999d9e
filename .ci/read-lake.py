"""Holds what other people's tools read from a lake against what jitlake reads.

Usage: read-lake.py LAKE [URL], where LAKE is a local lake. With a URL, the tools read that lake on S3, of which LAKE is a copy.
"""
import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
from deltalake import DeltaTable

HOME = Path(__file__).resolve().parents[1]
LAKE, *REMOTE = sys.argv[1:]
TABLES = sorted(folder.name for folder in Path(LAKE).iterdir() if folder.name not in ("delta", "_log", "_checkpoints"))
DUCKDB = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})


def jitlake(sql):
    command = [os.environ.get("JITLAKE_COMMAND", HOME / "jitlake"), "sql", sql, "--lake", LAKE, "--format", "json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def from_folder(folder):
    yield "pandas", pd.read_parquet(folder)
    yield "Polars", pl.read_parquet(folder)
    yield "DuckDB", DUCKDB.read_parquet(f"{folder}/*.parquet").pl()


def from_delta(location):
    table = DeltaTable(location)
    yield "delta-rs", pl.from_arrow(table.to_pyarrow_table())
    yield "pandas on Delta", table.to_pandas(types_mapper=pd.ArrowDtype)
    yield "Polars on Delta", pl.read_delta(location)
    yield "DuckDB on Delta", DUCKDB.from_arrow(table.to_pyarrow_dataset()).pl()


def ids(column):
    """The sum of a column of ids, which shows any lost digit, and how many of them are NULL."""
    known = [int(value) for value in column.to_list() if not pd.isna(value)]
    return str(sum(known)), len(column) - len(known)


# One query, since each starts a JVM. inlines.callee_id and samples.callee_id can be NULL.
WITH_IDS = ("inlines", "samples")
expected = jitlake(" UNION ALL ".join(
    f"SELECT '{table}' AS name, count(*) AS n, (SELECT count(*) FROM (DESCRIBE {table})) AS width,"
    + (" coalesce(sum(callee_id), 0)::VARCHAR AS ids, count(*) - count(callee_id) AS nulls" if table in WITH_IDS else " NULL AS ids, NULL AS nulls")
    + f" FROM {table}" for table in TABLES))
assert len(expected) >= 15 and any(table["n"] for table in expected), expected

wrong, reads = [], 0
for table in expected:
    name = table["name"]
    frames = from_delta(f"{REMOTE[0]}/{name}") if REMOTE else [*from_folder(f"{LAKE}/{name}"), *from_delta(f"{LAKE}/delta/{name}")]
    for reader, frame in frames:
        reads += 1
        if len(frame) != table["n"]:
            wrong.append(f"{reader} has {len(frame)} rows of {name}, and jitlake {table['n']}")
        elif len(frame.columns) != table["width"]:
            wrong.append(f"{reader} has {len(frame.columns)} columns of {name}, and jitlake {table['width']}")
        elif name in WITH_IDS and ids(frame["callee_id"]) != (table["ids"], table["nulls"]):
            wrong.append(f"{reader} has other values of {name}.callee_id")
print(f"{reads - len(wrong)} of {reads} reads agree with jitlake on {sum(table['n'] for table in expected)} rows", *wrong, sep="\n", flush=True)
# Arrow's threads release delta-rs's Python file objects after a scan has returned. One that asks for the GIL while the
# interpreter shuts down aborts the process (apache/arrow#34314), so the shutdown is skipped.
os._exit(bool(wrong))
