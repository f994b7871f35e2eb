# Sentences on public reports, model-written and model-labelled.
- report: wide/10k/unp-2024-FY.htm.gz
  part: tuning
  right:
  - Union Pacific's operating revenue edged up 1% to $24.3bn in 2024 [1].
  - '**Efficiency:** the operating ratio improved 2.4 points to 59.9% in FY24 [1].'
  - Diluted EPS came in at $11.09 for 2024, 6% ahead of the prior year [1].
  - Coal revenue slumped 23% in 2024, to about $1.5bn [1].
  - Fuel surcharges brought in $2.6bn in 2024, down from $3.0bn a year earlier [1].
  - Cross-border traffic with Mexico was worth $3.0bn in 2024, up 8% [1].
  - The railroad moved 8.3 million carloads in 2024 [1].
  - Average revenue per car slipped 2% to $2,737 in 2024 [1].
  - The personal injury rate fell 23% in 2024 [1].
  - Fuel made up about 17% of operating expenses in 2024 [1].
  - Intermodal accounts for roughly a fifth of freight revenue (2024) [1].
  - The operating margin was about 40% in 2024 [1].
  - Fuel costs have dropped by nearly $1bn since 2022 [1].
  - Dividends took a little under half of 2024 net income [1].
  - Operating cash flow rose almost 12% in 2024 [1].
  - Coal revenue is down about 30% between 2022 and 2024 [1].
  - Compensation and benefits equalled about 20% of 2024 revenue [1].
  - Union Pacific reports as a single segment because its network is integrated [1].
  - Grain and international intermodal drove the volume gains of 2024 [1].
  - Part of the commuter business was handed to Metra in 2024 [1].
  - Lower fuel prices helped to bring operating expenses down in 2024 [1].
  - Bulk revenue fell in 2024 [1].
  wrong:
  - Freight revenue was $23.2bn in 2024 [1].
  - Total operating revenue was $22.8bn in 2024 [1].
  - Union Pacific spent $2.4bn on compensation and benefits in 2024 [1].
  - Free cash flow was $1.5bn in 2024 [1].
  - Automotive made up about a quarter of 2024 freight revenue [1].
  - Operating expenses rose 3% in 2024 [1].
  - Intermodal volumes declined in 2024 [1].
  - Fuel expense fell in 2024 because the railroad moved fewer carloads [1].
  - Every commodity group grew its revenue in 2024 [1].
  - Industrial freight brought in $7.2bn in 2024 [1].
  - Jennifer Hamann is Union Pacific's CEO [1].
  - Fuel surcharge revenue fell by about 30% in 2024 [1].
  opinions:
  - We think pricing, not volume, will decide the next two years.
  - What would it take to get the operating ratio below 58%?
  - '**Next step:** benchmark terminal dwell against BNSF.'
  - We estimate that each point of operating ratio is worth about $240m of profit.
  - If coal falls another 20%, revenue would lose roughly $300m.
