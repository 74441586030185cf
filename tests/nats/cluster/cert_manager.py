"""A stand-in for cert-manager: its CRD without a schema, and an issuer that a test calls by hand."""

CRD = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "certificates.cert-manager.io"},
    "spec": {
        "group": "cert-manager.io",
        "scope": "Namespaced",
        "names": {"kind": "Certificate", "plural": "certificates"},
        "versions": [
            {
                "name": "v1",
                "served": True,
                "storage": True,
                "schema": {
                    "openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
                },
            }
        ],
    },
}


def issue_all(kube, authority):
    for certificate in kube.list("Certificate"):
        spec = certificate["spec"]
        authority.issue(kube, spec["secretName"], *spec.get("dnsNames", ()), *spec.get("ipAddresses", ()))
