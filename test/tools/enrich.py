"""Usage: enrich.py OBO GAF GENES BACKGROUND. Prints GOATOOLS's p and FDR for each term but the roots, as JSON."""
import json
import sys
from collections import defaultdict

from goatools.anno.gaf_reader import GafReader
from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GODag

obo, gaf, *lists = sys.argv[1:]
genes, background = (open(name).read().split() for name in lists)
dag = GODag(obo, optional_attrs={"relationship"})
terms = defaultdict(set)
for row in GafReader(gaf).associations:
    terms[row.DB_ID].add(row.GO_ID)
study = GOEnrichmentStudy(background, terms, dag, relationships={"part_of"}, methods=["fdr_bh"], alternative="greater")
results = study.run_study(genes, selected_goids={term.id for term in dag.values() if term.parents})
print(json.dumps({each.GO: [each.p_uncorrected, each.p_fdr_bh] for each in results}))
