"""The usual tools, with their default settings and only what a claim's Secret holds."""

import os
import subprocess
import sys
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
FILES = {"small file+%2F.txt": b"7 bytes", "empty": b"", "large": content(9 * MIB)}


@pytest.fixture
def run(either, tmp_path):
    """Runs a program in a folder that has the FILES under up/, with the Secret as its environment."""
    (tmp_path / "up").mkdir()
    for name, data in FILES.items():
        (tmp_path / "up" / name).write_bytes(data)
    url, authority = either.server.url, either.server.authority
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


def test_boto3(either, run, tmp_path):
    url = run(sys.executable, "-c", BOTO3).strip()
    assert (tmp_path / "back").read_bytes() == FILES["large"] == either.direct.get("large")
    assert urlsplit(url).port == either.server.port
    assert wire.send(either.server, "GET", wire.target_of(url)).body == b"7 bytes"


def test_aws_cli(either, run, tmp_path):
    aws, bucket = programs.path("aws"), f"s3://{either.bucket}"
    run(aws, "s3", "sync", "up", f"{bucket}/up")
    run(aws, "s3", "mv", "--recursive", f"{bucket}/up", f"{bucket}/moved")
    assert either.stored() == [f"moved/{name}" for name in sorted(FILES)]
    run(aws, "s3", "sync", f"{bucket}/moved", "down")
    assert files_in(tmp_path / "down") == FILES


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
