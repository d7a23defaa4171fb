"""One rank of a tiny training job. It prints what the exported loader and checkpointer did, as JSON."""

import hashlib
import json
import os
import sys
import time

import torch
import torch.distributed as dist

folder, rank, ranks, meeting = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
sys.path.insert(0, folder)
if ranks > 1:
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    dist.init_process_group("gloo", f"file://{meeting}", rank=rank, world_size=ranks)

import checkpoint  # noqa: E402
import loader  # noqa: E402


def describe(sample):
    return {key: value if key == "__key__" else hashlib.md5(value).hexdigest() for key, value in sample.items()}


samples = loader.make_loader(describe, collate_fn=list, pin_memory=False)
epochs = []
for epoch in range(2):
    samples.dataset.set_epoch(epoch)
    epochs.append([sample for batch in samples for sample in batch])

saver = checkpoint.Checkpointer()
fresh, weights = saver.load(), torch.zeros(4)
for step in range(1, 5):
    weights.fill_(10 * step + rank)
    saver.save(step, {"weights": weights})
    weights.fill_(-1)
    saver.wait()
    if ranks > 1:
        dist.barrier()
step, state = saver.load()
saver.saved_at = time.monotonic() - checkpoint.EVERY_SECONDS
report = {"epochs": epochs, "workers": samples.num_workers, "prefetch": samples.prefetch_factor, "due": saver.is_due()}
print(json.dumps({**report, "fresh": fresh, "step": step, "weight": state["weights"][0].item(), "kept": saver.complete_steps()}))
