"""The one door out: every request to a search engine, data source, page or model passes here."""

from briefroom.gateway.door import Gateway
from briefroom.gateway.service import Reply, Service, StatusError, TransientError

__all__ = ["Gateway", "Reply", "Service", "StatusError", "TransientError"]
