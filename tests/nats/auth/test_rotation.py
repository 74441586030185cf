"""A user's creds under the annotations that all credentials share, and under `sutler rotate` and `check`."""

import json
from datetime import UTC, datetime
from functools import partial

import nats

from sutler.inspection.check import check
from sutler.kube.access import find_access
from sutler.kube.client import KubeClient
from sutler.nats.api.user import NatsUser
from sutler.nats.protocol import creds as creds_file
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.sandbox.processes import free_port
from tests.nats.auth.rig import ACCOUNT, USER, creds_of, keys, seconds_between, seed, settle, token_of
from tests.support import eventually, eventually_async
from tests.support.commands import sutler
from tests.support.realm import user


def run(team, *arguments):
    return sutler(*arguments, "-n", team.namespace, env=team.kube.environment())


async def test_the_old_key_works_through_the_overlap_and_until_the_user_goes(team):
    old = team.member()
    team.annotate(USER, "app", rotate="first")
    new = team.new_creds("app", old)

    status = team.reconcile(USER, "app")
    [previous] = status["credential"]["previous"]
    assert status["credential"]["rotatedFor"] == "first"
    assert previous["id"] == token_of(old).subject != token_of(new).subject
    assert seconds_between(previous["replacedAt"], previous["until"]) == 300
    assert "replacedKeys" not in status
    assert team.creds("app") == new
    assert await team.accepts(old)
    assert await team.accepts(new)

    team.kube.delete(USER, "app")
    assert await team.refuses(old)
    assert await team.refuses(new)


async def test_a_key_enters_replaced_keys_when_its_overlap_ends(team):
    old = team.member()
    # While nothing can be signed for the account, the entry stays long enough to be seen.
    record = team.record_name(team.status(ACCOUNT, "shop")["publicKey"])
    intact = team.platform.secret_bytes(record)
    team.platform.put_secret(record, intact | {"notes": b"damaged"})
    team.fails(ACCOUNT, "shop", "SecretConflict", record)

    async with team.client(old) as client:
        team.annotate(USER, "app", rotate="1", overlap="2s")
        [replaced] = eventually(lambda: team.status(USER, "app").get("replacedKeys"))
        assert replaced["publicKey"] == token_of(old).subject
        assert await team.accepts(old)

        team.platform.put_secret(record, intact)
        await eventually_async(lambda: client.is_closed)
    eventually(lambda: {"Issued", "Rotated", "Revoked"} <= team.reasons(USER, "app"))
    eventually(lambda: team.status(USER, "app")["credential"]["previous"] == [])
    assert "replacedKeys" not in team.status(USER, "app")
    assert await team.refuses(old)
    assert await team.accepts(team.creds("app"))


async def test_a_schedule_goes_on_while_suspended(team):
    marks = {"sutler.dev/rotate-every": "5s", "sutler.dev/overlap": "0s", "sutler.dev/suspend": "true"}
    old = team.member(annotations=marks)
    credential = team.status(USER, "app")["credential"]
    assert seconds_between(credential["issuedAt"], credential["nextRotation"]) == 5

    team.new_creds("app", old)
    await team.comes_to_refuse(old)
    await eventually_async(lambda: team.accepts(team.creds("app")))


async def test_narrowing_also_ends_the_overlap_of_a_rotation(team):
    first = team.member(annotations={"sutler.dev/overlap": "1h"})
    team.annotate(USER, "app", rotate="1")
    second = team.new_creds("app", first)

    narrow = team.user("app", "shop", {"sutler.dev/overlap": "0s"}, permissions={"publish": {"deny": ["a"]}})
    await team.comes_to_refuse(second)
    await team.comes_to_refuse(first)
    assert await team.accepts(narrow)


def test_what_cannot_be_done_gives_a_warning_and_stops_nothing(team, operator):
    team.member(annotations={"sutler.dev/rotate-every": "monthly"})
    key = KeyPair.generate(Role.USER).public_key
    team.kube.apply(user("device", "shop", {"sutler.dev/rotate": "1"}, publicKey=key))

    team.kube.wait(USER, "device")
    eventually(lambda: "InvalidAnnotation" in team.reasons(USER, "app"))
    eventually(lambda: "RotationRefused" in team.reasons(USER, "device"))
    ours = [line for line in operator.metrics().splitlines() if team.namespace in line]
    assert any('event="issued"' in line and 'name="app"' in line for line in ours)
    assert any('event="expires"' in line and 'name="shop"' in line for line in ours)


async def test_rotate_returns_when_the_old_creds_are_dead(team):
    old = team.member()
    assert "the old credential is revoked" in run(team, "rotate", "natsuser/app", "--revoke-now").stdout
    assert await team.refuses(old)
    assert await team.accepts(team.creds("app"))


async def test_check_logs_in(team):
    creds = team.member()

    async def failure(address=None):
        async with KubeClient(find_access(str(team.kube.transport.kubeconfig))) as kube:
            verdict = await check(kube, NatsUser.model_validate(team.kube.get(USER, "app")), address)
        assert not verdict.works
        return verdict.message

    assert await failure() == f"no NatsConnection in {team.namespace} names a server; pass --address"
    assert "connection refused" in await failure(f"nats://127.0.0.1:{free_port()}")

    team.kube.apply(team.connection("nats", "someone-else"))
    verdict = json.loads(run(team, "check", "natsuser/app", "-o", "json").stdout)
    assert verdict["works"] and token_of(creds).subject in verdict["message"]

    team.user("app", "shop", preset="leafnode")
    assert "only as LEAFNODE" in await failure()

    creds = team.user("app", "shop")
    team.kube.delete(ACCOUNT, "shop")
    await team.comes_to_refuse(creds)
    assert "Authorization Violation; see `sutler why" in await failure(team.servers.url)


