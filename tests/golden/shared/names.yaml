# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  DaemonSet:
    events:
    - InvalidAnnotation
    - Restarted
    reasons:
    - Current
    - NamespaceNotWatched
    - ReferenceInvalid
    - ResourceConflict
    - SecretConflict
  Deployment:
    events:
    - InvalidAnnotation
    - Restarted
    reasons:
    - Current
    - NamespaceNotWatched
    - ReferenceInvalid
    - ResourceConflict
    - SecretConflict
  StatefulSet:
    events:
    - InvalidAnnotation
    - Restarted
    reasons:
    - Current
    - NamespaceNotWatched
    - ReferenceInvalid
    - ResourceConflict
    - SecretConflict
  every kind:
    conditions:
    - Ready
    - RotationPolicyValid
    - Suspended
    events:
    - Abandoned
    - InvalidAnnotation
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
