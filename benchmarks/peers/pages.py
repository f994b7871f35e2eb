"""Seeded, made-up trade-press pages about Halden Robotics, with facts planted at the top, middle and end of each.

The filler names the company too, and has figures, dates and names of its own, so a fact is not simply the only
sentence with a number. A third of the facts say "the company" or "it", and none was worded to match a query.
"""

import html
import random
from dataclasses import dataclass

COMPANY = "Halden Robotics"
PAGE_CHARACTERS = 15_000
PLACES = (0.03, 0.5, 0.97)

TITLES = [
    "Halden Robotics bets on bigger warehouses",
    "Inside Halden Robotics' factory floor",
    "What Halden Robotics' order book says about automation",
    "Halden Robotics: a supplier's view",
    "The long road to profit at Halden Robotics",
    "Warehouse automation: who is ahead?",
    "Halden Robotics looks beyond North America",
    "An interview with the engineers behind the Heron",
]
FACTS = [
    "Halden Robotics ended the year with an order backlog of $1.87 billion.",
    "The company raised its gross margin to 41.3% after redesigning the Heron wrist.",
    "Halden Robotics will spend $265 million on a second plant in Monterrey.",
    "Halden Robotics shipped 18,450 robot arms in the last twelve months.",
    "Halden Robotics recalled 2,130 charging docks in March because of a wiring fault.",
    "It now holds 764 patents, most of them on grippers.",
    "Fjord Freight accounts for 17.6% of sales at Halden Robotics.",
    "The company signed a seven-year contract worth $412 million with Corvane Retail.",
    "Halden Robotics lifted recurring software revenue by 28.4% in the third quarter.",
    "Halden Robotics buys 83% of its gearboxes from Ostrava Gear.",
    "Halden Robotics cut delivery times from 31 weeks to 19 weeks.",
    "The company set aside $58 million for a patent dispute with Brevik Motion.",
    "Halden Robotics paid $147 million in cash for Lumen Sight.",
    "Halden Robotics carries net debt of $936 million, most of it due in 2029.",
    "Its board approved a share buyback of $350 million in October.",
    "Halden Robotics has 23.7% of the North American market for picking arms.",
    "Halden Robotics spent $389 million on research and development last year.",
    "Halden Robotics lost a tender for 46 depots to Kestrel Automation.",
    "Europe brought in $1.12 billion of revenue for Halden Robotics.",
    "The company plans to hire 1,350 service engineers in Germany and Poland.",
    "Halden Robotics expects tariffs to cost it $74 million next year.",
    "The Heron Max from Halden Robotics picks 1,420 items an hour.",
    "The company keeps 96.2% of its customers when their contracts come up for renewal.",
    "Halden Robotics will close its Tampere laboratory, with the loss of 215 jobs.",
]

_WORDS = {
    "who": "operators|retailers|integrators|plant managers|buyers|logistics groups|smaller distributors|investors|"
    "grocers|parcel carriers|maintenance crews|finance directors",
    "think": "say|argue|complain|accept|point out|suspect|have learned|still insist|privately admit",
    "topic": "labour turnover|peak-season planning|software integration|floor space|safety certification|training|"
    "spare-parts supply|battery life|returns handling|contract length|energy use|data ownership|product strategy",
    "verdict": "matters more than the list price|is harder than the brochures suggest|decides most tenders|"
    "has improved only slowly|is rarely measured well|can undo a careful business case|gets too little attention",
    "when": "once a site is live|in older buildings|when volumes swing|during the first winter|on night shifts|"
    "where unions have a say|after the pilot ends|in cold stores|when results disappoint",
    "rival": "Kestrel Automation|Brevik Motion|Norrland Systems|Talus Dynamics|Okada Handling|Verity Lift",
    "analyst": "Marlow Research|Eastgate Partners|the Logistics Institute|Pinebrook Advisory",
    "city": "Rotterdam|Memphis|Leipzig|Osaka|Lyon|Columbus|Gdansk",
    "month": "January|February|April|May|June|September|November",
}
_TALK = [
    "Many {who} {think} that {topic} {verdict} {when}.",
    "For {who}, {topic} {verdict}, especially {when}.",
    "It is a common view among {who} that {topic} {verdict}.",
    "Ask {who} about {topic} and the answer is usually that it {verdict} {when}.",
    "Whether {topic} {verdict} is a question that {who} tend to raise only {when}.",
    "Even so, {who} {think} that the debate has moved on from {topic}.",
]
_NAMES = [
    "Halden Robotics tells {who} that {topic} {verdict} {when}.",
    "Like its rivals, Halden Robotics has found that {topic} {verdict}.",
    "The company declined to discuss {topic}, which {who} {think} {verdict}.",
    "In {city}, {who} who work with {rival} {think} that {topic} {verdict}.",
    "A note from {analyst} says that {topic} {verdict} {when}.",
]
_FIGURES = [
    "In a survey by {analyst}, {percent}% of {who} said that {topic} {verdict}.",
    "{rival} reported sales of ${amount} million in {year}.",
    "A typical site near {city} runs {count} loading bays and two shifts.",
    "The subject of {topic} came up again at a trade fair in {city} in {month} {year}.",
    "Halden Robotics first showed its approach to {topic} in {month} {year}.",
]
# Of the filler's sentences, a quarter name someone and a further tenth hold a figure or a date.
_MIX = {0.65: _TALK, 0.25: _NAMES, 0.1: _FIGURES}


@dataclass(frozen=True)
class Page:
    title: str
    paragraphs: list[str]

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)

    def as_html(self, published: str) -> str:
        title, body = html.escape(self.title), "".join(f"<p>{html.escape(p, False)}</p>\n" for p in self.paragraphs)
        head = f'<title>{title}</title><meta property="article:published_time" content="{published}">'
        return f"<html><head>{head}</head><body><article><h1>{title}</h1>\n{body}</article></body></html>"


def standard_pages(seed: int = 1) -> list[Page]:
    chance = random.Random(seed)
    return [write_page(chance, title, FACTS[3 * n : 3 * n + 3]) for n, title in enumerate(TITLES)]


def write_page(chance: random.Random, title: str, facts: list[str], characters: int = PAGE_CHARACTERS) -> Page:
    paragraphs: list[list[str]] = []
    size = sum(map(len, facts))
    while size < characters:
        paragraphs.append([_sentence(chance) for _ in range(chance.randint(3, 6))])
        size += sum(map(len, paragraphs[-1])) + len(paragraphs[-1])
    for place, fact in zip(PLACES, facts, strict=False):
        paragraph = paragraphs[int(place * len(paragraphs))]
        paragraph.insert(chance.randrange(len(paragraph) + 1), fact)
    return Page(title, [" ".join(paragraph) for paragraph in paragraphs])


def _sentence(chance: random.Random) -> str:
    form = chance.choice(chance.choices(list(_MIX.values()), list(_MIX))[0])
    numbers = {"percent": (12, 79), "amount": (120, 980), "count": (14, 90), "year": (2016, 2024)}
    values = {name: chance.choice(options.split("|")) for name, options in _WORDS.items()}
    return form.format(**values, **{name: chance.randint(*span) for name, span in numbers.items()})
