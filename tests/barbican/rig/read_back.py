"""Run by Barbican's own Python: prints what its libraries make of the files in the current folder."""

import json
from pathlib import Path

from barbican.plugin import vault_secret_store
from oslo_config import cfg
from paste.deploy.loadwsgi import ConfigLoader

conf = cfg.ConfigOpts()
conf(["--config-file", "barbican.conf"])
sections = {}
cfg.ConfigParser("barbican.conf", sections).parse()
conf.register_opts([cfg.StrOpt(name) for name in sections["probe"]], "probe")
conf.register_opt(cfg.StrOpt("password"), "keystone_authtoken")
conf.register_opts(vault_secret_store.vault_opts, "vault_plugin")
vault = vault_secret_store.VaultSecretStore.get_conf(None, conf).vault
paste = ConfigLoader(str(Path("barbican-api-paste.ini").absolute())).parser
seen = {
    "sections": sorted(sections),
    "oslo": dict(conf.probe),
    "paste": {name: paste.get("filter:probe", name) for name in sections["probe"]},
    "logins": [conf.keystone_authtoken.password, vault.approle_role_id, vault.approle_secret_id],
}
print(json.dumps(seen))
