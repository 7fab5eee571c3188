"""The term encoders in PyTorch, on torch.nn.LSTM and transformers' BERT, with the batches that Ontoscribe draws.

Each function takes the plan's data and weights, and returns the loss as a function of the step and its random numbers.
"""
import numpy as np
import torch
import torch.nn.functional as F
from torch.func import functional_call
from torch.nn.utils.rnn import pad_sequence
from transformers import BertConfig, BertModel


def rows(lists):
    return [lists["items"][start:end] for start, end in zip(lists["starts"], lists["starts"][1:])]


def padded(sentences):
    tokens = pad_sequence([torch.tensor(each) for each in sentences], batch_first=True)
    return tokens, torch.arange(tokens.shape[1]) < torch.tensor([len(each) for each in sentences])[:, None]


def linear(weights, name, values):
    return F.linear(values, weights[f"{name}.weight"], weights[f"{name}.bias"])


def masked_mean(states, mask):
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def any_of(items, random):
    return items[int(random() * len(items))]


def cosine_loss(first, second, related):
    paired = F.cosine_embedding_loss(first, second, 2 * related - 1)
    size = min(32, len(related))
    used = len(related) // size * size
    a, b = (F.normalize(each[:used]).view(-1, size, each.shape[1]) for each in (first, second))
    ranked = F.cross_entropy((10 * a @ b.mT).flatten(0, 1), torch.arange(used) % size, reduction="none")
    return paired + (ranked * related[:used]).mean()


def word_loss(states, targets, batch_words, table):
    candidates, places = torch.unique(torch.cat([targets, batch_words]), return_inverse=True)
    return F.cross_entropy(states @ table[candidates].T, places[: len(targets)])


def on_pairs(data, size, encode):
    count = len(data["first"])
    size = min(size, count)

    def loss(step, _):
        pairs = [(step * size + i) % count for i in range(size)]
        vectors = encode([data[side][pair] for side in ("first", "second") for pair in pairs])
        return cosine_loss(*vectors.chunk(2), torch.tensor([float(data["isRelated"][pair]) for pair in pairs]))

    return loss


def gcn(data, weights):
    scale = torch.tensor(data["scale"]).float()
    edges = torch.tensor([data["to"], data["from"]])
    adjacency = torch.sparse_coo_tensor(edges, scale[edges[0]] * scale[edges[1]]).coalesce().to_sparse_csr()
    first, second, related = (torch.tensor(data[name]) for name in ("first", "second", "isRelated"))

    def loss(*_):
        vectors = adjacency @ F.relu(adjacency @ weights["terms"] @ weights["inner"]) @ weights["outer"]
        return cosine_loss(vectors[first], vectors[second], related.float())

    return loss


