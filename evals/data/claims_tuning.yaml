# Invented companies and figures. The wordings and their labels are model-written and model-labelled.
# The check was developed against this file; claims_reporting.yaml is kept for measuring.
- sources:
    - title: Norvane Inc. 10-K
      text: |
        ## Results of operations

        Net sales by category were as follows (dollars in millions):

        | | 2024 | Change | 2023 | Change | 2022 |
        |---|---|---|---|---|---|
        | Sensors | $ 20,118 | 4% | $ 19,344 | (2)% | $ 19,739 |
        | Services (1) | 9,617 | 13% | 8,520 | 9% | 7,813 |
        | Wearables | 3,700 | (7)% | 3,984 | (3)% | 4,124 |
        | Total net sales | $ 33,435 | 5% | $ 31,848 | 1% | $ 31,676 |

        (In millions, except per-share amounts)

        | | Years ended | |
        |---|---|---|
        | | September 28, 2024 | September 30, 2023 |
        | Cost of sales | 18,035 | 17,814 |
        | Gross margin | 15,400 | 14,034 |
        | Research and development | 3,137 | 2,991 |
        | Operating income | 9,321 | 8,430 |
        | Other income/(expense), net | 269 | (565) |
        | Net income | $ 7,373 | $ 7,699 |
        | Diluted earnings per share | $ 6.08 | $ 6.13 |

        As of September 28, 2024, the Company had approximately 64,000 full-time equivalent employees.
        The Company is headquartered in Dayton, Ohio. The Company does not own any factories.
        Substantially all of the Company's manufacturing is performed by outsourcing partners located in Vietnam and India.
        During 2024, the Company repurchased $9.5 billion of its common stock and paid dividends of $1.52 billion.
    - title: Quillon Corp annual report
      text: Revenue was $24.5 billion in fiscal 2024, up 16%. Net income was $8.8 billion.
  right:
    - Norvane's revenue was $33.4B in FY24 [1].
    - Sales reached $33.4 billion in fiscal 2024, up 5% from $31.8 billion a year earlier [1].
    - Revenue grew from $31.8 billion in 2023 to $33.4 billion in 2024 [1].
    - Revenue and net income were $33.4 billion and $7.4 billion, respectively, in 2024 [1].
    - Net income was $7,373 million and $7,699 million in 2024 and 2023, respectively [1].
    - Services revenue rose 13% to $9.6 billion [1].
    - The Services segment brought in $9.6 billion in 2024 [1].
    - Net profit fell 4.2% to $7.37 billion in 2024 [1].
    - Net margin was 22.1% in 2024 [1].
    - Gross margin was 46.1% in FY2024 [1].
    - Operating margin improved to 27.9% in 2024 from 26.5% in 2023 [1].
    - Services accounted for 29% of revenue in 2024 [1].
    - Sensors, the largest product line, generated $20.1 billion, or 60% of total sales [1].
    - Services and Wearables together brought in $13.3 billion in 2024 [1].
    - Operating income increased by $891 million in 2024 [1].
    - Norvane spent $3.1 billion on R&D in 2024 [1].
    - Diluted EPS was $6.08 [1].
    - Norvane employs about 64,000 people [1].
    - The company has more than 60,000 employees [1].
    - "**Revenue (FY2024):** $33,435 million [1]"
    - Wearables sales declined 7% year over year to $3.7 billion [1].
    - Norvane bought back $9.5 billion of stock in 2024 [1].
    - Norvane is based in Dayton, Ohio [1].
    - Manufacturing is outsourced to partners in Vietnam and India [1].
    - Norvane's revenue of $33.4 billion exceeded Quillon's $24.5 billion [1][2].
    - Quillon grew revenue 16% to $24.5 billion [2].
    - Quillon earned $8.8 billion in net income in fiscal 2024.
    - For the fiscal year ended September 28, 2024, Norvane posted net income of $7.4 billion on revenue of $33.4 billion [1].
    - Founded long ago, Norvane had a turnover of roughly $33 billion in 2024 [1].
    - Der Umsatz lag 2024 bei 33,4 Mrd. USD [1].
    - Выручка Norvane в 2024 году составила 33,4 млрд долларов [1].
    - Le chiffre d'affaires a atteint 33,4 milliards de dollars en 2024 [1].
    - Los ingresos fueron de 33.435 millones de dólares en 2024 [1].
    - Der Nettogewinn sank 2024 um 4,2 % auf 7,4 Mrd. $ [1].
  wrong:
    - Norvane's revenue was $33.4M in FY24 [1].
    - Norvane's revenue was $33.4B in FY23 [1].
    - Norvane's revenue was $34.4B in FY24 [1].
    - Revenue was €33.4 billion in 2024 [1].
    - Revenue was $9.6 billion in 2024 [1].
    - Revenue was $18.0 billion in 2024 [1].
    - Services revenue was $33.4 billion in 2024 [1].
    - Cloud revenue was $33.4 billion in 2024 [1].
    - Net income was $9.3 billion in 2024 [1].
    - Revenue fell 5% in 2024 [1].
    - Revenue rose 13% in 2024 [1].
    - Net income rose to $7.37 billion in 2024 [1].
    - Net income rose 4.2% in 2024 [1].
    - Revenue grew from $33.4 billion to $31.8 billion [1].
    - Revenue and net income were $7.4 billion and $33.4 billion, respectively, in 2024 [1].
    - Net income was $7,699 million and $7,373 million in 2024 and 2023, respectively [1].
    - Norvane posted a net loss of $7.4 billion in 2024 [1].
    - Net margin was 27.9% in 2024 [1].
    - Services accounted for 60% of revenue in 2024 [1].
    - Revenue increased by $33.4 billion in 2024 [1].
    - Quillon's revenue was $33.4 billion in 2024 [1].
    - Norvane's revenue was $24.5 billion in 2024 [2].
    - Norvane's revenue was $24.5 billion in 2024.
    - Zentara reported revenue of $33.4 billion in 2024 [1].
    - Norvane has 64,000 customers [1].
    - Norvane has more than 70,000 employees [1].
    - Norvane paid dividends of $9.5 billion in 2024 [1].
    - Marketing spend was $3.1 billion in 2024 [1].
    - Fourth-quarter revenue was $33.4 billion [1].
    - Norvane is based in Austin, Texas [1].
    - Norvane owns factories [1].
    - Manufacturing is outsourced to partners in Vietnam and Mexico [1].
    - Der Umsatz lag 2024 bei 33,4 Mio. USD [1].
    - Der Nettogewinn lag 2024 bei 33,4 Mrd. USD [1].
    - Выручка Norvane в 2023 году составила 33,4 млрд долларов [1].
    - Los ingresos fueron de 33.435 millones de euros en 2024 [1].