- report: wide/10k/nke-2025-FY.htm.gz
  part: tuning
  right:
  - Nike's FY25 revenue fell 10% to $46.3bn [1].
  - Gross margin contracted 190bp to 42.7% in fiscal 2025 [1].
  - NIKE Direct sales dropped 13% to $18.8bn in FY25, about 42% of brand revenue [1].
  - Shareholders received $5.3bn through buybacks and dividends in fiscal 2025 [1].
  - Inventory was flat at $7.5bn on 31 May 2025 [1].
  - ROIC fell to 20.2% in FY25 from 34.9% [1].
  - Converse sales were down 19% at $1.7bn in FY25 [1].
  - Diluted EPS was $2.16 in fiscal 2025, against $3.73 the year before [1].
  - Demand creation spending rose 9% to $4.7bn in FY25 [1].
  - Footwear makes up about two-thirds of NIKE Brand revenue [1].
  - Net margin fell to about 7% in FY25 from 11% in FY24 [1].
  - Marketing, which Nike calls demand creation, was about 10% of FY25 revenue [1].
  - The EBIT margin narrowed by 4.5 points in fiscal 2025 [1].
  - Revenue shrank by about $5bn in FY25 [1].
  - Jordan Brand lost about $1.4bn of sales in fiscal 2025 [1].
  - Wholesale is about 56% of total FY25 revenue [1].
  - Operating overhead was cut by nearly $900m in FY25 [1].
  - Heavier discounting was a main reason for the fall in gross margin in FY25 [1].
  - Nike is repositioning its digital business as a full-price platform [1].
  - Management expects new tariffs to raise its cost of sales [1].
  - Equipment was the only product line to grow in FY25 [1].
  - The effective tax rate rose in fiscal 2025 [1].
  wrong:
  - Net income was $5.7bn in fiscal 2025 [1].
  - Nike's total revenue was $44.7bn in FY25 [1].
  - Demand creation expense was $11.4bn in FY25 [1].
  - On a reported basis, wholesale revenue fell 6% in fiscal 2025 [1].
  - Apparel accounted for about half of FY25 revenue [1].
  - Gross margin widened by 190 basis points in FY25 [1].
  - Equipment revenue declined in fiscal 2025 [1].
  - Gross margin fell in FY25 mainly because of higher product costs [1].
  - John Donahoe is Nike's chief executive [1].
  - Women's revenue reached $23.2bn in FY25 [1].
  - Tariffs cost Nike $1bn in fiscal 2026 [1].
  - Converse's sales fell by about 40% in FY25 [1].
  opinions:
  - The turnaround looks under-priced to us, though China remains the swing factor.
  - How quickly can wholesale partners absorb the cleared inventory?
  - We recommend a markdown diagnostic as the first piece of work.
  - On our numbers, a 44% gross margin would add about $600m of profit.
  - Assuming tariffs stay, we see FY26 EPS near $1.70.
- report: wide/10k/jnj-2024-FY.htm.gz
  part: tuning
  right:
  - J&J's worldwide sales rose 4.3% to $88.8bn in 2024 [1].
  - Innovative Medicine sold $57.0bn in 2024, up 4.0% [1].
  - Darzalex is now an $11.7bn product, after growing 19.8% in 2024 [1].
  - Stelara sales slipped 4.6% to $10.4bn in 2024 [1].
  - US sales reached $50.3bn in 2024, versus $46.4bn in 2023 [1].
  - Oncology revenue grew 17.7% to $20.8bn in FY24 [1].
  - The largest wholesaler accounted for 20.5% of gross revenues in 2024 [1].
  - Carvykti nearly doubled in 2024, to $963m [1].
  - Currency cost 1.6 points of sales growth in 2024 [1].
  - The US generates about 57% of sales (2024) [1].
  - Innovative Medicine is roughly 64% of 2024 revenue [1].
  - Stelara made up almost 12% of group sales in 2024 [1].
  - Oncology added about $3.1bn of sales in 2024 [1].
  - R&D spending equalled about 19% of 2024 sales [1].
  - COVID-19 vaccine revenue fell by more than $900m in 2024 [1].
  - Biosimilars in Europe were behind Stelara's decline [1].
  - Immunology sales declined in 2024 [1].
  - Tremfya grew thanks to market growth and share gains [1].
  wrong:
  - Worldwide sales grew 6.5% in 2024 [1].
  - Johnson & Johnson's total sales were $57.0bn in 2024 [1].
  - Reported Innovative Medicine sales grew 5.7% in 2024 [1].
  - Imbruvica sales were $3.7bn in 2024 [1].
  - Neuroscience is about a quarter of 2024 sales [1].
  - Remicade sales rose 12.8% in 2024 [1].
  - International sales grew in 2024 [1].
  - Stelara's decline was caused by a product recall [1].
  - Joseph Wolk is the chief executive officer [1].
  opinions:
  - Stelara erosion is the issue that the market will focus on.
  - Ask how much of the oncology pipeline is already in guidance.
  - We estimate that Stelara could lose $4-5bn of sales by 2026.
