"""Usage: read-exports.py FORMAT FILE…. Prints what another tool makes of an export, as JSON."""
import json
import sys
from unittest import mock

# ontobio downloads the table of evidence codes as it is imported. These are the rows that our tests need.
ECO = {"IEA": "ECO:0000501", "ISS": "ECO:0000250", "RCA": "ECO:0000245", "IDA": "ECO:0000314", "ND": "ECO:0000307"}


def eco_table(url, **_):
    row = "{eco}\t{code}\tDefault" if "derived" in url else "{code}\tDefault\t{eco}"
    return mock.Mock(status_code=200, text="\n".join(row.format(code=code, eco=eco) for code, eco in ECO.items()))


def by_ontobio(parser, file):
    rows = parser.parse(open(file, encoding="utf-8"), skipheader=True)
    return {"rows": len(rows), "errors": [each["message"] for each in parser.report.messages if each["level"] in ("ERROR", "FATAL")]}


def gaf(file):
    from ontobio.io.gafparser import GafParser

    return by_ontobio(GafParser(), file)


def gpad(file):
    from ontobio.io.gpadparser import GpadParser

    return by_ontobio(GpadParser(), file)


def gpi(file):
    from ontobio.io.entityparser import GpiParser

    return [each["id"] for each in GpiParser().parse(open(file))]


def goatools(file, ontology, *study):
    from goatools.anno.idtogos_reader import IdToGosReader
    from goatools.go_enrichment import GOEnrichmentStudy
    from goatools.obo_parser import GODag

    graph = GODag(ontology)
    genes = IdToGosReader(file, godag=graph).get_id2gos("all")
    return [each.GO for each in GOEnrichmentStudy(set(genes), genes, graph).run_study(set(study)) if each.enrichment == "e" and each.p_bonferroni < 0.05]


def xlsx(file):
    from openpyxl import load_workbook

    return [[[cell.data_type, cell.value] for cell in row] for row in load_workbook(file).active.rows]


with mock.patch("requests.get", eco_table):
    print("\n" + json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
