"""What an edit to a Barbican would do."""

from collections.abc import Iterator

from sutler.barbican.api.barbican import Barbican
from sutler.barbican.protocol.releases import Release
from sutler.barbican.protocol.vault import AppRole, Server
from sutler.barbican.server import config, logins, mariadb, pods, upgrades
from sutler.barbican.stores.projection import Projection
from sutler.kube.resource import Json
from sutler.runtime.controller import Effect

# Stores and passwords are the same before and after, so any will do for comparing.
_ANY_STORE = Projection("store", Server("https://store"), "barbican", AppRole("", ""), {}, None)


def effects(before: Barbican | None, after: Barbican) -> Iterator[Effect]:
    if after.spec.suspend:
        yield Effect("nothing is rolled out or renewed while spec.suspend is set")
        return
    installed = upgrades.installed(before, upgrades.reported(before)) if before else None
    release = upgrades.check_release(after.spec, installed)
    if not isinstance(release, Release):
        yield Effect(f"nothing is rolled out: {release.message}")
        return
    if not before or not installed:
        yield Effect(f"the schema {after.spec.database.database} is migrated to {release}, then pods start")
        return
    if installed.release != str(release):
        yield Effect(f"the schema is migrated from {installed.release} to {release}, which cannot be undone")
    if _pods(before, release) != _pods(after, release):
        yield Effect("the API pods are replaced")
    yield from _losses(before, after)


def _losses(before: Barbican, after: Barbican) -> Iterator[Effect]:
    new = after.spec.database
    if logins.database_address(before) != logins.database_address(after):
        text = "a move to another database is held until you accept losing the secrets that it does not list"
        yield Effect(text, loses_data=True)
    if after.spec.cleaning.days < before.spec.cleaning.days:
        text = f"the next clean-up purges rows deleted more than {after.spec.cleaning.days} days ago"
        yield Effect(text, loses_data=True)
    if new.cluster_ref and mariadb.deletion_asked(after) and not mariadb.deletion_asked(before):
        yield Effect(f"deleting this Barbican will then drop the schema {new.database}")


def _pods(barbican: Barbican, release: Release) -> tuple[Json, dict[str, str], object]:
    spec = barbican.spec
    template = pods.api(barbican, "", [logins.database(barbican, "", "", "")], None)
    sources = spec.database.secret_ref.name, spec.service_user.secret_ref, spec.policy_overrides
    return template, config.render(barbican, release, _ANY_STORE, {}), (sources, spec.database.is_dynamic)
