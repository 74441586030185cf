"""Creds files: a user's JWT and seed, as NATS clients read them."""

import base64
import itertools
from dataclasses import dataclass

from sutler.nats.protocol import jwt, nkeys

_TEMPLATE = """\
-----BEGIN NATS USER JWT-----
{jwt}
------END NATS USER JWT------

The seed below is this user's private key. Keep this file secret.

-----BEGIN USER NKEY SEED-----
{seed}
------END USER NKEY SEED------
"""


class InvalidCreds(ValueError):
    """The message never repeats the file, which is secret."""


@dataclass(frozen=True)
class Creds:
    token: jwt.Token
    key: nkeys.KeyPair

    def render(self) -> str:
        return _TEMPLATE.format(jwt=self.token.text, seed=self.key.seed)

    def sign_nonce(self, nonce: str) -> bytes:
        """The `sig` of a CONNECT, in answer to the server's nonce."""
        return base64.urlsafe_b64encode(self.key.sign(nonce.encode())).rstrip(b"=")


def parse(content: str | bytes) -> Creds:
    text = nkeys.as_text(content)
    lines = (line.strip() for line in text.splitlines())
    blocks = [line for banner, line in itertools.pairwise(filter(None, lines)) if _opens_block(banner)]
    if len(blocks) < 2:
        raise InvalidCreds(
            "it is not a creds file: that is ASCII or UTF-8 text with a NATS USER JWT block "
            "and a USER NKEY SEED block"
        )
    try:
        creds = Creds(jwt.decode(blocks[0], "user"), nkeys.KeyPair.from_seed(blocks[1], nkeys.Role.USER))
    except jwt.InvalidJWT as error:
        raise InvalidCreds(f"its JWT block is unusable: {error}") from error
    except nkeys.InvalidKey as error:
        raise InvalidCreds(f"its seed block is unusable: {error}") from error
    if creds.token.subject != creds.key.public_key:
        raise InvalidCreds("its JWT and its seed belong to different users")
    return creds


def _opens_block(line: str) -> bool:
    return line.startswith("---") and line.lstrip("- ").startswith("BEGIN")
