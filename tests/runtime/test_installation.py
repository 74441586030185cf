from sutler.runtime.controller import Controller
from sutler.runtime.installation import CLUSTER_ID_SECRET, USES_CLUSTER_ID, cluster_id
from sutler.runtime.outcome import Ready
from tests.support import eventually
from tests.support.toy import Widget, widget


class Identified(Controller):
    kind = Widget
    rbac = USES_CLUSTER_ID

    async def reconcile(self, ctx):
        ctx.status.said = await cluster_id(ctx)
        return Ready("Said")


def test_the_id_is_the_cluster_s_until_a_restored_secret_gives_another(operate, kube):
    operate(Identified)
    kube.apply(widget())
    own = kube.get("Namespace", "kube-system")["metadata"]["uid"]
    assert kube.wait("Widget", "w")["status"]["said"] == own
    kube.delete("Secret", CLUSTER_ID_SECRET, wait=False)
    assert eventually(lambda: kube.secret(CLUSTER_ID_SECRET)) == {"id": own}
    kube.patch("Secret", CLUSTER_ID_SECRET, {"stringData": {"id": "restored\n"}})
    eventually(lambda: kube.get("Widget", "w")["status"]["said"] == "restored")
