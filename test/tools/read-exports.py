"""Usage: read-exports.py FORMAT FILE…. Prints what another tool makes of an export, as JSON."""
import json
import sys
from unittest import mock

# ontobio downloads the table of evidence codes as it is imported. These are each code's default class.
NUMBERS = dict(
    IEA=501, ISS=250, ISO=266, ISA=247, ISM=255, IGC=317, RCA=245, TAS=304, NAS=303, IC=305, ND=307, IBA=318, IBD=319, IKR=320,
    IRD=321, EXP=269, IDA=314, IPI=353, IMP=315, IGI=316, IEP=270, HTP=6056, HDA=7005, HMP=7001, HGI=7003, HEP=7007,
)
ECO = {code: f"ECO:{number:07}" for code, number in NUMBERS.items()}


def eco_table(url, **_):
    row = "{eco}\t{code}\tDefault" if "derived" in url else "{code}\tDefault\t{eco}"
    return mock.Mock(status_code=200, text="\n".join(row.format(code=code, eco=eco) for code, eco in ECO.items()))


def by_ontobio(parser, file):
    rows = parser.parse(open(file, encoding="utf-8"), skipheader=True)
    return {"rows": len(rows), "errors": [each["message"] for each in parser.report.messages if each["level"] in ("ERROR", "FATAL")]}


def gaf(file):
    from ontobio.io.gafparser import GafParser

    return by_ontobio(GafParser(), file)


def rules(file, ontology):
    """For each row, the rules by which ontobio drops it and those by which it warns."""
    from ontobio.io.assocparser import AssocParserConfig, Report
    from ontobio.io.gafparser import GafParser
    from ontobio.ontol_factory import OntologyFactory

    config = AssocParserConfig(ontology=OntologyFactory().create(ontology, ignore_cache=True), paint=True, rule_set="all")
    parser = GafParser(config=config)
    rows = []
    for line in open(file, encoding="utf-8"):
        parser.report = Report(config=config)
        parser.report.message = lambda level, *_, rule=None, **__: said.append((level, rule))
        said = []
        result = parser.parse_line(line)
        if not line.startswith("!"):
            by = lambda wanted: sorted({rule for level, rule in said if level == wanted})
            rows.append({"isDropped": not result.associations, "errors": by("ERROR"), "warnings": by("WARNING")})
    return rows


def genbank(file):
    """Each CDS with its qualifiers, and the protein that Biopython reads at its location."""
    from Bio import SeqIO

    def protein(feature, record):
        given = feature.qualifiers
        bases = feature.extract(record.seq)[int(given["codon_start"][0]) - 1 :]
        return str(bases[: len(bases) // 3 * 3].translate(table=given.get("transl_table", [1])[0])).rstrip("*")

    records = SeqIO.parse(file, "genbank")
    return [{**each.qualifiers, "read": protein(each, record)} for record in records for each in record.features if each.type == "CDS"]


def embl(file, out):
    from Bio import SeqIO

    return SeqIO.convert(file, "genbank", out, "embl")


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

    return [[[cell.data_type, cell.value] for cell in row] for sheet in load_workbook(file) for row in sheet.rows]


with mock.patch("requests.get", eco_table):
    print("\n" + json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
