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