- sources:
    - title: Halcyon Foods reports third-quarter results
      text: |
        Halcyon Foods today reported revenue for the third quarter of 2025 of $812 million, up 6% from $766 million a
        year ago. Snacks revenue was $540 million, while beverages revenue fell 3% to $272 million. The company posted a
        net loss of $14 million, compared with a profit of $22 million in the third quarter of 2024.

        "We are not satisfied with our margins, and we will act," said Mara Lindt, chief executive officer. Tomas Reyl is
        the chief financial officer. Halcyon acquired Brightleaf in March 2025 for $1.2 billion. Rival Oakmere reported
        revenue of $950 million.

        Halcyon expects full-year revenue of $3.2 billion to $3.3 billion. It operates 41 plants in 12 countries.
        Regulators did not approve the sale of the dairy unit.
  right:
    - Q3 2025 revenue was $812M, up 6% [1].
    - Halcyon's third-quarter sales climbed 6% year on year to $812 million [1].
    - Quarterly revenue rose by $46 million [1].
    - Revenue was $766 million in Q3 2024 [1].
    - Beverage sales slipped 3% to $272 million [1].
    - Snacks generated $540 million in revenue [1].
    - Halcyon lost $14 million in the quarter [1].
    - It swung to a net loss of $14 million from a $22 million profit a year earlier [1].
    - Halcyon bought Brightleaf for $1.2 billion in March 2025 [1].
    - The $1.2B Brightleaf acquisition closed in 2025 [1].
    - Management forecasts full-year revenue of $3.2–3.3 billion [1].
    - Mara Lindt is the CEO [1].
    - Oakmere's revenue was $950 million [1].
  reworded:
    - Halcyon runs 41 factories across twelve countries [1].
    - 'Lindt said: "We are not satisfied with our margins" [1].'
    - The sale of the dairy unit was not approved by regulators [1].
  wrong:
    - Revenue for 2025 was $812 million [1].
    - Q2 2025 revenue was $812M [1].
    - Q3 2025 revenue was $766 million [1].
    - Revenue fell 6% to $812 million [1].
    - Beverage sales rose 3% to $272 million [1].
    - Snacks revenue was $272 million [1].
    - Halcyon's revenue was $540 million in Q3 2025 [1].
    - Halcyon posted a net profit of $14 million [1].
    - Halcyon's revenue was $950 million [1].
    - Halcyon bought Brightleaf for $1.2 billion in June 2025 [1].
    - Halcyon bought Oakmere for $1.2 billion [1].
    - Brightleaf acquired Halcyon [1].
    - Full-year revenue was $3.2 billion [1].
    - Halcyon operates 12 plants in 41 countries [1].
    - Tomas Reyl is the CEO [1].
    - 'Lindt said: "We are very satisfied with our margins" [1].'
    - Regulators approved the sale of the dairy unit [1].
