"""What the CRDs refuse at apply. No operator runs here."""

import pytest

from sutler.sandbox.client import ApiError
from tests.barbican.rig.objects import barbican, merged, store

URL = "https://bao.test"
INJECTION = "x\n[queue]\nenable = true"
SPREAD = {"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"}
FILTER = {"name": "audit", "filterFactory": "a:b", "position": "after"}
PLUGIN = {"name": "a", "configSection": "vault_plugin"}
HPA = {"maxReplicas": 5, "targetCPUUtilization": 50}
VPA = {"updateMode": "Off", "maxAllowed": {"cpu": "1"}}

REFUSED = [
    (barbican("k" * 44), "at most 43"),
    (barbican(openStackRelease="2025.3"), "spec.openStackRelease"),
    (barbican(image={"tag": None}), "set tag, digest or both"),
    (barbican(podDisruptionBudget={}), "exactly one of minAvailable and maxUnavailable"),
    (barbican(podDisruptionBudget={"maxUnavailable": 0}), "no eviction.*1 or more"),
    (barbican(podDisruptionBudget={"maxUnavailable": "0%"}), "no eviction.*1 or more"),
    (barbican(podDisruptionBudget={"maxUnavailable": -1}), "from 0"),
    (barbican(podDisruptionBudget={"minAvailable": 3}), "no eviction.*add replicas"),
    (barbican(podDisruptionBudget={"minAvailable": "67%"}), "no eviction.*add replicas"),
    (barbican(podDisruptionBudget={"minAvailable": "101%"}), "minAvailable"),
    (barbican(podDisruptionBudget={"minAvailable": 2}, autoscaling=HPA | {"minReplicas": 2}), "no eviction"),
    (barbican(autoscaling=HPA, deployment={"verticalAutoscaling": VPA}), "remove one of the two"),
    (barbican(deployment={"verticalAutoscaling": VPA | {"minAllowed": {"gpu": 1}}}), "only cpu and memory"),
    (barbican(deployment={"verticalAutoscaling": VPA | {"minAllowed": {"cpu": 2}}}), "not exceed maxAllowed"),
    (barbican(deployment={"nodeSelector": {"a b": "c"}}), "must be a label's"),
    (barbican(jobs={"affinity": {"nodeAffinity": {"requiredDuringScheduling": {}}}}), "not declared"),
    (barbican(jobs={"nodeSelector": {"a": "b c"}}), "spec.jobs.nodeSelector"),
    (barbican(jobs={"tolerations": [{"value": "a"}]}), "set a key"),
    (barbican(jobs={"tolerations": [{"key": "a", "tolerationSeconds": 1}]}), "needs the effect NoExecute"),
    (barbican(jobs={"resources": {"requests": {"memory": "2Gi"}, "limits": {"memory": "1Gi"}}}), "exceed"),
    (barbican(database={"clusterRef": {"name": "db"}}), "exactly one of clusterRef and host"),
    (barbican(database={"host": None, "clusterRef": {}}), "clusterRef.name.*required"),
    (barbican(database={"database": "a`b"}), "spec.database.database"),
    (barbican(database={"host": "db/x?y"}), "spec.database.host"),
    (barbican(database={"credentialsMode": "Dynamic"}), "Dynamic needs clusterRef"),
    (barbican(cache={"servers": []}), "exactly one of clusterRef and servers"),
    (barbican(keystoneEndpoint="keystone:5000"), "spec.keystoneEndpoint"),
    (barbican(keystoneEndpoint="http://keystone:99999"), "below 65536"),
    (barbican(deployment={"replicas": 0}), "spec.deployment.replicas"),
    (barbican(deployment={"preStopSleepSeconds": 30}), "preStopSleepSeconds.*less than"),
    (barbican(deployment={"resources": {"requests": {"cpu": 1}, "limits": {"cpu": "500m"}}}), "exceed"),
    (barbican(deployment={"strategy": {"type": "Recreate", "rollingUpdate": {}}}), "no rollingUpdate"),
    (barbican(deployment={"topologySpreadConstraints": [SPREAD]}), "labelSelector.matchLabels"),
    (barbican(apiServer={"uwsgi": {"harakiri": 25}}), "harakiri.*less than"),
    (barbican(apiServer={"uwsgi": {"httpKeepAlive": False, "httpKeepAliveTimeout": 5}}), "no meaning"),
    (barbican(autoscaling={"maxReplicas": 5}), "set targetCPUUtilization"),
    (barbican(autoscaling={"maxReplicas": 2, "targetCPUUtilization": 50}), "at least minReplicas"),
    (barbican(networkPolicy={"ingress": []}), "spec.networkPolicy.ingress"),
    (barbican(dbClean={"schedule": "nightly"}), "spec.dbClean.schedule"),
    (barbican(dbClean={"retentionDays": 0}), "spec.dbClean.retentionDays"),
    (barbican(policyOverrides={}), "set rules, configMapRef or both"),
    (barbican(policyOverrides={"rules": {"a": ""}}), "spec.policyOverrides.rules"),
    (barbican(middleware=[FILTER, FILTER]), "duplicate"),
    (barbican(middleware=[FILTER | {"name": "authtoken"}]), "own filters"),
    (barbican(extraConfig={"Keystone_Authtoken": {"password": "x"}}), "cannot be set here"),
    (barbican(plugins=[PLUGIN | {"config": {"root_token_id": "x"}}]), "cannot be set here"),
    (barbican(region=INJECTION), "spec.region"),
    (barbican(region="x\n"), "spec.region"),
    (barbican(keystoneEndpoint=f"http://a/{INJECTION}"), "spec.keystoneEndpoint"),
    (barbican(serviceUser={"username": "x\ry"}), "spec.serviceUser.username"),
    (barbican(cache={"servers": [INJECTION]}), "spec.cache.servers"),
    (barbican(gateway={"hostname": INJECTION, "parentRef": {"name": "a"}}), "spec.gateway.hostname"),
    (barbican(logging={"perLoggerLevels": {INJECTION: "INFO"}}), "only letters"),
    (barbican(extraConfig={"a": {"b": INJECTION}}), "spec.extraConfig"),
    (barbican(extraConfig={"a": {"[b]": "c"}}), "only letters"),
    (barbican(extraConfig={"a] [b": {}}), "section's name"),
    (barbican(middleware=[FILTER | {"config": {"a": INJECTION}}]), "spec.middleware"),
    (barbican(plugins=[PLUGIN | {"configSection": INJECTION}]), "configSection"),
    (store("s" * 56), "at most 55"),
    (store("queue"), "must not be a section"),
    (store(openBao=None), "needs openBao"),
    (store(url="http://bao.test"), "server.url"),
    (store(url=URL, openBao={"instanceRef": {"name": "bao"}}), "exactly one of instanceRef and server"),
    (store(openBao={"kvMountpoint": "other"}), "kvMountpoint must be barbican"),
    (store(openBao={"namespace": "team"}), "namespace must be left out"),
    (store(url=URL, openBao={"kvMountpoint": "../sys"}), "kvMountpoint"),
    (store(extraOptions={"vault_url": URL}), "Sutler sets these"),
    (store(extraOptions={"a": INJECTION}), "spec.extraOptions"),
    (store(extraOptions={"a]": "b"}), "option's name"),
]


