from contextlib import nullcontext

from tests.support.namespaces import force_delete


class Scenario:
    """A service's life in four steps. `create` applies manifests, and `created` asserts what a client sees.

    The assertions are retried until they hold.
    """

    controllers = ""
    flags = ()
    identities = ()
    """Secret keys whose values must be minted exactly as often as in the undisturbed run."""
    runs_at_once = 4

    def __init__(self, run, common):
        self.run, self.kube, self.common = run, run.kube, common

    @classmethod
    def shared(cls, plane, kube, processes):
        """A context manager for what all its runs have in common, such as servers that are slow to start."""
        return nullcontext()

    def environment(self):
        """Variables for the operator."""
        return {}

    def prepare(self):
        """Undisturbed, once the operator runs."""

    def before(self, step):
        """The writes that this causes are neither counted nor struck."""

    def steps(self):
        return [
            (self.create, self.created),
            (self.change, self.changed),
            (self.rotate, self.rotated),
            (self.delete, self.deleted),
        ]

    def observe(self):
        """The service's own state, as JSON that two runs can agree on."""
        return {}

    def assert_ready(self, *resources):
        """Each is `Kind/name`."""
        for resource in resources:
            self.kube.wait(*resource.split("/"), timeout=0)

    def assert_gone(self, *resources):
        assert [each for each in resources if self.kube.find(*each.split("/"))] == []

    def remove(self, *resources):
        for resource in resources:
            self.kube.delete(*resource.split("/"), wait=False)

    def force_delete(self, resource):
        force_delete(self.kube, filter(None, [self.kube.find(*resource.split("/"))]))

    def ask_for_rotation(self, resource):
        annotations = {"sutler.dev/rotate": "once", "sutler.dev/overlap": "1s"}
        self.kube.patch(*resource.split("/"), {"metadata": {"annotations": annotations}})

    def assert_rotated(self, resource):
        credential = self.kube.get(*resource.split("/"))["status"]["credential"]
        assert (credential.get("rotatedFor"), credential.get("previous") or []) == ("once", [])
