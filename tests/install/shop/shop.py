"""An application that reads its credentials once, from its environment, and retries nothing.

Each request publishes to the stream, stores an object and reads it back.
"""

import asyncio
import base64
import uuid
from os import environ

import botocore.session
import nats
from aiohttp import web
from botocore.config import Config
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

TOKEN, SEED = (line for line in environ["NATS_CREDS"].split() if len(line) > 50)
KEY = Ed25519PrivateKey.from_private_bytes(base64.b32decode(SEED + "======")[2:34])

s3 = botocore.session.Session().create_client(
    "s3",
    environ["AWS_REGION"],
    endpoint_url=environ["AWS_ENDPOINT_URL"],
    aws_access_key_id=environ["AWS_ACCESS_KEY_ID"],
    aws_secret_access_key=environ["AWS_SECRET_ACCESS_KEY"],
    config=Config(retries={"total_max_attempts": 1}),
)


def store(receipt):
    place = {"Bucket": environ["BUCKET_NAME"], "Key": "receipt"}
    s3.put_object(Body=receipt, **place)
    assert s3.get_object(**place)["Body"].read() == receipt


async def application():
    client = await nats.connect(
        environ["NATS_URL"],
        user_jwt_cb=TOKEN.encode,
        signature_cb=lambda nonce: base64.b64encode(KEY.sign(nonce.encode())),
        allow_reconnect=False,
        connect_timeout=20,
    )

    async def order(request):
        receipt = uuid.uuid4().hex.encode()
        try:
            await client.jetstream().publish("orders.new", receipt, timeout=20)
            await asyncio.to_thread(store, receipt)
        except Exception as error:
            return web.Response(status=500, text=repr(error))
        return web.json_response([TOKEN, environ["AWS_ACCESS_KEY_ID"]])

    app = web.Application()
    app.router.add_post("/orders", order)
    return app


web.run_app(application(), port=8000)
