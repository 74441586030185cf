# Written by `./dev generate`.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.barbican.openstack.c5c3.io_Barbican: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.barbican.openstack.c5c3.io_BarbicanSecretStore: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.sutler.dev_BucketAccess: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.broker.stowage.io_BucketClaim: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.auth.nats.mikluko.io_NatsAccount: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.nats.mikluko.io_NatsAccountTrust: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.jetstream.nats.mikluko.io_NatsBalancer: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.cluster.nats.mikluko.io_NatsCluster: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.jetstream.nats.mikluko.io_NatsClusterEvacuation: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.nats.mikluko.io_NatsConnection: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.jetstream.nats.mikluko.io_NatsConsumer: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.jetstream.nats.mikluko.io_NatsKeyValue: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.jetstream.nats.mikluko.io_NatsObjectStore: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.auth.nats.mikluko.io_NatsOperator: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.nats.mikluko.io_NatsOperatorTrust: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.jetstream.nats.mikluko.io_NatsStream: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.auth.nats.mikluko.io_NatsSystemAccount: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.jetstream.nats.mikluko.io_NatsSystemBalancer: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.auth.nats.mikluko.io_NatsUser: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.qdrant.io_QdrantAccessKey: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.qdrant.io_QdrantCluster: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
  resource.customizations.health.broker.stowage.io_S3Backend: |
    -- Reads the conditions of a Sutler resource. Argo CD gives it as `obj`, and loads no string library.
    local ready, holds = nil, {}
    for _, condition in ipairs((obj.status or {}).conditions or {}) do
      if condition.type == "Ready" then ready = condition end
      if condition.status == "True" then holds[condition.type] = condition end
    end
    -- A suspended resource is judged on the spec from before its suspension.
    if ready == nil or (ready.observedGeneration ~= obj.metadata.generation and not holds.Suspended) then
      return {status = "Progressing", message = "Sutler has not seen this spec yet"}
    end
    local message = ready.reason .. ": " .. (ready.message or "")
    if holds.Stalled then return {status = "Degraded", message = message} end
    if not holds.Ready then return {status = "Progressing", message = message} end
    if holds.Suspended then return {status = "Suspended", message = holds.Suspended.message} end
    return {status = "Healthy", message = ready.message}
