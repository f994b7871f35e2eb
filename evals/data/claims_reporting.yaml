# Invented companies and figures. The wordings and their labels are model-written and model-labelled.
# This file is for measuring: the check was not adjusted to its errors.
- sources:
    - title: Orrin Freight Ltd annual review
      text: |
        Orrin Freight is a rail and road haulier with its head office in Rotterdam. Jonas Weil was appointed chief
        executive in April 2023. The company does not operate ships.

        | EUR million | 2025 | 2024 |
        |---|---|---|
        | Rail | 1,204 | 1,090 |
        | Road | 2,316 | 2,441 |
        | Total revenue | 3,520 | 3,531 |
        | EBITDA | 498 | 455 |
        | Net income | 131 | 149 |
        | Capital expenditure | 264 | 210 |

        At the end of 2025 the fleet had 5,400 trucks and 180 locomotives, and the workforce was 19,300. Fuel made up 17%
        of costs, against 21% in 2024. Germany generated €1.4 billion of revenue and Poland €620 million. In June 2025
        Orrin sold its parcel unit to Veldt Post for €210 million. The board proposes a dividend of €1.15 per share.
    - title: Lumetra Q2 2025 earnings
      text: >-
        Lumetra's second-quarter revenue increased 24% to $96.4 million. Subscription revenue was $81.0 million. Operating
        loss narrowed to $3.2 million from $11.8 million a year earlier. For the full year, Lumetra expects revenue of
        about $400 million.
  right:
    - Orrin's 2025 turnover was €3.52bn, down 0.3% [1].
    - Rail revenue climbed 10.5% to €1.2 billion [1].
    - Road haulage, at €2.3 billion, is 66% of revenue [1].
    - EBITDA improved from €455 million to €498 million [1].
    - Net profit slid 12% to €131M in FY25 [1].
    - Capex was €264 million in 2025, €54 million more than in 2024 [1].
    - The EBITDA margin was 14.1% in 2025 [1].
    - Orrin runs 5,400 trucks and 180 locomotives [1].
    - It has roughly 19,000 staff [1].
    - Fuel's share of costs fell to 17% [1].
    - German revenue was €1.4 billion [1].
    - Veldt Post bought the parcel unit for €210 million [1].
    - The proposed dividend is €1.15 a share [1].
    - Jonas Weil has been CEO since April 2023 [1].
    - Orrin is headquartered in Rotterdam [1].
    - Lumetra's Q2 sales were $96.4M, up 24% [2].
    - The operating loss was $3.2 million, compared with $11.8 million in Q2 2024 [2].
    - Lumetra guides to about $400 million in full-year revenue [2].
    - Der Nettogewinn betrug 2025 131 Mio. € [1].
    - Выручка в 2025 году составила 3,52 млрд евро [1].
    - L'EBITDA a atteint 498 millions d'euros en 2025 [1].
    - El beneficio neto fue de 149 millones de euros en 2024 [1].
  wrong:
    - Orrin's 2025 turnover was €3.52bn, up 0.3% [1].
    - Orrin's revenue was €2.3 billion in 2025 [1].
    - Rail revenue was €1.09 billion in 2025 [1].
    - EBITDA fell from €498 million to €455 million [1].
    - Net profit was €498M in FY25 [1].
    - Capex was $264 million in 2025 [1].
    - Orrin runs 180 trucks [1].
    - Orrin has 5,400 employees [1].
    - Fuel made up 21% of costs in 2025 [1].
    - Poland generated €1.4 billion of revenue [1].
    - Orrin bought a parcel unit from Veldt Post for €210 million [1].
    - Orrin operates ships [1].
    - Jonas Weil has been CEO since April 2021 [1].
    - Orrin is headquartered in Antwerp [1].
    - Lumetra's revenue was $81.0 million in the second quarter [2].
    - Lumetra made an operating profit of $3.2 million [2].
    - Lumetra's full-year revenue was $400 million [2].
    - Orrin's second-quarter revenue was $96.4 million [2].
    - Der Nettogewinn betrug 2025 149 Mio. € [1].
    - Выручка в 2025 году составила 3,52 млн евро [1].
    - L'EBITDA a atteint 264 millions d'euros en 2025 [1].
    - El beneficio neto aumentó un 12 % en 2025 [1].
