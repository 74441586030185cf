"""Turns imports by key and subject into imports by resource and export name. Pure."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from sutler.kube.resource import Json
from sutler.nats.importing.nsc_claims import Carried
from sutler.nats.protocol import claims, jwt
from sutler.nats.protocol.jwt import Body, Token

_IMPORT_CLAIMS = {"name", "subject", "type", "account", "token", "local_subject"}


@dataclass(frozen=True)
class Candidate:
    """An account that is to be imported, with its spec so far."""

    token: Token
    name: str
    carried: Carried

    def __str__(self) -> str:
        return f"account {self.token.claims.name}"

    @property
    def reference(self) -> Json:
        return {"kind": "NatsAccount", "name": self.name}


def wire(importer: Candidate, accounts: Mapping[str, Candidate]) -> None:
    """Adds its imports to its spec, and its name to the importers of each private export that it may use."""
    carried = importer.carried
    for taken in importer.token.nats.get("imports", ()):
        about = f"the import {taken['subject']}"
        exporter = accounts.get(taken["account"])
        export = _export_for(taken, exporter) if exporter else None
        carried.check_rest(taken, _IMPORT_CLAIMS, f" of {about}")
        if exporter is None:
            carried.losses.append(f"{about} is from {taken['account']}, which gets no NatsAccount")
        elif export is None:
            carried.losses.append(f"{about} is not one whole export that {exporter} keeps")
        elif "access" in export and not _is_activated(taken, importer, exporter):
            carried.losses.append(f"{about} has no lasting activation token for the whole export")
        else:
            if "access" in export and importer.reference not in export.setdefault("importers", []):
                export["importers"].append(importer.reference)
            spec = {"accountRef": exporter.reference, "export": export["name"]}
            if taken.get("local_subject", taken["subject"]) != taken["subject"]:
                spec["localSubject"] = taken["local_subject"]
            carried.spec.setdefault("imports", []).append(spec)


def _export_for(taken: Body, exporter: Candidate) -> Json | None:
    exports: list[Json] = exporter.carried.spec.get("exports", [])
    wanted = taken["subject"], taken["type"]
    return next((each for each in exports if (each["subject"], each["type"].lower()) == wanted), None)


def _is_activated(taken: Body, importer: Candidate, exporter: Candidate) -> bool:
    """Whether an activation token is valid. Sutler signs a new one for each importer that is listed."""
    with suppress(jwt.InvalidJWT):
        token = jwt.decode(taken.get("token", ""), "activation")
        return (
            token.issuer in (exporter.token.subject, *claims.signing_keys(exporter.token))
            and (token.subject, token.nats.get("subject")) == (importer.token.subject, taken["subject"])
            and not (token.expires_at or token.not_before)
        )
    return False
