import contextlib
import unittest

import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from exports import TOOLS, WORK, broken, exports, files, filled, free_port, listens, run, server

BIN = TOOLS / "kubernetes/bin"


@contextlib.contextmanager
def api_server():
    """Yields kubectl, connected to a real API server on loopback."""
    folder, store, peers, port = WORK / "kubernetes", free_port(), free_port(), free_port()
    folder.mkdir()
    form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    (folder / "key").write_bytes(rsa.generate_private_key(65537, 2048).private_bytes(*form))
    (folder / "tokens").write_text("dummy,tester,1,system:masters\n")
    etcd = [BIN / "etcd", f"--data-dir={folder}/etcd", f"--listen-peer-urls=http://127.0.0.1:{peers}"]
    etcd += [f"--{kind}-client-urls=http://127.0.0.1:{store}" for kind in ("listen", "advertise")]
    api = [BIN / "kube-apiserver", f"--etcd-servers=http://127.0.0.1:{store}", f"--secure-port={port}"]
    api += ["--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"]
    api += [f"--cert-dir={folder}", f"--token-auth-file={folder}/tokens", "--service-cluster-ip-range=10.0.0.0/24"]
    api += [f"--service-account-{kind}-file={folder}/key" for kind in ("key", "signing-key")]
    api += ["--service-account-issuer=stoker"]

    def kubectl(*words):
        login = f"--server=https://127.0.0.1:{port}", "--token=dummy", f"--certificate-authority={folder}/apiserver.crt"
        return run(BIN / "kubectl", *login, *words)

    with server(etcd, lambda: listens(store)):
        with server(api, lambda: listens(port) and kubectl("get", "namespace", "default").returncode == 0):
            yield kubectl


class Kubernetes(unittest.TestCase):
    def test_the_api_server_takes_every_case_and_refuses_a_broken_one(self):
        with api_server() as kubectl:

            def check(text):
                (WORK / "objects.yaml").write_text(text)
                return kubectl("create", "--dry-run=server", "--validate=strict", "-f", WORK / "objects.yaml")

            texts = [filled(case, path) for case, path in files("kubernetes/*.yaml")]
            done = check("\n---\n".join(texts))
            self.assertEqual(done.stderr, "")
            self.assertEqual(len(done.stdout.splitlines()), 2 * len(texts))
            text = filled("lustre-efa", exports()["lustre-efa"] / "kubernetes/volume.yaml")
            self.assertIn("mountOption", check(broken(text, "mountOptions", "mountOption")).stderr)

    def test_headings_leave_the_yaml_intact(self):
        for pattern in ("kubernetes/*.yaml", "parallelcluster/*.yaml", "dlio/*.yaml"):
            for case, path in files(pattern):
                self.assertNotIn("canary", str(list(yaml.safe_load_all(path.read_text()))), case)
