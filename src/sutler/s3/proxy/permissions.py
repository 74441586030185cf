"""Holds a restricted key to its grants, for each object that a request names."""

from sutler.s3.protocol.errors import S3Error, denied, shown
from sutler.s3.protocol.grants import Action, allows, is_own_folder, readable
from sutler.s3.proxy.exchange import Exchange

_TELL_FOLDER_FROM_OBJECT = ("GetObject", "HeadObject", "PutObject")
"""In other operations a store may take `a/` for `a`, unless `a/` exists."""


async def check_grants(exchange: Exchange, action: Action, bucket: str, key: str) -> None:
    """Lets a key without grants pass. The bucket must be on the request's backend."""
    assert exchange.credential
    grants = exchange.credential.grants
    if not grants or allows(grants, action, bucket, key):
        return
    if is_own_folder(grants, action, bucket, key):
        if exchange.operation in _TELL_FOLDER_FROM_OBJECT:
            return
        response, _ = await exchange.upstream.fetch("HEAD", bucket, key)
        if response.status == 200:
            return
    # rclone asks whether `a` is an object before it uses `a/`, and gives up if it is refused.
    elif exchange.operation == "HeadObject" and any(
        prefix.startswith(f"{key}/") for prefix in readable(grants, bucket)
    ):
        raise S3Error(404, "NoSuchKey", "The key does not exist.", "ok")
    raise denied(f"No grant lets this key {action} {shown(key)} in {shown(bucket)}.", "scope-violation")
