class Scenario:
    """A service's life in four steps. `create` applies manifests, and `created` asserts what a client sees.

    The assertions are retried until they hold.
    """

    controllers = ""
    flags = ()
    identities = ()
    """Secret keys whose values must be minted exactly as often as in the undisturbed run."""
    absent_kinds = ()
    """Optional kinds that the operator watches, and whose CRDs are not installed."""

    def __init__(self, run):
        self.run, self.kube = run, run.kube

    def prepare(self):
        """Undisturbed, once the operator runs."""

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

    def concerns(self, obj):
        return True

    def assert_ready(self, *resources):
        """Each is `Kind/name`."""
        for resource in resources:
            self.kube.wait(*resource.split("/"), timeout=0)

    def assert_gone(self, *resources):
        assert [each for each in resources if self.kube.find(*each.split("/"))] == []

    def remove(self, *resources):
        for resource in resources:
            self.kube.delete(*resource.split("/"), wait=False)

    def ask_for_rotation(self, resource):
        annotations = {"sutler.dev/rotate": "once", "sutler.dev/overlap": "1s"}
        self.kube.patch(*resource.split("/"), {"metadata": {"annotations": annotations}})

    def assert_rotated(self, resource):
        credential = self.kube.get(*resource.split("/"))["status"]["credential"]
        assert (credential.get("rotatedFor"), credential.get("previous") or []) == ("once", [])
