"""GLEIF and filings.xbrl.org on a LoopbackServer. Both are empty until a test adds to them."""

from datetime import timedelta

from tests.support.server import Response


class Registers:
    def __init__(self, server):
        self.entities, self.parents, self.filings, self.files = {}, {}, [], {}
        server.routes |= {"/gleif/*": self._gleif, "/esef/*": self._esef}

    def entity(self, name, *, city="Bergen", country="NO", parent=None, category="GENERAL", status="ACTIVE"):
        """Gives its LEI."""
        lei = f"TEST00{len(self.entities):012}42"
        seat = {"city": city, "country": country}
        self.entities[lei] = {"legalName": {"name": name}, "headquartersAddress": seat}
        self.entities[lei] |= {"category": category, "status": status}
        self.parents[lei] = parent
        return lei

    def report(self, lei, end, facts, *, language="en", page=None):
        """With a `page`, the report has no JSON."""
        stem = f"/{lei}/{end}/report-{language}"
        added = f"{end + timedelta(days=80)} 00:00:00"
        listed = {"period_end": str(end), "date_added": added, "report_url": f"{stem}.xhtml"}
        self.filings.append((lei, listed | {"json_url": None if page else f"{stem}.json"}))
        self.files |= {f"{stem}.xhtml": page, f"{stem}.json": {"facts": dict(enumerate(facts))}}

    def _record(self, lei):
        link = "lei-record" if self.parents[lei] else "reporting-exception"
        related = {"direct-parent": {"links": {link: "x"}}}
        related |= {"direct-children": {"links": {"related": "x"}}} if lei in self.parents.values() else {}
        return {"attributes": {"lei": lei, "entity": self.entities[lei]}, "relationships": related}

    def _page(self, leis):
        return {"data": list(map(self._record, leis)), "meta": {"pagination": {"total": len(leis)}}}

    def _gleif(self, request):
        match request.path.split("/")[5:]:
            case []:
                asked = request.params["filter[entity.legalName]"].lower()
                return self._page([k for k, one in self.entities.items() if asked in one["legalName"]["name"].lower()])
            case [lei] if lei in self.entities:
                return {"data": self._record(lei)}
            case [lei, "direct-parent"] if self.parents[lei]:
                return {"data": self._record(self.parents[lei])}
            case [lei, "direct-children"]:
                return self._page([child for child, parent in self.parents.items() if parent == lei])
        return Response("", 404)

    def _esef(self, request):
        if request.path == "/esef/api/filings":
            lei = request.params["filter[entity.identifier]"]
            return {"data": [{"attributes": listed} for filer, listed in self.filings if filer == lei]}
        return self.files.get(request.path.removeprefix("/esef")) or Response("", 404)


def tagged(concept, value, end, *, unit="iso4217:NOK", **axes):
    """A fact of xBRL-JSON, for the year to `end`."""
    period = f"{end - timedelta(days=364)}T00:00:00/{end + timedelta(days=1)}T00:00:00"
    dimensions = {"concept": f"ifrs-full:{concept}", "period": period, **({"unit": unit} if unit else {}), **axes}
    return {"value": str(value), "dimensions": dimensions}