@pytest.mark.parametrize(("manifest", "complaint"), REFUSED, ids=[complaint for _, complaint in REFUSED])
def test_bad_values_are_refused(module_kube, manifest, complaint):
    with pytest.raises(ApiError, match=complaint):
        module_kube.apply(manifest, dry_run=True)


@pytest.mark.parametrize(
    "spec",
    [
        {"image": {"digest": "sha256:" + "0" * 64}},
        {"autoscaling": HPA | {"targetCPUUtilization": 300, "targetMemoryUtilization": 101}},
        {"podDisruptionBudget": {"minAvailable": "66%"}},
        {"podDisruptionBudget": {"minAvailable": 0}, "deployment": {"replicas": 1}},
        {"jobs": {"priorityClassName": "", "tolerations": [{"operator": "Exists"}]}},
        {"apiServer": {"uwsgi": {"httpKeepAliveTimeout": 1}}},
    ],
    ids=str,
)
def test_values_at_the_limits_are_admitted(module_kube, spec):
    assert module_kube.apply(barbican(**spec), dry_run=True)["metadata"]["name"] == "keys"


@pytest.mark.parametrize(
    ("manifest", "edit", "complaint"),
    [
        (barbican("old"), {"targetClusterRef": {"name": "far"}}, "cannot be added or removed"),
        (store("old", URL), {"barbicanRef": {"name": "other"}}, "spec.barbicanRef"),
        (store("old", URL), {"openBao": {"kvMountpoint": "other"}}, "spec.openBao.kvMountpoint"),
        (store("old", URL), {"openBao": {"server": None, "instanceRef": {"name": "a"}}}, "cannot move"),
    ],
)
def test_fixed_fields_cannot_be_edited(module_kube, manifest, edit, complaint):
    module_kube.apply(manifest)
    with pytest.raises(ApiError, match=complaint):
        module_kube.apply(merged(manifest, {"spec": edit}), dry_run=True)
