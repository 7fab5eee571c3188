"""Usage: torch_train.py DEVICE STEM... For each STEM.json and STEM.safetensors, prints the loss and the seconds of each training step."""
import json
import sys
import time

import numpy as np
import torch
from safetensors.torch import load_file
from torch_annotation import annotation_model
from torch_encoders import ENCODERS


def scramble(value):
    value &= 0xFFFFFFFF
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35)):
        value = (value ^ (value >> shift)) * factor & 0xFFFFFFFF
    return value ^ (value >> 16)


def seeded_random(*seeds):
    """The stream of base/random.ts. With a count, it gives that many numbers at once."""
    state = 0
    for seed in seeds:
        state = scramble(state + seed + 0x9E3779B9)

    def draw(count=None):
        nonlocal state
        states = state + 0x9E3779B9 * (1 if count is None else np.arange(1, count + 1, dtype=np.uint64))
        state += 0x9E3779B9 * (1 if count is None else count)
        return scramble(states) / 2**32

    return draw


def train(stem):
    job = json.load(open(f"{stem}.json"))
    schedule, weights = job["schedule"], {name: each.requires_grad_() for name, each in load_file(f"{stem}.safetensors", device).items()}
    kind = job["data"].get("kind")
    loss_at = ENCODERS[kind](job["data"], weights) if kind else annotation_model(job, weights, seeded_random)
    groups = [
        {"params": [each for each in weights.values() if (each.dim() > 1) == decays], "weight_decay": decays * schedule["weightDecay"]}
        for decays in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-7, fused=True)
    losses, seconds = [], []
    for step in range(job["endStep"]):
        started, progress = time.perf_counter(), (step + 1) / schedule["totalSteps"]
        for group in optimiser.param_groups:
            group["lr"] = schedule["learningRate"] * min(progress / 0.03, 1.02 - progress)
        optimiser.zero_grad()
        loss = loss_at(step, seeded_random(job["seed"], 2, step))
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
        seconds.append(time.perf_counter() - started)
    inference = []
    for step in range(0 if kind else job["endStep"]):
        started = time.perf_counter()
        with torch.no_grad():
            loss_at(step, None).cpu()
        inference.append(time.perf_counter() - started)
    return {"losses": losses, "seconds": seconds, "inference": inference}


device, *stems = sys.argv[1:]
torch.set_num_threads(1)
torch.set_default_device(device)
torch.backends.cudnn.allow_tf32 = False
print(json.dumps([train(stem) for stem in stems]))
