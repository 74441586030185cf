"""Garage, a store without versions, in which a bucket's name holds only for the key that made it."""

import secrets

from sutler.sandbox import programs
from sutler.sandbox.processes import free_port, port_open
from sutler.sandbox.s3 import ObjectStore

SOURCE = programs.Conda("garage", "2.2.0")


class Garage(ObjectStore):
    def __init__(self, directory):
        super().__init__(directory, "garage")
        self._program = programs.cached(SOURCE.key, SOURCE.install) / "bin/garage"
        self._config, rpc = self.home / "garage.toml", f"{self.host}:{free_port()}"
        self._config.write_text(f"""
            metadata_dir = "{self.home / "meta"}"
            data_dir = "{self.home / "data"}"
            db_engine = "sqlite"
            replication_factor = 1
            rpc_bind_addr = "{rpc}"
            rpc_public_addr = "{rpc}"
            rpc_secret = "{secrets.token_hex(32)}"
            [s3_api]
            s3_region = "us-east-1"
            api_bind_addr = "{self.host}:{self.port}"
        """)

    def start(self, wait=True):
        super().start()
        node = self.cli("node", "id", "--quiet").partition("@")[0]
        self.cli("layout", "assign", "--zone=one", "--capacity=1G", node)
        self.cli("layout", "apply", "--version=1")
        self.access_key_id, self.secret_access_key = self.new_key()

    def new_key(self):
        """A pair that may make buckets."""
        key_id, secret_key = f"GK{secrets.token_hex(12)}", secrets.token_hex(32)
        self.cli("key", "import", "--yes", key_id, secret_key)
        self.cli("key", "allow", "--create-bucket", key_id)
        return key_id, secret_key

    def cli(self, *arguments):
        return programs.run(self._program, "--config", self._config, *arguments)

    def _command(self):
        return [self._program, "--config", self._config, "server"], {"RUST_LOG": "warn"}

    def _ready(self):
        return port_open(self.port, self.host)
