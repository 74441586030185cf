"""The JetStream controllers need a nats-server, so here their decisions are taken without them.

The config that each resource has on the server, its marker included, is kept as a `ServerConfig`.
"""

from sutler import catalog
from sutler.nats.jetstream import plan
from sutler.nats.protocol.jetstream import ConsumerInfo, StreamInfo

CLUSTER_ID = "golden-cluster"


def converge(api, now):
    kinds = {each.kind.resource.kind: each.kind for each in catalog.select("nats-jetstream")}
    for manifest in [each for each in api.objects.values() if each["kind"] in kinds]:
        resource = kinds[manifest["kind"]].model_validate(manifest)
        metadata = {"namespace": resource.namespace, "name": f"{manifest['kind']}.{resource.name}"}
        stored = api.objects.get("ServerConfig {namespace}/{name}".format(**metadata))
        found = stored and _info(manifest["kind"], stored["config"])
        if found and (config := plan.with_cluster(resource, found, CLUSTER_ID)):
            step = plan.Update(config, [])
            assert (
                plan.next_step(resource, _info(manifest["kind"], config), None, now, CLUSTER_ID)
                == plan.Keep()
            )
        else:
            step = plan.next_step(resource, found, None, now, CLUSTER_ID)
        assert isinstance(step, plan.Keep | plan.Create | plan.Update), f"{metadata['name']}: {step}"
        if not isinstance(step, plan.Keep):
            api.put(
                {"apiVersion": "nats", "kind": "ServerConfig", "metadata": metadata, "config": step.config}
            )


def _info(kind, config):
    return ConsumerInfo("", config["name"], config) if kind == "NatsConsumer" else StreamInfo(config)
