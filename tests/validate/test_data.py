"""Really packs, copies, loads and benchmarks a small dataset, with a mock of S3 on loopback."""

import hashlib
import json
import os
import random
import struct
import sys
import tarfile
import unittest
from concurrent.futures import ThreadPoolExecutor

import boto3

from exports import CANARY, HERE, TOOLS, VALUES, WORK, export, free_port, listens, run, server
from machine import Machine

chance = random.Random(6)
KEYS = [f"class {number % 3}/é{number}" for number in range(24)]
DATASET = {f"{key}.{ending}": chance.randbytes(size) for key in KEYS for ending, size in (("jpg", 3000), ("cls", 5))}
SMALL_LOADER = {"profile": "resnet50", "epochs": 3, "workers_per_gpu": 2, "prefetch_batches": 3, "batch_size": 4}


def digest(data):
    return hashlib.md5(data).hexdigest()


WHOLE_FILES = sorted((name, digest(data)) for name, data in DATASET.items())
SAMPLES = {key: {"__key__": key, **{end: digest(DATASET[f"{key}.{end}"]) for end in ("jpg", "cls")}} for key in KEYS}


def put_files(folder, contents):
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def masked_crc32c(data):
    """Bit by bit, from the format's definition."""
    value = 0xFFFFFFFF
    for byte in data:
        value ^= byte
        for _ in range(8):
            value = value >> 1 ^ 0x82F63B78 * (value & 1)
    value ^= 0xFFFFFFFF
    return ((value >> 15 | value << 17) + 0xA282EAD8) % 2**32


