"""The check of extraConfig against the options of a release."""

import pytest

from sutler.barbican.protocol import ini
from sutler.barbican.protocol.options import CATALOGUES, MAX_FINDINGS, catalogue
from sutler.barbican.protocol.releases import Release
from sutler.barbican.protocol.vault import AppRole, Server
from sutler.barbican.server import config
from sutler.barbican.stores.projection import Projection
from tests.barbican.rig import catalogues
from tests.barbican.rig.objects import model, release


def findings(extra, **spec):
    return [each.text for each in config.check_options(model(extraConfig=extra, **spec).spec)]


@pytest.mark.parametrize(
    ("section", "option", "advice"),
    [
        ("quotas", "quota_secret", "is no option of 2025.2; did you mean [quotas] quota_secrets?"),
        ("quota", "quota_secrets", "did you mean [quotas] quota_secrets?"),
        ("default", "debug", "did you mean [DEFAULT] debug?"),
        ("DEFAULT", "quota_secrets", "did you mean [quotas] quota_secrets?"),
        ("audit_mine", "sink", "remove it, or name its section in spec.plugins"),
        ("DEFAULT", "logfile", "is deprecated in 2025.2; use [DEFAULT] log_file"),
        ("keystone_authtoken", "auth_uri", "is deprecated in 2025.2"),
    ],
)
def test_a_wrong_name_gets_advice(section, option, advice):
    [text] = findings({section: {option: "1"}})
    assert text.startswith(f"[{section}] {option} ") and advice in text


def test_known_options_and_the_sections_of_stores_and_plugins_pass():
    extra = {
        "Quotas": {"quota_secrets": "1"},
        "kmip_plugin": {"host": "a"},
        "secretstore:other": {"anything": "1"},
        "mine": {"anything": "1"},
    }
    assert findings(extra, plugins=[{"name": "mine", "configSection": "Mine"}]) == []


def test_a_release_without_a_catalogue_is_not_checked():
    assert config.check_options(model(extraConfig={"a": {"b": "c"}}, **release("2031.1")).spec) is None


def test_the_findings_are_limited():
    assert len(findings({"quotas": {f"option_{n}": "1" for n in range(128)}})) == MAX_FINDINGS


@pytest.mark.parametrize("name", catalogues.RELEASES)
def test_the_release_knows_every_option_that_sutler_sets(name):
    store = Projection("vault", Server("https://bao", "ca", "team"), "barbican", AppRole("a", "b"), {}, "ca")
    barbican = model(region="one", logging={"format": "json", "debug": True})
    text = config.render(barbican, Release.parse(name), store, {"a": "@"})[config.MAIN_FILE]
    names = [line.strip("[]") for line in text.splitlines() if line.startswith("[")]
    sections = {section: ini.read_section(text, section) for section in names}
    assert "http_connect_timeout" in sections["keystone_authtoken"]
    assert [each for each in catalogue(name).check(sections) if each.unknown] == []


@pytest.mark.slow  # installs Barbican
@pytest.mark.parametrize("name", catalogues.RELEASES)
def test_the_catalogue_is_that_of_the_installed_release(name):
    assert (CATALOGUES / f"{name}.json").read_text() == catalogues.generate(name)
