import random

from briefroom.companies.listings import ListingIndex
from briefroom.sources.edgar.filers import Listing
from briefroom.text.names import Match, compare, parse_name

NAMES = [
    "The Vestmark Group, Inc.",
    "VESTMARK ENERGY CORP /DE/",
    "Brill & Hartog Co",
    "Brill and Sons Holdings Ltd",
    "O'Danner's Stores Inc",
    "Société Lumière S.A.",
    "NORDWIND LOGISTIK INTERNATIONAL AG",
    "3Q Labs.com Inc",
]


def slip(name, chance):
    at = chance.randrange(len(name) - 1)
    before, letter, following, after = name[:at], name[at], name[at + 1], name[at + 2 :]
    return before + chance.choice([following, letter * 2 + following, following + letter, "x" + following]) + after


def test_the_index_finds_whatever_a_comparison_with_every_name_finds():
    chance, listings = random.Random(1), [Listing(cik, name, [], cik) for cik, name in enumerate(NAMES)]
    index, found = ListingIndex(listings), 0
    for _ in range(600):
        typed = " ".join(chance.choice(NAMES).split()[: chance.randint(2, 4)])
        for _ in range(chance.randint(0, 2)):
            typed = slip(typed, chance)
        asked = parse_name(typed)
        expected = [one for one in listings if compare(asked, parse_name(one.name)) >= Match.TYPO]
        assert set(map(str, expected)) <= set(map(str, index.named(asked))), typed
        found += bool(expected)
    assert found > 200
