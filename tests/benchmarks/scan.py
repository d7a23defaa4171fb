#!/usr/bin/env python3
"""Times `stoker-cli scan` against mawk, zcat and du, side by side.

Usage: scan.py PATH/TO/BIN [SCALE]

Fails unless every total is exact and
- 10 million lines of `aws s3 ls` take a quarter of mawk's time and under 64 MB, as do 100 million in memory;
- a gzip inventory of 3 million rows is no slower than `zcat | wc -l`;
- a folder of 500,000 files is no slower than `du -sb`.
SCALE, such as 0.1, shrinks all of them. Each time is the best of five, taken in turns.
"""
import gzip
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path

Run = namedtuple("Run", "output wall cpu")
BLOCK = 100_000
ROUNDS = 5


def run(command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return Run(output, time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def race(title, ours, theirs, rival, factor):
    """Returns the scan, the rival's output, and whether ours was `factor` times as fast."""
    rounds = [(run(ours), run(theirs)) for _ in range(ROUNDS)]
    walls = [min(each.wall for each in side) for side in zip(*rounds)]
    cpus = [min(each.cpu for each in side) for side in zip(*rounds)]
    print(f"{title}: scan {walls[0]:.2f} s ({cpus[0]:.2f} s of CPU), {rival} {walls[1]:.2f} s ({cpus[1]:.2f} s): "
          f"{walls[1] / walls[0]:.2f} times as fast ({cpus[1] / cpus[0]:.2f} by CPU)", flush=True)
    return json.loads(rounds[0][0].output), rounds[0][1].output, walls[1] >= factor * walls[0]


def is_exact(scan, files, size):
    return (scan["files"], scan["bytes"], scan["complete"]) == (files, size, True)


def objects(rng, count):
    """Sizes around 110 KB, with a tail of large ones."""
    return [(f"datasets/train/n{rng.randrange(1000):08}/image_{rng.getrandbits(48):012x}.jpg",
             int(rng.lognormvariate(11.6, 1.8))) for _ in range(count)]


def through_pipe(scan, block, repeats):
    """Returns the scan and its peak memory in MB. A child's own usage would count this script's memory too."""
    process = subprocess.Popen(["time", "-f", "%M", *scan, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                               stderr=subprocess.PIPE)
    for _ in range(repeats):
        process.stdin.write(block)
    output, peak = process.communicate()
    return json.loads(output), int(peak.split()[-1]) * 1024 / 1e6


def listing(scan, folder, scale):
    rows = objects(random.Random(1), BLOCK)
    block = "".join(f"2026-06-12 11:03:28 {size:10} {key}\n" for key, size in rows).encode()
    size = sum(size for _, size in rows)
    repeats = max(1, round(100 * scale))
    path = folder / "listing.txt"
    with path.open("wb") as file:
        for _ in range(repeats):
            file.write(block)
    result, total, passed = race(f"{repeats * BLOCK:,} lines", [*scan, path],
                                 ["mawk", '{ sum += $3 } END { printf "%.0f", sum }', path], "mawk", 4)
    path.unlink()
    passed &= is_exact(result, repeats * BLOCK, int(total)) and int(total) == repeats * size
    passed &= result["median_bytes"] == sorted(size for _, size in rows)[BLOCK // 2 - 1]
    for count in (repeats, 10 * repeats):
        result, peak = through_pipe(scan, block, count)
        print(f"{count * BLOCK:,} lines through a pipe: {peak:.0f} MB", flush=True)
        passed &= peak < 64 and is_exact(result, count * BLOCK, count * size)
    return passed


def inventory(scan, folder, scale):
    rng = random.Random(2)
    rows = objects(rng, BLOCK)
    member = gzip.compress("".join(
        f'"example-data","{key}","{size}","2026-06-12T11:{rng.randrange(60):02}:{rng.randrange(60):02}.000Z",'
        f'"{rng.getrandbits(128):032x}","STANDARD"\n' for key, size in rows).encode(), 6)
    repeats = max(1, round(30 * scale))
    packed = member * repeats
    part = folder / "part.csv.gz"
    part.write_bytes(packed)
    (folder / "manifest.json").write_text(json.dumps({
        "fileFormat": "CSV", "fileSchema": "Bucket, Key, Size, LastModifiedDate, ETag, StorageClass",
        "files": [{"key": "data/" + part.name, "size": len(packed), "MD5checksum": hashlib.md5(packed).hexdigest()}]}))
    result, lines, fast = race(f"An inventory of {repeats * BLOCK:,} rows", [*scan, folder / "manifest.json"],
                               ["sh", "-c", 'zcat "$0" | wc -l', part], "zcat | wc -l", 1)
    return fast and is_exact(result, int(lines), repeats * sum(size for _, size in rows))


def tree(scan, folder, scale):
    rng = random.Random(3)
    folders = max(1, round(500 * scale))
    total = 0
    for number in range(folders):
        inner = folder / "tree" / f"n{number:08}"
        inner.mkdir(parents=True)
        for _, size in objects(rng, 1000):
            # Holes take no room on the disk.
            file = os.open(f"{inner}/{total}.jpg", os.O_CREAT | os.O_WRONLY)
            os.ftruncate(file, size + 1)
            os.close(file)
            total += size + 1
    result, _, fast = race(f"A folder of {folders * 1000:,} files", [*scan, folder / "tree"],
                           ["du", "-sb", folder / "tree"], "du -sb", 1)
    return fast and is_exact(result, folders * 1000, total)


def main():
    scan = [Path(sys.argv[1]) / "stoker-cli", "scan", "--format", "json"]
    scale = float(sys.argv[2]) if len(sys.argv) > 2 else 1
    with tempfile.TemporaryDirectory() as folder:
        failed = [part.__name__ for part in (listing, inventory, tree) if not part(scan, Path(folder), scale)]
    sys.exit("Too slow, too large or not exact: " + ", ".join(failed) if failed else 0)


if __name__ == "__main__":
    main()
