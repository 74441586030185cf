"""The chart's CRDs, RBAC rules and webhooks, and the default install that `sutler manifests` starts from."""

from collections import defaultdict
from collections.abc import Iterable

import yaml

from sutler import catalog, install
from sutler.kube.crd import crd
from sutler.kube.resource import Json
from sutler.runtime.rbac import RbacRule, owns, policy_rules, reads
from sutler.runtime.service import Service
from sutler.runtime.webhook import registration
from sutler.sandbox import programs
from tools import ROOT

CHART = "charts/sutler"
HEADER = "# Written by `./dev generate`.\n"


def files() -> dict[str, str]:
    contents = {f"crds/{kind.resource.kind}": crd(kind) for kind in catalog.kinds()}
    contents["services"] = {name: _service(service) for name, service in catalog.SERVICES.items()}
    contents["webhook"] = registration(catalog.webhooks())
    return {f"{CHART}/files/{name}.yaml": HEADER + _dump(data) for name, data in contents.items()}


def rendered() -> str:
    values = f"crds.install=false,s3.secretsNamespace={install.S3_NAMESPACE}"
    values += f",clusterDomain={install.CLUSTER_DOMAIN}"
    arguments = ("template", "sutler", ROOT / CHART, f"--namespace={install.NAMESPACE}", f"--set={values}")
    text = programs.run(programs.path("helm"), *arguments)
    return HEADER + "---\n".join(map(_dump, filter(None, yaml.load_all(text, yaml.CSafeLoader))))


def _service(service: Service) -> Json:
    rules, kinds = catalog.rbac(service.controllers), catalog.kinds(service.controllers)
    people = {
        "view": [reads(kind) for kind in kinds if kind.resource.namespaced],
        "edit": [owns(kind) for kind in kinds if kind in service.edit_kinds],
        "admin": [owns(kind) for kind in kinds if kind in service.admin_kinds],
        "owner": [owns(kind) for kind in kinds],
    }
    away = [rule for rule in rules if not rule.own_namespace]
    return {
        "kinds": [kind.resource.kind for kind in kinds],
        "namespacedRules": _rules(rule for rule in away if rule.namespaced),
        "clusterRules": _rules(rule for rule in away if not rule.namespaced),
        "homeRules": _rules(rule for rule in rules if rule.own_namespace),
        "people": {level: _rules(allowed) for level, allowed in people.items() if allowed},
    } | ({"proxyRules": _rules(service.proxy_rbac)} if service.proxy_rbac else {})


def _rules(rules: Iterable[RbacRule]) -> list[Json]:
    """One rule for all the resources of a group that have the same verbs."""
    alike = defaultdict(list)
    for rule in policy_rules(rules):
        alike[str(rule | {"resources": None})].append(rule)
    return [rules[0] | {"resources": [rule["resources"][0] for rule in rules]} for rules in alike.values()]


class _Dumper(yaml.CSafeDumper):
    """Puts a rule, a field without children, or any other flat mapping on one line."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_dict(self, data: Json) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", data, _is_flat(data) or None)


_Dumper.add_representer(dict, _Dumper.represent_dict)


def _is_flat(data: Json) -> bool:
    values = (item for value in data.values() for item in (value if isinstance(value, list) else [value]))
    return not any(isinstance(value, dict) for value in values)


def _dump(data: Json) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=10**6)
