"""Fitting Briefroom into Chainlit's server. All that reaches past Chainlit's public interface is here.

`chainlit run -w` loads the app again in a server that is already running, so each step can be done twice.
"""

import inspect
import logging
import math
import os
import re
import shutil
import sys
import uuid
from typing import Any

import chainlit.data
import chainlit.server
import chainlit.socket
from chainlit.config import FILES_DIRECTORY, config

from briefroom.models import BriefroomError
from briefroom.serving import ensure_may_listen
from briefroom.web.access import cookie_secret
from briefroom.web.middleware import in_front_of
from briefroom.web.site import Site, current_site

_LINK_TO_ANOTHER_HOST = re.compile(r'<link[^<>]*href="https://[^<>]*>|<meta property="og:[^<>]*>')
_WRONG_SETTING = 2
# `chainlit run` sets this wherever the variable CI is set, and it would pass for a configured model.
_CHAINLITS_FAKE_KEY = "sk-FAKE-OPENAI-API-KEY"


def install() -> Site:
    app = chainlit.server.app
    is_first_load = app.middleware_stack is None
    if os.environ.get("OPENAI_API_KEY") == _CHAINLITS_FAKE_KEY:
        del os.environ["OPENAI_API_KEY"]
    try:
        site = current_site()
        ensure_may_listen(site.settings, config.run.host)
    except BriefroomError as error:
        if not is_first_load:
            raise
        print(error, file=sys.stderr)
        raise SystemExit(_WRONG_SETTING) from None
    if is_first_load:
        _remove_left_uploads()
    os.environ.setdefault("CHAINLIT_AUTH_SECRET", cookie_secret(site.database))
    if uploads := config.features.spontaneous_file_upload:
        uploads.max_size_mb = math.ceil(site.settings.files.max_megabytes)
    logging.getLogger("chainlit").addFilter(_is_worth_logging)
    chainlit.data._data_layer, chainlit.data._data_layer_initialized = None, False
    chainlit.server.sio.on("connect", _connect)  # type: ignore[no-untyped-call]
    app.middleware_stack = in_front_of(app.build_middleware_stack(), site, _page_without_other_hosts())
    return site


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """At every visit Chainlit warns that chainlit.md has no translation."""
    return not str(record.msg).startswith("Translated markdown file")


def _remove_left_uploads() -> None:
    for folder in FILES_DIRECTORY.iterdir():
        shutil.rmtree(folder, ignore_errors=True)


def _page_without_other_hosts() -> str:
    """A content security policy stops Chainlit's fonts from loading, but not its hints to connect to their hosts."""
    original = inspect.unwrap(chainlit.server.get_html_template)

    def template(root_path: str) -> str:
        return _LINK_TO_ANOTHER_HOST.sub("", original(root_path))

    template.__wrapped__ = original  # type: ignore[attr-defined]
    chainlit.server.get_html_template = template
    return template("")


async def _connect(sid: str, environ: dict[str, Any], auth: Any) -> Any:
    """Chainlit names a folder after the id that the browser sends, and later deletes that folder."""
    try:
        is_valid = str(uuid.UUID(auth["sessionId"])) == auth["sessionId"]
    except (KeyError, TypeError, ValueError, AttributeError):
        is_valid = False
    return is_valid and await chainlit.socket.connect(sid, environ, auth | {"chatProfile": None})
