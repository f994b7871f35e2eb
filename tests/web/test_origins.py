import httpx
import pytest
from starlette.responses import PlainTextResponse

from briefroom.serving.middleware import OriginCheck


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000"}, 200),
        ({"host": "[::1]:8000", "origin": "http://[::1]:8000"}, 200),
        ({"host": "192.0.2.7:8000"}, 200),
        ({"host": "Research.Example:8443", "origin": "https://research.example:8443"}, 200),
        ({"host": "127.0.0.1:8000", "origin": "https://research.example"}, 200),
        ({"host": "localhost:8000", "sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 200),
        ({"host": "elsewhere.example"}, 403),
        ({"host": "localhost.elsewhere.example"}, 403),
        ({"host": "elsewhere.example@localhost"}, 403),
        ({"host": "[broken"}, 403),
        ({"host": ""}, 403),
        ({"host": "localhost:8000", "origin": "http://localhost:3000"}, 403),
        ({"host": "localhost:8000", "origin": "https://research.example:444"}, 403),
        ({"host": "localhost:8000", "origin": "null"}, 403),
        ({"host": "localhost:8000", "sec-fetch-site": "cross-site", "sec-fetch-dest": "image"}, 403),
        ({"host": "localhost:8000", "sec-fetch-site": "same-site", "sec-fetch-dest": "iframe"}, 403),
    ],
)
async def test_only_our_own_names_and_pages_pass(headers, status):
    transport = httpx.ASGITransport(OriginCheck(PlainTextResponse("in"), ["research.example"]))
    async with httpx.AsyncClient(transport=transport) as http:
        assert (await http.get("http://localhost/", headers=headers)).status_code == status
