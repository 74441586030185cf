"""A claim's life on Ceph, through the tests that other stores pass."""

import pytest

from tests.s3.ceph import Ceph
from tests.s3.claim import test_end_to_end as end_to_end
from tests.s3.claim import test_losses as losses

pytestmark = [pytest.mark.scheduled, pytest.mark.usefixtures("operator", "proxy")]


@pytest.fixture(scope="module")
def store(module_processes):
    store = Ceph(module_processes.directory)
    store.start()
    return store


@pytest.mark.parametrize(
    "test",
    [
        end_to_end.test_a_retained_bucket_comes_back_with_its_data_and_a_new_key,
        end_to_end.test_quota_and_anonymous_edits_reach_every_key,
        end_to_end.test_only_force_deletes_versions_and_uploads,
        losses.test_a_lost_bucket_does_not_hold_back_new_settings,
    ],
)
def test_as_on_other_stores(site, store, kube, test):
    test(site, store, kube)


def test_a_lost_bucket(site, store, kube):
    test = losses.test_a_lost_bucket_is_reported_and_made_again_once_at_the_owners_word
    test(site, site.backend(store), store, kube)
