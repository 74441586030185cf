"""The presets for user permissions and account exports."""

from sutler.nats.protocol.claims import Export, Import
from sutler.nats.protocol.jwt import Token
from sutler.nats.protocol.permissions import Access, UserPermissions

_REQUESTS = {
    "auth-controller": (
        "$SYS.REQ.CLAIMS.UPDATE",
        "$SYS.REQ.CLAIMS.DELETE",
        "$SYS.REQ.ACCOUNT.*.CLAIMS.LOOKUP",
        "$SYS.REQ.SERVER.PING.STATSZ",
        "$SYS.REQ.SERVER.PING.CONNZ",
        "$SYS.REQ.SERVER.*.KICK",
        "$SYS.REQ.SERVER.PING.VARZ",
        "$SYS.REQ.SERVER.PING.JSZ",
    ),
    "cluster-controller": (
        "$SYS.REQ.SERVER.PING.STATSZ",
        "$SYS.REQ.SERVER.PING.JSZ",
        "$SYS.REQ.SERVER.PING.GATEWAYZ",
        "$SYS.REQ.SERVER.PING.LEAFZ",
        "$SYS.REQ.SERVER.*.VARZ",
        "$SYS.REQ.SERVER.*.RELOAD",
        "$JS.API.SERVER.EVACUATE",
        "$JS.API.SERVER.REMOVE",
        "$JS.API.META.LEADER.STEPDOWN",
    ),
    "jetstream-controller": (
        "$SYS.REQ.SERVER.PING.STATSZ",
        "$SYS.REQ.SERVER.PING.JSZ",
        "$SYS.REQ.SERVER.*.JSZ",
        "$JS.API.ACCOUNT.STREAM.MOVE.*.*",
        "$JS.API.ACCOUNT.STREAM.CANCEL_MOVE.*.*",
        "acc.*.$JS.API.STREAM.LEADER.STEPDOWN.*",
        "acc.*.$JS.API.CONSUMER.LEADER.STEPDOWN.*.*",
    ),
    "readonly": (
        "$JS.API.INFO",
        "$JS.API.STREAM.NAMES",
        "$JS.API.STREAM.LIST",
        "$JS.API.STREAM.INFO.*",
        "$JS.API.CONSUMER.NAMES.*",
        "$JS.API.CONSUMER.LIST.*",
        "$JS.API.CONSUMER.INFO.*.*",
    ),
}

USERS = {
    **{
        name: UserPermissions(Access(allow), Access((f"_INBOX.{name}.>",)))
        for name, allow in _REQUESTS.items()
    },
    "leafnode": UserPermissions(connection_types=("LEAFNODE",)),
}

STEPDOWN_EXPORTS = (
    Export("jetstream-stepdown-stream", "$JS.API.STREAM.LEADER.STEPDOWN.*", "service"),
    Export("jetstream-stepdown-consumer", "$JS.API.CONSUMER.LEADER.STEPDOWN.*.*", "service"),
)


def stepdown_imports(account: str) -> list[Import]:
    """How the system account reaches one account's stepdown services."""
    return [
        Import(export.name, export.subject, export.type, account, f"acc.{account}.{export.subject}")
        for export in STEPDOWN_EXPORTS
    ]


def inbox_prefix(user: Token) -> str:
    """The inbox prefix under which this user can receive replies."""
    access = UserPermissions.from_wire(user.nats).subscribe
    own = [rule.removesuffix(".>") for rule in access.allow if rule.startswith("_INBOX")]
    usable = (
        prefix
        for prefix in ("_INBOX", *own)
        if not {"*", " "} & set(prefix) and access.permits(f"{prefix}.>")
    )
    return next(usable, "_INBOX")
