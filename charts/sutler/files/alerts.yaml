# Every replica exports the same gauges, hence `max by`.
groups:
  - name: sutler
    rules:
      - alert: SutlerCredentialExpiring
        # Whatever Sutler renews, it has renewed well before this.
        expr: |
          max by (kind, namespace, name, credential) (sutler_credential_timestamp_seconds{event="expires"}) - time()
          < 0.15 * (
            max by (kind, namespace, name, credential) (sutler_credential_timestamp_seconds{event="expires"})
            - max by (kind, namespace, name, credential) (sutler_credential_timestamp_seconds{event="issued"})
          )
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.credential }} has under 15% of its life left: sutler why -n {{ $labels.namespace }} {{ $labels.kind }}/{{ $labels.name }}"
      - alert: SutlerResourceNotReady
        expr: max by (kind, namespace, name) (sutler_condition{type="Ready"}) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Not Ready for 15 minutes: sutler why -n {{ $labels.namespace }} {{ $labels.kind }}/{{ $labels.name }}"
      - alert: SutlerResourceWarning
        # Such as data at risk, which leaves Ready True.
        expr: max by (kind, namespace, name, type, reason) (sutler_condition_warning) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.type }} has the reason {{ $labels.reason }}: sutler why -n {{ $labels.namespace }} {{ $labels.kind }}/{{ $labels.name }}"
      - alert: SutlerRolloutBlocked
        # A QdrantCluster is also blocked for a while between the steps of a healthy rollout.
        expr: max by (kind, namespace, name) (sutler_condition{type=~"Blocked|RolloutBlocked"}) == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "A rollout cannot go on: kubectl describe -n {{ $labels.namespace }} {{ $labels.kind }}/{{ $labels.name }}"
      - alert: SutlerJwtNotDistributed
        expr: max by (kind, namespace, name) (sutler_condition{type="Distributed"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Some NATS servers lack the current JWT and its revocations: kubectl describe -n {{ $labels.namespace }} {{ $labels.kind }}/{{ $labels.name }}"
      - alert: SutlerQuotaNearlyFull
        expr: |
          max by (backend, bucket) (sutler_s3_quota_used_bytes)
          / min by (backend, bucket) (sutler_s3_quota_limit_bytes) > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Bucket {{ $labels.bucket }} has used {{ $value | humanizePercentage }} of its quota: delete objects, or raise the claim's quota"
      - alert: SutlerWatchSilent
        # A healthy watch hears from the API server every minute. After five an operator's pod is restarted.
        expr: max by (pod) (sutler_watch_silence_seconds) > 120
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pod }} sees no changes: check its log and its way to the API server"
      - alert: SutlerNoLeader
        expr: |
          max by (deployment) (label_replace(sutler_leader, "deployment", "$1", "pod", "(.+)-[^-]+-[^-]+")) == 0
          or absent(sutler_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No replica leads, so nothing is renewed or revoked: check the operator's pods"
