"""Runs `sutler import`, and applies what it prints as a user would."""

import yaml

from tests.support.commands import sutler

NO_AMBIENT_LOGIN = {"NATS_URL": "", "NATS_CREDS": "", "NATS_CA": ""}


class Imported:
    def __init__(self, *arguments, env=None):
        result = sutler("import", *arguments, env=NO_AMBIENT_LOGIN | (env or {}))
        self.text, self.notes = result.stdout, " ".join(result.stderr.split())
        self.manifests = list(yaml.safe_load_all(self.text))
        assert [line for line in result.stderr.splitlines() if len(line) > 80 and line.count(" ") > 4] == []

    def names(self, kind):
        return {each["metadata"]["name"] for each in self.manifests if each["kind"] == kind}

    def spec(self, kind, name):
        [found] = (
            each for each in self.manifests if (each["kind"], each["metadata"]["name"]) == (kind, name)
        )
        return found["spec"]

    def apply(self, kube):
        kube.kubectl("apply", "-f", "-", stdin=self.text)

    def ready(self, kube):
        kinds = [(each["kind"], each["metadata"]["name"]) for each in self.manifests]
        return [kube.wait(kind, name) for kind, name in kinds]


def refusal(*arguments):
    result = sutler("import", *arguments, env=NO_AMBIENT_LOGIN, check=False)
    assert result.returncode and not result.stdout and "Traceback" not in result.stderr, result.stderr
    return result.stderr
