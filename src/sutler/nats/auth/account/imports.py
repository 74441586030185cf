"""Resolves an account's imports. One that would not work is left out, and the rest are signed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sutler.kube.resource import Key
from sutler.nats import grants
from sutler.nats.api import account as api
from sutler.nats.api.account import NatsAccount
from sutler.nats.api.keys import Signer
from sutler.nats.auth import views
from sutler.nats.auth.failures import NotFound, NotSigned
from sutler.nats.auth.keys import read_signer
from sutler.nats.protocol import claims, jwt, wiring
from sutler.nats.protocol.nkeys import Role
from sutler.runtime.context import Context
from sutler.runtime.outcome import NotReady, Waiting
from sutler.runtime.reader import Reader


@dataclass(frozen=True)
class Exporter:
    key: Key
    operator: Key
    signed: claims.Account | None
    """What its JWT says, without the revocations. A bad edit of its spec thus breaks no importer."""
    signer: Signer | None
    importers: frozenset[tuple[str | None, Key]]
    starting: bool


def _exporter(account: NatsAccount) -> Exporter:
    token = views.token_in(account.status.jwt)
    return Exporter(
        account.key,
        views.operator_of(account),
        replace(claims.Account.of(token), revocations={}) if token else None,
        account.status.signer,
        frozenset(
            (export.name, importer.key(account.namespace))
            for export in account.spec.exports
            for importer in export.importers or ()
            if importer.kind == "NatsAccount"
        ),
        views.is_starting(account),
    )


@dataclass(frozen=True)
class ResolvedImports:
    accepted: tuple[claims.Import, ...] = ()
    statuses: Sequence[api.ImportStatus] = ()
    problems: Sequence[str] = ()
    lacks_grant: bool = False
    awaited: frozenset[tuple[str, str]] = frozenset()
    """The exporter and name of each import that is kept for a restore to finish."""


class _Unresolved(Exception):
    pass


class _Unsigned(_Unresolved):
    pass


class _Starting(_Unsigned):
    pass


class _Accounts(Mapping[str, claims.Account]):
    """An operator's accounts by public key, each read only when a search for cycles comes to it."""

    def __init__(self, reader: Reader, operator: Key) -> None:
        self._reader, self._operator = reader, operator
        self._seen: dict[str, claims.Account] = {}

    def __getitem__(self, key: str) -> claims.Account:
        if key not in self._seen:
            wanted = views.HasKey(self._operator, key)
            found = self._reader.find(NatsAccount, _exporter, views.account_index, wanted)
            self._seen.update((key, each.signed) for each in found if each.signed)
        return self._seen[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._seen)

    def __len__(self) -> int:
        return len(self._seen)


