# Written by `./dev golden`. See tests/golden/README.md.
---
kinds:
  Barbican:
    conditions:
    - BarbicanAPIReady
    - DBCleanReady
    - DatabaseReady
    - DeploymentReady
    - ExtraConfigHealthy
    - FieldsIgnored
    - HPAReady
    - HTTPRouteReady
    - NetworkPolicyReady
    - SecretStoresReady
    - SecretsReady
    events:
    - BarbicanSecretStoreSkipped
    - ExtraConfigOwnedKeyOverride
    - InvalidAnnotation
    - SecretStoreDetached
    finalizer: barbican.openstack.c5c3.io/finalizer
    reasons:
    - APIHealthy
    - APIUnhealthy
    - AllReady
    - AllStoresProjected
    - ClusterNotReady
    - ConfigError
    - ConnectionFailed
    - DBCleanBlocked
    - DBCleanJobFailed
    - DBCleanScheduled
    - DBCleanSuspended
    - DBSyncFailed
    - DBSyncInProgress
    - DataLost
    - DatabaseMoveHeld
    - DatabaseSynced
    - DeploymentReady
    - DowngradeNotSupported
    - DynamicCredentialsNotSupported
    - EndpointNotReady
    - GatewayAPINotInstalled
    - HPANotRequired
    - HPAReady
    - HTTPRouteAccepted
    - HTTPRouteNotAccepted
    - HTTPRouteNotRequired
    - HealthCheckFailed
    - HealthCheckTimeout
    - ImageReleaseMismatch
    - MultipleOpenBaoStores
    - NetworkPolicyNotRequired
    - NetworkPolicyReady
    - NoDefaultSecretStore
    - NoEffect
    - NoOwnedKeysOverridden
    - NotAllReady
    - OwnedKeysOverridden
    - ReconcileError
    - SecretStoreNotReady
    - SecretsAvailable
    - StoreMoveHeld
    - TargetClusterUnavailable
    - UpgradePathInvalid
    - VersionParseError
    - WaitingForDBCredentials
    - WaitingForDatabase
    - WaitingForDeployment
    - WaitingForSecretStores
    - WaitingForSecrets
    - WaitingForServiceUserCredentials
  BarbicanSecretStore:
    conditions:
    - ConfigProjected
    - CredentialsReady
    - ProvisioningReady
    events:
    - InvalidAnnotation
    - NotRevoked
    - Revoked
    finalizer: sutler.dev/secret-ids
    reasons:
    - AllReady
    - ConfigProjected
    - CredentialsAvailable
    - DataLost
    - InstanceNotFound
    - InstanceNotProvisioned
    - InsufficientCapabilities
    - InvalidCredentials
    - KVMountNotFound
    - NotAllReady
    - OpenBaoUnreachable
    - Provisioned
    - ProvisioningDenied
    - ReconcileError
    - RootCAMissing
    - StoreMoveHeld
    - TargetClusterUnavailable
    - WaitingForCredentials
    - WaitingForInstance
    - WaitingForInstanceTLS
    - WaitingForParent
    - WaitingForProjection
labels and annotations:
- app.kubernetes.io/component
- app.kubernetes.io/instance
- app.kubernetes.io/managed-by
- app.kubernetes.io/name
- barbican.c5c3.io/authtoken-hash
- barbican.c5c3.io/db-connection-hash
- barbican.c5c3.io/secret-id-minted-at
- barbican.c5c3.io/secret-id-ttl-seconds
- barbican.c5c3.io/secret-store-credentials-hash
- cobaltcore.c5c3.io/config-base
- cobaltcore.c5c3.io/pod-spec-hash
- sutler.dev/accounts
- sutler.dev/autoscaled
- sutler.dev/delete-database
- sutler.dev/installed-image
- sutler.dev/installed-release
- sutler.dev/secret-id-accessor
- sutler.dev/secret-ids
