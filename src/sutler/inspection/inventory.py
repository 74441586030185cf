"""Every credential that Sutler has issued, and who uses it. No Secret is read."""

from collections import defaultdict
from contextlib import suppress

from sutler import catalog
from sutler.credentials.consumers import WORKLOADS
from sutler.credentials.status import CredentialStatus, Issuer
from sutler.inspection.lister import Lister
from sutler.kube.errors import Forbidden
from sutler.kube.resource import Key


class Credential(CredentialStatus):
    service: str
    kind: str
    namespace: str
    name: str
    used_by: list[str]


async def credentials(lister: Lister) -> list[Credential]:
    issuers = await lister.objects(kind for kind in catalog.kinds() if issubclass(kind, Issuer))
    users: defaultdict[Key, list[str]] = defaultdict(list)
    with suppress(Forbidden):  # the lister notes it
        for workload in await lister.objects(WORKLOADS):
            for secret in workload.secrets:
                users[Key(workload.namespace, secret)].append(
                    f"{workload.resource.kind.lower()}/{workload.name}"
                )
    return [
        Credential(
            **dict(credential),
            service=catalog.service_of(type(issuer)).name,
            kind=issuer.resource.kind,
            namespace=issuer.namespace,
            name=issuer.name,
            used_by=users[Key(issuer.namespace, credential.secret)],
        )
        for issuer in sorted(
            issuers, key=lambda issuer: (issuer.namespace, issuer.resource.kind, issuer.name)
        )
        if (credential := issuer.credential)
    ]
