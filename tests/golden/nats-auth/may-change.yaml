# The preset gained the right to ask for JetStream usage. The key stays, and the earlier creds keep working.
- Secret apps/auth-controller-creds data user.creds
# The JWT of an operator with a generated identity gained strict_signing_key_usage.
- NatsOperator apps/main metadata annotations sutler.dev/operator-jwt