- report: wide/8k/release_pdfs/COSTCO_2023Q3_EARNINGS.pdf.gz
  part: tuning
  right:
  - Costco's Q3 FY23 net sales rose 1.9% to $52.6bn [1].
  - Net income for the quarter was $1.30bn, or $2.93 a share [1].
  - Membership fees brought in $1.04bn in the third quarter of fiscal 2023 [1].
  - E-commerce comps fell 10% in Q3 FY23 [1].
  - Costco runs 853 warehouses, 587 of them in the US and Puerto Rico [1].
  - Exiting charter shipping cost $298m before tax in the quarter [1].
  - Cash stood at $12.5bn on 7 May 2023 [1].
  - Membership fee income grew about 6% year on year in Q3 FY23 [1].
  - The operating margin was about 3.1% in Q3 FY23 [1].
  - Membership fees equalled 62% of operating income in the third quarter [1].
  - Inventories are down about $1.6bn since August 2022 [1].
  - SG&A rose almost 8% in Q3 FY23 [1].
  - Operating income fell in the third quarter of fiscal 2023 [1].
  - Costco sells online in eight countries, including Japan and Australia [1].
  wrong:
  - Q3 FY23 net income was $1.35bn [1].
  - Total revenue in Q3 FY23 was $163.4bn [1].
  - Reported comparable sales grew 3.5% in Q3 FY23 [1].
  - SG&A was $1.68bn in the third quarter of fiscal 2023 [1].
  - Membership fees were about 5% of Q3 FY23 revenue [1].
  - US comparable sales rose 0.1% in the quarter [1].
  - Costco operates 107 warehouses in Mexico [1].
  - Cash and equivalents were $10.2bn on 7 May 2023 [1].
  opinions:
  - A fee increase looks overdue.
  - We would expect renewal rates to hold even at a 10% higher fee.
- report: wide/8k/release_pdfs/MCDONALDS_2023Q2_EARNINGS.pdf.gz
  part: tuning
  right:
  - McDonald's global comparable sales rose 11.7% in Q2 2023 [1].
  - US comps were up 10.3% in the second quarter [1].
  - Q2 2023 revenue grew 14% to $6.5bn [1].
  - Diluted EPS nearly doubled to $3.15 in Q2 2023 [1].
  - Restructuring cost $18m before tax in the quarter [1].
  - Digital sales in the top six markets topped $8bn in Q2 2023 [1].
  - Adjusted EPS was $3.17 in the second quarter of 2023 [1].
  - The operating margin was about 48% in Q2 2023 [1].
  - Net income rose by about $1.1bn year on year in Q2 2023 [1].
  - The UK and Germany led growth in the International Operated Markets [1].
  - Last year's quarter bore charges for the exit from Russia [1].
  wrong:
  - Q2 2023 revenue was $12.4bn [1].
  - GAAP diluted EPS was $3.17 in Q2 2023 [1].
  - Global comparable sales grew 14.0% in Q2 2023 [1].
  - Operating income was $2.3bn in the second quarter of 2023 [1].
  - Systemwide sales fell 12% in Q2 2023 [1].
  - CFO Chris Kempczinski credited the Accelerating the Arches strategy [1].
  opinions:
  - Price-led growth is unlikely to last.
  - If traffic turns negative, comps could halve by mid-2024.
- report: wide/10k/unh-2024-FY.htm.gz
  part: reporting
  right:
  - UnitedHealth's revenue passed $400bn in 2024, up 8% [1].
  - Premiums of $308.8bn made up 77% of 2024 revenue [1].
  - Operating profit was flat at $32.3bn [1].
  - Diluted EPS dropped 35% to $15.51 [1].
  - The medical care ratio worsened to 85.5% from 83.2% [1].
  - Medical costs grew 9%, to $264.2bn [1].
  - Operating margin slipped 60 basis points to 8.1% in 2024 [1].
  - Optum Rx grew 15% to $133.2bn [1].
  - Optum Insight's operating earnings fell 27% in 2024 [1].
  - Optum as a whole had revenue of $253bn [1].
  - Optum Health's operating margin improved to 7.4% [1].
  - The group booked a $7.1bn loss on the sale of its Brazil operations [1].
  - Medicaid membership fell 5% to 7.4 million [1].
  - Medicare & Retirement brought in $139.5bn, 47% of UnitedHealthcare's revenue [1].
  - Operating cash flow came to $24.2bn in 2024 [1].
  - Interest expense has nearly doubled since 2022, from $2.1bn to $3.9bn [1].
  - Return on equity was 15.9%, down from 27.0% a year earlier [1].
  - Revenue has compounded at 11% a year between 2022 and 2024 [1].
  - The effective tax rate rose to 24.1% [1].
  - The Change Healthcare cyberattack added to medical costs [1].
  - UnitedHealth sold its Brazilian business in February 2024 [1].
  - Net earnings fell by about a third in 2024 [1].
  - Product revenue was the fastest-growing of the three operating lines, at 18% [1].
  - UnitedHealthcare served 2.1 million more people in the US [1].
  - 'Optum now earns more than UnitedHealthcare: $16.7bn against $15.6bn [1].'
  wrong:
  - UnitedHealth's revenue was $371.6bn in 2024 [1].
  - Diluted EPS rose 35% to $15.51 [1].
  - The medical care ratio improved to 83.2% in 2024 [1].
  - Optum Health grew 15% to $133.2bn [1].
  - Optum Insight's operating margin was 22.5% in 2024 [1].
  - UnitedHealth's operating earnings were $15.6bn in 2024 [1].
  - Operating cash flow came to $24.2m in 2024 [1].
  - The group booked a $7.1bn gain on the sale of its Brazil operations [1].
  - Medicaid membership grew 5% in 2024 [1].
  - Premiums made up 87% of 2024 revenue [1].
  - Every Optum business grew its revenue in 2024 [1].
  - Medicaid redeterminations were caused by the Change Healthcare cyberattack [1].
  - Net earnings rose in 2024 [1].
  - UnitedHealth sold its Mexican business in February 2024 [1].
  - Medical costs were $246.2bn in 2024 [1].
  opinions:
  - The rise in the medical care ratio is the number to watch.
  - We would open the meeting with Optum Insight's recovery.
  - A one-point improvement in the care ratio would be worth roughly $3bn.
  - Is the Medicaid timing mismatch temporary?
  - Vertical integration makes UnitedHealth hard to attack.
