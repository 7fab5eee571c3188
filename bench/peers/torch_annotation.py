"""The annotation model in PyTorch, written as Duong et al. state it: a whole convolution, and W on each pair's [c; g]."""
import numpy as np
import torch
import torch.nn.functional as F
from torch.nn.utils.rnn import pad_sequence
from torch_encoders import rows

SPACING, MASK_BIT, NO_TRIMER = 32, 128, 8000


def composition(letters):
    regions = [letters, letters[1:20], letters[20:60], letters[-30:]]
    shares = [np.bincount(part[part < 20], minlength=20) * 20 / max(1, len(part)) for part in regions]
    pairs = (20 * letters[:-1] + letters[1:])[(letters[:-1] < 20) & (letters[1:] < 20)]
    counts = np.concatenate([*shares, np.bincount(pairs, minlength=400) * 400 / len(letters)])
    lengths = np.tanh(2 * (np.log2(len(letters)) - 6.5 - 0.6 * np.arange(8)))
    return np.concatenate([(np.sqrt(counts) - 0.85) * np.repeat([3, 1, 0.4], [20, 60, 400]), lengths])


def motifs(weights, proteins):
    trimers = [np.where(np.maximum.reduce([p[:-2], p[1:-1], p[2:]]) < 20, 400 * p[:-2] + 20 * p[1:-1] + p[2:], NO_TRIMER) for p in proteins]
    first, second, third = weights["residues"].view(3, 20, -1)
    table = F.pad(weights["trimers"] + (first[:, None, None] + second[:, None] + third).flatten(0, 2), (0, 0, 0, 1))
    # Proteins of like length are convolved together, so that little is padding.
    order, pooled = np.argsort([len(each) for each in trimers]), []
    for at in range(0, len(order), 16):
        some = [torch.tensor(trimers[i]) for i in order[at : at + 16]]
        tiled = torch.tensor([-(-len(each) // 64) * 64 for each in some])
        tokens = pad_sequence(some, batch_first=True, padding_value=NO_TRIMER)
        tokens = F.pad(tokens, (0, int(tiled.max()) + 7 - tokens.shape[1]), value=NO_TRIMER)
        responses = F.conv1d(F.embedding(tokens, table).mT, weights["filters"].mT)
        pooled.append(responses.masked_fill(torch.arange(responses.shape[2]) >= tiled[:, None, None], -torch.inf).max(2).values)
    best = torch.cat(pooled)[np.argsort(order)]
    return best - best.mean(1, keepdim=True) + weights["filterBias"]


def homolog_reader(relatives):
    parents, aspects, terms = rows(relatives["graph"]["parents"]), np.array(relatives["graph"]["aspects"]), relatives["commonTerms"]
    above = []
    for term, own in enumerate(parents):
        above.append({term}.union(*(above[parent] for parent in own)))
    direct, lineages = rows(relatives["terms"]), rows(relatives["species"]["lineages"])
    hits, bits = rows(relatives["hits"]), rows({**relatives["hits"], "items": relatives["bits"]})

    def read(protein, random):
        species = relatives["species"]["of"][protein]
        lineage = lineages[species][: 2 + int(4 * random()) if random() < 0.5 else None]
        found = [] if random() < 0.4 else list(zip(hits[protein], bits[protein]))
        carried, totals = np.zeros(len(aspects)), np.zeros(3)
        for donor, score in found:
            own = list(set().union(*(above[term] for term in direct[donor] if not relatives["forbidden"][species][term])))
            carried[own] += score
            totals[np.unique(aspects[own])] += score
        summary = [*(totals / (totals + 200)), np.log1p((found[0][1] if found else 0) / 60) / 2]
        return np.sqrt(carried / (totals[aspects] + 60))[terms], [*(clade in lineage for clade in relatives["clades"]), *summary]

    return read


def annotation_model(job, weights, seeded_random):
    data, size = job["data"], job["batchSize"]
    residues, starts = np.array(data["sequences"]["residues"]) & ~MASK_BIT, data["sequences"]["starts"]
    labels, aspects = rows(data["labels"]), torch.tensor(data["outputAspects"])
    extras = torch.tensor(data["extras"]).float().view(len(labels), len(data["extras"]) // len(labels))
    frozen = data["frozen"].get("termVectors")
    vectors = frozen and torch.tensor(frozen["data"]).view(frozen["shape"])
    read = "relatives" in data and homolog_reader(data["relatives"])
    order, random = list(job["members"]), seeded_random(job["seed"], 0, 0)
    for last in range(len(order) - 1, 0, -1):
        other = int(random() * (last + 1))
        order[last], order[other] = order[other], order[last]

    def loss(step, _):
        """For the steps of the first epoch. With gradients turned off, it gives the log-odds."""
        members, random = order[step * size : (step + 1) * size], seeded_random(job["seed"], 1, step)
        proteins = [residues[starts[i] : starts[i + 1] - SPACING] for i in members]
        parts = [motifs(weights, proteins), torch.tensor(np.array([composition(each) for each in proteins])).float(), extras[members]]
        if read:
            shares, summaries = (torch.tensor(np.array(each)).float() for each in zip(*(read(i, random) for i in members)))
            parts.append(summaries)

        def dropout(values):
            if not torch.is_grad_enabled():
                return values
            return values * torch.tensor(random(values.numel()) >= 0.15).view(values.shape) / 0.85

        c = dropout(torch.cat(parts, 1))
        if read:
            evened = 2 * shares / (1 + shares.norm(dim=1, keepdim=True))
            c = dropout(F.relu(c @ weights["hidden"] + weights["hiddenBias"] + evened @ weights["homologs"]))
        logits = c @ weights["output"] + weights["outputBias"] + (shares * weights["shortcuts"] if read else 0)
        if "mixTerms" in weights:
            pairs = torch.cat([c[:, None].expand(-1, len(vectors), -1), vectors.expand(size, -1, -1)], 2)
            mixed = F.relu(F.linear(pairs, torch.cat([weights["mix"].T, weights["mixTerms"]], 1), weights["mixBias"]))
            logits = logits + (mixed * weights["mixOutput"].T).sum(2)
        elif "mix" in weights:
            logits = logits + F.relu(c @ weights["mix"] + weights["mixBias"]) @ weights["mixOutput"]
        if not torch.is_grad_enabled():
            return logits
        truth = torch.zeros(logits.shape)
        for row, protein in enumerate(members):
            truth[row, labels[protein]] = 1
        known = (torch.tensor([[data["knownAspects"][i]] for i in members]) >> aspects) & 1
        counted = known * torch.tensor([[data["importance"][i]] for i in members]) / size
        return F.binary_cross_entropy_with_logits(logits, truth, counted, reduction="sum")

    return loss