def revoke_now(team, name="app"):
    team.annotate(USER, name, rotate="leak", revoke_now="leak")


async def test_revoking_does_not_wait_for_a_signing_key(team):
    leaked, lost = team.member(), team.user("lost", "shop")
    wide, bystander = team.user("wide", "shop"), team.user("bystander", "shop")
    pair = KeyPair.generate(Role.USER)
    team.kube.apply(user("device", "shop", publicKey=pair.public_key))
    device = creds_of(team.kube.wait(USER, "device")["status"]["jwt"], pair)
    team.kube.delete("Secret", "shop-account-signing-1")
    team.fails(ACCOUNT, "shop", "SeedLost")

    revoke_now(team)
    team.annotate(USER, "bystander", rotate="routine")
    team.kube.delete("Secret", "lost-creds")
    team.kube.apply(
        user("wide", "shop", {"sutler.dev/overlap": "1s"}, permissions={"publish": {"deny": ["a"]}}),
        user("device", "shop", publicKey=KeyPair.generate(Role.USER).public_key),
    )
    for creds in (leaked, lost, wide, device):
        await team.comes_to_refuse(creds)
    team.fails(USER, "app", "KeysPending", "spec.keys.signing")
    assert await team.accepts(bystander)
    for name in ("app", "lost", "wide", "device"):
        eventually(lambda name=name: not team.status(USER, name).keys() & {"revoking", "replacedKeys"})
    signed = team.reconcile(ACCOUNT, "shop")["jwt"]
    for name in ("app", "lost", "wide", "device"):
        team.reconcile(USER, name)
    assert team.reconcile(ACCOUNT, "shop")["jwt"] == signed

    seed(team.kube, "fresh", Role.ACCOUNT)
    team.account("shop", keys=keys("fresh"))
    await team.comes_to_accept(team.new_creds("app", leaked))


async def test_revoking_does_not_wait_for_an_immutable_secret(team):
    leaked = team.member()
    team.kube.patch("Secret", "app-creds", {"immutable": True})
    revoke_now(team)
    await team.comes_to_refuse(leaked)
    assert await team.accepts(team.new_creds("app", leaked))


async def test_deleting_the_secret_ends_an_overlap(team):
    first = team.member()
    team.annotate(USER, "app", rotate="1")
    second = team.new_creds("app", first)
    eventually(lambda: team.status(USER, "app")["credential"]["previous"])

    team.kube.delete("Secret", "app-creds")

    for creds in (first, second):
        await team.comes_to_refuse(creds)
    assert await team.accepts(team.new_creds("app", second))


async def test_a_client_that_reads_its_file_again_outlives_a_rotation(team, tmp_path):
    old = team.member()
    clients, files = {}, {name: tmp_path / name for name in ("updated", "stale")}
    for name, file in files.items():
        file.write_text(old)
        parse = partial(lambda file: creds_file.parse(file.read_text()), file)
        clients[name] = await nats.connect(
            team.servers.url,
            user_jwt_cb=lambda parse=parse: parse().token.text.encode(),
            signature_cb=lambda nonce, parse=parse: parse().sign_nonce(nonce),
            reconnect_time_wait=0.1,
        )

    team.annotate(USER, "app", rotate="1", overlap="6s")
    files["updated"].write_text(team.new_creds("app", old))

    await eventually_async(lambda: clients["stale"].is_closed)
    await team.comes_to_refuse(old)
    await settle(clients["updated"])
    await clients["updated"].close()
    [warning] = eventually(
        lambda: [e for e in team.kube.events(USER, "app") if e["reason"] == "OldCredsInUse"]
    )
    assert warning["message"].endswith(": 1")


async def test_the_old_pods_of_a_rollout_are_not_disconnected(team):
    """No pod ever starts here, so the rollout lasts until the Deployment is deleted."""
    old, labels = team.member(), {"app": "app"}
    pod = {
        "containers": [{"name": "app", "image": "app:1", "envFrom": [{"secretRef": {"name": "app-creds"}}]}]
    }
    team.kube.apply(
        {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "metadata": {"name": "app", "annotations": {"sutler.dev/restart-on-rotation": "true"}},
            "spec": {
                "selector": {"matchLabels": labels},
                "template": {"metadata": {"labels": labels}, "spec": pod},
            },
        }
    )
    async with team.client(old) as client:
        team.annotate(USER, "app", rotate="1", overlap="1s")
        team.new_creds("app", old)
        [previous] = team.reconcile(USER, "app")["credential"]["previous"]
        eventually(lambda: datetime.now(UTC) > datetime.fromisoformat(previous["until"]))
        assert "disconnected" not in team.reconcile(USER, "app")
        await settle(client)

        team.kube.delete("Deployment", "app")
        await eventually_async(lambda: client.is_closed)
    await team.comes_to_refuse(old)
