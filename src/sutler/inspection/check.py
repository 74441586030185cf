"""Tries a credential against its service, as an application would."""

import asyncio

from sutler import catalog
from sutler.credentials.check import CheckFailed
from sutler.credentials.status import Issuer
from sutler.kube.builtin import SECRETS
from sutler.kube.client import KubeClient
from sutler.kube.model import Model
from sutler.kube.resource import Key
from sutler.runtime.secrets import Secret

TIMEOUT_SECONDS = 30


class CheckResult(Model):
    works: bool
    message: str


async def check(kube: KubeClient, issuer: Issuer, address: str | None) -> CheckResult:
    try_secret = catalog.service_of(type(issuer)).check
    assert try_secret, "a service that issues credentials declares a check"
    try:
        secret = await _secret_of(kube, issuer)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return CheckResult(works=True, message=await try_secret(kube, issuer, secret, address))
    except CheckFailed as failure:
        return CheckResult(works=False, message=str(failure))
    except TimeoutError:
        fix = "from outside the cluster, forward a port and pass --address"
        return CheckResult(works=False, message=f"the service did not answer in {TIMEOUT_SECONDS} s; {fix}")


async def _secret_of(kube: KubeClient, issuer: Issuer) -> Secret:
    if not (name := issuer.secret_to_check):
        raise CheckFailed(f"this {issuer.resource.kind} has no Secret, so there is nothing to try")
    manifest = await kube.get(SECRETS, Key(issuer.namespace, name))
    if manifest is None:
        why = f"sutler why -n {issuer.namespace} {issuer.resource.kind.lower()}/{issuer.name}"
        raise CheckFailed(f"Secret {name} does not exist; see `{why}`")
    return Secret.parse(manifest)
