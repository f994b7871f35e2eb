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
    - Halcyon runs 41 factories across twelve countries [1].
    - Mara Lindt is the CEO [1].
    - 'Lindt said: "We are not satisfied with our margins" [1].'
    - Oakmere's revenue was $950 million [1].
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
