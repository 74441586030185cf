"""Checks with the API server that the process has the RBAC permissions that its controllers declare."""

import asyncio
from collections.abc import Iterable, Sequence

import structlog

from sutler.kube.client import KubeClient
from sutler.kube.errors import KubeError
from sutler.kube.resource import Json
from sutler.runtime.rbac import RbacRule, policy_rules

_REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews"
_CLUSTER_WIDE = "sutler-no-such-namespace"
"""A namespace with no RoleBindings: whatever is allowed there is allowed cluster-wide."""

_RECHECK_SECONDS = 60
_RETRY_SECONDS = 3

log = structlog.get_logger()


def missing_permissions(rules: Iterable[RbacRule], granted: Sequence[Json]) -> list[str]:
    """Returns what `granted` does not allow, each as `VERB RESOURCE`."""
    missing = []
    for rule in policy_rules(rules):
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
        self, kube: KubeClient, rules: Iterable[RbacRule], home: str, namespaces: Sequence[str] = ()
    ) -> None:
        """With no `namespaces`, the rules are needed cluster-wide."""
        self.problems = ["still checking its RBAC permissions"]
        self._kube = kube
        self._needed: dict[str, list[RbacRule]] = {}
        for rule in rules:
            scopes = [home] if rule.own_namespace else namespaces if rule.namespaced else ()
            for scope in scopes or [_CLUSTER_WIDE]:
                self._needed.setdefault(scope, []).append(rule)

    async def run(self) -> None:
        while True:
            try:
                problems = [problem for scope in self._needed for problem in await self._missing_in(scope)]
            except KubeError as error:  # the watches report an API server that is away
                log.debug("cannot check its RBAC permissions", cause=str(error))
                problems = []
            for problem in problems:
                if problem not in self.problems:
                    log.error("missing an RBAC permission", cause=problem)
            self.problems = problems
            await asyncio.sleep(_RETRY_SECONDS if problems else _RECHECK_SECONDS)

    async def _missing_in(self, scope: str) -> list[str]:
        status = (await self._kube.request("POST", _REVIEWS, {"spec": {"namespace": scope}}))["status"]
        if status["incomplete"]:  # an authorizer that cannot list its rules may still allow them
            return []
        where = "cluster-wide" if scope == _CLUSTER_WIDE else f"in namespace {scope}"
        return [
            f"may not {permission} {where}; grant it, as `sutler manifests` does"
            for permission in missing_permissions(self._needed[scope], status["resourceRules"] or ())
        ]
