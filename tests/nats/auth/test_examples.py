"""The commands of docs/nats-accounts.md, in order, with its example files."""

import os
import re

from sutler.sandbox import programs
from sutler.sandbox.nats import OperatorMode
from sutler.sandbox.processes import free_port
from tests.nats.auth.rig import ACCOUNT, OPERATOR, answered, arrives, serve, token_of
from tests.support import EXAMPLES, ROOT
from tests.support.realm import login, takes


async def test_the_guide(operator, new_namespace, nats_servers, tmp_path):
    platform, payments = new_namespace(), new_namespace()
    homes, port = {"nats": platform.namespace, "payments": payments.namespace}, free_port()
    guide = (ROOT / "docs/nats-accounts.md").read_text()
    blocks = re.findall(r"```sh\n(.*?)```", guide, re.DOTALL)
    folders = [str(programs.path(name).parent) for name in ("kubectl", "nats")]
    own = {"PATH": os.pathsep.join([*folders, os.environ["PATH"]]), "XDG_CONFIG_HOME": str(tmp_path)}

    def local(text):
        text = re.sub(
            r"kubectl create namespace .*", "", text.replace("nats.nats.svc:4222", f"127.0.0.1:{port}")
        )
        return re.sub(r"(namespace: | -n )(\w+)", lambda found: found[1] + homes[found[2]], text)

    def next_block():
        env = os.environ | platform.environment() | own
        return programs.run("bash", "-ec", local(blocks.pop(0)), env=env, cwd=tmp_path)

    (copies := tmp_path / "examples/nats-accounts").mkdir(parents=True)
    for path in (EXAMPLES / "nats-accounts").iterdir():
        assert f"-f examples/nats-accounts/{path.name}" in guide
        (copies / path.name).write_text(local(path.read_text()))

    next_block()
    (tmp_path / "nats.conf").write_text(next_block())
    programs.run(programs.nats_server(programs.NATS_VERSION), "-t", "-c", "nats.conf", cwd=tmp_path)
    roots = platform.wait("NatsOperatorTrust", "main")["status"]
    system = platform.wait(OPERATOR, "main")["status"]["systemAccount"]["publicKey"]
    trust = OperatorMode(roots["operatorJWT"], system, {system: roots["systemAccountJWT"]})
    servers = nats_servers(3, operator=trust, jetstream=False, start=False)
    servers[0].url, servers[0].config["listen"] = f"nats://127.0.0.1:{port}", f"127.0.0.1:{port}"
    servers.start()
    platform.wait("NatsSystemAccount", "system", reason="Distributed")

    next_block()
    assert "ledger/entries" in next_block()
    for name in ("payments", "ledger", "reports"):
        platform.wait(ACCOUNT, name, reason="Distributed")
    api = payments.secret("api-creds")["user.creds"]
    assert await takes(servers[2].url, api)

    ledger_creds, reports_creds = (platform.secret(f"{n}-creds")["user.creds"] for n in ("ledger", "reports"))
    async with login(servers[1].url, ledger_creds) as ledger, login(servers[2].url, reports_creds) as reports:
        await arrives(ledger, "entries.eur", reports, "ledger.entries.eur")
        await serve(ledger, "balance.*")
        await answered(reports, "balance.eur")

    next_block()
    renewed = payments.secret("api-creds")["user.creds"]
    assert token_of(renewed).issuer != token_of(api).issuer
    assert await takes(servers[2].url, api)

    next_block()
    platform.wait(ACCOUNT, "payments", reason="Distributed")
    assert await takes(servers[2].url, renewed)
    assert not await takes(servers[2].url, api)
    assert not blocks
