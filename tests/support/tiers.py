"""Sorts the tests into tiers, and runs the one that was asked for."""

import gc

import pytest

TIERS = ("quick", "default", "slow", "scheduled")

# Every server that a test starts rests on one of these.
_SERVER_FIXTURES = {"run_directory", "plane"}
# Folders whose modules wait longest, for elections and moves, or start a sandbox of their own.
_LONGEST = {"upgrade", "faults", "placement", "install", "demo", "sandbox"}
_MARKERS = {
    "node": "the module's tests need real pods, and so run only with --all",
    "slow": "runs only with --all",
    "scheduled": "runs only with --scheduled",
    "servers": "starts servers or fetches programs without the fixtures, and so is not quick",
}


def pytest_addoption(parser):
    parser.addoption(
        "--tier",
        action="append",
        choices=TIERS,
        help="Repeatable. By default quick and default, and every test of a file that is named.",
    )


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would put the modules with the most tests first
    for name, meaning in _MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """All that is imported here stays to the end, so the garbage collector need not walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Keeps the quick tier quick on a new machine too, where no program is cached."""

    def refuse(key, build):
        pytest.fail(f"a quick test may not fetch or build {key}; mark it `servers` or `slow`")

    with pytest.MonkeyPatch.context() as patch:
        if tier_of(item) == "quick":
            patch.setattr("sutler.sandbox.programs.cached", refuse)
        return (yield)


def tier_of(item):
    if item.get_closest_marker("scheduled"):
        return "scheduled"
    if item.get_closest_marker("slow") or needs_node(item):
        return "slow"
    uses_servers = item.get_closest_marker("servers") or _SERVER_FIXTURES & set(item.fixturenames)
    return "default" if uses_servers else "quick"


def needs_node(item):
    return item.get_closest_marker("node") is not None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    asked = config.getoption("tier")
    named = {(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args}

    def is_wanted(item):
        return tier_of(item) in asked if asked else tier_of(item) in TIERS[:2] or item.path in named

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = _in_order(list(filter(is_wanted, items)), parallel=hasattr(config, "workerinput"))
    for item in items:
        # Workers take whole modules, which share their servers. One of them runs the node.
        item.add_marker(
            pytest.mark.xdist_group("node" if needs_node(item) else item.nodeid.partition("::")[0])
        )


def _in_order(items, parallel):
    if not parallel:  # pods last, so that the node does not idle beside all the other tests
        return sorted(items, key=needs_node)
    # Longest first and quick ones last, so that the workers finish together.
    with_servers = {item.path for item in items if tier_of(item) != "quick"}
    return sorted(
        items,
        key=lambda item: (
            not needs_node(item),
            item.path not in with_servers,
            item.path.parent.name not in _LONGEST,
        ),
    )
