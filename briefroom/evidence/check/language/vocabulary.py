"""The word lists of the claim check. English is the fullest; the other languages cover financial statements."""

from briefroom.text.names import FORM_FAMILIES
from briefroom.text.patterns import word_set

# Words that any sentence about a figure may use, and that say nothing of what the figure measures.
FILLER = frozenset(FORM_FAMILIES) | word_set(
    "firm group business total totaled totalled"
    " overall consolidated came come comes amount amounted reach reached stood stand stands report reported post posted"
    " record recorded generate generated book booked brought bring hit made make makes making brings"
    " deliver delivered achieve achieved log"
    " logged saw see show showed shown had having got said says say stated according announced disclosed experienced"
    " year years fiscal fy annual annually full ended ending end period quarter quarterly month months date prior"
    " previous earlier last latest recent ago same yoy compared comparison versus vs against respectively"
    " approximately approx roughly around nearly almost just least less some figure level value number worth"
    " represent represented represents accounted equal equivalent currently now today still already however"
    " additionally"
    " furthermore moreover meanwhile notably including include included well very worldwide global globally strong"
    " thousand million billion trillion percent usd eur dollars euros one calendar finished took ran despite"
    " significant"
    " significantly substantial notable simultaneously various several solid healthy robust impressive"
    " exceeded topped surpassed yet longer became become becomes due primarily mainly massive huge modest"
    " face faces faced facing experience experiences experiencing amid amidst alongside like related relating regarding"
    " reflect reflects reflecting reflected indicate indicates indicating highlight highlights highlighting suggest"
    " suggests suggesting demonstrate demonstrates demonstrating potential potentially specifically particularly"
    " especially major involve involves involving involved resulting resulted contributing contributed derives"
    " maintain maintains maintaining achieving totaling totalling amounting incurred incurring recognized challenges"
    " many numerous later subsequently originally eventually even thereby thus therefore true"
    " slowed slowing accelerated accelerating decelerated decelerating eased easing moderated further unlike crossed"
    " reaching keeping cooled stalled faster slower seen key sharp sharply acceleration"
    " verlangsamte beschleunigte замедлился ускорился"
    " fact again once instead ultimately"
    " whopping drove drive drives kept another source computed"
    " unternehmen konzern betrug betrugen beträgt lag lagen liegt belief beliefen erzielte erreichte meldete jahr"
    " jahres"
    " geschäftsjahr geschäftsjahres vorjahr rund etwa knapp insgesamt stand ende endete erwirtschaftete quartal"
    " andere quelle zählt legte"
    " entreprise société groupe atteint élevé élève établi réalisé enregistré exercice année clos environ près"
    " trimestre représentait compte selon autre"
    " empresa compañía grupo alcanzó alcanzaron ascendió ascendieron registró obtuvo tuvo ejercicio año cerrado unos"
    " aproximadamente situó interanual supuso tiene según otra fuente"
    " компания компании составила составил составили составляет работает"
    " достигла достиг получила год году года финансовом"
    " финансовый около примерно итогам г квартал квартале прошлому другим данным направления"
)

