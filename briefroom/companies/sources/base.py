"""What a source of company profiles does."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from briefroom.companies.candidates import Candidate
from briefroom.companies.fetching import Fetcher
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import Findings

Material = TypeVar("Material")

FIELD_TITLES = {
    "name": "Name",
    "industry": "Industry",
    "founded": "Founded",
    "dissolved": "Dissolved",
    "headquarters": "Headquarters",
    "ceo": "CEO",
    "stock_symbol": "Stock symbol",
    "legal_entity": "Legal entity",
    "parent": "Parent company",
    "registered_subsidiaries": "Direct subsidiaries with an LEI",
    "revenue": "Revenue",
    "net_income": "Net income",
    "employees": "Employees",
    "market_cap": "Market cap",
    "key_products": "Key products",
    "public_products": "Lines of business",
    "partnerships": "Partnerships",
    "risk_factors": "Risk factors",
    "recent_developments": "Recent developments",
}
"""How a source that is made of fields names each one in its text, which the check reads."""
AMOUNT_FIELDS = ("revenue", "net_income", "employees", "market_cap")


class ProfiledCompany(NamedTuple):
    """The company that a profile is about."""

    name: str
    mentions: Mentions
    language: str


class CompanySource(ABC, Generic[Material]):
    """All sources fetch at once, and are then read in their order of trust."""

    is_public = True
    """A public source is never asked about a company whose name is confidential."""

    async def search(self, name: str, fetcher: Fetcher) -> list[Candidate]:
        """The companies of that name. It is asked only about a name that the SEC and Wikimedia do not settle."""
        return []

    @abstractmethod
    async def fetch(self, company: Candidate, fetcher: Fetcher) -> Material | None:
        """None if it has nothing. A request made through `fetcher.once` costs only this source when it fails."""

    def names(self, material: Material) -> list[str]:
        """Spellings of the company's name that are better than a register's capitals."""
        return []

    def version(self, material: Material) -> list[str]:
        """What tells this material from any other. With it, a reading is kept for a follow-up or a later briefing."""
        return []

    @abstractmethod
    def read(self, material: Material, subject: ProfiledCompany) -> Findings:
        """Blocks."""
