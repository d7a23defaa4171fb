%if kind=webdataset && !to_gpu || loader_cache
import io
%end
%if sharded
import json
%end
import os
%if !shuffle=none || kind=random
import random
%end
%if loader_cache
import shutil
%end
%if kind=tfrecord
import struct
%elif kind=webdataset
import tarfile
%end
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
%if kind=random
from itertools import accumulate, islice
%elif kind=webdataset
from itertools import groupby, islice
%else
from itertools import islice
%end

%if to_gpu
import kvikio
import torch
%end
import torch.distributed as dist
%if client=s3_connector && !nvme_copy
from s3torchconnector import S3Checkpoint
%end
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

import store

DATA = "{{read}}"
%if nvme_copy || loader_cache
LOCAL = "{{local}}"
%end
%if loader_cache
CACHE_BYTES = {{cache_bytes}}
%end
BATCH_SIZE = {{batch_size}}
WORKERS = {{workers_per_gpu}}  # For each GPU.
PREFETCH = {{prefetch}}  # Batches that each worker keeps ready.
READS_IN_FLIGHT = {{in_flight}}  # In each worker.
%if kind=records || kind=random
SAMPLE_BYTES = {{sample_bytes}}
%end


%if sharded
def list_pieces(source):
    """What is read at once, as (name, offset, length, samples): here, the shards that repack.py indexed."""
    indexes = [entry.name for entry in source.walk(lambda name: name.endswith(".json"), sizes=False)]
    if {name[-9:-5] for name in indexes} != {f"{len(indexes):04d}"}:
        raise RuntimeError(f"{DATA} lacks the index of some part. Let data/pack.sh finish first.")
    return [(shard, 0, None, count) for name in indexes for shard, count in json.loads(source.read(name)).items()]
%elif kind=files
def list_pieces(source):
    """What is read at once, as (name, offset, length, samples): here, whole files."""
    return [(entry.name, 0, None, 1) for entry in source.walk(sizes=False)]