# Spellings of one measure. A phrase stands for its measure as a whole, so "cost of sales" is not about sales.
MEASURES = {
    "revenue": "revenue|sales|net sales|net revenue|turnover|top line|umsatz|umsätze|umsatzerlöse|umsatzwachstum"
    "|umsatzanteil|erlöse|jahresumsatz"
    "|chiffre d affaires|ventes|revenus|ingresos|ventas|facturación|выручка|доходы",
    "cost of revenue": "cost of sales|cost of revenue|cost of goods sold|cogs|umsatzkosten|себестоимость",
    "sales and marketing": "sales and marketing|selling and marketing",
    "net income": "net income|net profit|net earnings|net loss|profit|earnings|bottom line|profit after tax|net result"
    "|nettogewinn|gewinn|jahresüberschuss|nettoergebnis|reingewinn|nettoverlust|verlust|résultat"
    " net|bénéfice net|bénéfice"
    "|perte nette|beneficio neto|resultado neto|utilidad neta|pérdida neta|чистая прибыль|прибыль|чистый убыток",
    "retained earnings": "retained earnings",
    "operating income": "operating income|operating profit|operating loss|operating earnings|income from operations"
    "|loss from operations|ebit|betriebsergebnis|operatives ergebnis|résultat d exploitation|résultat opérationnel"
    "|resultado operativo|beneficio operativo|resultado de explotación|операционная прибыль",
    "pre-tax income": "pre tax income|pretax income|pre tax profit|profit before tax|income before income taxes"
    "|income before taxes|income before provision for income taxes|loss before income taxes"
    "|net loss before income taxes|net income before income taxes|earnings before income taxes|pre tax loss",
    "gross profit": "gross profit|gross margin|gross profit margin|bruttogewinn|bruttomarge|marge brute|margen bruto"
    "|валовая прибыль|валовая маржа",
    "net margin": "net margin|net profit margin|profit margin|net income margin|nettomarge|marge nette|margen neto"
    "|чистая маржа|чистая рентабельность|рентабельность по чистой прибыли",
    "operating margin": "operating margin|operating profit margin|ebit margin|operative marge|marge opérationnelle"
    "|margen operativo|операционная маржа",
    "ebitda": "ebitda",
    "earnings per share": "earnings per share|eps|net income per share|loss per share|net loss per share"
    "|earnings per diluted share|net income per diluted share|earnings per basic share|net income per basic share"
    "|gewinn je aktie|bénéfice par action|beneficio por acción|прибыль на акцию",
    "operating expenses": "operating expenses|operating costs|opex",
    "administration": "general and administrative|selling general and administrative|sg&a|g&a",
    "research and development": "research and development|r&d|forschung und entwicklung|f&e|recherche et développement"
    "|investigación y desarrollo|ниокр|исследования и разработки",
    "capital expenditure": "capital expenditure|capex|capital spending|purchases of property and equipment"
    "|purchases of property plant and equipment|payments for acquisition of property plant and equipment"
    "|additions to property and equipment",
    "free cash flow": "free cash flow|fcf",
    "operating cash flow": "operating cash flow|cash flow from operations|cash from operations|operating activities"
    "|cash provided by operating activities|cash generated by operating activities|cash used in operating activities"
    "|cash generated by operations|cash flows from operating activities",
    "assets": "assets|bilanzsumme|vermögenswerte|actifs|activos|активы",
    "liabilities": "liabilities|verbindlichkeiten|passifs|pasivos|обязательства",
    "debt": "debt|borrowings|schulden|dette|deuda|долг",
    "dividend": "dividend|dividende|dividendo|дивиденды",
    "market value": "market cap|market capitalization|market capitalisation|market value|valuation|valued"
    "|marktkapitalisierung|börsenwert|capitalisation boursière|capitalización bursátil|капитализация",
    "employees": "employees|per employee|employs|employed|"
    "staff|workforce|headcount|workers|personnel|mitarbeiter|mitarbeitende"
    "|beschäftigte|employés|salariés|effectif|emploie|empleados|plantilla|emplea|сотрудники|сотрудников|работников"
    "|численность сотрудников",
}
# What accrues over a period, so that a quarter's figure is not the year's.
FLOWS = ("revenue", "net income", "operating income", "gross profit", "ebitda", "earnings per share")
COSTS = (
    "cost of revenue", "sales and marketing", "operating expenses", "administration", "research and development",
    "capital expenditure", "dividend",
)  # fmt: skip
PROFITS = ("net income", "operating income", "pre-tax income", "ebitda", "earnings per share", "net margin")

ROLES = {
    "chief executive": "ceo|chief executive|chief executive officer|vorstandsvorsitzender|vorstandschef|pdg"
    "|directeur général|director ejecutivo|consejero delegado|генеральный директор",
    "finance chief": "cfo|chief financial officer|finance chief|finanzvorstand",
    "operations chief": "coo|chief operating officer",
    "technology chief": "cto|chief technology officer",
}
SYNONYMS = {
    "headquarters": "headquarters|headquartered|based|head office|hq|hauptsitz|sitz|siège|sede|штаб квартира",
    "founded": "founded|founder|co founded|co founder|established|inception|gegründet|gründung|fondée|fondation"
    "|fundada|fundación|основана|основания",
    "adjusted": "adjusted|non gaap|bereinigt|скорректированная",
    "industry": "industry|sector|branche|secteur|отрасль",
    "ticker": "ticker|stock symbol|börsenkürzel|symbole boursier|símbolo bursátil|тикер",
    "share": "share|anteil|part du|part de|cuota|доля",
    "acquire": "acquire|acquisition|buy|bought|purchase|takeover|took over|m&a",
    "buyback": "buyback|repurchase|bought back|buy back",
    "cost": "cost|expense|spend|spent|expenditure",
    "lawsuit": "lawsuit|litigation|suit|sued",
    "depend": "depend|rely|relies|reliance|dependence|dependent",
    "customer": "customer|client",
    "store": "store|shop|outlet",
    "factory": "factory|plant",
    "launch": "launch|introduce|unveil|release|debut",
    "sell": "sell|sold",
    "begin": "begin|began|begun|start",
    "appoint": "appoint|named",
    "largest": "largest|biggest",
    "vehicle": "vehicle|car",
    "america": "united states|u s|usa|american",
    "britain": "united kingdom|uk|u k|britain|british",
    "ai": "ai|artificial intelligence",
    "margin": "margin|marge|margen|маржа|рентабельность",
    "win": "win|won",
    "pay": "pay|paid|payment",
    "hold": "hold|held",
    "lead": "lead|led",
    "build": "build|built",
    "die": "die|died|death|dead|passed away",
    "born": "born|birth",
    "write": "write|wrote|written|writer",
    "tell": "tell|told",
    "give": "give|gave|given",
    "leave": "leave|left",
    "meet": "meet|met",
    "teach": "teach|taught",
    "speak": "speak|spoke|spoken",
    "choose": "choose|chose|chosen|select",
    "child": "child|children",
    "woman": "woman|women",
    "tv": "tv|television",
    "complete": "complete|completion|executed|finalize|carried out",
    "film": "film|movie",
    "use": "use|used|uses|using|utilize|utilise",
    "deal": "deal|agreement|agree",
    "metre": "metre|meter",
    "centre": "centre|center",
    "programme": "programme|program",
}

