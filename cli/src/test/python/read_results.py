"""Reads the result files that CommandProcessTest wrote, as a user of pyarrow and pandas would."""
import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq

READERS = {
    "arrow": lambda path: pa.ipc.open_file(path).read_all(),
    "arrows": lambda path: pa.ipc.open_stream(path).read_all(),
    "parquet": pq.read_table,
}
BY_MEMBER = [greek + suffix for greek in ("delta", "gamma", "vega") for suffix in ("", "_error")]

files = 0
for book in ("single", "mixed"):
    stem = f"{sys.argv[1]}/{book}.csv"
    with open(f"{stem}.json", encoding="utf-8") as text:
        expected = json.load(text)
    if book == "mixed":
        for name in BY_MEMBER:
            expected[0][name] = [expected[0][name]]
    for extension, read in READERS.items():
        table = read(f"{stem}.{extension}")
        table.validate(full=True)
        assert table.to_pylist() == expected, (extension, table.to_pylist(), expected)
        assert pa.types.is_list(table["delta"].type) == (book == "mixed")
        assert table["paths"].type == pa.int64()
        metadata = table.schema.metadata
        assert metadata[b"isopath.seed"] == b"7"
        assert metadata[b"isopath.date"] == b"2025-03-04"
        assert metadata[b"isopath.unit.theta"] == b"price per year"
        frame = table.to_pandas()
        assert frame.id[0] == "Zürich" and frame.book_price[0] == "-1.5"
        assert abs(frame.price[0] - 10.4505835722) < 1e-9 and frame.price.isna()[1]
        files += 1
print(files, "files read")
