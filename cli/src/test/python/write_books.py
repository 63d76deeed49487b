"""Saves one book in many ways with pyarrow, Polars, DuckDB, pandas and openpyxl.

    write_books.py FOLDER

Everything in FOLDER/same must read as FOLDER/clean.csv does.
"""

import datetime
import decimal
import pathlib
import sys
import uuid
import zoneinfo

import duckdb
import openpyxl
import polars
import pyarrow as pa
import pyarrow.parquet as parquet

root = pathlib.Path(sys.argv[1])
same = root / "same"
same.mkdir(parents=True)

ids = [uuid.UUID(f"f0e1d2c3-b4a5-9687-7869-5a4b3c2d1e0{n}") for n in range(3)]
expiry = datetime.date(2025, 6, 3)
fixings = [datetime.date(2025, 3, 3), expiry]
sides = ["long", "long", "short"]
(root / "clean.csv").write_text(
    "id,side,product,option_type,basket,strike,spot,volatility,dividend_yield,rate,correlation,quantity,fixings,expiry\n"
    + "".join(
        f"{id},{side},asian,put,sum,200,100.5;99.25,0.2;0.3,0;0.01,-0.005,0.5,3000000000,2025-03-03;2025-06-03,2025-06-03\n"
        for id, side in zip(ids, sides)
    )
)


def each(value, kind=None):
    return pa.array([value] * 3, kind)


def write_arrow(table, path, compression="lz4"):
    options = pa.ipc.IpcWriteOptions(compression=None if compression == "uncompressed" else compression)
    with pa.ipc.new_file(path, table.schema, options=options) as file:
        file.write_table(table, max_chunksize=2)


def midnight(day, zone):
    return datetime.datetime.combine(day, datetime.time(), zone and zoneinfo.ZoneInfo(zone))


columns = {
    "id": [str(id) for id in ids],
    "side": sides,
    "product": each("asian"),
    "option_type": each("put"),
    "basket": each("sum"),
    "strike": each(200.0),
    "spot": each([100.5, 99.25]),
    "volatility": each([0.2, 0.3]),
    "dividend_yield": each([None, 0.01]),
    "rate": each(-0.005),
    "correlation": each(0.5),
    "quantity": each(3_000_000_000),
    "fixings": each(fixings),
    "expiry": each(expiry),
}
plain = pa.table(columns)

types = {
    "uuid": {"id": pa.array([id.bytes for id in ids], pa.uuid())},
    "text": {
        "product": each("asian").dictionary_encode(),
        "option_type": each("put", pa.large_string()),
        "basket": each(b"sum"),
        "side": pa.array(sides, pa.string_view()),
    },
    "uint8-uint32": {"strike": each(200, pa.uint8()), "quantity": each(3_000_000_000, pa.uint32())},
    "uint16-uint64": {"strike": each(200, pa.uint16()), "quantity": each(3_000_000_000, pa.uint64())},
    "float16": {
        "rate": each(-0.005).cast(pa.float16()),
        "volatility": each([0.2, 0.3]).cast(pa.list_(pa.float16())),
    },
    "float32": {"quantity": each(3e9, pa.float32()), "volatility": each([0.2, 0.3], pa.large_list(pa.float32()))},
    "fixed-list": {"spot": each([100.5, 99.25], pa.list_(pa.float64(), 2))},
    "date64": {"expiry": each(expiry, pa.date64())},
    "nulls": {"rebate": pa.nulls(3), "score": each(float("nan"))},
}
for width in [pa.decimal32, pa.decimal64, pa.decimal128, pa.decimal256]:
    types[width.__name__] = {
        "rate": each(decimal.Decimal("-0.005"), width(9, 4)),
        "spot": each([decimal.Decimal("100.5"), decimal.Decimal("99.25")], pa.list_(width(9, 2))),
    }
for unit, zone in [("s", "Asia/Tokyo"), ("ms", "America/New_York"), ("us", "UTC"), ("ns", None)]:
    types[f"timestamp-{unit}"] = {
        "expiry": each(midnight(expiry, zone), pa.timestamp(unit, zone)),
        "fixings": each([midnight(day, zone) for day in fixings], pa.list_(pa.timestamp(unit, zone))),
    }
