"""Fixtures for the tests of kube/, runtime/ and credentials/."""

import pytest

from tests.support import toy
from tests.support.api_proxy import ApiProxy
from tests.support.in_process import InProcess


@pytest.fixture(scope="module")
def toys(plane):
    toy.install(plane)


@pytest.fixture
def proxy(plane, toys):
    with ApiProxy(plane.kubeconfig) as proxy:
        yield proxy


@pytest.fixture
def operate(proxy, kube):
    """Starts an operator on the test's namespace, behind `proxy`."""
    started = []

    def start(*controllers, ready=True, **options):
        options = {"namespace": kube.namespace, "watch_namespaces": [kube.namespace]} | options
        started.append(operator := InProcess(controllers, proxy.access, **options))
        return operator.wait_ready() if ready else operator

    yield start
    for operator in started:
        operator.stop()
