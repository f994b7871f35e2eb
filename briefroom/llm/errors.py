"""The ways in which a model call fails."""

from briefroom.models import BriefroomError


class ModelError(BriefroomError):
    """The model gave no usable reply. The run can be resumed once the cause is fixed."""


class SilenceError(ModelError):
    """The server sent nothing for as long as the settings allow."""


class NoSuchModelError(ModelError):
    """The server does not have the model, or has retired it."""


class RejectedError(ModelError):
    """The server refused the request as it was put; another form of it may work."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"The model server refused the request: {detail[:300]}")
        self.detail = detail.lower()


class TooLongError(RejectedError):
    """The request does not fit the model's context."""


class MalformedCallError(ModelError):
    """The server checked the model's tool call itself, and threw it out."""


class DeclinedError(ModelError):
    """The model, or its provider's filter, will not deal with this text. No other form of the request would help."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The model declined the request: {' '.join(reason.split())[:300]}")


class CutOffError(ModelError):
    def __init__(self) -> None:
        super().__init__(
            "The model's reply was cut off at its length limit; raise openai.max_tokens, or the server's own limit."
        )