- report: wide/10k/cl-2023-FY.htm.gz
  part: reporting
  right:
  - Colgate's net sales rose 8.5% to $19.5bn in 2023 [1].
  - Pricing added 10% while volume slipped 0.5% [1].
  - Organic sales grew 8.5% in 2023 [1].
  - Hill's Pet Nutrition had sales of $4.29bn, up 15.5% [1].
  - Hill's accounts for 22% of net sales [1].
  - Colgate holds 41.1% of the global toothpaste market [1].
  - Gross margin widened by 120 basis points to 58.2% [1].
  - Advertising spend climbed 18.7% to $2.37bn [1].
  - Advertising was 12.2% of sales, against 11.1% in 2022 [1].
  - SG&A rose 9% to $7.15bn [1].
  - Cash from operations jumped to $3.7bn from $2.6bn [1].
  - Capex was $705m in 2023 [1].
  - Free cash flow was about $3.0bn in 2023 [1].
  - Total debt stood at $8.5bn at the end of 2023 [1].
  - Management expects 2024 capex of about 3% of net sales [1].
  - Toothpaste share fell in North America [1].
  - Raw and packaging material costs took 480 basis points off gross margin [1].
  - Gross profit grew 11% in 2023 [1].
  wrong:
  - Colgate's net sales rose 10.5% in 2023 [1].
  - Hill's organic sales grew 15.5% in 2023 [1].
  - Colgate holds 31.5% of the global toothpaste market [1].
  - Gross margin narrowed to 57.0% in 2023 [1].
  - Advertising spend was $1,997m in 2023 [1].
  - Capex was $750m in 2023 [1].
  - Colgate spent 3.0% of net sales on capex in 2024 [1].
  - Total debt rose in 2023 [1].
  - Toothpaste share rose in North America [1].
  - Colgate's net sales were $15.2bn in 2023 [1].
  - Volume grew 0.5% in 2023 [1].
  opinions:
  - Growth that is all price looks fragile.
  - Ask how much of the advertising step-up is permanent.
  - Assuming 5% growth, Hill's would reach $4.5bn in 2024.
  - Pet food is the most attractive part of the portfolio.
- report: wide/10k/abt-2023-FY.htm.gz
  part: reporting
  right:
  - Abbott employs about 114,000 people [1].
  - Some 69% of staff work outside the US [1].
  - Women hold 42% of management roles [1].
  - Abbott is active in more than 160 countries [1].
  - There are no significant seasonal aspects to Abbott's business [1].
  - No single customer is material to Abbott [1].
  - Abbott runs ten employee networks [1].
  wrong:
  - Abbott employs about 141,000 people [1].
  - Women make up 69% of Abbott's global workforce [1].
  - Abbott's business is highly seasonal [1].
  - Abbott depends on a single customer [1].
  opinions:
  - Talent is unlikely to be the constraint here.
  - Benchmark the share of women in management against peers.
