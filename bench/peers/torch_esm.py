"""Usage: torch_esm.py DEVICE FOLDER < SEQUENCES. Prints the seconds that ESM-2 takes, in our windows and batches."""
import math
import sys
import time
from itertools import groupby

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import EsmModel

LETTERS, OPENING, PADDING, CLOSING = "LAGVSERTIDPKQNFYMHWCXBUZO", 0, 1, 2
MAX_WINDOW, LENGTH_STEP, STATES_PER_BATCH = 510, 32, 6_000_000

device, folder = sys.argv[1:]
torch.set_num_threads(1)
model = EsmModel.from_pretrained(folder, add_pooling_layer=False).eval().to(device)
windows = []
for sequence in sys.stdin.read().split():
    count = math.ceil(len(sequence) / MAX_WINDOW)
    for i in range(count):
        letters = sequence[i * len(sequence) // count : (i + 1) * len(sequence) // count]
        windows.append(torch.tensor([OPENING, *(LETTERS.index(letter) + 4 for letter in letters), CLOSING]))
batches = []
for steps, group in groupby(sorted(windows, key=len), lambda window: math.ceil(len(window) / LENGTH_STEP)):
    alike, size = list(group), math.ceil(STATES_PER_BATCH / model.config.hidden_size / (steps * LENGTH_STEP))
    batches += [pad_sequence(alike[i : i + size], True, PADDING) for i in range(0, len(alike), size)]


@torch.inference_mode()
def seconds():
    started, sums = time.perf_counter(), []
    for batch in batches:
        tokens = batch.to(device)
        states = model(tokens, attention_mask=tokens != PADDING).last_hidden_state
        sums.append((states * (tokens > CLOSING)[..., None]).sum(1))
    torch.cat(sums).cpu()
    return time.perf_counter() - started


if device != "cpu":
    seconds()
print(seconds())
