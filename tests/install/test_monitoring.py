"""The alerts and the dashboard. test_helm.py checks that the pods export what they name."""

import json
import sys
import time
from urllib.parse import urlencode

import pytest
import yaml

from sutler.sandbox import programs
from sutler.sandbox.client import ApiError, documents
from sutler.sandbox.operator import Operator
from sutler.sandbox.processes import free_port, http_get
from tests.install import prometheus_operator
from tests.install.chart import CHART, queries, render
from tests.support import EXAMPLES, eventually

# For each alert, a series that must fire it and one that must not.
SERIES = (
    f"""
sutler_credential_timestamp_seconds{{name="late",event="issued"}} {time.time() - 9e6}
sutler_credential_timestamp_seconds{{name="late",event="expires"}} {time.time() + 1e6}
sutler_credential_timestamp_seconds{{name="due",event="issued"}} {time.time() - 8e6}
sutler_credential_timestamp_seconds{{name="due",event="expires"}} {time.time() + 2e6}
sutler_credential_timestamp_seconds{{name="endless",event="issued"}} 0
"""
    + """\
sutler_condition{name="down",type="Ready",pod="a"} 0
sutler_condition{name="down",type="Ready",pod="b"} 0
sutler_condition{name="up",type="Ready"} 1
sutler_condition{name="held",type="Blocked"} 1
sutler_condition{name="rolling",type="Blocked"} 0
sutler_condition{name="behind",type="Distributed"} 0
sutler_condition{name="current",type="Distributed"} 1
sutler_condition_warning{name="risky",pod="a"} 1
sutler_condition_warning{name="risky",pod="b"} 1
sutler_s3_quota_used_bytes{bucket="full"} 95
sutler_s3_quota_used_bytes{bucket="roomy"} 85
sutler_s3_quota_limit_bytes{bucket="full",limit="soft"} 100
sutler_s3_quota_limit_bytes{bucket="full",limit="hard"} 200
sutler_s3_quota_limit_bytes{bucket="roomy",limit="hard"} 100
sutler_watch_silence_seconds{pod="deaf"} 200
sutler_watch_silence_seconds{pod="idle"} 75
sutler_leader{pod="sutler-nats-5d-a"} 1
sutler_leader{pod="sutler-nats-5d-b"} 0
sutler_leader{pod="sutler-s3-7f-a"} 0
"""
)
FIRING = [
    ("SutlerCredentialExpiring", "late"),
    ("SutlerJwtNotDistributed", "behind"),
    ("SutlerNoLeader", "sutler-s3"),
    ("SutlerQuotaNearlyFull", "full"),
    ("SutlerResourceNotReady", "down"),
    ("SutlerResourceWarning", "risky"),
    ("SutlerRolloutBlocked", "held"),
    ("SutlerWatchSilent", "deaf"),
]


def test_a_real_prometheus_fires_each_alert_only_when_it_should(processes):
    folder, port, target = processes.directory, free_port(), free_port()
    rules = yaml.safe_load((CHART / "files/alerts.yaml").read_text())
    for rule in rules["groups"][0]["rules"]:
        del rule["for"]
    (folder / "rules.yaml").write_text(yaml.safe_dump(rules))
    (folder / "metrics").write_text(SERIES)
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": ["rules.yaml"],
        "scrape_configs": [{"job_name": "sutler", "static_configs": [{"targets": [f"127.0.0.1:{target}"]}]}],
    }
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    processes.start("target", [sys.executable, "-m", "http.server", "--bind=127.0.0.1", str(target)])
    prometheus = processes.start(
        "prometheus", [programs.path("prometheus"), f"--web.listen-address=127.0.0.1:{port}"]
    )

    def ask(path):
        answer = json.loads(http_get("127.0.0.1", port, f"/api/v1/{path}")[1])
        assert answer["status"] == "success", answer
        return answer["data"]

    def firing_as_expected():
        alerts = ask("alerts")["alerts"]
        for alert in alerts:
            del alert["labels"]["severity"]
        assert (
            sorted((each["labels"].pop("alertname"), *each["labels"].values()) for each in alerts) == FIRING
        )
        return alerts

    alerts = prometheus.wait_until(firing_as_expected)
    assert "full has used 95%" in str(alerts)
    assert "error expanding" not in str(alerts)
    for query in queries():
        ask(f"query?{urlencode({'query': query})}")


@pytest.mark.servers  # Helm has to be fetched
def test_the_chart_installs_them_on_request():
    wanted = {"serviceMonitor": True, "alerts": True, "dashboard": True, "labels": {"release": "prometheus"}}
    objects = render("ops", monitoring=wanted)
    monitor, rule = (objects[kind, "ops", "sutler"] for kind in ("ServiceMonitor", "PrometheusRule"))
    dashboard = objects["ConfigMap", "ops", "sutler-dashboard"]
    assert all(obj["metadata"]["labels"]["release"] == "prometheus" for obj in (monitor, rule, dashboard))
    assert rule["spec"] == yaml.safe_load((CHART / "files/alerts.yaml").read_text())
    assert json.loads(dashboard["data"]["sutler.json"])["title"] == "Sutler"
    labels = objects["Service", "ops", "sutler-metrics"]["metadata"]["labels"]
    assert monitor["spec"]["selector"]["matchLabels"].items() <= labels.items()


@pytest.fixture
def real_crds(kube):
    definitions = prometheus_operator.crds()
    kube.apply(definitions)
    for crd in definitions:
        kube.wait(crd["kind"], crd["metadata"]["name"], "Established")
    yield
    for crd in definitions:
        kube.delete(crd["kind"], crd["metadata"]["name"])


@pytest.mark.slow
def test_the_prometheus_operators_crds_admit_the_charts_objects_and_qdrants(
    real_crds, plane, kube, processes
):
    objects = render(kube.namespace, monitoring={"serviceMonitor": True, "alerts": True})
    for kind in ("ServiceMonitor", "PrometheusRule"):
        wanted = objects[kind, kube.namespace, "sutler"]
        assert eventually(lambda wanted=wanted: kube.apply(wanted))["spec"] == wanted["spec"]
    with pytest.raises(ApiError, match="field not declared in schema"):
        kube.apply(wanted | {"spec": {"group": []}})

    Operator(plane, processes, ["--controllers=qdrant", f"--watch-namespaces={kube.namespace}"]).start()
    [cluster] = documents(EXAMPLES / "qdrant/cluster.yaml")
    cluster["spec"]["metrics"] = {"enabled": True, "serviceMonitor": {"enabled": True}}
    kube.apply(cluster)
    [endpoint] = eventually(lambda: kube.get("ServiceMonitor", "qdrant-vectors"))["spec"]["endpoints"]
    assert endpoint["authorization"]["credentials"]["name"] == "qdrant-vectors-apikey"
