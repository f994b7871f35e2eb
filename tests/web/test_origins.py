import httpx
import pytest
from starlette.responses import PlainTextResponse

from briefroom.serving.middleware import OriginCheck


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        pytest.param({"host": "localhost:8000"}, 200, id="localhost"),
        pytest.param({"host": "[::1]:8000", "origin": "http://[::1]:8000"}, 200, id="ipv6"),
        pytest.param({"host": "192.0.2.7:8000"}, 200, id="an address"),
        pytest.param(
            {"host": "Research.Example:8443", "origin": "https://research.example:8443"}, 200, id="a listed name"
        ),
        pytest.param({"host": "127.0.0.1:8000", "origin": "https://research.example"}, 200, id="behind a proxy"),
        pytest.param(
            {"host": "localhost:8000", "sec-fetch-site": "cross-site", "sec-fetch-dest": "document"},
            200,
            id="a link from elsewhere",
        ),
        pytest.param({"host": "elsewhere.example"}, 403, id="another host"),
        pytest.param({"host": "localhost.elsewhere.example"}, 403, id="starts like localhost"),
        pytest.param({"host": "elsewhere.example@localhost"}, 403, id="localhost after a user"),
        pytest.param({"host": "[broken"}, 403, id="broken host"),
        pytest.param({"host": ""}, 403, id="no host"),
        pytest.param({"host": "localhost:8000", "origin": "http://localhost:3000"}, 403, id="another port"),
        pytest.param(
            {"host": "localhost:8000", "origin": "https://research.example:444"}, 403, id="listed name on another port"
        ),
        pytest.param({"host": "localhost:8000", "origin": "null"}, 403, id="null origin"),
        pytest.param(
            {"host": "localhost:8000", "sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
            403,
            id="picture on another site",
        ),
        pytest.param(
            {"host": "localhost:8000", "sec-fetch-site": "same-site", "sec-fetch-dest": "iframe"},
            403,
            id="frame on another site",
        ),
    ],
)
async def test_only_our_own_names_and_pages_pass(headers, status):
    transport = httpx.ASGITransport(OriginCheck(PlainTextResponse("in"), ["research.example"]))
    async with httpx.AsyncClient(transport=transport) as http:
        assert (await http.get("http://localhost/", headers=headers)).status_code == status
