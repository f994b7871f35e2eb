# Invented companies and figures. The wordings and their labels are model-written and model-labelled.
# This file is for measuring: the check was not adjusted to its errors.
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
    - Pumps made up about two thirds of the business, with sales of £1.84 billion [1].
    - Net debt was reduced by £75 million to £640 million [1].
    - The order book stands at £1.4bn, up 9% [1].
    - Headcount is nearly 15,000 [1].
    - Europe and North America contributed 46% and 31% of revenue, respectively [1].
    - Edda Korr founded Tessaline in 1962 [1].
    - Priya Nand became CEO in 2021 [1].
    - The Leeds-based group makes industrial pumps and water treatment systems [1].
    - Tessaline does not have operations in Russia [1].
    - Marlowe Flow's 2025 revenue declined 2% to $5.1B [2].
    - Marlowe cut 420 jobs when it closed the Toledo plant [2].
    - Marlowe's operating margin is 11.4%.
    - Der Umsatz stieg im Geschäftsjahr 2025 auf 2,81 Mrd. £ [1].
    - Le résultat net s'est élevé à 291,5 millions de livres sterling en 2025 [1].
    - Tessaline tiene 14.850 empleados en la empresa [1].
    - Операционная прибыль в 2025 году составила 412,9 млн £ [1].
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
    - Vélorin compte 6 300 salariés [1].
    - Vélorin's net income was €98 million in 2024 [1].
    - Los ingresos de Almendra Solar alcanzaron 2.310 millones de euros en 2024 [2].
    - El beneficio neto bajó un 6 % [2].
    - Almendra Solar's revenue grew 12.7% in 2024 [2].
    - Kitebird raised $85M at a $1.1B valuation [3].
    - Fennel Capital led the Series C [3].
    - Kitebird has about 1,900 clients [3].
    - Churn dropped to 6% [3].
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
