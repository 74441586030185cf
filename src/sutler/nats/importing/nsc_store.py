"""Reads one operator's folder of an nsc store, and finds seeds in nsc's key store."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sutler.nats.importing.draft import CannotImport
from sutler.nats.protocol import jwt, nkeys
from sutler.nats.protocol.jwt import Token


@dataclass(frozen=True)
class Store:
    operator: Token
    accounts: Mapping[str, Token]
    """By public key."""
    users: Mapping[str, list[Token]]
    """By their account's public key."""


class Keyring:
    """Opens a seed's file only when that seed is asked for."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise CannotImport(
                f"{folder} is not a folder; pass --keys, with what `nsc env` calls $NKEYS_PATH"
            )
        self.folder = folder
        self._files = {path.stem: path for path in folder.rglob("*.nk")}

    def __contains__(self, public_key: str) -> bool:
        return public_key in self._files

    def seed(self, public_key: str) -> str:
        path = self._files[public_key]
        role = nkeys.Role.OPERATOR if public_key.startswith("O") else nkeys.Role.ACCOUNT
        try:
            pair = nkeys.KeyPair.from_seed(read_small(path), role)
        except nkeys.InvalidKey as error:
            raise CannotImport(f"{path}: {error}") from None
        if pair.public_key != public_key:
            raise CannotImport(f"{path}: it holds the seed of another key, {pair.public_key}")
        return pair.seed


def default_stores() -> Path:
    return _data_home() / "stores"


def default_keys() -> Path:
    return Path(os.environ.get("NKEYS_PATH") or _data_home() / "keys")


def read_store(folder: Path) -> Store:
    """`folder` is an operator's, or holds that of exactly one."""
    folder = _operator_folder(folder)
    operator = _token(_own_jwt(folder), "operator")
    accounts, users = {}, {}
    for home in sorted(path.parent for path in folder.glob("accounts/*/*.jwt")):
        account = _token(_own_jwt(home), "account")
        accounts[account.subject] = account
        users[account.subject] = [_token(path, "user") for path in _jwts(home / "users")]
    return Store(operator, accounts, users)


def read_small(path: Path) -> bytes:
    """A file that holds a key, a JWT or certificates."""
    try:
        with path.open("rb") as file:
            content = file.read(jwt.MAX_BYTES + 1)
    except OSError as error:
        raise CannotImport(f"{path}: {error.strerror}") from None
    if len(content) > jwt.MAX_BYTES:
        raise CannotImport(f"{path}: larger than {jwt.MAX_BYTES // 2**20} MiB; is it the right file?")
    return content


def _data_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "nats/nsc"


def _operator_folder(folder: Path) -> Path:
    if _jwts(folder):
        return folder
    found = sorted({path.parent for path in folder.glob("*/*.jwt")})
    if len(found) > 1:
        raise CannotImport(
            f"{folder} holds the operators {', '.join(p.name for p in found)}; name one's folder"
        )
    if not found:
        raise CannotImport(f"{folder} holds no operator; name what `nsc env` calls the current store dir")
    return found[0]


def _jwts(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.jwt"))  # archives made on macOS add ._ files


def _own_jwt(folder: Path) -> Path:
    """Finds the folder's JWT, which has the folder's name unless that was copied or renamed."""
    named, found = folder / f"{folder.name}.jwt", _jwts(folder)
    return found[0] if len(found) == 1 else named


def _token(path: Path, kind: str) -> Token:
    try:
        return jwt.decode(read_small(path), kind)
    except jwt.InvalidJWT as error:
        raise CannotImport(f"{path}: {error}") from None
