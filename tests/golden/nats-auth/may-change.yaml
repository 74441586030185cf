# The preset gained the right to ask for JetStream usage. The key stays, and the earlier creds keep working.
- Secret apps/auth-controller-creds data user.creds
