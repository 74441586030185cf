import pytest

from sutler.sandbox.s3 import Minio, SeaweedFS
from tests.s3.garage import Garage
from tests.s3.proxy.rig import Site


@pytest.fixture(scope="module")
def site(plane, module_kube, module_processes):
    return Site(plane, module_kube, module_processes)


@pytest.fixture(scope="module")
def minio(site):
    return site.backend(Minio(site.processes.directory))


@pytest.fixture(scope="module")
def seaweedfs(site):
    return site.backend(SeaweedFS(site.processes.directory))


@pytest.fixture(scope="module")
def garage(site):
    return site.backend(Garage(site.processes.directory))


@pytest.fixture(scope="module")
def store(minio):
    """Override this to run a module's tests on other stores."""
    return minio


@pytest.fixture(scope="module")
def proxy_args():
    return []


@pytest.fixture(scope="module")
def proxy(site, proxy_args):
    proxy = site.proxy(*proxy_args)
    yield proxy
    assert "Traceback" not in proxy.process.log()


@pytest.fixture(scope="module")
def tls_proxy(site, proxy_args):
    proxy = site.proxy(*proxy_args, tls=True)
    yield proxy
    assert "Traceback" not in proxy.process.log()


@pytest.fixture
def app(site, store, proxy):
    """A new bucket and its key."""
    return site.tenant(store, proxy)


@pytest.fixture(params=["proxy", "tls_proxy"], ids=["http", "tls"])
def either(request, site, store):
    """Like `app`, once over HTTP and once over TLS."""
    return site.tenant(store, request.getfixturevalue(request.param))
