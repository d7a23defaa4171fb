import argparse
import contextlib
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import accumulate

from store import PART_BYTES, Bucket, Folder, open_store, part_of

STREAMS = {{streams}}


def copy(source, target, entry):
    if isinstance(source, Bucket) and isinstance(target, Folder) and entry.size > PART_BYTES:
        with target.create(entry.name) as file:
            source.download(entry.name, file)
    else:
        with contextlib.closing(source.open(entry.name)) as stream:
            target.write(entry.name, stream)


def copy_all(source, target, entries, threads):
    with ThreadPoolExecutor(threads) as pool:
        for start in range(0, len(entries), 10_000):
            list(pool.map(lambda entry: copy(source, target, entry), entries[start : start + 10_000]))


def has_arrived(entry, there):
    return there is not None and there.size == entry.size and there.modified >= entry.modified


def main():
    parser = argparse.ArgumentParser(description="Copies a folder or a prefix. It never deletes.")
    parser.add_argument("source")
    parser.add_argument("target")
    parser.add_argument("--part", type=int, default=0, help="which share of the files to copy, from 0")
    parser.add_argument("--parts", type=int, default=1)
    parser.add_argument("--also", help="copy files with this ending whatever the part")
    parser.add_argument("--limit", type=int, help="copy only the files that fit into so many bytes")
    parser.add_argument("--settled", type=float, help="skip files changed in the last so many seconds")
    parser.add_argument("--may-be-empty", action="store_true")
    options = parser.parse_args()
    if not 0 <= options.part < options.parts:
        parser.error(f"the part must lie between 0 and {options.parts - 1}")

    def mine(name):
        return part_of(name, options.parts) == options.part or bool(options.also) and name.endswith(options.also)

    source, target = open_store(options.source), open_store(options.target)
    entries = source.walk(mine, hidden=True)  # A PyTorch checkpoint is useless without its .metadata.
    if not entries and not options.may_be_empty and options.parts == 1:
        sys.exit(f"There are no files in {options.source}.")
    if options.limit:
        totals = accumulate(entry.size for entry in entries)
        entries = [entry for entry, total in zip(entries, totals) if total <= options.limit]
    if options.settled:
        entries = [entry for entry in entries if entry.modified < time.time() - options.settled]
    arrived = {entry.name: entry for entry in target.walk(mine, hidden=True)}
    missing = [entry for entry in entries if not has_arrived(entry, arrived.get(entry.name))]

    # One Python process manages only a few hundred requests a second, so every CPU gets one.
    processes = min(os.cpu_count(), STREAMS)
    with ProcessPoolExecutor(processes) as pool:
        shares = [missing[start::processes] for start in range(processes)]
        for copying in [pool.submit(copy_all, source, target, share, STREAMS // processes) for share in shares]:
            copying.result()
    print(f"Copied {len(missing)} files, {sum(entry.size for entry in missing)} bytes, of {len(entries)}.")


if __name__ == "__main__":
    main()
