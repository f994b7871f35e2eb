"""The ways in which a model call fails."""

from briefroom.models import BriefroomError


class ModelError(BriefroomError):
    """The model gave no usable reply. The run can be resumed once the cause is fixed."""


class RejectedError(ModelError):
    """The server refused the request as it was put; another form of it may work."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"The model server refused the request: {detail[:300]}")
        self.detail = detail.lower()


class TooLongError(RejectedError):
    """The request does not fit the model's context."""


class MalformedCallError(ModelError):
    """The server checked the model's tool call itself, and threw it out."""
