"""Every request to a search engine, data source, page or model passes through here."""

from briefroom.gateway.gateway import Gateway
from briefroom.gateway.service import RateLimit, Reply, Service, StatusError, TransientError, known_form

__all__ = ["Gateway", "RateLimit", "Reply", "Service", "StatusError", "TransientError", "known_form"]
