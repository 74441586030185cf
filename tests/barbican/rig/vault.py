"""A real Vault, which stands in for OpenBao."""

import json
import signal
import ssl

import requests
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from sutler.sandbox import programs
from sutler.sandbox.pki import Authority
from sutler.sandbox.processes import free_port
from tests.support import eventually

ALL = ("create", "read", "update", "delete", "list")


def intermediate_of(root):
    """A new authority, signed by `root`."""
    made = Authority.create(root.directory, "intermediate")
    draft, issuer = (x509.load_pem_x509_certificate(each.certificate.encode()) for each in (made, root))
    key, root_key = (serialization.load_pem_private_key(each.key.encode(), None) for each in (made, root))
    times = draft.not_valid_before_utc, draft.not_valid_after_utc
    builder = x509.CertificateBuilder(
        issuer.subject, draft.subject, key.public_key(), draft.serial_number, *times, list(draft.extensions)
    ).add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(root_key.public_key()), False)
    made.save(builder.sign(root_key, hashes.SHA256()), key)
    return made


class VaultServer:
    def __init__(self, processes, authority, host="127.0.0.1", name="vault", trusted=None):
        """`trusted` is the root, if `authority` is an intermediate."""
        self.host, self.port = host, free_port()
        self.url = f"https://{host}:{self.port}"
        self.ca = authority.certificate
        self._bundle = processes.directory / f"{name}-bundle.crt"
        self._bundle.write_text(self.ca + (trusted.certificate if trusted else ""))
        self._authority, self._name = authority, name
        self._hosts = [host]
        identity = authority.issue(name, self._hosts)
        listener = {
            "address": f"{host}:{self.port}",
            "cluster_address": f"127.0.0.1:{free_port()}",
            "tls_cert_file": str(identity.certificate_path),
            "tls_key_file": str(identity.key_path),
        }
        config = processes.directory / f"{name}.json"
        # Not in dev mode, where Vault 2.0.1 crashes when asked to reload its certificate.
        settings = {"listener": [{"tcp": listener}], "storage": {"inmem": {}}, "disable_mlock": True}
        config.write_text(json.dumps(settings))
        self.process = processes.start(
            name,
            [programs.path("vault"), "server", f"-config={config}"],
            env={"HOME": str(processes.directory)},
        )
        self.process.wait_until(lambda: self._request("GET", "sys/init", None).ok)
        made = self._request("PUT", "sys/init", {"secret_shares": 1, "secret_threshold": 1}).json()
        self._token = made["root_token"]
        self.call("PUT", "sys/unseal", key=made["keys"][0])
        self.process.wait_until(lambda: self.call("GET", "sys/mounts"))
        self.call("POST", "sys/auth/approle", type="approle")

    def answer_as(self, host):
        """Adds a name to the server's certificate."""
        self._hosts.append(host)
        issued = self._authority.issue(self._name, self._hosts).certificate
        self.process.signal(signal.SIGHUP)
        self.process.wait_until(lambda: ssl.get_server_certificate((self.host, self.port)) == issued)

    def call(self, method, path, **body):
        response = self._request(method, path, body, {"X-Vault-Token": self._token})
        assert response.ok, response.text
        return response.json().get("data") if response.content else None

    def mount(self, path, version=2):
        self.call("POST", f"sys/mounts/{path}", type="kv", options={"version": str(version)})

    def policy(self, name, rules):
        paths = {path: {"capabilities": list(capabilities)} for path, capabilities in rules.items()}
        self.call("PUT", f"sys/policies/acl/{name}", policy=json.dumps({"path": paths}))

    def role(self, name, mount, capabilities=ALL):
        self.policy(name, {f"{mount}/data/*": capabilities, f"{mount}/metadata/*": ["read", "list"]})
        self.call("POST", f"auth/approle/role/{name}", token_policies=[name], secret_id_ttl="720h")

    def credentials(self, role):
        return {
            "role-id": self.call("GET", f"auth/approle/role/{role}/role-id")["role_id"],
            "secret-id": self.call("POST", f"auth/approle/role/{role}/secret-id")["secret_id"],
        }

    def secret_ids(self, role):
        return self.call("LIST", f"auth/approle/role/{role}/secret-id")["keys"]

    def tokens(self):
        return set(self.call("LIST", "auth/token/accessors")["keys"])

    def accepts(self, credentials):
        body = {"role_id": credentials["role-id"], "secret_id": credentials["secret-id"]}
        response = self._request("POST", "auth/approle/login", body)
        assert response.status_code in (200, 400), response.text
        return response.ok

    def put(self, mount, key):
        """As Barbican stores a secret."""
        eventually(lambda: self.call("POST", f"{mount}/data/{key}", data={"value": "00"}))

    def payloads(self, mount):
        """What Barbican has stored."""
        keys = self.call("LIST", f"{mount}/metadata")["keys"]
        records = (self.call("GET", f"{mount}/data/{key}")["data"] for key in keys)
        return [bytes.fromhex(record["value"]) for record in records]

    def _request(self, method, path, body, headers=None):
        ca = str(self._bundle)
        url = f"{self.url}/v1/{path}"
        return requests.request(method, url, json=body or None, headers=headers, verify=ca, timeout=60)
