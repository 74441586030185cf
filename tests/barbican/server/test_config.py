"""The files of /etc/barbican, and the credentials in the pods' environment."""

import configparser
import json
import os
import random
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from sutler.barbican.protocol import ini
from sutler.barbican.protocol.releases import Release
from sutler.barbican.protocol.vault import AppRole, Server
from sutler.barbican.server import config, logins, pods
from sutler.barbican.server.policy import MAX_BYTES, PolicyError, parse_policy
from sutler.barbican.stores.projection import Projection
from sutler.sandbox import programs
from sutler.sandbox.processes import free_port, http_get
from tests.barbican.rig.objects import model
from tests.barbican.rig.venvs import venv

STORE = Projection("vault", Server("https://bao:8200", "pem"), "kv", AppRole("role", "hidden"), {}, "ca")
AWKWARD = r"p@s/s%40$HOME${x}\$ [a]#'"


def render(store=STORE, policy=None, release="2025.2", **spec):
    return config.render(model(**spec), Release.parse(release), store, policy or {})


def parsed(text):
    parser = configparser.RawConfigParser(default_section="none", delimiters="=")
    parser.read_string(text)
    return {name: dict(parser[name]) for name in parser.sections()}


def options(**arguments):
    return parsed(render(**arguments)[config.MAIN_FILE])


def test_the_least_config_has_every_owned_key_and_no_credential():
    assert set(render()) == {"barbican.conf", "barbican-api-paste.ini"}
    assert options() == {
        "DEFAULT": {"db_auto_create": "false", "host_href": "http://keys.openstack.svc.cluster.local:9311"},
        "database": {
            "connection": "mysql+pymysql://placeholder",
            "connection_recycle_time": "600",
            "max_retries": "-1",
        },
        "keystone_authtoken": {
            "auth_type": "password",
            "http_connect_timeout": "10",
            "auth_url": "http://keystone.test:5000/v3",
            "www_authenticate_uri": "http://keystone.test:5000/v3",
            "memcached_servers": "cache.test:11211",
            "username": "barbican",
            "project_name": "service",
            "user_domain_name": "Default",
            "project_domain_name": "Default",
        },
        "queue": {"enable": "false"},
        "secretstore": {"enable_multiple_secret_stores": "true", "stores_lookup_suffix": "vault"},
        "secretstore:vault": {"global_default": "True", "secret_store_plugin": "vault_plugin"},
        "vault_plugin": {
            "approle_role_id": "role",
            "kv_mountpoint": "kv",
            "ssl_ca_crt_file": "/etc/barbican-secret-store-ca/ca.crt",
            "use_ssl": "true",
            "vault_url": "https://bao:8200",
        },
    }


def test_optional_fields_are_rendered():
    seen = options(
        store=replace(STORE, server=Server("https://bao", None, "team"), options={"timeout": "5"}),
        region="north",
        keystonePublicEndpoint="https://id.example.com",
        cache={"servers": None, "clusterRef": {"name": "memcached"}},
        gateway={"hostname": "keys.example.com", "parentRef": {"name": "edge"}},
        logging={"format": "json", "level": "ERROR", "perLoggerLevels": {"barbican": "DEBUG"}},
    )
    assert seen["DEFAULT"] == {
        "db_auto_create": "false",
        "host_href": "https://keys.example.com",
        "use_json": "true",
        "default_log_levels": "barbican=DEBUG,root=ERROR",
    }
    keystone, vault = seen["keystone_authtoken"], seen["vault_plugin"]
    assert (keystone["region_name"], keystone["memcached_servers"]) == ("north", "memcached:11211")
    assert keystone["www_authenticate_uri"] == "https://id.example.com"
    assert (vault["namespace"], vault["timeout"], vault.get("ssl_ca_crt_file")) == ("team", "5", None)
    assert options(logging={"debug": True})["DEFAULT"]["debug"] == "true"


def test_extra_config_beats_sutler_which_beats_plugins():
    spec = {
        "plugins": [
            {"name": "a", "configSection": "queue", "config": {"enable": "true", "topic": "t"}},
            {"name": "b", "configSection": "quotas", "config": {"quota_secrets": "1"}},
        ],
        "extraConfig": {"quotas": {"quota_secrets": "2"}, "Vault_Plugin": {"kv_mountpoint": "other"}},
    }
    seen = options(**spec)
    assert seen["queue"] == {"enable": "false", "topic": "t"}
    assert (seen["quotas"]["quota_secrets"], seen["vault_plugin"]["kv_mountpoint"]) == ("2", "other")
    assert config.overridden(model(**spec).spec) == ["[vault_plugin] kv_mountpoint"]


def test_every_derived_key_is_reported_when_overridden():
    seen = options(region="north", policyOverrides={"rules": {"a": "@"}})
    every = {f"[{section}] {key}" for section in seen for key in seen[section]}
    assert every - set(config.overridden(model(extraConfig=seen).spec)) == {
        "[database] connection_recycle_time",
        "[database] max_retries",
        "[keystone_authtoken] http_connect_timeout",
        "[secretstore:vault] global_default",
        "[secretstore:vault] secret_store_plugin",
    }


@pytest.mark.parametrize(("release", "front"), [("2025.2", "cors"), ("2026.1", "cors request_id")])
def test_middleware_surrounds_the_release_s_own_filters(release, front):
    middleware = [
        {"name": "last", "filterFactory": "a:b", "position": "after"},
        {"name": "first", "filterFactory": "c.d:e", "position": "before", "config": {"level": "2"}},
    ]
    paste = parsed(render(release=release, middleware=middleware)[config.PASTE_FILE])
    assert paste["pipeline:barbican-api-keystone"] == {
        "pipeline": f"first {front} http_proxy_to_wsgi authtoken context microversion last apiapp"
    }
    assert paste["filter:first"] == {"level": "2", "paste.filter_factory": "c.d:e"}