types["decimal64-and-zone"] = types["decimal64"] | types["timestamp-ms"]

for name, changed in types.items():
    table = pa.table(columns | changed)
    parquet.write_table(table, same / f"{name}.parquet")
    write_arrow(table, same / f"{name}.arrow")
    with pa.ipc.new_stream(same / f"{name}.arrows", table.schema) as stream:
        stream.write_table(table, max_chunksize=2)
    if name.startswith("timestamp"):
        parquet.write_table(table, same / f"{name}-int96.parquet", use_deprecated_int96_timestamps=True)
    if name.startswith("decimal"):
        parquet.write_table(table, same / f"{name}-as-integer.parquet", store_decimal_as_integer=True)

write_arrow(
    pa.table(columns | {"side": pa.RunEndEncodedArray.from_arrays([2, 3], ["long", "short"])}), same / "runs.arrow"
)
for codec in ["uncompressed", "zstd", "lz4"]:
    write_arrow(plain, same / f"{codec}.arrow", compression=codec)
    polars.from_arrow(plain).write_ipc(same / f"polars-{codec}.arrow", compression=codec)

# The notes make pages longer than a codec's window.
noted = plain.append_column("notes", pa.array([" ".join(str(i * i % 9973) for i in range(n, 40_000)) for n in range(3)]))
for codec in ["none", "snappy", "gzip", "brotli", "zstd", "lz4"]:
    parquet.write_table(noted, same / f"{codec}.parquet", compression=codec, row_group_size=2)
    parquet.write_table(noted, same / f"{codec}-v2.parquet", compression=codec, data_page_version="2.0")
    codec = codec.replace("none", "uncompressed")
    polars.from_arrow(noted).write_parquet(same / f"polars-{codec}.parquet", compression=codec)
    duckdb.sql(f"copy noted to '{same}/duckdb-{codec}.parquet' (compression {codec})")

polars.from_arrow(pa.table(columns | types["timestamp-s"])).write_parquet(same / "polars-zoned.parquet")
polars.from_arrow(plain).with_columns(polars.col("side").cast(polars.Categorical)).write_ipc(same / "polars-words.arrow")
plain.to_pandas().to_parquet(same / "pandas.parquet")
duckdb.sql(f"""copy (
    select * replace (
        id::uuid as id, quantity::uinteger as quantity, strike::hugeint as strike, rate::decimal(4, 3) as rate,
        correlation::decimal(30, 5) as correlation, expiry::timestamp as expiry)
    from plain) to '{same}/duckdb-types.parquet' (parquet_version v2)""")

parquet.write_to_dataset(plain, same / "pyarrow-parts", partition_cols=["side", "expiry"])
polars.from_arrow(plain).write_parquet(same / "polars-parts", partition_by="side")
duckdb.sql(f"copy plain to '{same}/duckdb-parts' (format parquet, partition_by (side))")
(same / "numbered-parts").mkdir()
for row, number in enumerate([2, 10, 100]):
    order = plain.column_names[row:] + plain.column_names[:row]
    parquet.write_table(plain.slice(row, 1).select(order), same / "numbered-parts" / f"part.{number}.parquet")
parquet.write_table(plain.slice(0, 0), same / "numbered-parts" / "part.5.parquet")

for name, iso_dates, from_1904 in [("openpyxl", False, False), ("iso-dates", True, False), ("1904", False, True)]:
    workbook = openpyxl.Workbook(iso_dates=iso_dates)
    if from_1904:
        workbook.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    workbook.active.append(plain.column_names + ["rebate"])
    for row in plain.to_pylist():
        cells = [";".join(str(item or 0) for item in cell) if isinstance(cell, list) else cell for cell in row.values()]
        workbook.active.append(cells + ['=IF(F2>0,"",1)'])
    workbook.active.merge_cells("B2:B3")
    workbook.active.merge_cells("N2:N4")
    workbook.save(same / f"{name}.xlsx")
