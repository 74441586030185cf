"""For `sutler plan`: runs `plan_user` on the new spec, as if the old spec were fully applied."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from sutler.credentials.ledger import Ledger
from sutler.credentials.policy import Policy
from sutler.credentials.rotation import RotationSnapshot
from sutler.nats.api.keys import Signer, generated_seed
from sutler.nats.api.user import NatsUser, NatsUserStatus
from sutler.nats.auth import revocations
from sutler.nats.auth.user.observe import UserSnapshot
from sutler.nats.auth.user.plan import claims_of, plan_user
from sutler.nats.auth.views import AccountView
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import Access, UserPermissions
from sutler.runtime.controller import Effect
from sutler.runtime.outcome import Stalled


def effects(before: NatsUser | None, after: NatsUser, now: datetime) -> Iterator[Effect]:
    where = f"Secret {after.secret_name}" if after.secret_name else "status.jwt"
    plan = plan_user(_snapshot(before, after, now), now)
    if plan.failure or plan.credential is None:
        yield Effect(f"stalls: {plan.failure}")
        return
    if before and before.secret_name and after.secret_name not in (None, before.secret_name):
        yield Effect(f"moves the creds to {where}, and deletes Secret {before.secret_name}")
    if plan.issue is None:
        return
    retired = plan.credential.rotation.ledger.retired
    overlap = plan.credential.rotation.policy.overlap.total_seconds()
    if before is None:
        yield Effect(f"issues a credential in {where}")
    elif any(map(revocations.is_narrowed, retired)):
        yield Effect(f"narrows its rights: re-issues {where}, and revokes the old after {overlap:g}s")
    elif retired or plan.credential.revocations:
        when = f"after {overlap:g}s" if retired and overlap else "at once"
        yield Effect(f"issues a credential in {where}, and revokes the present key {when}")
    else:
        yield Effect(f"re-issues the credential in {where}; the old one keeps working")


def _snapshot(before: NatsUser | None, after: NatsUser, now: datetime) -> UserSnapshot:
    """`sutler plan` reads no Secret values, so the current JWT is an unsigned stand-in."""
    status, token = NatsUserStatus(), None
    if before:
        status.public_key = (before.spec.public_key or KeyPair.generate(Role.USER).public_key).strip()
        last = claims.User("account", UserPermissions(Access(deny=(">",)), Access(deny=(">",))))
        with suppress(Stalled):  # what an invalid spec last allowed is unknown
            last = claims_of(before.spec, "account")
        if bool(before.secret_name) == bool(after.secret_name):
            body = last.claims(status.public_key, after.name)
            token = jwt.Token("", body, "signer", int(now.timestamp()), None)
    policy = Policy.read(after.metadata.annotations)
    return UserSnapshot(
        user=after,
        status=status,
        account=AccountView("account", after.account, None, True, True, None),
        account_key="account",
        signer=Signer(public_key="signer", secret_key_ref=generated_seed("account", "account", "signing-1")),
        operator_uid="",
        # A request to rotate is previewed alike for all kinds, so here it counts as handled.
        rotation=RotationSnapshot(policy, Ledger(issued_at=now, rotated_for=policy.request)),
        token=token,
    )
