# A foreground deletion would take these from running servers. The finalizer deletes them instead.
- Secret apps/* metadata ownerReferences
