"""Runs a peer on a job given as JSON on standard input, and prints its result and seconds as JSON."""
import json
import sys
import time

import numpy as np


def svm(job):
    from sklearn.svm import SVC

    size = job["size"]
    kernel = np.fromfile(job["kernel"], np.float32).reshape(size, size).astype(float)
    kernel /= kernel.diagonal().mean()
    training, scored = np.array(job["training"]), np.array(job["scored"])
    started = time.perf_counter()
    learning, scoring = kernel[np.ix_(training, training)], kernel[np.ix_(scored, training)]
    outputs = []
    for labels in map(np.array, job["labels"]):
        counts = np.bincount(labels, minlength=3)
        weights = np.append(counts[:2].sum() / (2 * counts[:2]), 0)[labels]
        used = weights > 0
        own = (learning, scoring) if used.all() else (learning[np.ix_(used, used)], scoring[:, used])
        model = SVC(kernel="precomputed", C=1, cache_size=1000, tol=job.get("tolerance", 1e-3))
        model.fit(own[0], labels[used], sample_weight=weights[used])
        outputs.append(model.decision_function(own[1]).tolist())
    return outputs, time.perf_counter() - started


def isotonic(job):
    import osqp
    from scipy import sparse

    child, parent = np.array(job["edges"]).T
    size, rows = len(job["scores"][0]), np.arange(len(child))
    ones = np.ones(len(rows))
    constraints = sparse.csc_matrix((np.r_[ones, -ones], (np.r_[rows, rows], np.r_[parent, child])), (len(rows), size))
    results, solver, tolerance = [], None, job["tolerance"]
    started = time.perf_counter()
    for scores in job["scores"]:
        if solver is None or not job["reuse"]:
            solver = osqp.OSQP()
            solver.setup(sparse.eye(size, format="csc"), np.zeros(size), constraints, 0 * ones, np.inf * ones,
                         eps_abs=tolerance, eps_rel=tolerance, max_iter=100_000, verbose=False)
        solver.update(q=-np.array(scores))
        results.append(solver.solve().x.tolist())
    return results, time.perf_counter() - started


def cafa(job):
    from cafaeval.evaluation import cafa_eval

    started = time.perf_counter()
    table, _ = cafa_eval(job["ontology"], job["folder"], job["truth"], ia=job["ia"], no_orphans=True, n_cpu=job["threads"])
    names = {"molecular_function": "MF", "biological_process": "BP", "cellular_component": "CC"}
    result = {
        names[namespace]: {"fmax": own["f"].max(), "weightedFmax": own["f_w"].max(), "smin": own["s_w"].min()}
        for namespace, own in table.groupby("ns")
    }
    return result, time.perf_counter() - started


def go3(job):
    import go3

    started = time.perf_counter()
    go3.load_go_terms(job["ontology"])
    counter = go3.build_term_counter(go3.load_gaf(job["annotations"]))
    go3.compare_gene_pairs_batch([tuple(pair) for pair in job["proteinPairs"]], "BP", "resnik", "bma", counter)
    seconds = time.perf_counter() - started
    return [go3.semantic_similarity(a, b, "resnik", counter) for a, b in job["termPairs"]], seconds


def goatools(job):
    from goatools.anno.gaf_reader import GafReader
    from goatools.obo_parser import GODag
    from goatools.semantic import TermCounts, resnik_sim

    started = time.perf_counter()
    graph = GODag(job["ontology"])
    known = GafReader(job["annotations"]).get_id2gos("BP")
    counts = TermCounts(graph, known)
    for first, second in job["proteinPairs"]:
        scores = np.array([[resnik_sim(a, b, graph, counts) for b in known[second]] for a in known[first]], float)
        (scores.max(0).mean() + scores.max(1).mean()) / 2
    seconds = time.perf_counter() - started
    return [resnik_sim(a, b, graph, counts) for a, b in job["termPairs"]], seconds


def load(job):
    from go3 import load_go_terms
    from goatools.obo_parser import GODag

    started = time.perf_counter()
    (load_go_terms if job["peer"] == "go3" else GODag)(job["ontology"])
    return None, time.perf_counter() - started


if __name__ == "__main__":
    peers = {"svm": svm, "isotonic": isotonic, "cafa": cafa, "go3": go3, "goatools": goatools, "load": load}
    result, seconds = peers[sys.argv[1]](json.load(sys.stdin))
    print("\n" + json.dumps({"result": result, "seconds": seconds}))
