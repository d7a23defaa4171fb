import io
%if !drains && !to_bucket
import os
%end
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import torch
import torch.distributed as dist
%if async
from torch.utils._pytree import tree_map_only
%end

import store

CHECKPOINTS = "{{checkpoints}}"
%if drains
LOCAL = "{{local_checkpoints}}"
%end
EVERY_SECONDS = {{every_seconds}}
KEEP = {{keep}}


class Checkpointer:
    """
%if one_writer
    Rank 0 writes the whole state, and every rank reads it back.
%else
    Every rank writes its own share of the state, so resume with the same number of ranks.
%end

        checkpoints = Checkpointer()
        step, state = checkpoints.load()
        ...
        if checkpoints.is_due():
            checkpoints.save(step, {"model": model.state_dict(), "optimizer": optimizer.state_dict()})
        ...
        checkpoints.wait()
    """

    def __init__(self):
        self.target = store.open_store(CHECKPOINTS)
        self.rank = dist.get_rank() if dist.is_initialized() else 0
%if one_writer
        self.writers = 1
%else
        self.writers = dist.get_world_size() if dist.is_initialized() else 1
%end
        self.background, self.pending = ThreadPoolExecutor(1), None
        self.saved_at = time.monotonic()

    def is_due(self):
        """All ranks must agree, so this is a collective call. Every hundred steps is often enough."""
        due = [time.monotonic() - self.saved_at >= EVERY_SECONDS]
        if dist.is_initialized():
            dist.broadcast_object_list(due)
        return due[0]

    def save(self, step, state):
        self.wait()
        if self.rank < self.writers:
%if async
            # Training goes on once the state has been copied to host memory.
            copy = tree_map_only(torch.Tensor, lambda tensor: tensor.detach().to("cpu", copy=True), state)
            self.pending = self.background.submit(self.write, self.name(step), copy)
%elif drains
            # Training goes on once the state is on NVMe. It is not safe until it has drained.
            self.write_locally(self.name(step), state)
            self.pending = self.background.submit(self.drain, self.name(step))
%else
            self.write(self.name(step), state)
%end
        self.saved_at = time.monotonic()

    def wait(self):
        """Returns when the last checkpoint is safe, and raises if it is not. Call it before the job ends."""
        pending, self.pending = self.pending, None
        if pending:
            pending.result()

    def load(self):
        """The newest complete checkpoint as (step, state), or (0, None)."""
        newest = [max(self.complete_steps(), default=None) if self.rank == 0 else None]
        if dist.is_initialized():
            dist.broadcast_object_list(newest)
        if newest[0] is None:
            return 0, None
        return newest[0], torch.load(io.BytesIO(self.target.read(self.name(newest[0]))), map_location="cpu")

    def name(self, step):
        return f"step-{step:012d}/rank-{self.rank % self.writers:06d}.pt"
%if drains

    def write_locally(self, name, state):
        with store.Folder(LOCAL).create(name) as file:
            torch.save(state, file)

    def drain(self, name):
        local = store.Folder(LOCAL)
        with local.open(name) as file:
            self.target.write(name, file)
        local.delete(name)
        self.prune()
%if async

    def write(self, name, state):
        self.write_locally(name, state)
        self.drain(name)
%end
%else

    def write(self, name, state):
%if to_bucket
        file = io.BytesIO()
        torch.save(state, file)
        file.seek(0)
        self.target.write(name, file)
%else
        with self.target.create(name) as file:
            torch.save(state, file)
            file.flush()
            os.fsync(file.fileno())
%end
        self.prune()
%end

    def files(self):
        entries = self.target.walk(lambda name: name.startswith("step-") and name.endswith(".pt"), sizes=False)
        return [(int(entry.name[5:17]), entry.name) for entry in entries]

    def complete_steps(self):
        counts = Counter(step for step, _ in self.files())
        return sorted(step for step, count in counts.items() if count >= self.writers)

    def prune(self):
        """Only what is older than KEEP complete checkpoints goes."""
        if self.rank == 0 and len(complete := self.complete_steps()) >= KEEP:
            for step, name in self.files():
                if step < complete[-KEEP]:
                    self.target.delete(name)
