"""Tries a store as the pods will use it. Barbican's own health check never touches the store."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sutler.barbican.protocol import vault
from sutler.barbican.reasons import StoreReason
from sutler.barbican.stores.projection import Projection
from sutler.runtime.outcome import Waiting

NEEDED = frozenset({"create", "read", "update", "delete", "list"})

RETRY_SECONDS = 30
# By default OpenBao locks a role out, for the running pods too, after five refused logins.
# It forgets them after 15 minutes without another.
MAX_REFUSALS = 3
LOCKOUT_MEMORY = timedelta(minutes=16)


async def probe(store: Projection) -> vault.Mount:
    """Raises Waiting, with a reason of CredentialsReady, unless secrets can be stored. Writes nothing."""
    path = f"{store.mount}/data/probe"
    logged_in = False
    try:
        async with (
            vault.connect(store.server, needs_root=True) as server,
            server.as_approle(store.role) as user,
        ):
            logged_in = True
            granted = await user.capabilities(path)
            mount = await user.mount(store.mount)
    except vault.RootMissing as error:
        fix = f"add it to ca.crt in Secret {store.ca_secret}" if store.ca_secret else "set caBundleSecretRef"
        raise _retry(
            StoreReason.ROOT_CA_MISSING, f"{error}, without which Barbican refuses the server; {fix}"
        ) from None
    except vault.Unreachable as error:
        raise _retry(StoreReason.OPENBAO_UNREACHABLE, unreachable(error)) from None
    except vault.Refused as error:
        if logged_in:
            raise _retry(
                StoreReason.INSUFFICIENT_CAPABILITIES, f"{error}; give the role the default policy"
            ) from None
        raise _retry(
            StoreReason.INVALID_CREDENTIALS, f"{error}; check the role ID and the secret ID"
        ) from None
    if missing := NEEDED - granted:
        raise _retry(
            StoreReason.INSUFFICIENT_CAPABILITIES,
            f"the role lacks {', '.join(sorted(missing))} on {store.mount}/data/*; add that to its policy",
        )
    # Barbican takes a 404 for a successful write, so without the mount it would lose every secret.
    if not mount or not mount.is_kv2:
        raise _retry(
            StoreReason.KV_MOUNT_NOT_FOUND,
            f"{store.server.url} has no KV version 2 engine at {store.mount}/;"
            f" run `bao secrets enable -path={store.mount} -version=2 kv`",
        )
    return mount


def unreachable(error: vault.Unreachable) -> str:
    """Returns the error with advice on how to fix it."""
    if isinstance(error, vault.TimedOut):
        return (
            f"{error}; check that the server's NetworkPolicy admits the pods of Sutler and of Barbican."
            " An OpenBaoCluster lists them in spec.network.trustedIngressPeers"
        )
    return f"{error}; check the server's address and CA, and that it runs and is unsealed"


@dataclass(frozen=True)
class Refusals:
    """Counts the consecutive refused logins of one set of credentials."""

    digest: str
    message: str
    last: datetime
    count: int = 1

    @property
    def next_attempt(self) -> datetime:
        return self.last + (
            LOCKOUT_MEMORY if self.count >= MAX_REFUSALS else timedelta(seconds=RETRY_SECONDS)
        )

    def again(self, message: str, now: datetime) -> "Refusals":
        return Refusals(self.digest, message, now, self.count + 1)


def _retry(reason: StoreReason, message: str) -> Waiting:
    return Waiting(reason, message, recheck=RETRY_SECONDS)