class Importer:
    def __init__(
        self, ctx: Context[NatsAccount], operator: Key, public_key: str, last: tuple[claims.Import, ...]
    ) -> None:
        self._ctx, self._operator, self._public_key = ctx, operator, public_key
        self._accounts = _Accounts(ctx, operator)
        self._imports, self._statuses, self._problems = (
            wiring.ImportSet(),
            list[api.ImportStatus](),
            list[str](),
        )
        self._last: dict[str, list[claims.Import]] = {}
        for taken in last:
            self._last.setdefault(taken.name, []).append(taken)

    async def resolve(self, awaited: frozenset[tuple[str, str]]) -> ResolvedImports:
        """`awaited` are the imports whose grant or exporter a restore may have yet to bring back."""
        kept, lacks_grant, still_awaited = list[claims.Import](), False, set[tuple[str, str]]()
        for wanted in self._ctx.obj.spec.imports:
            try:
                await self._add(wanted)
            except (_Unresolved, NotReady, wiring.InvalidWiring) as failure:
                self._problems.append(f"{self._label(wanted)}: {failure}")
                lacks_grant |= isinstance(failure, grants.NotPermitted)
                for taken in self._last.get(wanted.export, ()):
                    if isinstance(failure, _Unsigned | Waiting) and (taken.account, taken.name) in awaited:
                        still_awaited.add((taken.account, taken.name))
                        kept.append(taken)
                    elif isinstance(failure, _Starting) and taken.account not in self._accounts:
                        kept.append(taken)  # an exporter with no status for a moment interrupts nothing
        resolved = {(taken.account, taken.name) for taken in self._imports.accepted}
        for taken in dict.fromkeys(kept):
            if (taken.account, taken.name) not in resolved:
                with suppress(wiring.InvalidWiring):
                    self._imports.add(taken)
        accepted = tuple(self._imports.accepted)
        return ResolvedImports(
            accepted, self._statuses, self._problems, lacks_grant, frozenset(still_awaited - resolved)
        )

    async def _add(self, wanted: api.Import) -> None:
        exporter, signed, export = self._find(wanted)
        same = (signed.public_key, export.subject, export.type)
        last = [
            each
            for each in self._last.get(export.name, ())
            if (each.account, each.subject, each.type) == same
        ]
        token = await self._activation(exporter, signed, export, last) if export.private else ""
        local = "" if wanted.local_subject == export.subject else wanted.local_subject or ""
        taken = claims.Import(export.name, export.subject, export.type, signed.public_key, local, token)
        if cycle := wiring.find_cycle(self._public_key, taken, self._accounts):
            problem = (
                f"it closes a loop of imports through {', '.join(self._accounts[k].name for k in cycle)}"
            )
            # If the accounts on a loop closed it at the same moment, just one gives way.
            if not last or self._public_key > max(cycle):
                raise _Unresolved(problem)
            self._problems.append(f"{self._label(wanted)}: {problem}")
        try:
            self._imports.add(taken)
        except wiring.InvalidWiring as failure:
            if not last:
                raise
            taken = replace(last[0], token=token)
            self._imports.add(taken)
            self._problems.append(f"{self._label(wanted)}: {failure} (it stays as it was)")
            wanted = wanted.model_copy(update={"local_subject": taken.local_subject})
        self._statuses.append(
            api.ImportStatus(
                export=self._label(wanted),
                subject=export.subject,
                local_subject=wanted.local_subject or None,
                type="Service" if export.type == "service" else "Stream",
                activation="Signed" if token else None,
            )
        )

    def _find(self, wanted: api.Import) -> tuple[Exporter, claims.Account, claims.Export]:
        ctx, own = self._ctx, self._ctx.obj
        key = wanted.account_ref.key(own.namespace)
        if wanted.account_ref.kind != "NatsAccount":
            raise _Unresolved("a NatsSystemAccount exports nothing")
        if key == own.key:
            raise _Unresolved("an account cannot import from itself")
        if not grants.permitted(ctx, NatsAccount, own.namespace, NatsAccount, key):
            raise grants.NotPermitted(NatsAccount, own.namespace, NatsAccount, key)
        exporter = ctx.view(NatsAccount, _exporter, key.name, key.namespace)
        if exporter is None:
            raise NotFound(NatsAccount, key)
        if exporter.operator != self._operator:
            raise _Unresolved(f"NatsAccount {key} has another operator")
        if exporter.signed is None:
            raise (_Starting if exporter.starting else _Unsigned)(NotSigned(NatsAccount, key).message)
        export = next((each for each in exporter.signed.exports if each.name == wanted.export), None)
        if export is None:
            raise _Unresolved(f"NatsAccount {key} has no export of that name")
        if export.private and (export.name, own.key) not in exporter.importers:
            raise _Unresolved("the export is Private; add this account to its importers")
        return exporter, exporter.signed, export

    async def _activation(
        self, exporter: Exporter, signed: claims.Account, export: claims.Export, last: list[claims.Import]
    ) -> str:
        wanted = claims.activation(export, signed.public_key, self._public_key)
        old = views.token_in(last[0].token) if last else None
        if old and (old.claims != wanted or old.issuer not in signed.signing_keys):
            old = None
        if old and (exporter.signer is None or old.issuer == exporter.signer.public_key):
            return old.text
        try:
            if exporter.signer is None:
                raise NotSigned(NatsAccount, exporter.key)
            key = await read_signer(self._ctx, exporter.signer, Role.ACCOUNT, exporter.key.namespace)
        except NotReady:
            if old:
                return old.text
            raise
        return jwt.sign(wanted, key, int(self._ctx.now.timestamp())).text

    def _label(self, wanted: api.Import) -> str:
        key = wanted.account_ref.key(self._ctx.obj.namespace)
        return f"{key.name if key.namespace == self._ctx.obj.namespace else key}/{wanted.export}"
