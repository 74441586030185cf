"""Reads the resources and Secret metadata that a controller's preview may need."""

from contextlib import suppress

from pydantic import ValidationError

from sutler import catalog
from sutler.credentials.status import Issuer
from sutler.inspection.lister import key_for
from sutler.kube.builtin import SECRET_METADATA
from sutler.kube.client import KubeClient
from sutler.kube.errors import Forbidden
from sutler.kube.model import Kind, Reference
from sutler.kube.resource import Key
from sutler.runtime.controller import Related
from sutler.runtime.secrets import Secret


async def read_related(kube: KubeClient, before: Kind | None, after: Kind) -> Related:
    versions = [before, after] if before else [after]
    references = [reference for each in versions for reference in each.references()]
    names = (each.secret_name for each in versions if isinstance(each, Issuer))
    references += [Reference(SECRET_METADATA.kind, name) for name in names if name]
    kinds = {kind.resource.kind: kind for kind in catalog.kinds()}
    resources, secrets = [], {}
    for reference in dict.fromkeys(references):
        key = Key(reference.namespace or after.namespace, reference.name)
        with suppress(Forbidden, ValidationError):
            if kind := kinds.get(reference.kind):
                if found := await kube.get(kind.resource, key_for(kind, *key)):
                    resources.append(kind.model_validate(found))
            elif reference.kind == SECRET_METADATA.kind and (found := await kube.get(SECRET_METADATA, key)):
                secrets[key] = Secret(found["metadata"], {})
    return Related(resources, secrets)
