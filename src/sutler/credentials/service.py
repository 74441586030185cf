"""The workloads service: restarts Deployments, StatefulSets and DaemonSets when their credentials change."""

from sutler.credentials.restart import CONTROLLERS
from sutler.runtime.service import Service

SERVICE = Service(name="workloads", groups={"workloads": CONTROLLERS})
