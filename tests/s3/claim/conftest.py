import pytest

from sutler.sandbox.s3 import Minio
from sutler.sandbox.s3_proxy import S3Proxy
from tests.s3.claim.rig import Site
from tests.s3.garage import Garage


@pytest.fixture(scope="module")
def site(module_new_namespace):
    site = Site(module_new_namespace(), module_new_namespace())
    yield site
    site.close()


@pytest.fixture(scope="module")
def operator_args(site):
    return site.flags


@pytest.fixture(scope="module")
def minio(module_processes):
    store = Minio(module_processes.directory)
    store.start()
    return store


@pytest.fixture(scope="module")
def garage(module_processes):
    store = Garage(module_processes.directory)
    store.start()
    return store


@pytest.fixture(scope="module")
def proxy(plane, module_processes, site):
    proxy = S3Proxy(plane, module_processes, site.internal.namespace, ["--anonymous"], port=site.proxy_port)
    proxy.start()
    return proxy


@pytest.fixture(scope="module")
def backend(site, minio, operator):
    """For tests that leave it as it is."""
    return site.backend(minio)
