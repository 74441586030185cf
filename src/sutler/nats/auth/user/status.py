"""The conditions and warnings of a NatsUser."""

from sutler.credentials.policy import ROTATE, ROTATE_EVERY
from sutler.nats.auth.reasons import AccountCondition, AccountReason, KeyReason, UserEvent
from sutler.nats.auth.servers.operator_servers import NO_CONNECTION
from sutler.nats.auth.user.observe import UserContext
from sutler.nats.auth.views import AccountView
from sutler.nats.protocol import jwt
from sutler.runtime.outcome import Ready

LONG_JWT = 3700
"""With the rest of a login, this is about what a server reads unless its max_control_line is raised."""


def report_account(ctx: UserContext, account: AccountView) -> None:
    if account.has_connection:
        ctx.drop_condition(AccountCondition.DISTRIBUTED)
    else:
        ctx.condition(AccountCondition.DISTRIBUTED, False, AccountReason.NO_SYSTEM_CONNECTION, NO_CONNECTION)


def ready(ctx: UserContext, token: jwt.Token) -> Ready:
    """Also records a Warning for each setting that does not do what it seems to."""
    user = ctx.obj
    if user.rotation_refusal and user.metadata.annotations.keys() & {ROTATE, ROTATE_EVERY}:
        ctx.event(UserEvent.ROTATION_REFUSED, user.rotation_refusal, warning=True)
    empty = [  # admission refuses these, but not on users from before that rule
        f"spec.permissions.{name}.allow"
        for name, access in user.spec.permissions or ()
        if access and "allow" in access.model_fields_set and not access.allow and ">" not in access.deny
    ]
    if empty:
        message = f'{" and ".join(empty)} is empty, which allows everything; for nothing write deny: [">"]'
        ctx.event(UserEvent.EMPTY_ALLOW_LIST, message, warning=True)
    message = f"the creds are in Secret {user.secret_name}" if user.secret_name else "the JWT is in status"
    if len(token.text) > LONG_JWT:
        message += f"; servers need a max_control_line above {len(token.text) + 400} to accept them"
        ctx.event(UserEvent.LONG_JWT, message, warning=True)
    return Ready(KeyReason.SIGNED, message)
