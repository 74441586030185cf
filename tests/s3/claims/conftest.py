import pytest

from sutler.sandbox.s3 import Minio
from tests.s3.claims.rig import Site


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
def backend(site, minio, operator):
    """For tests that leave it as it is."""
    return site.backend(minio)
