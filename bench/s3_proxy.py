"""Signed requests through one proxy worker, against the same requests straight to the same MinIO.

The client, the proxy and MinIO share the machine's cores. Each figure is the median of rounds in which the
targets take turns. With STOWAGE_BINARY naming stowage-dev/stowage's program, its proxy takes a turn too.
"""

import hashlib
import json
import os
import secrets
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

import psutil

from bench import Bench
from bench._s3_load import BUCKET, Target, hammer, read_slowly, transfer
from sutler.s3 import contract
from sutler.s3.protocol.grants import Grant
from sutler.sandbox.client import Kube
from sutler.sandbox.processes import free_port
from sutler.sandbox.s3 import Minio
from sutler.sandbox.s3_proxy import S3Proxy

MIB, GIB = 2**20, 2**30
CONNECTIONS, SLOW_READERS = 16, 64
FEW_KEYS, MANY_KEYS = 10, 10_000

Key = tuple[str, str]
Work = Callable[[], float]
"""Gives how much it did."""


def run(bench: Bench) -> None:
    minio = _minio(bench)
    direct = Target("direct", minio.process, minio.port, (minio.access_key_id, minio.secret_access_key))
    keys = _write_secrets(bench, minio, "few", FEW_KEYS)
    proxy, tls = (
        _proxy(bench, "sutler", "few", keys[0]),
        _proxy(bench, "sutler-tls", "few", keys[0], tls=True),
    )
    data = os.urandom(MIB) * 256
    for name, body in (("", b""), ("small", data[:1024]), ("large", data)):
        transfer(direct, direct.head("PUT", name, len(body)), [body])
    targets = [direct, proxy, tls, *_stowage(bench, minio, keys[0])]

    _compare(bench, "256 MiB GET", "MiB", targets, 7, lambda to: partial(_get, to, "large"))
    _compare(bench, "256 MiB PUT", "MiB", targets, 5, lambda to: partial(_put, to, [data]))
    hashed, plain = hashlib.sha256(data).hexdigest(), [each for each in targets if each is not tls]
    _compare(bench, "256 MiB PUT with SHA-256", "MiB", plain, 3, lambda to: partial(_put, to, [data], hashed))
    _compare(bench, "1 KiB GET, 16 connections", "requests", targets, 5, lambda to: _small_gets(to, keys))

    bench.report("worker's memory at rest", psutil.Process(proxy.process.pid).memory_info().rss / MIB, "MiB")
    _peak(bench, "5 GiB PUT and GET", proxy, lambda: _put(proxy, [data] * 20) + _get(proxy, "upload"))
    transfer(direct, direct.head("DELETE", "upload"))
    for target in targets[1:]:
        reading = partial(read_slowly, target, target.head("GET", "large"), SLOW_READERS, 2)
        _peak(bench, f"{SLOW_READERS} slow readers", target, reading)
    for target in targets[2:]:
        target.process.kill()
    _against_hard_quota(bench, minio, proxy)
    _against_prefix_grant(bench, proxy)
    _against_many_keys(bench, minio, proxy, keys)


def _compare(
    bench: Bench, what: str, unit: str, targets: Sequence[Target], rounds: int, work: Callable[[Target], Work]
) -> None:
    (direct_rate, direct_cost), *others = _medians([(each, work(each)) for each in targets], rounds)
    for target, (rate, cost) in zip(targets[1:], others, strict=True):
        bench.report(f"{what}, {target.name}", rate, f"{unit}/s", ("direct", direct_rate))
        bench.report(f"  its CPU for 1,000 {unit}", cost * 1000, "s", ("MinIO's own", direct_cost * 1000))


def _medians(turns: Sequence[tuple[Target, Work]], rounds: int) -> list[tuple[float, float]]:
    """For each target, the amount done in a second, and its CPU seconds for each unit of that."""
    samples: list[list[tuple[float, float]]] = [[] for _ in turns]
    for _ in range(rounds):
        for (target, work), own in zip(turns, samples, strict=True):
            cpu_before, started = _cpu(target), time.perf_counter()
            amount = work()
            own.append((amount / (time.perf_counter() - started), (_cpu(target) - cpu_before) / amount))
    return [tuple(map(statistics.median, zip(*own, strict=True))) for own in samples]


def _cpu(target: Target) -> float:
    return sum(psutil.Process(target.process.pid).cpu_times()[:2])


def _peak(bench: Bench, what: str, target: Target, work: Callable[[], object]) -> None:
    process = Path(f"/proc/{target.process.pid}")
    (process / "clear_refs").write_text("5")  # resets VmHWM
    work()
    kibibytes = int((process / "status").read_text().partition("VmHWM:")[2].split()[0])
    bench.report(f"peak memory, {what}, {target.name}", kibibytes / 1024, "MiB")


def _against_many_keys(bench: Bench, minio: Minio, few: Target, few_keys: list[Key]) -> None:
    keys = _write_secrets(bench, minio, "many", MANY_KEYS)
    many = _proxy(bench, "many-keys", "many", keys[0])
    turns = [(few, _small_gets(few, few_keys)), (many, _small_gets(many, keys))]
    (_, base), (_, cost) = _medians(turns, 7)
    bench.report(
        f"CPU a request, {MANY_KEYS:,} keys in turn", cost * 1e6, "µs", (f"{FEW_KEYS} keys", base * 1e6)
    )
    _peak(bench, f"{MANY_KEYS:,} keys", replace(many, name=few.name), turns[1][1])