- sources:
    - title: Werkhof AG Geschäftsbericht
      text: >-
        Die Werkhof AG erzielte im Geschäftsjahr 2024 einen Umsatz von 7,59 Mrd. Euro, nach 7,21 Mrd. Euro im Vorjahr.
        Der Nettogewinn stieg um 8 % auf 612 Mio. Euro. Das Unternehmen beschäftigt 31.200 Mitarbeiter und hat seinen
        Sitz in Kassel.
    - title: Северлес, годовой отчёт
      text: >-
        Выручка компании Северлес в 2024 году выросла на 12% до 84,5 млрд рублей. Чистая прибыль составила 9,1 млрд
        рублей. В компании работают 12 400 сотрудников.
    - title: pack.pdf, page 3
      kind: file
      text: |
        Income statement
        (EUR in thousands)
        2024 2023
        Revenue 48,210 44,930
        Cost of sales (30,115) (28,400)
        Gross profit 18,095 16,530
        Net income (loss) 2,480 (1,150)
  right:
    - Der Umsatz von Werkhof betrug 2024 rund 7,6 Mrd. € [1].
    - Werkhof hat 31.200 Mitarbeiter [1].
    - Werkhof's revenue was €7.59 billion in 2024 [1].
    - Net income rose 8% to €612 million [1].
    - Выручка в 2024 году составила 84,5 млрд руб. [2].
    - В компании 12 400 сотрудников [2].
    - Revenue was RUB 84.5 billion in 2024 [2].
    - Revenue was €48.2 million in 2024, up 7.3% [3].
    - Cost of sales was €30.1 million in 2024 [3].
    - The company made a net loss of €1.15 million in 2023 [3].
  wrong:
    - Der Umsatz von Werkhof betrug 2024 rund 7,21 Mrd. € [1].
    - Der Nettogewinn sank um 8 % auf 612 Mio. Euro [1].
    - Werkhof's revenue was $7.59 billion in 2024 [1].
    - Werkhof has 31.2 employees [1].
    - Чистая прибыль составила 84,5 млрд рублей [2].
    - Выручка в 2024 году снизилась на 12% [2].
    - Revenue was €44.9 million in 2024 [3].
    - Revenue was €48,210 in 2024 [3].
    - Net income was €1.15 million in 2023 [3].
