"""A search engine on loopback that answers as Tavily does, with whole pages."""

PORT_PAGE = (
    "The port of Vestmark handled 4.2 million containers in 2025, according to its harbour authority. "
    "The port employs 1,250 people and opened a third terminal in March 2025."
)


def serve_search(server, configure, pages=None):
    """`pages` maps a title to its text. Wikipedia and the other sources answer with nothing."""
    pages = {"Port of Vestmark": PORT_PAGE} if pages is None else pages
    results = [
        {"title": title, "url": f"{server.url}/pages/{n}", "content": text[:200], "raw_content": text, "score": 0.9}
        for n, (title, text) in enumerate(pages.items())
    ]
    server.routes["/tavily/search"] = {"results": results}
    server.routes["/no-articles/*"] = {"batchcomplete": ""}
    configure(
        tavily__api_key="tvly-test",
        tavily__base_url=f"{server.url}/tavily",
        search__provider="tavily",
        sources__wikipedia_url=f"{server.url}/no-articles/{{lang}}",
        web__allow_hosts="127.0.0.1",
    )
