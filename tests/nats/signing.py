"""A chain of trust for servers whose accounts Sutler does not manage."""

import time

from sutler.nats.protocol import claims, jwt, presets
from sutler.nats.protocol.creds import Creds
from sutler.nats.protocol.nkeys import KeyPair, Role
from sutler.nats.protocol.permissions import UserPermissions
from sutler.sandbox.nats import OperatorMode


def signed(body, key):
    return jwt.sign(body, key, int(time.time()))


class Trust:
    """An operator with the account `system`, and JetStream accounts. Some export jetstream-stepdown."""

    def __init__(self, accounts=("a", "b"), stepdown=()):
        root = KeyPair.generate(Role.OPERATOR)
        self.keys = {name: KeyPair.generate(Role.ACCOUNT) for name in ("system", *accounts)}
        system = self.keys["system"].public_key
        imports = [each for name in stepdown for each in presets.stepdown_imports(self.keys[name].public_key)]
        made = [claims.Account(system, "system", imports=tuple(imports))]
        for name in accounts:
            limits = claims.limits() | claims.jetstream_limits()
            exports = presets.STEPDOWN_EXPORTS if name in stepdown else ()
            made.append(claims.Account(self.keys[name].public_key, name, limits=limits, exports=exports))
        preload = {account.public_key: signed(account.claims(), root).text for account in made}
        operator = signed(claims.operator(root.public_key, "o", [], system), root)
        self.mode = OperatorMode(operator.text, system, preload)

    def creds(self, account, rights=None):
        user, key = KeyPair.generate(Role.USER), self.keys[account]
        token = signed(claims.user(user.public_key, "u", key.public_key, rights or UserPermissions()), key)
        return Creds(token, user).render()