- sources:
    - title: Tessaline Group annual report 2025
      text: |
        Tessaline Group makes industrial pumps and water treatment systems. It was founded in 1962 by Edda Korr and is
        headquartered in Leeds. Priya Nand has been chief executive since 2021.

        Consolidated income statement

        | £m | FY2025 | FY2024 |
        |---|---|---|
        | Revenue: | | |
        | Pumps | 1,842.6 | 1,901.3 |
        | Water treatment | 966.1 | 802.4 |
        | Total revenue | 2,808.7 | 2,703.7 |
        | Operating profit | 412.9 | 377.0 |
        | Profit before tax | 380.2 | 351.8 |
        | Net profit | 291.5 | 270.4 |
        | Free cash flow | 233.0 | 258.1 |

        Net debt stood at £640 million at 31 March 2025, down from £715 million at 31 March 2024. The order book grew 9%
        to £1.4 billion. The group employed 14,850 people at the year end. Europe contributed 46% of revenue and North
        America 31%. Tessaline has no operations in Russia.
    - title: Pump makers compared
      text: >-
        Marlowe Flow posted sales of $5.1 billion in 2025, a decline of 2%. Its operating margin was 11.4%.
        Marlowe closed its Toledo plant in May 2025, cutting 420 jobs.
  right:
    - Tessaline generated £2.81bn of revenue in FY25 [1].
    - Group turnover was up 3.9% at £2,808.7 million in fiscal 2025 [1].
    - Water treatment revenue jumped 20% to £966 million [1].
    - Pump sales fell from £1.90 billion in FY24 to £1.84 billion in FY25 [1].
    - Operating profit came in at £413m, versus £377m the year before [1].
    - That is an operating margin of 14.7% [1].
    - Pre-tax profit was £380.2 million in 2025 [1].
    - Net earnings of £291.5 million were 7.8% higher than in 2024 [1].
    - FCF dropped to £233 million in FY2025 [1].
    - Net debt was reduced by £75 million to £640 million [1].
    - The order book stands at £1.4bn, up 9% [1].
    - Headcount is nearly 15,000 [1].
    - Europe and North America contributed 46% and 31% of revenue, respectively [1].
    - Tessaline does not have operations in Russia [1].
    - Marlowe Flow's 2025 revenue declined 2% to $5.1B [2].
    - Marlowe cut 420 jobs when it closed the Toledo plant [2].
    - Marlowe's operating margin is 11.4%.
    - Der Umsatz stieg im Geschäftsjahr 2025 auf 2,81 Mrd. £ [1].
    - Le résultat net s'est élevé à 291,5 millions de livres sterling en 2025 [1].
    - Tessaline tiene 14.850 empleados en la empresa [1].
    - Операционная прибыль в 2025 году составила 412,9 млн £ [1].
  reworded:
    - Pumps made up about two thirds of the business, with sales of £1.84 billion [1].
    - Edda Korr founded Tessaline in 1962 [1].
    - Priya Nand became CEO in 2021 [1].
    - The Leeds-based group makes industrial pumps and water treatment systems [1].
  wrong:
    - Tessaline generated $2.81bn of revenue in FY25 [1].
    - Tessaline generated £2.70bn of revenue in FY25 [1].
    - Group turnover was up 9% in fiscal 2025 [1].
    - Water treatment revenue was £1.84 billion in FY25 [1].
    - Pump sales rose to £1.84 billion in FY25 [1].
    - Operating profit came in at £413bn [1].
    - Net profit was £380.2 million in 2025 [1].
    - Tessaline's operating margin was 11.4% [1][2].
    - FCF grew 9.7% in FY2025 [1].
    - EBITDA was £412.9 million in FY2025 [1].
    - Net debt was £715 million at 31 March 2025 [1].
    - Net debt rose to £640 million [1].
    - The order book shrank 9% [1].
    - Headcount is 15,850 [1].
    - North America contributed 46% of revenue [1].
    - Asia contributed 31% of revenue [1].
    - Edda Korr founded Tessaline in 1972 [1].
    - Edda Korr is the chief executive [1].
    - Tessaline has operations in Russia [1].
    - Tessaline posted sales of $5.1 billion in 2025 [2].
    - Marlowe opened its Toledo plant in May 2025 [2].
    - Marlowe has 420 plants [2].
    - Der Umsatz sank im Geschäftsjahr 2025 auf 2,81 Mrd. £ [1].
    - Le résultat net s'est élevé à 412,9 millions de livres sterling en 2025 [1].
    - Операционная прибыль в 2024 году составила 412,9 млн £ [1].
- sources:
    - title: Résultats annuels de Vélorin
      text: >-
        En 2024, Vélorin a réalisé un chiffre d'affaires de 1 245 millions d'euros, en hausse de 4,5 %. Le résultat net
        est de 98 millions d'euros, contre 110 millions d'euros en 2023. Le groupe emploie 6 300 salariés dans 14 pays.
    - title: Resultados de Almendra Solar
      text: >-
        Almendra Solar registró unos ingresos de 2.310 millones de euros en 2024, frente a 2.050 millones de euros en
        2023. El beneficio neto cayó un 6 % hasta los 187 millones de euros. La empresa tiene su sede en Sevilla.
    - title: Kitebird raises a Series C
      text: >-
        Kitebird, a logistics software start-up, has raised $85 million in a Series C round led by Fennel Capital,
        valuing it at $1.1 billion. Annual recurring revenue passed $40 million in June 2025, and the company serves
        1,900 customers. Churn fell from 9% to 6%. Kitebird is not yet profitable.
  right:
    - Le chiffre d'affaires de Vélorin a atteint 1,25 Md€ en 2024 [1].
    - Los ingresos de Almendra Solar alcanzaron 2.310 millones de euros en 2024 [2].
    - El beneficio neto bajó un 6 % [2].
    - Almendra Solar's revenue grew 12.7% in 2024 [2].
    - Kitebird raised $85M at a $1.1B valuation [3].
    - Kitebird has about 1,900 clients [3].
    - Churn dropped to 6% [3].
  reworded:
    - Vélorin compte 6 300 salariés [1].
    - Vélorin's net income was €98 million in 2024 [1].
    - Fennel Capital led the Series C [3].
    - ARR exceeded $40 million in June 2025 [3].
  wrong:
    - Le chiffre d'affaires de Vélorin a baissé de 4,5 % en 2024 [1].
    - Le résultat net de 2024 est de 110 millions d'euros [1].
    - Vélorin's revenue was €1.245 million in 2024 [1].
    - Los ingresos de Almendra Solar alcanzaron 2.050 millones de euros en 2024 [2].
    - El beneficio neto subió un 6 % [2].
    - Kitebird raised $1.1 billion [3].
    - Kitebird is valued at $85 million [3].
    - Kitebird has 1,900 employees [3].
    - Churn rose to 9% [3].
    - Kitebird is profitable [3].
    - Sorrel Ventures led the Series C [3].
