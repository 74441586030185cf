# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  DaemonSet:
    events:
    - InvalidAnnotation
    - Restarted
    reasons:
    - Current
  Deployment:
    events:
    - InvalidAnnotation
    - Restarted
    reasons:
    - Current
  StatefulSet:
    events:
    - InvalidAnnotation
    - Restarted
    reasons:
    - Current
  every kind:
    conditions:
    - Ready
    - RotationPolicyValid
    - Suspended
    events:
    - Abandoned
    - InvalidAnnotation
    - Issued
    - Revoked
    - Rotated
    reasons:
    - InvalidAnnotation
    - InvalidSpec
    - NamespaceNotWatched
    - ReconcileError
    - ReferenceInvalid
    - ResourceConflict
    - SecretConflict
    - Suspended
labels and annotations:
- kubectl.kubernetes.io/last-applied-configuration
- sutler.dev/abandon
- sutler.dev/accept-data-loss
- sutler.dev/applied
- sutler.dev/awaits-owner
- sutler.dev/credentials
- sutler.dev/first-uid
- sutler.dev/held-spec
- sutler.dev/ledger
- sutler.dev/overlap
- sutler.dev/owner
- sutler.dev/reconcile
- sutler.dev/restart-on-rotation
- sutler.dev/restarted-at
- sutler.dev/restored-until
- sutler.dev/revoke-now
- sutler.dev/rotate
- sutler.dev/rotate-every
- sutler.dev/suspend