def _against_hard_quota(bench: Bench, minio: Minio, free: Target) -> None:
    [key] = _write_secrets(bench, minio, "limited", 1, hard_quota=1024 * GIB)
    limited = _proxy(bench, "hard-quota", "limited", key)
    (base, base_cost), (rate, cost) = _medians([(each, _small_puts(each)) for each in (free, limited)], 7)
    bench.report("1 KiB PUT under a hard quota, 16 connections", rate, "requests/s", ("no quota", base))
    bench.report("  its CPU a request", cost * 1e6, "µs", ("no quota", base_cost * 1e6))
    limited.process.kill()


def _against_prefix_grant(bench: Bench, plain: Target) -> None:
    """Through the same worker. The object is under the last of twenty prefixes, which is the most work."""
    prefixes = (*(f"other-{number}/" for number in range(19)), "small")
    grant = Grant("few/bench", "minio", BUCKET, "ReadOnly", prefixes)
    kube = bench.plane().kube.ensure_namespace("few")
    limited = replace(plain, key=_store_key(kube, contract.Credential.restricted(*_new_key(), (grant,))))
    turns = [(each, _small_gets(each, [each.key])) for each in (plain, limited)]
    (base, base_cost), (rate, cost) = _medians(turns, 7)
    bench.report(
        "1 KiB GET under a prefix grant, 16 connections", rate, "requests/s", ("a claim's key", base)
    )
    bench.report("  its CPU a request", cost * 1e6, "µs", ("a claim's key", base_cost * 1e6))


def _get(target: Target, key: str) -> float:
    return transfer(target, target.head("GET", key)) / MIB


def _put(target: Target, pieces: list[bytes], *payload: str) -> float:
    size = sum(map(len, pieces))
    transfer(target, target.head("PUT", "upload", size, *payload), pieces)
    return size / MIB


def _small_gets(target: Target, keys: list[Key]) -> Work:
    signers = [target] if target.key not in keys else [replace(target, key=key) for key in keys]
    heads = cycle([each.head("GET", "small") for each in signers])
    return partial(hammer, target, heads, CONNECTIONS, 1)


def _small_puts(target: Target) -> Work:
    requests = [target.head("PUT", f"small-{number}", 1024) + bytes(1024) for number in range(64)]
    return partial(hammer, target, cycle(requests), CONNECTIONS, 1)


def _minio(bench: Bench) -> Minio:
    """With its data in memory if there is room, since a disk would hide the proxy's cost."""
    home, shared = bench.processes.directory / "minio", Path("/dev/shm")
    if shared.is_dir() and min(shutil.disk_usage(shared).free, psutil.virtual_memory().available) > 7 * GIB:
        home.symlink_to(bench.enter_context(tempfile.TemporaryDirectory(dir=shared)))
    else:
        print("  MinIO's data is on disk, for want of 7 GiB in /dev/shm")
    minio = Minio(home.parent, home.name)
    bench.callback(minio.stop)
    minio.start()
    return minio


def _write_secrets(
    bench: Bench, minio: Minio, namespace: str, count: int, hard_quota: int | None = None
) -> list[Key]:
    kube = bench.plane().kube.ensure_namespace(namespace)
    backend = contract.Backend("minio", minio.endpoint)
    kube.put_secret("backend-minio", backend.data(), labels={contract.ROLE: contract.BACKEND_ROLE})
    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(_write_key, [kube] * count, [hard_quota] * count))


def _write_key(kube: Kube, hard_quota: int | None) -> Key:
    scopes = (contract.Scope(BUCKET, "minio"),)
    return _store_key(kube, contract.Credential(*_new_key(), "minio", scopes, hard_quota=hard_quota))


def _new_key() -> Key:
    return f"AKIA{secrets.token_hex(8).upper()}", secrets.token_urlsafe(30)


def _store_key(kube: Kube, key: contract.Credential) -> Key:
    metadata = {"name": contract.credential_name(key.access_key_id), "labels": {contract.ROLE: key.role}}
    kube.create({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": key.data()})
    return key.access_key_id, key.secret_access_key


def _proxy(bench: Bench, name: str, namespace: str, key: Key, tls: bool = False) -> Target:
    proxy = S3Proxy(bench.plane(), bench.processes, namespace, name=name, tls=tls)
    proxy.start()
    return Target(name, proxy.process, proxy.port, key, proxy.authority)


def _stowage(bench: Bench, minio: Minio, key: Key) -> list[Target]:
    if "STOWAGE_BINARY" not in os.environ:
        print("  stowage-dev/stowage: set STOWAGE_BINARY to compare")
        return []
    port, config = free_port(), bench.directory / "stowage.yaml"
    keys_from = {"enabled": True, "namespace": "few", "kubeconfig": str(bench.plane().kubeconfig)}
    backend = {"id": "minio", "name": "minio", "type": "s3v4", "endpoint": minio.url, "region": "us-east-1"}
    backend |= {"access_key_env": "ADMIN_ID", "secret_key_env": "ADMIN_KEY", "path_style": True}
    settings = {
        "server": {"listen": f"127.0.0.1:{free_port()}"},
        "log": {"level": "warn"},
        "backends": [backend],
        "s3_proxy": {"enabled": True, "listen": f"127.0.0.1:{port}", "kubernetes": keys_from},
    }
    config.write_text(json.dumps(settings))
    env = {"ADMIN_ID": minio.access_key_id, "ADMIN_KEY": minio.secret_access_key}
    env |= {"STOWAGE_SECRET_KEY": secrets.token_hex(32), "AWS_EC2_METADATA_DISABLED": "true"}
    env["AWS_CA_BUNDLE"] = ""  # it does not start with one, and MinIO has no TLS here
    process = bench.processes.start(
        "stowage", [os.environ["STOWAGE_BINARY"], "serve", "--config", config], env
    )
    target = Target("stowage", process, port, key)
    process.wait_until(lambda: _get(target, "small"))
    return [target]
