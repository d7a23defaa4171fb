import argparse
import hashlib
import io
import json
import os
%if shard_format=tfrecord
import struct
%end
import sys
%if shard_format=webdataset
import tarfile
%end
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import groupby

from store import open_store, part_of, sample_key
%if shard_format=tfrecord

try:
    from awscrt.checksums import crc32c
except ImportError:
    print('Checksums will be very slow. For more than a trial: pip install "boto3[crt]"', file=sys.stderr)
    TABLE = list(range(256))
    for _ in range(8):
        TABLE = [value >> 1 ^ (0x82F63B78 if value & 1 else 0) for value in TABLE]

    def crc32c(data):
        value = 0xFFFFFFFF
        for byte in data:
            value = TABLE[(value ^ byte) & 0xFF] ^ value >> 8
        return value ^ 0xFFFFFFFF


ENDING = ".tfrecord"


def field(number, data):
    """One length-delimited field of a protocol buffer."""
    head, size = bytearray([number << 3 | 2]), len(data)
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes(head) + bytes([size]) + data


def with_checksum(data):
    value = crc32c(data)
    return data + struct.pack("<I", (value >> 15 | value << 17) + 0xA282EAD8 & 0xFFFFFFFF)


def write_samples(out, samples):
    """A tf.train.Example for each, with its key and a bytes feature for each file's ending."""
    for key, files in samples:
        features = {"__key__": os.fsencode(key), **{name[len(key) + 1 :]: data for name, data in files}}
        entries = (field(1, os.fsencode(name)) + field(2, field(1, field(1, data))) for name, data in features.items())
        example = field(1, b"".join(field(1, entry) for entry in entries))
        out.write(with_checksum(struct.pack("<Q", len(example))) + with_checksum(example))
%else

ENDING = ".tar"


def write_samples(out, samples):
    """WebDataset: a tar archive in which the files of one sample stand together."""
    with tarfile.open(fileobj=out, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for _, files in samples:
            for name, data in files:
                member = tarfile.TarInfo(name)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
%end


def plan_shards(entries, shard_bytes):
    """Lists of file names. Sorting by a hash mixes the classes, and comes out the same in every run."""

    def order(entry):
        key = sample_key(entry.name)
        return hashlib.sha256(os.fsencode(key)).digest()[:8], key

    shards, filled = [], 0
    for _, files in groupby(sorted(entries, key=order), key=order):
        files = list(files)
        size = sum(file.size for file in files)
        if not shards or filled + size > shard_bytes:
            shards.append([])
            filled = 0
        shards[-1] += [file.name for file in files]
        filled += size
    return shards


def pack(source, target, shard, names):
    out = io.BytesIO()
    with ThreadPoolExecutor(8) as pool:
        files = zip(names, pool.map(source.read, names))
        write_samples(out, groupby(files, key=lambda file: sample_key(file[0])))
    out.seek(0)
    target.write(shard, out)


def main():
    parser = argparse.ArgumentParser(description="Packs small files into shards.")
    parser.add_argument("source")
    parser.add_argument("target")
    parser.add_argument("--shard-bytes", type=int, default={{shard_bytes}})
    parser.add_argument("--part", type=int, default=0, help="which share of the files to pack, from 0")
    parser.add_argument("--parts", type=int, default=1)
    options = parser.parse_args()
    if not 0 <= options.part < options.parts:
        parser.error(f"the part must lie between 0 and {options.parts - 1}")

    source, target = open_store(options.source), open_store(options.target)
    entries = source.walk(lambda name: part_of(name, options.parts) == options.part)
    if not entries:
        sys.exit(f"There are no files for this part in {options.source}.")

    # The names carry a digest of the input, so that shards of an older dataset are never taken for done.
    digest = hashlib.sha256(str(options.shard_bytes).encode())
    for entry in entries:
        digest.update(repr(tuple(entry)).encode())
    part = f"{options.part:04d}-of-{options.parts:04d}"
    shards = plan_shards(entries, options.shard_bytes)
    shards = {f"{part}-{digest.hexdigest()[:8]}-{number:06d}{ENDING}": names for number, names in enumerate(shards)}
    there = {entry.name for entry in target.walk(lambda name: name.startswith(part), sizes=False)}
    with ProcessPoolExecutor() as pool:
        for packing in [pool.submit(pack, source, target, *shard) for shard in shards.items() if shard[0] not in there]:
            packing.result()

    # The index comes last. The loader trusts only what it names.
    index = {shard: len(set(map(sample_key, names))) for shard, names in shards.items()}
    target.write(part + ".json", io.BytesIO(json.dumps(index, indent=0).encode()))
    for outdated in there - {*shards, part + ".json"}:
        target.delete(outdated)
    print(f"Packed {len(entries)} files into {len(shards)} shards, of which {len(there & set(shards))} were there.")


if __name__ == "__main__":
    main()