RISES = word_set(
    "rose rise rises risen rising grew grow grows grown growing growth cagr increase increased increases increasing up"
    " higher climbed climbing jumped jump surged surge soared gained improved improvement expanded widened"
    " recovered recovering rebounded rebounding surging soaring"
    " steigerte kletterte stieg stiegen wuchs wuchsen anstieg"
    " umsatzwachstum wachstum zuwachs plus hausse augmenté progressé croissance"
    " aumentó aumentaron"
    " creció crecieron subió subieron aumento crecimiento выросла вырос выросли увеличилась увеличился рост роста"
)
FALLS = word_set(
    "fell fall falls fallen falling decline declined declines declining decrease decreased decreases decreasing down"
    " lower dropped drop drops shrank shrunk slipped slid plunged dipped reduced reducing"
    " reduction contracted narrowed slumped"
    " dip compressed tumbled plummeted dropping slipping shrinking"
    " sank sanken fiel fielen rückgang baisse baissé reculé recul diminué cayó cayeron bajó bajaron disminuyó"
    " disminuyeron caída снизилась снизился снизились упала упал сократилась снижение падение"
)
MOVES = RISES | FALLS
# These say better or worse, and so up for a profit but down for a loss.
JUDGEMENTS = word_set("improved improvement widened narrowed expanded contracted gained")
LOSSES = word_set("loss losses lost deficit negative verlust nettoverlust perte pérdida pérdidas убыток")
GAINS = word_set("income profit earnings gain gains")
# Statements put these in brackets, and prose does not.
OUTFLOWS = word_set(
    "used outflow outflows expense expenses cost costs paid pay payment payments repayment repayments repurchase"
    " repurchased repurchases purchase purchases spent spending expenditures capex dividends benefit less charge"
    " charges"
    " depreciation amortization allowance provision tax taxes liabilities liability impairment buybacks treasury"
)
NEGATIONS = word_set(
    "not no never neither none refuses refused cannot without outside denied denies nicht kein keine keinen nie pas"
    " jamais aucun aucune"
    " nunca ningún не нет"
)
# A claim with one of these says more than a passage without one.
SUPERLATIVES = word_set("sole largest biggest smallest highest lowest fastest oldest youngest longest best")
ABSOLUTES = word_set("all only every entirely exclusively solely sole always")
FORECASTS = word_set(
    "expects expect expected forecast forecasts guidance outlook target targets projected projects plans aims"
    " anticipates anticipated guided guides estimate estimated estimates projection will"
    " would could might"
)
# What follows one of these did not happen, or not yet.
NO_FACT = NEGATIONS | FORECASTS | word_set("may if whether unless false rumored rumoured")
OPPOSITES = (
    "approved rejected|won lost|opened closed|largest smallest|highest lowest|best worst|acquired sold|bought sold"
    "|joined left|hired fired|before after|above below|beat missed|raised cut|raised lowered|profitable unprofitable"
    "|public private|gained lost|stronger weaker|majority minority|appointed resigned|confirmed denied"
    "|includes excludes|including excluding|positive negative|favorable unfavorable|effective ineffective"
    "|cut,cuts,eliminated added,adds,created|profit,gain loss|expanded,expanding,renewed terminated,terminating,ended"
    "|inside,within outside|sufficient insufficient|successful,successfully unsuccessful,unsuccessfully"
    "|secured unsecured|domestic international,foreign|direct,directly indirect,indirectly|surplus deficit"
)

# Capitals that name no one.
JARGON = word_set("ipo esg b2b b2c kpi roi saas ytd qoq ttm gdp")
# A filing's address has only the code of its state.
STATES = (
    "AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,FL Florida"
    ",GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,KY Kentucky,LA Louisiana,ME Maine"
    ",MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,MT Montana,NE Nebraska,NV Nevada"
    ",NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,ND North Dakota,OH Ohio,OK Oklahoma"
    ",OR Oregon,PA Pennsylvania,RI Rhode Island,SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,UT Utah"
    ",VT Vermont,VA Virginia,WA Washington,WV West Virginia,WI Wisconsin,WY Wyoming"
)

# What a writer adds in brackets about a fact's age or origin. No source says that of itself.
CAVEATS = (
    "old|undated|sample|synthetic|veraltet|undatiert|Beispiel|synthetisch|устарело|без даты|образец"
    "|синтетические данные|ancien|non daté|exemple|synthétique|antiguo|sin fecha|muestra|sintético"
)