def test_inline_rules_win_over_the_config_map_s():
    files = render(policy={"a": "role:x", "b": "role:x"}, policyOverrides={"rules": {"b": "!\n"}})
    assert files["policy.yaml"] == '"a": "role:x"\n"b": "!\\n"\n'
    assert parsed(files[config.MAIN_FILE])["oslo_policy"] == {"policy_file": "/etc/barbican/policy.yaml"}


@pytest.mark.slow
def test_barbican_reads_back_whatever_a_value_holds(tmp_path):
    pieces = [*"$\\%\"'#;=:[]{} \t\x0b\x0c\x85\u2028é", "[queue]", "${a.b}", "$a", "%(here)s"]
    draw = random.Random(9)
    values = {f"v{n}": "".join(draw.choices(pieces, k=draw.randrange(7))) for n in range(128)}
    store = replace(STORE, role=AppRole(AWKWARD, AWKWARD))
    probe = {"name": "probe", "filterFactory": "a:b", "position": "after", "config": values}
    for name, text in render(store, extraConfig={"probe": values}, middleware=[probe]).items():
        (tmp_path / name).write_text(text)
    given = (logins.keystone(model(), AWKWARD, ""), logins.store(model(), store))
    env = os.environ | {"HOME": str(tmp_path)} | {login.variable: login.value for login in given}
    script = Path(__file__).parents[1] / "rig/read_back.py"
    python = venv("barbican-2025.2") / "bin/python"
    seen = json.loads(programs.run(python, "-P", script, env=env, cwd=tmp_path))
    assert seen["sections"] == sorted([*options(), "probe"])
    assert seen["oslo"] == values
    assert seen["paste"] == {name: value.strip() for name, value in values.items()}
    assert seen["logins"] == [AWKWARD] * 3


@pytest.mark.slow
def test_uwsgi_listens_on_ipv6_where_the_cluster_has_it(processes):
    port = free_port()
    (processes.directory / "app.py").write_text(
        "def application(_, start):\n    start('200 OK', [('Content-Length', '0')])\n    return []\n"
    )
    own = {
        "uwsgi": venv("barbican-2025.2") / "bin/uwsgi",
        "[::]:9311": f"[::1]:{port}",
        "barbican.wsgi.api:application": "app",
    }
    command = pods.api_command(model().spec, ipv6=True)
    assert own.keys() <= set(command)
    server = processes.start("uwsgi", [own.get(word, word) for word in command])
    server.wait_until(lambda: http_get("::1", port, "/")[0] == 200)


@pytest.mark.parametrize(
    "sections",
    [
        {"a": {"b": "hidden\n[queue]"}},
        {"a": {"b": "hidden\rc = d"}},
        {"a": {"b": "hidden\n"}},
        {"a]\n[b": {}},
        {"a": {"b = c\nd": "hidden"}},
        {"a": {"[b]": "hidden"}},
    ],
)
def test_what_could_inject_config_is_refused_without_quoting_the_value(sections):
    for renderer in (ini.render_oslo, ini.render_paste):
        with pytest.raises(ini.IniError) as refusal:
            renderer(sections)
        assert "hidden" not in str(refusal.value)


@pytest.mark.parametrize(("mode", "checks_name"), [("verify-full", "true"), ("require", "false")])
def test_the_database_address_keeps_its_parts_apart(mode, checks_name):
    tls = {"mode": mode, "caBundleSecretRef": {"name": "a"}, "clientCertSecretRef": {"name": "b"}}
    url = urlsplit(logins.database(model(database={"host": "fd00::1", "tls": tls}), "a:b", AWKWARD, "").value)
    assert (unquote(url.username), unquote(url.password)) == ("a:b", AWKWARD)
    assert (url.hostname, url.port, url.path) == ("fd00::1", 3306, "/barbican")
    assert dict(parse_qsl(url.query))["ssl_check_hostname"] == checks_name
    assert "$" not in url.geturl()


@pytest.mark.parametrize(
    "text",
    [
        '"a:get": "role:x"\nb: "role:x"\n',
        '\ufeff"a:get": "role:x"\r\nb: role:x\r\n',
        '---\n# rules\n"a:get": &x "role:x"\nb: *x\n---\n',
        '{"a:get": "role:x", "b": "role:x"}',
    ],
)
def test_a_policy_file_reads_the_same_however_it_was_saved(text):
    assert parse_policy(text) == {"a:get": "role:x", "b": "role:x"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a: b\nc:\n", "line 2: an empty rule"),
        ("a: [b]", "line 1: expected one mapping"),
        ("- a", "expected one mapping"),
        ("a: b\n---\nc: d", "line 3: expected one mapping"),
        ("a: b\n---\nc", "line 3: expected one mapping"),
        ("a: " + "[" * 100_000, "expected one mapping"),
        ('a: b\nc: "d', "line 2: invalid YAML"),
        ("a: \0", "not YAML text"),
        ("a: " + "b" * MAX_BYTES, "larger than"),
        (f"a: &a {'b' * 1000}\n" + "c: *a\n" * 1000, "aliases"),
    ],
    ids=range(10),
)
def test_a_bad_policy_file_is_explained(text, complaint):
    with pytest.raises(PolicyError, match=complaint):
        parse_policy(text)