%elif kind=random
def list_pieces(source):
    """The files, as (name, offset, length, samples). Each read picks a place in one of them."""
    return [(name, 0, size, size // SAMPLE_BYTES) for name, size, _ in source.walk() if size >= SAMPLE_BYTES]
%else
def list_pieces(source):
    """What is read at once, as (name, offset, length, samples): here, runs of whole samples."""
    run = max(1, store.PART_BYTES // SAMPLE_BYTES)
    pieces = []
    for name, size, _ in source.walk():
        for first in range(0, size // SAMPLE_BYTES, run):
            count = min(run, size // SAMPLE_BYTES - first)
            pieces.append((name, first * SAMPLE_BYTES, count * SAMPLE_BYTES, count))
    return pieces
%end


%if kind=webdataset
def split(name, data):
    """The samples of a shard, each with its key and the contents of its files by their endings."""
%if to_gpu
    with tarfile.open(store.open_store(DATA).path(name)) as archive:
%else
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
%end
        for key, members in groupby(archive, key=lambda member: store.sample_key(member.name)):
            files = {each.name[len(key) + 1 :]: data[each.offset_data : each.offset_data + each.size] for each in members}
            yield {"__key__": key, **files}
%elif kind=tfrecord
def fields(data):
    """The length-delimited fields of a protocol buffer, in order."""
    at = 0
    while at < len(data):
        size = shift = 0
        while True:
            at += 1
            size |= (data[at] & 0x7F) << shift
            shift += 7
            if data[at] < 0x80:
                break
        yield data[at + 1 : at + 1 + size]
        at += 1 + size


def split(name, data):
    """The samples of a shard, each with its key and the contents of its files by their endings."""
    data, at = memoryview(data), 0
    while at < len(data):
        (size,) = struct.unpack_from("<Q", data, at)
        features = map(fields, fields(next(fields(data[at + 12 : at + 12 + size]))))
        sample = {os.fsdecode(bytes(key)): bytes(next(fields(next(fields(value))))) for key, value in features}
        yield {**sample, "__key__": os.fsdecode(sample["__key__"])}
        at += size + 16
%elif kind=records
def split(name, data):
    """Samples of a fixed size. For a format with its own framing, change this and list_pieces."""
    for start in range(0, len(data), SAMPLE_BYTES):
        yield {"__key__": name, "data": data[start : start + SAMPLE_BYTES]}
%else
def split(name, data):
    yield {"__key__": name, "data": data}
%end


class Samples(IterableDataset):
    """Gives every worker of every rank the same number of samples, so that no rank waits at the end."""

    def __init__(self, decode):
        self.decode, self.epoch = decode, 0
        self.source = store.open_store(DATA)
%if nvme_copy || loader_cache
        self.local = store.Folder(LOCAL)
%end
        self.rank, self.ranks = (dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else (0, 1)
        listing = [list_pieces(self.source) if self.rank == 0 else None]
        if self.ranks > 1:
            dist.broadcast_object_list(listing)
        self.pieces = listing[0]
        self.samples_per_rank = sum(piece[3] for piece in self.pieces) // self.ranks
%if own_share
        # Each node keeps to its own share, so that its cache or copy needs to hold no more.
        on_node = int(os.environ.get("LOCAL_WORLD_SIZE", self.ranks))
        nodes, node = self.ranks // on_node, self.rank // on_node
        self.pieces = [piece for piece in self.pieces if store.part_of(piece[0], nodes) == node]
        self.rank, self.ranks = self.rank % on_node, on_node
%end
        if not self.pieces:
            raise RuntimeError(f"There is nothing for this node to read in {DATA}.")

    def set_epoch(self, epoch):
        """Call this before each epoch, for a new order."""
        self.epoch = epoch

    def fetch(self, name, offset, length):
%if to_gpu
        """Straight into the GPU's memory. Only reads through cuFile use GPUDirect Storage."""
        path = self.source.path(name)
        data = torch.empty(length or os.path.getsize(path), dtype=torch.uint8, device=self.device)
        with kvikio.CuFile(path, "r") as file:
            file.read(data, file_offset=offset)
        return data
%elif client=s3_connector && !nvme_copy
        if getattr(self, "process", None) != os.getpid():
            self.connector, self.process = S3Checkpoint("{{stored_region}}", endpoint=self.source.endpoint), os.getpid()
        if length:  # The connector's usual reader would fetch the whole object.
            return self.source.read(name, offset, length)
        with self.connector.reader(f"s3://{self.source.bucket}/{self.source.prefix}{name}") as reader:
            return reader.read()
%else
%if nvme_copy
        if os.path.exists(self.local.path(name)):
            return self.local.read(name, offset, length)
%end
        return self.source.read(name, offset, length)
%end

    def read(self, piece):
        name, offset, length, _ = piece
%if loader_cache
        # Once full, the cache keeps what it has: under a shuffle, no other policy gets more hits.
        cached = f"{name}@{offset}"
        if os.path.exists(self.local.path(cached)):
            return name, self.local.read(cached)
        data = self.fetch(name, offset, length)
        os.makedirs(self.local.root, exist_ok=True)
        if shutil.disk_usage(self.local.root).used + len(data) <= CACHE_BYTES:
            self.local.write(cached, io.BytesIO(data))
        return name, data
%else
        return name, self.fetch(name, offset, length)
%end

    def order(self, reader, readers):
%if kind=random
        chance = random.Random(f"{self.epoch} {reader} {self.pieces[0][0]}")
        weights = list(accumulate(piece[3] for piece in self.pieces))
        while True:
            name, _, _, count = chance.choices(self.pieces, cum_weights=weights)[0]
            yield name, chance.randrange(count) * SAMPLE_BYTES, SAMPLE_BYTES, 1
%else
        """This reader's pieces. One that runs short starts again."""
        pieces = list(self.pieces)
%if !shuffle=none
        random.Random(self.epoch).shuffle(pieces)
%end
        while True:
            yield from pieces[reader % len(pieces) :: readers]
%end

    def __iter__(self):
        info = get_worker_info()
        worker, workers = (info.id, info.num_workers) if info else (0, 1)
        reader, left = self.rank * workers + worker, self.samples_per_rank // workers
        order = self.order(reader, self.ranks * workers)
%if to_gpu
        self.device = torch.cuda.current_device()
        in_flight = WORKERS * READS_IN_FLIGHT
%else
        in_flight = READS_IN_FLIGHT
%end
%if !shuffle=none
        chance = random.Random(f"{self.epoch} {reader}")
%end
        with ThreadPoolExecutor(in_flight) as pool:
            reads, unasked = deque(), left
            while left > 0:
                while len(reads) < in_flight and unasked > 0:
                    piece = next(order)
                    unasked -= piece[3]
                    reads.append(pool.submit(self.read, piece))
                samples = list(split(*reads.popleft().result()))
%if !shuffle=none
                chance.shuffle(samples)
%end
                yield from map(self.decode, islice(samples, left))
                left -= len(samples)


def make_loader(decode, **options):
    """`decode` turns a sample, a dict of bytes, into tensors. Call loader.dataset.set_epoch before each epoch."""
%if to_gpu
    # Worker processes cannot hand on GPU memory, so threads do the reading.
    settings = {"batch_size": BATCH_SIZE}
%else
    settings = {"batch_size": BATCH_SIZE, "num_workers": WORKERS, "prefetch_factor": PREFETCH, "pin_memory": True}
%end
    return DataLoader(Samples(decode), **{**settings, **options})


def size_of(sample):
    return sum(len(data) for ending, data in sample.items() if ending != "__key__")


if __name__ == "__main__":
    start, samples, total = time.monotonic(), 0, 0
    for sizes in make_loader(size_of, pin_memory=False):
        samples, total = samples + len(sizes), total + int(sizes.sum())
        if time.monotonic() > start + float(os.environ.get("RUNTIME", 60)):
            break
    rate = total / (time.monotonic() - start) / 1e6
    print(f"Read {samples} samples, {total} bytes, at {rate:.1f} MB/s. Stoker expects one GPU to get {{expected_rate}}.")
