"""Runs a pod template of the operator's as a local process of the real Barbican."""

import os
import subprocess
import tempfile
from pathlib import Path

import requests

from sutler.sandbox.processes import free_port
from tests.barbican.rig.venvs import venv

# Barbican's own entry point insists on /etc/barbican.
_ENTRY_POINT = "from paste import deploy\napplication = deploy.loadapp('config:{}/barbican-api-paste.ini')\n"


class LocalPod:
    """Every path that the template mounts is moved beneath a folder of the test's."""

    def __init__(self, kube, processes, template, release):
        self._kube, self._processes = kube, processes
        self._root = Path(tempfile.mkdtemp(dir=processes.directory))
        [container] = template["spec"]["containers"]
        volumes = {volume["name"]: volume for volume in template["spec"]["volumes"]}
        for mount in container["volumeMounts"]:
            folder = self._root / mount["mountPath"].lstrip("/")
            folder.mkdir(parents=True)
            for name, text in self._files(volumes[mount["name"]]).items():
                (folder / name).write_text(self._moved(text))
        (self._root / ".barbican").symlink_to(self._root / "etc/barbican")
        (self._root / "entry_point.py").write_text(_ENTRY_POINT.format(self._root / "etc/barbican"))
        path = os.pathsep.join([str(self._root), str(Path(__file__).parent / "filters")])
        self._env = {"HOME": str(self._root), "PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
        for variable in container["env"]:
            reference = variable["valueFrom"]["secretKeyRef"]
            self._env[variable["name"]] = self._moved(kube.secret(reference["name"])[reference["key"]])
        program, *arguments = container["command"]
        self._command = [venv(f"barbican-{release}") / "bin" / program, *arguments]

    def run(self):
        env = os.environ | self._env
        return subprocess.run(self._command, env=env, capture_output=True, text=True, timeout=300)

    def serve(self):
        address = f"127.0.0.1:{free_port()}"
        local = {":9311": address, "barbican.wsgi.api:application": "entry_point:application"}
        command = [local.get(word, word) for word in self._command]
        self.url = f"http://{address}"
        self.process = self._processes.start(f"barbican-{self._root.name}", command, self._env)
        self.process.wait_until(lambda: requests.get(f"{self.url}/healthcheck", timeout=60).ok)
        return self

    def _files(self, volume):
        if "secret" in volume:
            return self._kube.secret(volume["secret"]["secretName"])
        return {
            item["path"]: self._kube.secret(source["secret"]["name"])[item["key"]]
            for source in volume.get("projected", {}).get("sources", ())
            for item in source["secret"]["items"]
        }

    def _moved(self, text):
        return text.replace("/etc/barbican", f"{self._root}/etc/barbican")
