"""Reads a GAF with ontobio, offline, and prints its row count and errors as JSON."""
import json
import sys
from unittest import mock

# ontobio downloads the table of evidence codes as it is imported. These are the rows that our tests need.
ECO = {"IEA": "ECO:0000501", "ISS": "ECO:0000250", "RCA": "ECO:0000245", "IDA": "ECO:0000314", "ND": "ECO:0000307"}


def eco_table(url, **_):
    row = "{eco}\t{code}\tDefault" if "derived" in url else "{code}\tDefault\t{eco}"
    return mock.Mock(status_code=200, text="\n".join(row.format(code=code, eco=eco) for code, eco in ECO.items()))


with mock.patch("requests.get", eco_table), open(sys.argv[1], encoding="utf-8") as gaf:
    from ontobio.io.gafparser import GafParser

    parser = GafParser()
    rows = parser.parse(gaf, skipheader=True)
errors = [message for message in parser.report.messages if message["level"] in ("ERROR", "FATAL")]
print(json.dumps({"rows": len(rows), "errors": errors[:5]}))
