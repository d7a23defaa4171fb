import contextlib
import functools
import os
import re
import shutil
import sys
import threading
import uuid
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zlib import crc32

PART_BYTES = {{part_bytes}}
LISTING_THREADS = {{listing_threads}}
FINDERS = {
%each finders
    "{{variable}}": {{finder}},
%end
}

CONNECTING = threading.Lock()
os.register_at_fork(before=CONNECTING.acquire, after_in_parent=CONNECTING.release, after_in_child=CONNECTING.release)

Entry = namedtuple("Entry", "name size modified")


def setting(name):
    """A value from the environment, or else from the outputs of create.sh."""
    outputs = Path(__file__).resolve().parent.parent / "outputs.env"
    lines = outputs.read_text().splitlines() if outputs.exists() else []
    value = os.environ.get(name) or dict(line.split("=", 1) for line in lines if "=" in line).get(name)
    return value or sys.exit(f"Set {name} first. Find it with:\n  {FINDERS.get(name, 'the README')}")


def open_store(place):
    """A folder, s3://bucket/prefix/, or https://endpoint/bucket/prefix/."""
    place = re.sub(r"[$][{](\w+)[}]", lambda match: setting(match[1]), place)
    match = re.fullmatch(r"(?:s3:/|(https?://[^/]+))/([^/]+)/?(.*)", place)
    return Bucket(match[2], match[3], match[1]) if match else Folder(place)


def sample_key(name):
    """What the files of one sample share: cat/001.jpg and cat/001.cls are both cat/001."""
    folder, slash, base = name.rpartition("/")
    return folder + slash + base.split(".")[0]


def part_of(name, parts):
    """The same on every machine, so that they can share out files without talking."""
    return crc32(os.fsencode(sample_key(name))) % parts


class Store:
    def walk(self, wanted=lambda name: True, sizes=True, hidden=False):
        """Every file, sorted. Hidden folders, and what Stoker has put beside a dataset, are passed over."""

        def visit(folder):
            files, folders = [], []
            for entry in self.list(folder, sizes):
                base = entry.name[len(folder) :]
                passed_over = ".stoker-" if hidden and not base.endswith("/") else "."
                if base.startswith(passed_over) or entry.name.startswith("stoker-"):
                    continue
                if entry.name.endswith("/"):
                    folders.append(entry.name)
                elif wanted(entry.name):
                    files.append(entry)
            return files, folders

        found, level = [], [""]
        with ThreadPoolExecutor(LISTING_THREADS) as pool:
            while level:
                listings, level = pool.map(visit, level), []
                for files, folders in listings:
                    found += files
                    level += folders
        return sorted(found)

    def read(self, name, offset=0, length=None):
        with contextlib.closing(self.open(name, offset, length)) as stream:
            return stream.read(length)


class Folder(Store):
    def __init__(self, root):
        self.root = os.path.abspath(root)

    def path(self, name):
        if ".." in name.split("/"):
            raise ValueError(f"{name!r} would lie outside {self.root}")
        return os.path.join(self.root, name.lstrip("/"))

    def list(self, folder, sizes=True):
        with contextlib.suppress(FileNotFoundError), os.scandir(self.path(folder)) as entries:
            for entry in entries:
                if entry.is_dir():
                    yield Entry(folder + entry.name + "/", 0, 0)
                elif not sizes:
                    yield Entry(folder + entry.name, 0, 0)
                elif entry.is_file():
                    with contextlib.suppress(FileNotFoundError):
                        yield Entry(folder + entry.name, entry.stat().st_size, entry.stat().st_mtime)

    def open(self, name, offset=0, length=None):
        stream = open(self.path(name), "rb")
        stream.seek(offset)
        return stream

    @contextlib.contextmanager
    def create(self, name):
        """The file appears whole or not at all."""
        folder = os.path.dirname(self.path(name))
        os.makedirs(folder, exist_ok=True)
        partial = os.path.join(folder, ".stoker-" + uuid.uuid4().hex)
        try:
            with open(partial, "wb") as stream:
                yield stream
            os.replace(partial, self.path(name))
        finally:
            Path(partial).unlink(missing_ok=True)

    def write(self, name, stream):
        with self.create(name) as file:
            shutil.copyfileobj(stream, file, 1 << 20)

    def delete(self, name):
        Path(self.path(name)).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            if "/" in name:
                os.rmdir(os.path.dirname(self.path(name)))


@functools.lru_cache(maxsize=None)
def connect(endpoint, process):
    """One client for each process: making one is slow, and its connections do not survive a fork."""
    import boto3
    from botocore.config import Config

    session = boto3.Session(profile_name=os.environ.get("STORE_PROFILE") if endpoint else None)
    config = Config(max_pool_connections=256, retries={"mode": "standard", "max_attempts": 10})
    return session.client("s3", "{{region}}", endpoint_url=endpoint, config=config)


class Bucket(Store):
    def __init__(self, bucket, prefix, endpoint=None):
        self.bucket, self.endpoint = bucket, endpoint
        self.prefix = prefix if prefix.endswith("/") or not prefix else prefix + "/"

    @property
    def client(self):
        with CONNECTING:
            return connect(self.endpoint, os.getpid())

    def list(self, folder, sizes=True):
        skip = len(self.prefix)
        pages = self.client.get_paginator("list_objects_v2")
        for page in pages.paginate(Bucket=self.bucket, Prefix=self.prefix + folder, Delimiter="/"):
            for each in page.get("CommonPrefixes", []):
                yield Entry(each["Prefix"][skip:], 0, 0)
            for each in page.get("Contents", []):
                if not each["Key"].endswith("/"):
                    yield Entry(each["Key"][skip:], each["Size"], each["LastModified"].timestamp())

    def open(self, name, offset=0, length=None):
        part = {"Range": f"bytes={offset}-{offset + length - 1}"} if length else {}
        return self.client.get_object(Bucket=self.bucket, Key=self.prefix + name, **part)["Body"]

    def in_parts(self):
        from boto3.s3.transfer import TransferConfig

        return TransferConfig(multipart_threshold=PART_BYTES, multipart_chunksize=PART_BYTES)

    def download(self, name, file):
        self.client.download_fileobj(self.bucket, self.prefix + name, file, Config=self.in_parts())

    def write(self, name, stream):
        self.client.upload_fileobj(stream, self.bucket, self.prefix + name, Config=self.in_parts())

    def delete(self, name):
        self.client.delete_object(Bucket=self.bucket, Key=self.prefix + name)