class Data(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        port = free_port()
        cls.enterClassContext(server([sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", port], lambda: listens(port)))
        cls.endpoint = f"http://127.0.0.1:{port}"
        cls.s3 = boto3.client("s3", "us-east-1", endpoint_url=cls.endpoint)
        cls.s3.create_bucket(Bucket="data-bucket")
        for name, data in {"elsewhere.txt": b"x", "train/": b"", **{f"train/{name}": data for name, data in DATASET.items()}}.items():
            cls.s3.put_object(Bucket="data-bucket", Key=name, Body=data)

    def start(self, case, **changes):
        self.folder = WORK / "data" / self._testMethodName
        self.files = export(case, self.folder, {"prefix": "train"}, **{"training": SMALL_LOADER, **changes})
        self.bucket = self._testMethodName.replace("_", "-")[:60].strip("-")
        self.s3.create_bucket(Bucket=self.bucket)
        self.values = {**VALUES, "WORK_BUCKET": self.bucket, "AWS_ENDPOINT_URL": self.endpoint}
        self.machine = Machine(real_python=True)
        self.machine.put("mounts", f"{self.folder}/mnt\n{self.folder}/nvme\n")

    def script(self, name, *arguments, **more):
        outcome = self.machine.run(self.files / name, *arguments, values=self.values, **more)
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        return outcome.stdout

    def python(self, name, *arguments):
        done = run(sys.executable, self.files / name, *arguments, env={**os.environ, **self.values})
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def keys(self):
        return [each["Key"] for each in self.s3.list_objects_v2(Bucket=self.bucket).get("Contents", [])]

    def train(self, ranks=1, **more):
        def one(rank):
            command = TOOLS / "torch/bin/python", HERE / "rank.py", self.files / "pytorch", rank, ranks, self.folder / "meeting"
            return run(*command, env={**os.environ, **self.values, **more}, timeout=240)

        with ThreadPoolExecutor(ranks) as pool:
            outcomes = list(pool.map(one, range(ranks)))
        self.assertEqual([done.stderr for done in outcomes if done.returncode], [])
        reports = [json.loads(done.stdout.splitlines()[-1]) for done in outcomes]
        for rank, report in enumerate(reports):
            self.assertEqual((report["workers"], report["prefetch"], report["due"]), (2, 3, True))
            self.assertEqual((report["fresh"], report["step"], report["weight"]), ([0, None], 4, 40 + rank))
            self.assertIn(report["kept"], [[3, 4]] if ranks == 1 else [[3, 4], [2, 3, 4]])
        self.assertFalse(CANARY.exists())
        return reports

    def test_shards_from_s3_to_nvme_and_two_nodes(self):
        self.start("s3-copy", training={**SMALL_LOADER, "shuffle": "per_node"})
        self.python("data/repack.py", "s3://data-bucket/train", f"s3://{self.bucket}/stoker-shards/", "--shard-bytes", 3005)
        shards = [key for key in self.keys() if key.endswith(".tar")]
        self.assertEqual(len(shards), 24)
        self.script("data/copy-to-nvme.sh", NODE_INDEX="0")
        self.assertTrue(0 < len(list((self.folder / "nvme/data").glob("*.tar"))) < 24)
        self.script("data/copy-to-nvme.sh", NODE_INDEX="1")
        self.assertIn("Copied 0 files", self.script("data/copy-to-nvme.sh", NODE_INDEX="1"))
        packed = {}
        for shard in (self.folder / "nvme/data").glob("*.tar"):
            with tarfile.open(shard) as archive:
                packed.update({member.name: archive.extractfile(member).read() for member in archive})
        self.assertEqual(packed, DATASET)

        for key in shards:  # From here on, only the copy can serve them.
            self.s3.delete_object(Bucket=self.bucket, Key=key)
        first, second = [report["epochs"][0] for report in self.train(ranks=2, LOCAL_WORLD_SIZE="1")]
        self.assertEqual((len(first), len(second)), (12, 12))
        self.assertEqual(first + second, [SAMPLES[sample["__key__"]] for sample in first + second])
        self.assertFalse({sample["__key__"] for sample in first} & {sample["__key__"] for sample in second})
        self.assertEqual(files_in(self.folder / "nvme/checkpoints"), {})

    def test_tfrecord_shards(self):
        self.start("s3-memory")
        put_files(self.folder / "loose", DATASET)
        pack = "data/repack.py", self.folder / "loose", self.folder / "mnt", "--shard-bytes", 18100
        self.assertIn("4 shards, of which 0 were there", self.python(*pack))
        self.assertIn("4 shards, of which 4 were there", self.python(*pack))
        data = next((self.folder / "mnt").glob("*.tfrecord")).read_bytes()
        size, check = struct.unpack_from("<QI", data)
        self.assertEqual(check, masked_crc32c(data[:8]))
        self.assertEqual(struct.unpack_from("<I", data, 12 + size)[0], masked_crc32c(data[12 : 12 + size]))
        [report] = self.train()
        for epoch in report["epochs"]:
            self.assertEqual({sample["__key__"]: sample for sample in epoch}, SAMPLES)
        self.assertNotEqual(*report["epochs"])

    def test_pack_sh_runs_twice_and_replaces_outdated_shards(self):
        self.start("efs-home", dataset={"size": "1 GB", "file_size": "110 KB", "home": "efs"})
        put_files(self.folder / "mnt/train", DATASET)
        self.script("data/pack.sh")
        self.assertIn("of which 1 were there", self.script("data/pack.sh"))
        put_files(self.folder / "mnt/train", {"new.jpg": b"new"})
        self.assertIn("Packed 49 files into 1 shards, of which 0", self.script("data/pack.sh"))
        self.assertEqual(len(files_in(self.folder / "mnt/stoker-shards")), 2)

    def test_loose_files_through_the_loaders_cache(self):
        self.start("s3-sdk")
        [report] = self.train()
        self.assertEqual(sorted((sample["__key__"], sample["data"]) for sample in report["epochs"][1]), WHOLE_FILES)
        self.assertEqual(sorted(files_in(self.folder / "nvme/cache").values()), sorted(DATASET.values()))

    def test_records_are_read_in_order(self):
        self.start("s3-records", training={**SMALL_LOADER, "profile": "llm_pretrain", "shuffle": "none"})
        records = [chance.randbytes(16384) for _ in range(8)]
        put_files(self.folder / "mnt", {"a.bin": b"".join(records[:4]) + b"tail", "b.bin": b"".join(records[4:])})
        [report] = self.train()
        self.assertEqual([sample["data"] for sample in report["epochs"][0]], list(map(digest, records)))

    def test_load_benchmark_train_and_export(self):
        self.start("openzfs-single-2", dataset={"size": "1 GB", "file_size": "3 KB", "sample_size": "3 KB"})
        self.script("data/load.sh")
        self.assertIn("Copied 0 files", self.script("data/load.sh"))
        self.assertEqual(files_in(self.folder / "mnt/stoker-data"), DATASET)

        for flags in ([], ["--flat-out"]):
            done = run(self.files / "fio/run.sh", *flags, env={**os.environ, "READERS": "2", "RUNTIME": "1"})
            self.assertIn("MB/s on this node", done.stdout, done.stderr)
        [result] = json.loads((self.files / "fio/result.json").read_text())
        self.assertGreater(result["measured"]["value"], 0)
        self.assertEqual(files_in(self.folder / "mnt/stoker-data"), DATASET)

        self.train()
        self.script("data/teardown.sh")
        self.assertEqual(self.keys(), [f"stoker-checkpoints/step-{step:012d}/rank-000000.pt" for step in (3, 4)])
        self.assertNotIn(f"{self.folder}/mnt", self.machine.mounts())

    def test_a_failed_export_keeps_the_mount(self):
        self.start("openzfs-single-2")
        put_files(self.folder / "mnt/stoker-checkpoints", {"last.pt": b"weights"})
        outcome = self.machine.run(self.files / "data/teardown.sh", values={**self.values, "WORK_BUCKET": "no-such-bucket"})
        self.assertNotEqual(outcome.returncode, 0)
        self.assertIn(f"{self.folder}/mnt", self.machine.mounts())

    def test_the_drain_sends_a_rewritten_file_again(self):
        self.start("s3-cache")
        for content in (b"first", b"again"):
            put_files(self.folder / "nvme/checkpoints", {"last.pt": content})
            self.script("data/drain.sh", "--once")
        self.assertEqual(self.s3.get_object(Bucket=self.bucket, Key="stoker-checkpoints/last.pt")["Body"].read(), b"again")

    def test_archiving_keeps_the_buckets_rules(self):
        self.start("s3-connector")
        theirs = {"ID": "theirs", "Status": "Enabled", "Filter": {"Prefix": "logs/"}, "Expiration": {"Days": 9}}
        self.s3.put_bucket_lifecycle_configuration(Bucket="data-bucket", LifecycleConfiguration={"Rules": [theirs]})
        for _ in range(2):
            self.python("data/storage_class.py", "archive")
        kept, added = self.s3.get_bucket_lifecycle_configuration(Bucket="data-bucket")["Rules"]
        self.assertEqual((kept, added["Filter"]["And"]["Prefix"]), (theirs, "train/"))
        self.assertEqual(added["Transitions"][0]["StorageClass"], "GLACIER")
