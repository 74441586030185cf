"""What can go wrong between Sutler and the API server. Each message is one line, fit for a user."""

from sutler.errors import UserError


class KubeError(UserError):
    pass


class ConfigError(KubeError):
    """There is no usable way to reach a cluster."""


class Unreachable(KubeError):
    """The API server did not answer. A write may still have been applied."""


class ApiError(KubeError):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


class Forbidden(ApiError):
    pass


class NotFound(ApiError):
    pass


class Conflict(ApiError):
    """The object exists already, or has changed since it was read."""


class Gone(ApiError):
    """The resource version is too old to resume from."""


class Invalid(ApiError):
    pass


_BY_CODE = {403: Forbidden, 404: NotFound, 409: Conflict, 410: Gone, 422: Invalid}


def api_error(code: int, message: str) -> ApiError:
    return _BY_CODE.get(code, ApiError)(code, message)
