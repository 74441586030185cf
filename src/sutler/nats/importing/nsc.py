"""Manifests for the operator, accounts and users of an nsc store.

Sutler signs each account anew, under the same keys. An account that would lose something by that gets no
manifest, and so stays on the servers as it is. Users keep their seeds, and the JWTs that they have.
"""

from collections.abc import Sequence
from dataclasses import replace

from sutler.kube.resource import Json
from sutler.nats.api.account import NatsAccount, NatsSystemAccount
from sutler.nats.api.connection import NatsConnection
from sutler.nats.api.operator import NatsOperator
from sutler.nats.api.user import NatsUser
from sutler.nats.importing import nsc_claims
from sutler.nats.importing.draft import CannotImport, Draft, resource_names
from sutler.nats.importing.nsc_claims import Carried
from sutler.nats.importing.nsc_store import Keyring, Store
from sutler.nats.importing.nsc_wiring import Candidate, wire
from sutler.nats.protocol import claims
from sutler.nats.protocol.jwt import Token

LOSSY = "--accept-losses"
_OWN_USER = "sutler"
_OPERATOR_CLAIMS = {"type", "version", "system_account"}


class Conversion:
    def __init__(self, draft: Draft, store: Store, keyring: Keyring, *, accept_losses: bool) -> None:
        self._draft, self._store, self._keyring, self._lossy = draft, store, keyring, accept_losses
        [self._operator] = resource_names([(store.operator.claims.name,)]).values()
        self._names = _names({key: (token.claims.name,) for key, token in store.accounts.items()})
        self._system: str = store.operator.nats.get("system_account", "")
        if self._system not in store.accounts:
            raise CannotImport(
                "the operator names no system account that is in the store; "
                "run `nsc edit operator --system-account NAME`"
            )

    def run(self, servers: Sequence[str]) -> None:
        """`servers` are URLs that work from Sutler's pod."""
        servers = servers or self._store.operator.nats.get("operator_service_urls", ())
        if not servers:
            raise CannotImport(
                "the operator lists no service URL; pass --server, with one that pods can reach"
            )
        login = f"{self._operator}-{_OWN_USER}"
        system = {"kind": "NatsSystemAccount", "name": self._names[self._system]}
        self._add_operator(
            {"systemAccountRef": {"name": system["name"]}, "systemConnections": [{"name": login}]}
        )
        self._add_system_account()
        self._draft.add(NatsUser, login, {"accountRef": system, "preset": "auth-controller"})
        credentials = {"secretKeyRef": {"name": f"{login}-creds"}}
        self._draft.add(NatsConnection, login, {"servers": list(servers), "credentials": credentials})

        accounts = self._choose_accounts()
        for account in accounts:
            self._add_account(NatsAccount, account)
        self._add_users({self._system: system} | {a.token.subject: a.reference for a in accounts}, login)

    def _add_operator(self, spec: Json) -> None:
        token, about = self._store.operator, f"operator {self._store.operator.claims.name}"
        listed = claims.signing_keys(token)
        if signing := self._signers(token):
            spec = spec | {"jwt": token.text, "keys": self._keys(self._operator, "operator", signing=signing)}
        elif not listed and token.subject in self._keyring:
            spec = spec | {"keys": self._keys(self._operator, "operator", identity=token.subject)}
            self._draft.note(
                about,
                "it has no signing key, so Sutler adds one; accounts reach the servers once those are "
                "restarted with the NatsOperator's status.jwt",
            )
            if dropped := sorted(token.nats.keys() - _OPERATOR_CLAIMS):
                self._draft.note(about, f"not carried over: {', '.join(dropped)}")
        else:
            raise CannotImport(
                f"{self._keyring.folder} has the seed of no signing key of {about}; pass --keys, or run "
                "`nsc edit operator --sk generate` and restart the servers with the new JWT"
            )
        self._draft.add(NatsOperator, self._operator, spec)

    def _add_system_account(self) -> None:
        token, name = self._store.accounts[self._system], self._store.accounts[self._system].claims.name
        if not self._signers(token):  # Sutler's own user must be able to log in before anything is sent
            raise CannotImport(
                f"{self._keyring.folder} has the seed of no plain signing key of the system account; "
                f"pass --keys, or run `nsc edit account {name} --sk generate` and `nsc push -a {name}`"
            )
        unexported = replace(token.claims, nats=token.nats | {"exports": []})
        account = self._candidate(replace(token, claims=unexported))
        carried = account.carried
        if "limits" in carried.spec:
            carried.losses.append("a NatsSystemAccount has no limits")
        if token.nats.get("imports"):
            carried.losses.append("a NatsSystemAccount has no imports")
        if exports := [export["subject"] for export in token.nats.get("exports", ())]:
            carried.remarks.append(f"its exports are not carried over: {', '.join(exports)}")
        for other in self._store.accounts.values():
            if any(taken["account"] == self._system for taken in other.nats.get("imports", ())):
                carried.losses.append(f"account {other.claims.name} imports from it")
        if carried.losses and not self._lossy:
            raise CannotImport(
                f"the system account {name} cannot be taken over as it is: {'; '.join(carried.losses)}. "
                f"Change that with nsc, or pass {LOSSY}"
            )
        carried.spec.clear()
        self._add_account(NatsSystemAccount, account)

    def _choose_accounts(self) -> list[Candidate]:
        """Leaving an account out can cost another its import, so this goes on until none is left out."""
        tokens = [t for key, t in self._store.accounts.items() if key != self._system and self._is_usable(t)]
        while True:
            accounts = {token.subject: self._candidate(token) for token in tokens}
            for account in accounts.values():
                wire(account, accounts)
            lossy = [account for account in accounts.values() if account.carried.losses]
            if self._lossy or not lossy:
                return sorted(accounts.values(), key=lambda account: "imports" in account.carried.spec)
            for account in lossy:
                self._leave_out(account, f"{'; '.join(account.carried.losses)}. {LOSSY} imports it anyway")
                tokens.remove(account.token)

    def _is_usable(self, token: Token) -> bool:
        operator, about = self._store.operator, f"account {token.claims.name}"
        if token.issuer not in (operator.subject, *claims.signing_keys(operator)):
            self._leave_out(about, "no key of the operator has signed it")
        elif not self._signers(token) and token.subject not in self._keyring:
            self._leave_out(about, f"{self._keyring.folder} has none of its seeds")
        else:
            return True
        return False

    def _leave_out(self, account: object, why: str) -> None:
        self._draft.note(account, f"left out with its users, and stays on the servers as it is: {why}")

    def _candidate(self, token: Token) -> Candidate:
        carried = nsc_claims.of_account(token)
        for key in token.nats.get("signing_keys", ()):
            if not isinstance(key, str):
                carried.losses.append(f"creds signed by the scoped key {key['key']} would stop working")
            elif key not in self._keyring:
                carried.losses.append(f"creds signed by {key}, whose seed is missing, would stop working")
        if revoked := token.nats.get("revocations"):
            carried.remarks.append(
                f"its revocations ({len(revoked)}) are read back from the servers, so `nsc push` them first"
            )
        return Candidate(token, self._names[token.subject], carried)

    def _add_account(self, kind: type[NatsAccount | NatsSystemAccount], account: Candidate) -> None:
        key, spec = account.token.subject, {"operatorRef": {"name": self._operator}}
        own: Json
        if signing := self._signers(account.token):
            own = {"publicKey": key, "keys": self._keys(account.name, "account", signing=signing)}
        else:
            own = {"keys": self._keys(account.name, "account", identity=key)}
        self._draft.add(kind, account.name, spec | own | account.carried.spec)
        for text in (*(f"LOST: {loss}" for loss in account.carried.losses), *account.carried.remarks):
            self._draft.note(account, text)

    def _add_users(self, references: dict[str, Json], taken: str) -> None:
        users = {user.subject: (key, user) for key in references for user in self._store.users[key]}
        paths = {subject: (self._names[key], user.claims.name) for subject, (key, user) in users.items()}
        names = _names(paths | {"": (taken,)})
        for key, user in users.values():
            account, carried = self._store.accounts[key], nsc_claims.of_user(user)
            about = f"user {user.claims.name} of account {account.claims.name}"
            if why := self._why_not(user, account, carried):
                self._draft.note(about, f"left out: {why}")
            else:
                self._draft.add(NatsUser, names[user.subject], {"accountRef": references[key]} | carried.spec)
                for text in carried.remarks:
                    self._draft.note(about, text)

    def _why_not(self, user: Token, account: Token, carried: Carried) -> str | None:
        """A NatsUser gets a JWT of its own, which must allow no more than the one that it has."""
        if user.issued_at <= claims.revoked_until(account.nats.get("revocations", {}), user.subject):
            return "it is revoked"
        if user.issuer not in (account.subject, *self._signers(account)):
            return "its signer is not among the keys that the account keeps"
        if carried.losses:
            return f"{'; '.join(carried.losses)}. Its creds keep working, but Sutler cannot revoke them"
        return None

    def _signers(self, token: Token) -> list[str]:
        """Returns the signing keys that have no scope, and whose seed is in the key store."""
        listed = token.nats.get("signing_keys", ())
        return sorted(key for key in listed if isinstance(key, str) and key in self._keyring)

    def _keys(self, name: str, role: str, identity: str = "", signing: Sequence[str] = ()) -> Json:
        secret = f"{name}-{role}-seeds"
        self._draft.add_secret(secret, {key: self._keyring.seed(key) for key in signing or [identity]})
        if identity:
            return {"identity": {"secretKeyRef": {"name": secret, "key": identity}}}
        return {"signing": [{"name": key, "secretKeyRef": {"name": secret, "key": key}} for key in signing]}


def _names(paths: dict[str, tuple[str, ...]]) -> dict[str, str]:
    names = resource_names(paths.values())
    return {key: names[path] for key, path in paths.items()}
