"""The conditions, reasons and Events of rotation, and of restarting workloads."""

from sutler.runtime.reasons import WARNS_IF_FALSE, ConditionType, EventReason, Reason, Reports


class PolicyCondition(ConditionType):
    VALID = "RotationPolicyValid", WARNS_IF_FALSE
    """False while a rotation annotation is ignored, and absent otherwise."""


class PolicyReason(Reason):
    INVALID_ANNOTATION = "InvalidAnnotation"
    """A rotation annotation is ignored; correct the one that the message names."""


class CredentialEvent(EventReason):
    ISSUED = "Issued"
    """The resource got its first credential."""
    ROTATED = "Rotated"
    """A new credential replaced the one in the Secret."""
    REVOKED = "Revoked"
    """The service now refuses an earlier credential."""


ROTATION: Reports = (PolicyCondition, PolicyReason, CredentialEvent)
"""What a SecretWriter reports."""


class RestartReason(Reason):
    CURRENT = "Current"
    """The workload has been restarted for every change to its Secrets."""


class RestartEvent(EventReason):
    RESTARTED = "Restarted"
    """A Secret that the workload uses has changed, so its pods are being replaced."""
    INVALID_ANNOTATION = "InvalidAnnotation"
    """The annotation sutler.dev/restart-on-rotation is ignored; set it to "true" or "false"."""
