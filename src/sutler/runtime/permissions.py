"""Asks the API server which declared rights the process lacks, before a pass finds out the hard way."""

import asyncio
from collections.abc import Iterable, Sequence

import structlog

from sutler.kube.client import KubeClient
from sutler.kube.errors import KubeError
from sutler.kube.resource import Json
from sutler.runtime.rbac import RbacRule, policy_rules

_REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews"
_NOWHERE = "sutler-no-such-namespace"
"""Whatever is allowed there is allowed cluster-wide."""

_RECHECK_SECONDS = 60
_RETRY_SECONDS = 3

log = structlog.get_logger()


def lacking(rights: Iterable[RbacRule], granted: Sequence[Json]) -> list[str]:
    """Each as `VERB RESOURCE`."""
    missing = []
    for rule in policy_rules(rights):
        (group,), (resource,), names = rule["apiGroups"], rule["resources"], rule.get("resourceNames", [""])
        allowed = {
            verb
            for given in granted
            if {group, "*"} & set(given.get("apiGroups", ()))
            and {resource, "*", f"*/{resource.partition('/')[2]}"} & set(given.get("resources", ()))
            and set(names) <= set(given.get("resourceNames") or names)
            for verb in given["verbs"]
        }
        where = f" in API group {group}" if group else ""
        missing += [f"{verb} {resource}{where}" for verb in rule["verbs"] if not {verb, "*"} & allowed]
    return missing


class Permissions:
    def __init__(
        self, kube: KubeClient, rights: Iterable[RbacRule], home: str, namespaces: Sequence[str] = ()
    ) -> None:
        """With no `namespaces`, the rights are needed in all."""
        self.problems = ["still checking its rights"]
        self._kube = kube
        self._needed: dict[str, list[RbacRule]] = {}
        for right in rights:
            scopes = [home] if right.own_namespace else namespaces if right.namespaced else ()
            for scope in scopes or [_NOWHERE]:
                self._needed.setdefault(scope, []).append(right)

    async def run(self) -> None:
        while True:
            try:
                problems = [problem for scope in self._needed for problem in await self._missing_in(scope)]
            except KubeError as error:  # the watches report an API server that is away
                log.debug("cannot check its rights", cause=str(error))
                problems = []
            for problem in problems:
                if problem not in self.problems:
                    log.error("missing a right", cause=problem)
            self.problems = problems
            await asyncio.sleep(_RETRY_SECONDS if problems else _RECHECK_SECONDS)

    async def _missing_in(self, scope: str) -> list[str]:
        status = (await self._kube.request("POST", _REVIEWS, {"spec": {"namespace": scope}}))["status"]
        if status["incomplete"]:  # an authorizer that cannot list its rules may still allow them
            return []
        where = "cluster-wide" if scope == _NOWHERE else f"in namespace {scope}"
        return [
            f"may not {right} {where}; grant it, as `sutler manifests` does"
            for right in lacking(self._needed[scope], status["resourceRules"] or ())
        ]
