"""The usual tools, with their default settings and only what a claim's Secret holds."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from sutler.s3 import contract
from sutler.sandbox import programs
from tests.s3.proxy import wire
from tests.s3.proxy.rig import MIB, content

BOTO3 = """
import os, boto3
s3, bucket = boto3.client("s3"), os.environ["BUCKET_NAME"]
s3.upload_file("up/large", bucket, "large")
s3.download_file(bucket, "large", "back")
s3.put_object(Bucket=bucket, Key="small", Body=b"7 bytes")
print(s3.generate_presigned_url("get_object", {"Bucket": bucket, "Key": "small"}))
"""
SDKS = Path(__file__).parent / "sdks"
NODE = programs.Conda("nodejs", "22.22.3")
FILES = {"small file+%2F.txt": b"7 bytes", "empty": b"", "large": content(9 * MIB)}


@pytest.fixture
def run(either, tmp_path):
    """Runs a program in a folder that has the FILES under up/, with the Secret as its environment."""
    (tmp_path / "up").mkdir()
    for name, data in FILES.items():
        (tmp_path / "up" / name).write_bytes(data)
    # A name, as in a cluster: given an IP address, SDKs choose the path style by themselves.
    url, authority = either.server.url.replace("127.0.0.1", "localhost"), either.server.authority
    secret = contract.Connection(either.key_id, either.secret_key, "us-east-1", url, either.bucket, "path")
    env = secret.data() | {"HOME": str(tmp_path), "PATH": os.defpath, "AWS_EC2_METADATA_DISABLED": "true"}

    def run(*argv, ca_variable="AWS_CA_BUNDLE"):
        trust = {ca_variable: str(authority.certificate_path)} if authority else {}
        done = subprocess.run(argv, env=env | trust, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def follow(app, method, url, body=b""):
    return wire.send(app.server, method, wire.target_of(url), {"Host": urlsplit(url).netloc}, body)


def test_boto3(either, run, tmp_path):
    url = run(sys.executable, "-c", BOTO3).strip()
    assert (tmp_path / "back").read_bytes() == FILES["large"] == either.direct.get("large")
    assert urlsplit(url).port == either.server.port
    assert follow(either, "GET", url).body == b"7 bytes"


@pytest.mark.slow
def test_aws_cli(either, run, tmp_path):
    aws, bucket = programs.path("aws"), f"s3://{either.bucket}"
    run(aws, "s3", "sync", "up", f"{bucket}/up")
    run(aws, "s3", "mv", "--recursive", f"{bucket}/up", f"{bucket}/moved")
    assert either.stored() == [f"moved/{name}" for name in sorted(FILES)]
    run(aws, "s3", "sync", f"{bucket}/moved", "down")
    assert files_in(tmp_path / "down") == FILES


@pytest.mark.slow
def test_rclone(either, run, tmp_path):
    def rclone(*arguments):
        remote = ["--s3-env-auth", "--s3-provider=Other", f"--s3-endpoint={either.server.url}"]
        once = ["--retries=1", "--low-level-retries=1"]
        return run(programs.path("rclone"), *remote, *once, *arguments, ca_variable="SSL_CERT_FILE")

    bucket = f":s3:{either.bucket}"
    rclone("copy", "up", f"{bucket}/up")
    rclone("copyto", "--s3-upload-cutoff=5M", "--s3-acl=private", "up/large", f"{bucket}/in-parts")
    assert either.direct.get("in-parts") == FILES["large"]
    rclone("move", f"{bucket}/up", f"{bucket}/moved")
    rclone("copy", f"{bucket}/moved", "down")
    assert files_in(tmp_path / "down") == FILES
    assert rclone("lsf", ":s3:") == f"{either.bucket}/\n"
    rclone("purge", f"{bucket}/moved")
    assert either.stored() == ["in-parts"]


def built(language, build):
    """A folder with the program under sdks/, built once for each version of its files."""
    files = b"".join(path.read_bytes() for path in sorted((SDKS / language).iterdir()))

    def install(folder):
        shutil.copytree(SDKS / language, folder, dirs_exist_ok=True)
        build(folder)

    return programs.cached(f"s3-sdk-{language}-{hashlib.sha256(files).hexdigest()[:8]}", install)


def javascript():
    tools = programs.cached(NODE.key, NODE.install) / "bin"
    env = os.environ | {"PATH": f"{tools}{os.pathsep}{os.defpath}"}
    install = (
        tools / "npm",
        "install",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--no-update-notifier",
    )
    folder = built("javascript", lambda at: programs.run(*install, env=env, cwd=at))
    return (tools / "node", folder / "main.mjs"), "NODE_EXTRA_CA_CERTS"


def go():
    env = os.environ | {"CGO_ENABLED": "0"}
    folder = built("go", lambda at: programs.run(programs.go(), "build", "-o", "main", env=env, cwd=at))
    return (folder / "main",), "AWS_CA_BUNDLE"


@pytest.mark.scheduled
@pytest.mark.parametrize("sdk", [javascript, go])
def test_an_sdk_with_its_one_setting(either, run, tmp_path, sdk):
    argv, ca_variable = sdk()
    put, get, without_the_setting = run(*argv, ca_variable=ca_variable).split()
    assert (tmp_path / "back").read_bytes() == FILES["large"] == either.direct.get("in%20parts%2B")
    assert follow(either, "PUT", put, b"7 bytes").status == 200
    assert follow(either, "GET", get).body == b"7 bytes"
    assert urlsplit(without_the_setting).hostname == f"{either.bucket}.localhost"