def skip_gram(data, weights):
    columns, cumulative = np.array([data["first"], data["second"]]), np.array(data["cumulative"])
    groups = min(2048, -(-len(cumulative) // 16))
    sides, eye = np.arange(16 * groups) % 2, torch.eye(16)

    def loss(_, random):
        drawn = np.searchsorted(cumulative, random(16 * groups) * cumulative[-1])
        words, contexts = (torch.tensor(columns[side, drawn]).view(groups, 16) for side in (sides, 1 - sides))
        logits = F.embedding(words, weights["words"]) @ F.embedding(contexts, weights["contexts"]).mT
        shares = eye + (1 - eye) / 3
        return F.binary_cross_entropy_with_logits(logits, eye.expand_as(logits), shares, reduction="sum") / (16 * groups)

    return loss


def lstm(weights, name, values):
    recurrent = weights[f"{name}.recurrent"]
    own = {
        "weight_ih_l0": weights[f"{name}.input.weight"],
        "bias_ih_l0": weights[f"{name}.input.bias"],
        "weight_hh_l0": recurrent.T.contiguous(),
        "bias_hh_l0": torch.zeros(recurrent.shape[1]),
    }
    layer = torch.nn.LSTM(values.shape[2], recurrent.shape[0], batch_first=True, device="meta")
    return functional_call(layer, own, values)[0]


def readings(sentences):
    for direction, step in (("forward", 1), ("backward", -1)):
        words, mask = padded([each[::step] for each in sentences])
        yield direction, words, mask, padded([list(range(len(each)))[::step] for each in sentences])[0]


def recurrent(data, weights):
    sentences = rows(data["sentences"])
    table = torch.tensor(data["wordVectors"]).view(-1, weights["forward.0.input.weight"].shape[1])

    def pool(direction, words, mask, positions):
        first = lstm(weights, f"{direction}.0", table[words])
        if data["kind"] == "bilstm":
            return first.masked_fill(~mask[..., None], -torch.inf).amax(1)
        second = first + lstm(weights, f"{direction}.1", first)
        return masked_mean(torch.lerp(second, first, weights["mix"].sigmoid()[positions, None]), mask)

    def encode(terms):
        pooled = [pool(*reading) for reading in readings([sentences[term] for term in terms])]
        return linear(weights, "projection", torch.cat(pooled, 1))

    return on_pairs(data, 96, encode)


def language_model(data, weights):
    sentences, spellings = rows(data["sentences"]), torch.tensor(data["spellings"]).view(-1, 20)

    def spell(words):
        characters = F.embedding(spellings[words], weights["characters"]).mT
        filters = [(weights[f"filters.{span}.weight"].view(-1, span, 16).mT, weights[f"filters.{span}.bias"]) for span in (2, 3, 5)]
        joined = torch.cat([F.conv1d(characters, *each).amax(2) for each in filters], 1)
        return linear(weights, "spelling", joined - joined.mean(1, keepdim=True))

    def loss(_, random):
        block = [any_of(sentences, random) for _ in range(64)]
        used = torch.tensor(sorted({word for sentence in block for word in sentence}))
        spelt, total = spell(used), 0
        for direction, words, mask, _ in readings(block):
            first = lstm(weights, f"{direction}.0", spelt[torch.searchsorted(used, words)])
            states = first + lstm(weights, f"{direction}.1", first)
            total += word_loss(states[:, :-1][mask[:, 1:]], words[:, 1:][mask[:, 1:]], used, weights["predicted"])
        return total / 2

    return loss


def open_bert(data, weights):
    """Returns the model's word table, and a function that runs it with the trained weights in place of its own."""
    if "folder" in data:
        model = BertModel.from_pretrained(data["folder"])
    else:
        sizes = {"vocab_size": len(weights["embeddings.word_embeddings.weight"]), "pad_token_id": None}
        model = BertModel(BertConfig(**data["config"], **sizes, intermediate_size=len(weights["encoder.layer.0.intermediate.dense.bias"])))
    model.eval().requires_grad_(False).to(torch.get_default_device())
    own = {name: weights.get(name, frozen) for name, frozen in model.named_parameters()}

    def run(tokens, mask, types=None):
        return functional_call(model, own, tokens, {"attention_mask": mask, "token_type_ids": types, "output_hidden_states": True})

    return own["embeddings.word_embeddings.weight"], run


def bert_pooling(data, weights):
    tokens, (_, run) = rows(data["tokens"]), open_bert(data, weights)

    def pool(block):
        ids, mask = padded(block)
        output = run(ids, mask)
        below, top = output.hidden_states[-2:]
        if data["kind"] == "bert11-12":
            top = torch.lerp(top, below, weights["mix"].sigmoid()[: ids.shape[1], None])
        return output.pooler_output if data["kind"] == "bert-cls" else masked_mean(top, mask)

    def encode(terms):
        order = np.argsort([len(tokens[term]) for term in terms])
        pooled = [pool([tokens[terms[i]] for i in order[at : at + 16]]) for at in range(0, len(terms), 16)]
        return linear(weights, "projection", torch.cat(pooled)[np.argsort(order)])

    return on_pairs(data, 32, encode)


def pretraining_loss(weights, bert, config, examples, mask_token, random):
    """An example is two lists of tokens and whether the second follows the first."""
    (table, run), places = bert, []
    tokens, mask = padded([first + second for first, second, _ in examples])
    for row, (first, second, _) in enumerate(examples):
        words = [at for at in range(1, len(first) + len(second) - 1) if at != len(first) - 1]
        places += [(row, at) for at in [at for at in words if random() < 0.15] or [any_of(words, random)]]
    where = tuple(torch.tensor(places).T)
    targets = tokens[where]
    listed = targets.tolist()
    tokens[where] = torch.tensor([mask_token if (draw := random()) < 0.8 else any_of(listed, random) if draw < 0.9 else own for own in listed])
    types = torch.arange(tokens.shape[1]) >= torch.tensor([[len(first)] for first, _, _ in examples])
    states = run(tokens, mask, types.long()).last_hidden_state
    guesses = F.gelu(linear(weights, "words.dense", states[where]))
    guesses = F.layer_norm(guesses, guesses.shape[1:], weights["words.LayerNorm.weight"], weights["words.LayerNorm.bias"], config["layer_norm_eps"])
    verdicts = linear(weights, "next.verdict", linear(weights, "next.dense", states[:, 0]).tanh())
    follows = torch.tensor([[float(is_next)] for _, _, is_next in examples])
    return word_loss(guesses, targets, tokens.flatten(), table) + F.binary_cross_entropy_with_logits(verdicts, follows)


def bert_as(data, weights):
    tokens, parents, bert = rows(data["tokens"]), rows(data["isA"]), open_bert(data, weights)

    def example(random):
        term = int(random() * len(tokens))
        is_next = bool(parents[term]) and random() < 0.5
        return tokens[term], (tokens[any_of(parents[term], random)] if is_next else any_of(tokens, random))[1:], is_next

    return lambda _, random: pretraining_loss(weights, bert, data["config"], [example(random) for _ in range(16)], data["maskToken"], random)


def bert_name(data, weights):
    parents, bert = rows(data["isA"]), open_bert(data, weights)
    opening, separator, mask_token = range(len(parents), len(parents) + 3)

    def halves(random):
        path = [int(random() * len(parents))]
        while parents[path[-1]]:
            path.append(any_of(parents[path[-1]], random))
        return path[: (len(path) + 1) // 2], path[(len(path) + 1) // 2 :]

    def example(random):
        (first, second), is_next = halves(random), random() < 0.5
        return [opening, *first, separator], [*(second if is_next else halves(random)[1]), separator], is_next

    def loss(_, random):
        examples = sorted((example(random) for _ in range(min(1024, len(parents)))), key=lambda each: len(each[0] + each[1]))
        blocks = [examples[at : at + 256] for at in range(0, len(examples), 256)]
        return sum(pretraining_loss(weights, bert, data["config"], block, mask_token, random) for block in blocks) / len(blocks)

    return loss


ENCODERS = {
    "gcn": gcn, "skip-gram": skip_gram, "bilstm": recurrent, "elmo": recurrent, "language-model": language_model,
    "bert12": bert_pooling, "bert11-12": bert_pooling, "bert-cls": bert_pooling, "bert-as": bert_as, "bert-name": bert_name,
}
