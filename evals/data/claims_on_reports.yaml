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
  part: tuning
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
  part: tuning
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
  part: tuning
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
- report: wide/10k/wmt-2025-FY.htm.gz
  part: tuning
  right:
  - Walmart's total revenue climbed 5.1% to $681bn in FY25 [1].
  - '**International:** net sales of $121.9bn in fiscal 2025, up 6.3% despite a $3.2bn currency headwind [1].'
  - US comps slowed to 4.8% in FY25 from 5.5% the year before [1].
  - Diluted EPS jumped to $2.41 in fiscal 2025 from $1.91 [1].
  - The group ran 10,771 stores and clubs at the end of FY25 [1].
  - The effective tax rate eased to 23.4% in FY25 [1].
  - Sam's Club earned an operating margin of just 2.7% in fiscal 2025 [1].
  - Walmart paid a net $1.9bn for VIZIO and raised $3.6bn by selling its JD.com stake [1].
  - E-commerce added about 2.9 points to US comps in FY25 [1].
  - Operating income grew 8.6% in FY25, comfortably ahead of sales [1].
  - Walmart U.S. generates roughly 69% of net sales (FY25) [1].
  - The US segment contributes about four-fifths of FY25 operating income [1].
  - Operating margin has widened by about 100bp since FY23 [1].
  - Operating cash flow was up only 2% in fiscal 2025 [1].
  - Membership and other income grew about 17% in FY25 [1].
  - International operating income has risen by some 85% in two years, to $5.5bn in FY25 [1].
  - Walmart added a net 155 units during fiscal 2025 [1].
  - US growth in FY25 came from more transactions and units, led by grocery and health and wellness [1].
  - Bigger bonuses, marketing and depreciation pushed up the FY25 expense ratio [1].
  - Cheaper fuel held back Sam's Club's sales growth in fiscal 2025 [1].
  - Every international market delivered positive comps in FY25 [1].
  - Walmart normally runs with negative working capital [1].
  - Capex is guided to $21-25bn for FY26 [1].
  - Management expects its liquidity to cover dividends and buybacks for at least the next 12 months [1].
  wrong:
  - Walmart's operating income was $27.0bn in fiscal 2025 [1].
  - Walmart's net sales came to $462.4bn in FY25 [1].
  - The group's gross margin was 27.2% in FY25 [1].
  - Net income reached $29.3bn in fiscal 2025 [1].
  - Sam's Club grew reported net sales 6.3% in FY25 [1].
  - Walmart spent $25bn on capex in fiscal 2026 [1].
  - International makes up about a third of FY25 net sales [1].
  - The US store count rose in fiscal 2025 [1].
  - Currency movements lifted FY25 net sales by $3.2bn [1].
  - The FY25 gross margin gain was mainly due to a richer merchandise mix [1].
  - Walmart sold its stake in Flipkart for $3.6bn in FY25 [1].
  - Operating expenses fell as a share of sales in all three segments in FY25 [1].
  - Cash and equivalents increased during fiscal 2025 [1].
  opinions:
  - Advertising and membership are the real margin story here.
  - We would lead with supply-chain automation rather than pricing.
  - How much of the e-commerce growth is cannibalising the stores?
  - A 20bp improvement in the expense ratio would be worth roughly $1.3bn a year.
  - Our base case has International reaching $150bn of sales by FY28.
- report: edgar/10k/tsla-10-k-2025-01-30.html.gz
  part: tuning
  right:
  - Tesla's revenue was nearly flat in 2024 at $97.7bn [1].
  - Net income attributable to shareholders more than halved to $7.1bn in 2024 [1].
  - '**Energy:** revenue surged 67% to $10.1bn in 2024 [1].'
  - Regulatory credits brought in $2.8bn in 2024, 54% more than in 2023 [1].
  - Automotive gross margin slipped to 18.4% in 2024 from 19.4% [1].
  - Tesla delivered about 1.79 million vehicles in 2024 [1].
  - Storage deployments reached 31.4 GWh in 2024 [1].
  - The company closed 2024 with $36.6bn of cash and investments [1].
  - Restructuring cost $684m in 2024, $583m of it for severance [1].
  - Free cash flow was about $3.6bn in 2024 [1].
  - Cars still account for about 79% of 2024 revenue [1].
  - Capex rose 27% in 2024 and absorbed three-quarters of operating cash flow [1].
  - Gross margin has dropped 7.7 points since 2022 [1].
  - Regulatory credits were equal to about 39% of 2024 net income [1].
  - R&D ran at 4.6% of revenue in 2024 [1].
  - Energy gross profit more than doubled in 2024 [1].
  - Services and other revenue has grown about 73% between 2022 and 2024 [1].
  - Price cuts and cheap financing were the main reason car sales revenue fell in 2024 [1].
  - Demand for credits rose because rival carmakers scaled back their EV plans [1].
  - The 2024 increase in R&D was mostly driven by AI programmes [1].
  - The Semi is in pilot production in Nevada [1].
  - Tesla does not normally hedge its currency risk [1].
  - Tesla expects operating cash flow to stay positive [1].
  - Management says it could slow capex if demand weakens [1].
  wrong:
  - Tesla's operating cash flow was $13.3bn in 2024 [1].
  - Total revenue fell 6% in 2024 [1].
  - Tesla's overall gross margin was 26.2% in 2024 [1].
  - R&D spending came to $5.15bn in 2024 [1].
  - Tesla produced 1,789,000 vehicles in 2024 [1].
  - Energy now contributes a quarter of revenue (2024) [1].
  - Gross profit grew in 2024 [1].
  - Automotive leasing revenue was up 14% in 2024 [1].
  - Automotive gross margin fell in 2024 because of higher raw material costs [1].
  - The Cybercab is in production in Texas [1].
  - Tesla released $6.5bn of its tax valuation allowance in 2024 [1].
  - Every revenue line grew in 2024 [1].
  - SG&A doubled between 2022 and 2024 [1].
  opinions:
  - The energy business deserves far more board attention than it gets.
  - Stress-test the plan against the loss of regulatory credits.
  - In our view the valuation rests on autonomy, not on cars.
  - Assuming credits fall to zero, operating profit would shrink by around 40%.
  - We pencil in 2.0m deliveries for 2026.
- report: wide/10q/nvda-2026-Q2.htm.gz
  part: tuning
  right:
  - Q2 FY26 revenue was $46.7bn, up 56% year on year and 6% on the previous quarter [1].
  - Data Center sales hit $41.1bn in the quarter [1].
  - Networking almost doubled from a year earlier, to $7.3bn in Q2 FY26 [1].
  - Gross margin recovered to 72.4% in Q2 from 60.5% in Q1 [1].
  - NVIDIA took a $4.5bn charge on H20 inventory in the first quarter of FY26 [1].
  - One direct customer accounted for 23% of Q2 FY26 revenue [1].
  - Data Center is about 88% of Q2 FY26 revenue [1].
  - First-half FY26 revenue grew by almost $35bn [1].
  - The two biggest direct customers together made up 39% of second-quarter revenue [1].
  - Net margin was about 57% in Q2 FY26 [1].
  - Graphics earned an operating margin of about 41% in the second quarter of FY26 [1].
  - R&D accounts for nearly 80% of Q2 FY26 operating expenses [1].
  - No H20 chips were sold to customers in China during Q2 FY26 [1].
  - Self-driving platforms drove the growth in Automotive [1].
  - NVIDIA assigns revenue to countries by where the direct customer is billed [1].
  wrong:
  - NVIDIA's net income was $18.8bn in Q2 FY26 [1].
  - Revenue for the second quarter of FY26 was $90.8bn [1].
  - Total revenue grew 98% year on year in Q2 FY26 [1].
  - The operating margin was 72.4% in Q2 FY26 [1].
  - Gross margin improved year on year in Q2 FY26 [1].
  - Data Center compute revenue rose 1% sequentially in Q2 FY26 [1].
  - Gaming growth in the quarter was driven by Hopper [1].
  - Cloud providers account for about 50% of total revenue [1].
  opinions:
  - Customer concentration is the risk we would raise first.
  - China looks like an option rather than a base-case market.
  - At this pace, FY26 revenue could top $200bn.
- report: wide/8k/release_pdfs/PG_E_2023_EARNINGS-dated-2023-07-27.pdf.gz
  part: tuning
  right:
  - PG&E earned $406m, or $0.19 a share, in Q2 2023 [1].
  - Core EPS slipped to $0.23 in the second quarter of 2023 from $0.25 a year earlier [1].
  - The utility serves 16 million people in California [1].
  - Operating revenue grew about 3% in Q2 2023 [1].
  - Interest expense jumped 56% year on year in Q2 2023 [1].
  - Electricity provides roughly 73% of second-quarter 2023 revenue [1].
  - Lower bankruptcy and wildfire costs explain most of the rise in GAAP earnings [1].
  - Core EPS guidance for 2023 is unchanged at $1.19-1.23 [1].
  - PG&E does not expect to need new equity through 2024 [1].
  wrong:
  - GAAP earnings were $494m in Q2 2023 [1].
  - PG&E delivered core EPS of $1.23 in 2023 [1].
  - Operating revenues were $11.5bn in the second quarter of 2023 [1].
  - Core earnings rose in Q2 2023 [1].
  - Patti Poppe is PG&E's CFO [1].
  - Natural gas revenue was $3.85bn in Q2 2023 [1].
  opinions:
  - Wildfire liability remains the swing factor for the equity story.
  - Ask how undergrounding will be funded without new shares.
- report: wide/20f/philips-6k-2023-01-30.htm
  part: tuning
  right:
  - Philips had sales of €17.8bn in 2022 and about 77,000 staff [1].
  - A further 6,000 jobs will go by 2025, 3,000 of them in 2023 [1].
  - R&D absorbed 10.5% of sales in 2022 [1].
  - In all, Philips is cutting 10,000 roles [1].
  - Jeff DiLullo takes over from Vitor Rocha in North America [1].
  - The US Department of Justice is investigating the Respironics recall [1].
  - Philips targets a low-teens adjusted EBITA margin by 2025 [1].
  wrong:
  - Philips spent 9% of sales on R&D in 2022 [1].
  - Philips has completed the Respironics recall [1].
  - Abhijit Bhattacharya is the CEO of Philips [1].
  - Philips cut 6,000 jobs in 2022 [1].
  opinions:
  - The plan is credible on cost but thin on growth.
  - We estimate the job cuts will save €600-700m a year.
- report: wide/transcripts/rwe-q2-2020.txt
  part: tuning
  right:
  - RWE's core adjusted EBITDA rose 9% to €1.5bn in H1 2020 [1].
  - Net debt stands at €7.8bn, about €900m lower than at Q1 [1].
  - Offshore wind delivered adjusted EBITDA of €585m, up 19% [1].
  - RWE agreed to pay €402.5m for Nordex's 2.7 GW pipeline [1].
  - Adjusted net income was €795m in the first half [1].
  - The E.ON asset swap has now closed [1].
  - The dividend is targeted to rise to 85 cents a share [1].
  wrong:
  - Group adjusted EBITDA was €1.5bn in H1 2020 [1].
  - RWE reported net income of €795m under IFRS [1].
  - Offshore wind's adjusted EBITDA was €273m in H1 [1].
  - RWE bought the Georgia biomass business for $175m [1].
  opinions:
  - RWE is turning into a renewables major faster than the market appreciates.
- report: edgar/10k/googl-10-k-2025-02-05.html.gz
  part: tuning
  right:
  - Alphabet's revenue rose 14% to $350bn in 2024, or 15% in constant currency [1].
  - '**Cloud:** sales of $43.2bn in 2024, up 31% [1].'
  - Net income passed $100bn in 2024, a rise of 36% [1].
  - The operating margin widened to 32% in 2024 from 27% [1].
  - Alphabet spent $62bn on buybacks and $7.4bn on dividends in 2024 [1].
  - Headcount stood at about 183,000 at year-end 2024 [1].
  - Traffic acquisition costs were $54.9bn in 2024 [1].
  - Other Bets lost $4.4bn in 2024 on revenue of $1.6bn [1].
  - Paid clicks grew 5% in 2024 and cost-per-click 7% [1].
  - Advertising still supplies about three-quarters of 2024 revenue [1].
  - Free cash flow came to roughly $73bn in 2024 [1].
  - Cloud's operating profit more than tripled in 2024 [1].
  - Google Cloud ran at an operating margin of about 14% in 2024 [1].
  - Capex equalled 15% of revenue in 2024 [1].
  - YouTube advertising grew almost 15% in 2024 [1].
  - Shareholder returns of about $69bn used more than half of 2024 operating cash flow [1].
  - Search contributed $23bn of the $43bn increase in 2024 revenue [1].
  - Alphabet began paying a dividend in June 2024 [1].
  - A weak yen held back APAC growth in 2024 [1].
  - Subscription growth came mainly from paid YouTube services and Google One [1].
  - Network was the only advertising line to shrink in 2024 [1].
  - G&A fell in 2024, mostly because of lower legal charges [1].
  wrong:
  - Alphabet's operating income was $84.3bn in 2024 [1].
  - Group operating income reached $121.3bn in 2024 [1].
  - Alphabet's revenue grew 31% in 2024 [1].
  - R&D spending was $27.8bn in 2024 [1].
  - Reported APAC revenue grew 13% in 2024 [1].
  - Cloud makes up about a quarter of 2024 revenue [1].
  - Google Network revenue increased in 2024 [1].
  - Other Bets narrowed its operating loss in 2024 [1].
  - Google Cloud's 2024 revenue growth was driven mainly by Workspace [1].
  - R&D rose in 2024 because of higher office space charges [1].
  - Ruth Porat is Alphabet's chief executive [1].
  - All three segments were profitable in 2024 [1].
  - EMEA is Alphabet's largest region, with 49% of 2024 revenue [1].
  opinions:
  - Search economics are more exposed to AI than the 2024 numbers suggest.
  - Benchmark Cloud margins against AWS before the meeting.
  - Is the capex step-up reversible if demand disappoints?
  - We see Cloud at around $55bn of revenue in 2025.
  - If TAC fell by a fifth, operating income would gain about $11bn.
- report: office/filings/MICROSOFT_2023_10K.pdf.gz
  part: tuning
  right:
  - Microsoft grew revenue 7% to $211.9bn in FY23 [1].
  - Azure and other cloud services grew 29% in fiscal 2023 [1].
  - Net income slipped 1% to $72.4bn in FY23 [1].
  - Adjusted EPS was $9.81 in FY23, against $9.68 on a GAAP basis [1].
  - '**PCs:** Windows OEM revenue dropped 25% in FY23 [1].'
  - Microsoft 365 had 67 million consumer subscribers, 12% more than a year earlier [1].
  - The tax rate rose to 19% in FY23 from 13% [1].
  - R&D spend reached $27.2bn in FY23, or 13% of revenue [1].
  - The Q2 charge cut FY23 operating income by $1.2bn [1].
  - Intelligent Cloud is the largest segment, at 41% of FY23 revenue [1].
  - The operating margin was just under 42% in FY23 [1].
  - Productivity and Business Processes earned a margin of about 49% in fiscal 2023 [1].
  - Gross margin was about 69% in FY23 [1].
  - More Personal Computing lost about $5bn of revenue in FY23 [1].
  - Sales and marketing plus G&A came to about $30bn in FY23 [1].
  - Net margin narrowed by about 2.5 points in FY23 [1].
  - Intelligent Cloud generated 43% of FY23 operating income [1].
  - LinkedIn's growth in FY23 was led by Talent Solutions [1].
  - Weak PC demand and high channel inventory hit the Devices business [1].
  - Severance and an Irish privacy charge pushed G&A up in FY23 [1].
  - A change in accounting estimate flattered FY23 gross margin [1].
  - Currency was a drag on FY23 revenue [1].
  wrong:
  - Microsoft's operating income was $83.4bn in FY23 [1].
  - Microsoft's revenue grew 17% in fiscal 2023 [1].
  - GAAP net income was $73.3bn in FY23 [1].
  - Reported EPS rose 7% in FY23 [1].
  - Sales and marketing cost $27.2bn in FY23 [1].
  - The company-wide gross margin was 72% in FY23 [1].
  - More Personal Computing accounts for about 40% of FY23 revenue [1].
  - Gaming revenue rose 5% in FY23 [1].
  - Net income increased in fiscal 2023 [1].
  - Revenue growth in FY23 was driven by More Personal Computing [1].
  - All three segments grew in FY23 [1].
  - Amy Hood is Microsoft's CEO [1].
  - Microsoft completed its acquisition of Activision Blizzard in FY23 [1].
  opinions:
  - The PC slump matters less than the headlines imply.
  - We recommend opening with AI capacity planning.
  - Copilot could add $10bn of revenue by FY26, on our numbers.
- report: wide/10k/mcd-2023-FY.htm.gz
  part: tuning
  right:
  - McDonald's global comps rose 9.0% in 2023, with the US up 8.7% [1].
  - Systemwide sales reached $129.5bn in 2023 [1].
  - Operating income jumped 24% to $11.6bn in 2023 [1].
  - EPS grew 39% to $11.56 in 2023 [1].
  - Free cash flow was $7.3bn in 2023, up 32% [1].
  - McDonald's handed $7.6bn back to shareholders in 2023 [1].
  - Leaving Russia cost $1.28bn before tax in 2022 [1].
  - Franchised restaurants provide about 61% of 2023 revenue [1].
  - The net margin was 33% in 2023 [1].
  - Interest was covered about 8.6 times by operating income in 2023 [1].
  - Revenue is only about 10% above its 2021 level [1].
  - Capex took a quarter of 2023 operating cash flow [1].
  - Menu price increases drove US comparable sales in 2023 [1].
  - The war in the Middle East began to hurt sales in Q4 2023 [1].
  - McDonald's guides to capex of $2.5-2.7bn for 2024 [1].
  - The company is aiming for 50,000 restaurants by 2027 [1].
  - It expects a 2024 tax rate of 20-22% [1].
  wrong:
  - McDonald's revenue was $129.5bn in 2023 [1].
  - The operating margin was 40% in 2023 [1].
  - Global comparable sales rose 8.7% in 2023 [1].
  - McDonald's opened more than 2,100 restaurants in 2024 [1].
  - Operating cash flow was $7.3bn in 2023 [1].
  - Net income doubled in 2023 [1].
  - Interest expense fell in 2023 [1].
  - McDonald's booked a $271m gain on the sale of its Russian business [1].
  - International Operated comps were led by France and Australia in 2023 [1].
  opinions:
  - Pricing has probably run its course as a growth lever.
  - Franchisee economics deserve a closer look.
  - We estimate each point of comps is worth $150m of operating profit.
- report: wide/10q/trv-2023-Q3.htm.gz
  part: tuning
  right:
  - Travelers earned $404m in Q3 2023, down from $454m [1].
  - The combined ratio worsened to 101.0% in the third quarter of 2023 from 98.2% [1].
  - Catastrophes cost $850m before tax in Q3 2023 [1].
  - Book value per share was $87.47 at the end of September 2023 [1].
  - Net investment income grew about 30% year on year in Q3 2023 [1].
  - Premiums make up 91% of Q3 2023 revenue [1].
  - Nine-month net income is down by a third [1].
  - Personal Insurance ran a combined ratio of 110% in Q3 2023 [1].
  wrong:
  - Travelers' combined ratio was 110.0% in Q3 2023 [1].
  - Net income was $1.37bn in the third quarter of 2023 [1].
  - Travelers bought back $333m of stock in Q3 2023 [1].
  - Net investment income fell in Q3 2023 [1].
  - Prior-year reserve development was favourable by $154m in Q3 2023 [1].
  opinions:
  - Personal lines repricing is the story to watch into 2024.
- report: wide/8k/bke-2024-11-22/bke20241122-8kexhibit.htm.gz
  part: tuning
  right:
  - Buckle's Q3 FY24 sales fell 3.2% to $293.6m [1].
  - Online sales edged up 1.1% in the quarter, to $46.6m [1].
  - Buckle runs 445 stores across 42 states [1].
  - Gross margin was 47.7% in the third quarter of fiscal 2024 [1].
  - Online is about 16% of Q3 FY24 sales [1].
  - Third-quarter net income dropped nearly 15% [1].
  - Inventory was about 2% lower than a year earlier [1].
  wrong:
  - Comparable sales fell 5.4% in Q3 FY24 [1].
  - Diluted EPS was $0.89 in Q3 FY24 [1].
  - Buckle's operating income was $140.1m in the third quarter of fiscal 2024 [1].
  - Selling expenses declined in Q3 FY24 [1].
  opinions:
  - A debt-free balance sheet leaves room for another special dividend.
- report: wide/report_pdfs/tradition-2022.pdf.gz
  part: tuning
  right:
  - Tradition's reported revenue was CHF 947.4m in 2022 [1].
  - Group-share net profit rose to CHF 89.1m in 2022 from CHF 65.3m [1].
  - Return on equity improved to 22% in 2022 [1].
  - The broker has about 1,500 brokers in over 30 countries [1].
  - Market capitalisation was about CHF 775m at the end of 2022 [1].
  - Operating profit grew about 29% in 2022 [1].
  - The board is proposing a cash dividend of CHF 5.50 a share [1].
  wrong:
  - Reported operating profit was CHF 130.3m in 2022 [1].
  - Net profit attributable to shareholders was CHF 65.3m in 2022 [1].
  - The share price fell 16.7% in 2022 [1].
  - Tradition was founded in Geneva in 1959 [1].
  opinions:
  - The thin free float will put off most institutions.
- report: wide/10k/adbe-2024-FY.htm.gz
  part: tuning
  right:
  - Adobe's FY24 revenue grew 11% to $21.5bn [1].
  - '**ARR:** Digital Media exited fiscal 2024 at $17.33bn, having added $2.0bn [1].'
  - Document Cloud was the faster grower in FY24, up 18% to $3.2bn [1].
  - Walking away from Figma cost a $1bn break fee in fiscal 2024 [1].
  - Subscriptions bring in 95% of FY24 revenue [1].
  - Operations threw off $8.1bn of cash in FY24, 10% more than the year before [1].
  - RPO stood at just under $20bn at the end of fiscal 2024 [1].
  - EMEA grew 14% in FY24, against 6% for APAC [1].
  - Currency shaved roughly $45m off FY24 revenue [1].
  - Gross margin was about 89% in fiscal 2024 [1].
  - Creative Cloud accounts for four-fifths of Digital Media revenue (FY24) [1].
  - Revenue has compounded at about 10.5% a year since FY22 [1].
  - Net margin slipped by about two points in FY24, to roughly 26% [1].
  - Adobe spends about $1.8bn more on sales and marketing than on R&D (FY24) [1].
  - Without the Figma fee, operating expenses rose less than 10% in FY24 [1].
  - Operating cash flow was about 1.4 times net income in fiscal 2024 [1].
  - Product revenue has shrunk by more than a quarter between FY22 and FY24 [1].
  - Revenue rose in every region in fiscal 2024 [1].
  - Publishing and Advertising was the only segment to shrink in FY24 [1].
  - Higher pay and hosting costs drove the FY24 rise in R&D [1].
  - The Figma termination fee was the main reason operating expenses jumped in FY24 [1].
  wrong:
  - Adobe's net income was $5.43bn in fiscal 2024 [1].
  - Adobe's total revenue was $15.9bn in FY24 [1].
  - Group revenue grew 18% in fiscal 2024 [1].
  - R&D came to $5.8bn in FY24 [1].
  - Digital Experience contributes about 40% of FY24 revenue [1].
  - Product revenue grew in fiscal 2024 [1].
  - Operating expenses rose in FY24 mainly because of AI training costs [1].
  - Adobe received a $1bn termination fee from Figma in FY24 [1].
  - All three segments grew in FY24 [1].
  - Digital Media ARR was $19.96bn at the end of FY24 [1].
  - Cost of revenue rose about 11% in FY24 [1].
  - Dan Durn is Adobe's CEO [1].
  opinions:
  - Generative AI is as much a threat to Creative Cloud as an upsell.
  - Probe how Firefly credits are converting into paid plans.
  - We put FY25 revenue at roughly $23.5bn.
  - If churn rose by a point, ARR would be about $170m lower.
- report: wide/10q/pg-2025-Q3.htm.gz
  part: tuning
  right:
  - P&G's sales dipped 2% to $19.8bn in the March 2025 quarter, though organic sales rose 1% [1].
  - The operating margin improved 90bp to 23.0% in Q3 FY25 [1].
  - Productivity savings added 160bp to third-quarter gross margin [1].
  - Nine-month core EPS was $5.35, up 3% [1].
  - The tax rate rose to 18.6% in the quarter from 17.7% [1].
  - Russia is less than 2% of sales [1].
  - Quarterly net earnings were flat at $3.8bn [1].
  - Operating income covered interest expense about 21 times in Q3 FY25 [1].
  - The operating margin for the first nine months of FY25 was about 25% [1].
  - Sales were about $420m lower than in Q3 FY24 [1].
  - Lower marketing and overhead spending drove the fall in SG&A in the quarter [1].
  - Restructuring in Argentina weighed on nine-month earnings [1].
  wrong:
  - P&G's net sales were $63.4bn in Q3 FY25 [1].
  - Reported sales grew 1% in the March 2025 quarter [1].
  - Diluted EPS for the nine months was $5.35 [1].
  - Gross margin widened in Q3 FY25 [1].
  - Third-quarter gross margin fell because of lower pricing [1].
  - Interest expense was $111m in the quarter [1].
  - Grooming sales fell 4% in Q3 FY25 [1].
  opinions:
  - Margin gains that come from cutting marketing rarely last.
  - Tariffs could cost 50-100bp of gross margin next year.
- report: wide/10k/jpm-2021-FY.htm.gz
  part: tuning
  right:
  - JPMorgan's 2021 net income soared 66% to $48.3bn on revenue of $121.6bn [1].
  - '**Returns:** ROTCE of 23% in 2021, up from 14% [1].'
  - The bank released $12.1bn of credit reserves in 2021 [1].
  - Net interest income fell 4% to $52.3bn in 2021 [1].
  - The CET1 ratio held at 13.1% at the end of 2021 [1].
  - Investment banking fees climbed 41% to $13.4bn in 2021 [1].
  - Assets under management reached $3.1 trillion in 2021, up 15% [1].
  - Average deposits swelled by 23% in 2021 [1].
  - Costs absorbed about 59% of revenue in 2021 [1].
  - Net interest income makes up 43% of 2021 revenue [1].
  - Noninterest expense rose by $4.7bn in 2021 [1].
  - Pre-provision profit was down about $3bn on 2020 [1].
  - Lower market rates drove the 2021 decline in net interest income [1].
  - Daniel Pinto became sole president and COO in January 2022 [1].
  - JPMorgan has agreed to buy about 49% of Viva Wallet [1].
  wrong:
  - JPMorgan's net income was $29.1bn in 2021 [1].
  - The firm's return on equity was 41% in 2021 [1].
  - Return on common equity was 23% in 2021 [1].
  - Book value per share was $71.53 at the end of 2021 [1].
  - Markets revenue rose 7% in 2021 [1].
  - Noninterest revenue rose in 2021 thanks to higher Markets revenue [1].
  - JPMorgan acquired 49% of Viva Wallet in 2021 [1].
  - Revenue grew by a fifth in 2021 [1].
  - Pre-provision profit increased in 2021 [1].
  opinions:
  - Reserve releases flatter the year, and we would strip them out.
  - What is the payback on the technology budget?
  - Normalised credit costs might take $12-15bn off pre-tax profit.
- report: wide/report_pdfs/seiko-epson-2022.pdf.gz
  part: tuning
  right:
  - Epson's revenue rose 13.4% to ¥1,129bn in the year to March 2022 [1].
  - Business profit climbed 45% to ¥89.6bn [1].
  - Printing Solutions sold ¥780bn, 12.8% more than the year before [1].
  - Net profit roughly tripled in the year to March 2022 [1].
  - Printing is about 69% of group revenue [1].
  - Gross margin was about 37% in the year ended March 2022 [1].
  - Chip shortages and shipping delays limited product supply [1].
  wrong:
  - Epson's revenue was ¥779.9bn in the year to March 2022 [1].
  - Profit before tax was ¥44.9bn in the year ended March 2022 [1].
  - Visual Communications revenue fell 12.4% [1].
  - Operating profit was ¥89.6bn in the year to March 2022 [1].
  opinions:
  - A weak yen is doing more for Epson than its strategy is.
- report: wide/report_pdfs/mercia-2022.pdf.gz
  part: tuning
  right:
  - Mercia's pre-tax profit fell to £27.4m in FY22 from £34.0m [1].
  - Adjusted operating profit more than doubled to £8.4m in FY22 [1].
  - Assets under management stood at about £959m in March 2022 [1].
  - Selling Faradion brought in £19.4m [1].
  - Net assets grew 14% in FY22, to £200.6m [1].
  - Performance fees dropped by about 38% in FY22 [1].
  - The board proposes a final dividend of 0.5p a share [1].
  - Mercia opened an office in Bristol [1].
  wrong:
  - Mercia's statutory operating profit was £8.4m in FY22 [1].
  - Net assets were £176.0m at 31 March 2022 [1].
  - Pre-tax profit rose in FY22 [1].
  - Mercia sold nDreams for £19.4m [1].
  - Martin Glanfield is Mercia's chief executive [1].
  opinions:
  - Earnings quality is poor while fair-value gains dominate.
- report: wide/report_pdfs/commerzbank-2022.pdf.gz
  part: tuning
  right:
  - Commerzbank's operating profit jumped to €2.1bn in 2022 from €1.2bn [1].
  - Net interest income surged by a third to €6.5bn in 2022 [1].
  - '**Capital:** the CET1 ratio ended 2022 at 14.1%, up from 13.6% [1].'
  - The bank cut operating costs by 6.2% in 2022, to €5.84bn [1].
  - Total assets stood at €477bn at year-end 2022 [1].
  - mBank set aside €650m for Swiss franc mortgages in 2022 [1].
  - EPS more than quadrupled to €0.99 in 2022 [1].
  - Full-time headcount fell by about 2,300 during 2022 [1].
  - Fee income slipped about 2% in 2022 [1].
  - Risk-weighted assets shrank almost 4% in 2022 [1].
  - Personnel costs make up some 58% of 2022 operating expenses [1].
  - Restructuring charges dropped by nearly €1bn in 2022 [1].
  - Higher Polish interest rates lifted mBank's interest income [1].
  - The war in Ukraine was the main reason for the heavier 2022 risk result [1].
  wrong:
  - Commerzbank's operating profit was €1,183m in 2022 [1].
  - The CET1 ratio was 18.9% at the end of 2022 [1].
  - Net commission income was €6.46bn in 2022 [1].
  - The leverage ratio improved in 2022 [1].
  - Commerzbank had 25,734 full-time staff in total at the end of 2022 [1].
  - Operating expenses rose 6.2% in 2022 [1].
  - Net interest income doubled in 2022 [1].
  - Total assets declined during 2022 [1].
  opinions:
  - The earnings recovery owes more to the ECB than to the strategy.
  - We assume deposit betas reach 35% next year.
- report: wide/10q/aapl-0000320193-25-000057/aapl-20250329.htm.gz
  part: tuning
  right:
  - Apple's Q2 FY25 sales grew 5% to $95.4bn [1].
  - Services rose 12% to $26.6bn in the March 2025 quarter [1].
  - '**China:** down 2% in Q2 FY25 and 7% over the first half [1].'
  - Gross margin reached 47.1% in Q2 FY25, up half a point [1].
  - Japan was the fastest-growing region in the second quarter, at 17% [1].
  - iPhone still makes up about 49% of Q2 FY25 sales [1].
  - Services delivers 45% of second-quarter gross profit on 28% of sales [1].
  - R&D spending grew about 8% year on year in Q2 FY25 [1].
  - Services contributed $2.8bn of additional revenue in Q2 FY25 [1].
  - Wearables was the only category to decline in Q2 FY25 [1].
  - iPad Air drove iPad's growth in the quarter [1].
  - A weak yen held back Japanese sales in Q2 FY25 [1].
  wrong:
  - Apple's net sales were $219.7bn in Q2 FY25 [1].
  - Apple's overall gross margin was 75.7% in Q2 FY25 [1].
  - Greater China sales grew 2% in Q2 FY25 [1].
  - SG&A was $8.55bn in Q2 FY25 [1].
  - The effective tax rate was 21% in Q2 FY25 [1].
  - Services growth in Q2 FY25 was driven by AppleCare [1].
  - Every region grew in Q2 FY25 [1].
  - Mac accounts for about a fifth of Q2 FY25 sales [1].
  opinions:
  - Tariff exposure is the question the quarter does not answer.
  - A 10% tariff on US iPhones would cost perhaps $4bn a year.
- report: wide/10k/brk-2022-FY.htm.gz
  part: tuning
  right:
  - Berkshire swung to a net loss of $22.8bn in 2022, from a profit of $89.8bn in 2021 [1].
  - Investment losses came to $53.6bn after tax in 2022 [1].
  - Insurance underwriting lost $90m after tax in 2022 [1].
  - Catastrophes cost about $2.4bn after tax in 2022 [1].
  - Utilities and energy earnings rose 9.3% in 2022 [1].
  - Insurance investment income grew about 35% in 2022 [1].
  - The railroad earned $5.9bn in 2022, little changed on 2021 [1].
  - Worse auto claims at GEICO hurt 2022 underwriting [1].
  - Berkshire runs its businesses in a highly decentralised way [1].
  wrong:
  - Berkshire earned $22.8bn in 2022 [1].
  - Underwriting made an after-tax profit of $728m in 2022 [1].
  - BNSF's earnings rose 16.1% in 2022 [1].
  - Manufacturing, service and retailing earnings fell 12.5% in 2022 [1].
  - Insurance investment income rose in 2022 because of lower interest rates [1].
  opinions:
  - GAAP earnings are close to meaningless for Berkshire.
- report: wide/10k/american-water-2020.pdf.gz
  part: tuning
  right:
  - American Water's revenue rose 4.6% to $3.78bn in 2020 [1].
  - Diluted EPS climbed to $3.91 in 2020 from $3.43 [1].
  - The company invested $1.9bn in 2020, mostly in its regulated utilities [1].
  - Acquisitions added about 37,800 customers in 2020 [1].
  - Rate increases were worth $122m of revenue in 2020 [1].
  - The Regulated Businesses generate 86% of 2020 revenue [1].
  - The operating margin was 33% in 2020 [1].
  - Net income has grown 25% since 2018 [1].
  - The effective tax rate was about 23% in 2020 [1].
  - Liberty has agreed to buy the New York subsidiary for about $608m [1].
  - Working from home lifted residential demand in 2020 [1].
  wrong:
  - American Water's total revenue was $3,255m in 2020 [1].
  - Net income was $621m in 2020 [1].
  - Depreciation and amortisation came to $303m in 2020 [1].
  - American Water received $608m for its New York business in 2020 [1].
  - Commercial water revenue grew in 2020 [1].
  - Organic growth added 37,800 customers in 2020 [1].
  opinions:
  - Regulatory lag is manageable as long as surcharges keep pace.
  - We expect rate base to compound at 7-8% a year.
- report: wide/10q/xom-2025-Q2.htm.gz
  part: tuning
  right:
  - Exxon earned $7.1bn in Q2 2025, down from $9.2bn a year earlier [1].
  - First-half 2025 buybacks totalled $9.8bn and dividends $8.6bn [1].
  - Cash capex was $6.3bn in the second quarter of 2025 [1].
  - Structural cost savings have reached $13.5bn since 2019 [1].
  - Upstream earnings fell about 24% year on year in Q2 2025 [1].
  - Upstream produced about three-quarters of Q2 2025 earnings [1].
  - Lower prices took $2.0bn off Q2 upstream earnings [1].
  - Weaker crude prices were the main reason earnings fell in Q2 2025 [1].
  wrong:
  - Exxon's earnings were $14.8bn in the second quarter of 2025 [1].
  - Exxon's total earnings were $5.4bn in Q2 2025 [1].
  - Exxon paid $9.8bn of dividends in the first half of 2025 [1].
  - Q2 2025 earnings fell because of lower Permian volumes [1].
  opinions:
  - Exxon can fund its buyback through a weaker oil price better than its peers.
- report: wide/10q/hd-2023-Q2.htm.gz
  part: tuning
  right:
  - Home Depot's Q2 FY23 sales slipped 2.0% to $42.9bn [1].
  - '**EPS:** $4.65 in the second quarter of fiscal 2023, down from $5.05 [1].'
  - Online made up 14.4% of Q2 FY23 sales [1].
  - The chain ended the quarter with 2,326 stores, 317 of them in Canada and Mexico [1].
  - First-half operating cash flow jumped to $12.2bn from $7.2bn [1].
  - Cheaper lumber knocked about 160bp off ticket growth in Q2 FY23 [1].
  - Trailing ROIC eased to 41.5% from 45.6% [1].
  - The operating margin shrank by about 110bp year on year in Q2 FY23 [1].
  - Net earnings were down about 10% in the second quarter of fiscal 2023 [1].
  - Buybacks and dividends together used $9.2bn in the first half of FY23 [1].
  - Free cash flow was about $10.5bn in H1 FY23 [1].
  - Interest expense rose 23% in Q2 FY23 [1].
  - Fewer transactions and lumber deflation explain the drop in Q2 sales [1].
  - Shrink put pressure on gross margin in the quarter [1].
  - Fewer than half of the departments posted positive comps in Q2 FY23 [1].
  wrong:
  - Home Depot's net sales were $43.8bn in Q2 FY23 [1].
  - Net earnings reached $8.5bn in the second quarter of fiscal 2023 [1].
  - Home Depot paid $5.0bn of dividends in the first half of FY23 [1].
  - The average ticket fell in Q2 FY23 [1].
  - Gross margin slipped in Q2 FY23 because of higher supply chain costs [1].
  - Every merchandising department had negative comps in Q2 FY23 [1].
  - SG&A was about a quarter of Q2 FY23 sales [1].
  - A stronger dollar cut Q2 FY23 sales by $39m [1].
  opinions:
  - Big-ticket demand is unlikely to recover before rates fall.
  - Ask how much of the shrink problem is organised theft.
  - We model comps of minus 3% for the full year.
- report: wide/10q/unp-2025-Q2.htm.gz
  part: tuning
  right:
  - Union Pacific earned $3.15 a share in Q2 2025, up from $2.74 [1].
  - The operating ratio improved by a point to 59.0% in the second quarter of 2025 [1].
  - Freight revenue grew 4% to $5.8bn in Q2 2025 [1].
  - '**Coal:** revenue surged 38% in Q2 2025 on 30% more carloads [1].'
  - Fuel surcharges fell by $100m to $569m in the quarter [1].
  - A crew agreement triggered a $55m charge in Q2 2025 [1].
  - Freight car velocity was 10% better than a year earlier [1].
  - Bulk accounts for about a third of Q2 2025 freight revenue [1].
  - The operating margin was 41% in Q2 2025 [1].
  - EPS grew 15% year on year in Q2 2025 [1].
  - Intermodal is 39% of Q2 2025 carloads but only 19% of freight revenue [1].
  - First-half revenue was up about $140m [1].
  - Dearer natural gas boosted demand for coal [1].
  - Handing commuter operations to Metra reduced subsidiary revenue [1].
  - Volume gains and core pricing drove freight revenue higher in Q2 2025 [1].
  wrong:
  - Union Pacific's operating ratio was 60.0% in Q2 2025 [1].
  - Total operating revenue was $5,843m in Q2 2025 [1].
  - Freight revenue was $11.5bn in the second quarter of 2025 [1].
  - Automotive revenue rose 4% in Q2 2025 [1].
  - Freight revenue grew in Q2 2025 thanks to higher fuel surcharges [1].
  - All three commodity groups grew their revenue in Q2 2025 [1].
  - Coal makes up a fifth of Q2 2025 freight revenue [1].
  - Jennifer Hamann is Union Pacific's CEO [1].
  opinions:
  - The coal rebound is a windfall, not a trend.
  - Test how much of the productivity gain survives a volume upturn.
  - Each point of operating ratio would be worth roughly $240m a year.
- report: wide/10k/nvda-2024-FY.htm.gz
  part: tuning
  right:
  - NVIDIA's revenue more than doubled to $60.9bn in FY24 [1].
  - Data Center sales rocketed 217% to $47.5bn in fiscal 2024 [1].
  - Gross margin expanded 15.8 points to 72.7% in FY24 [1].
  - Inference was about 40% of FY24 Data Center revenue [1].
  - The failed Arm deal cost $1.4bn in fiscal 2023 [1].
  - Operating expenses rose just 2% in FY24 [1].
  - Gaming has shrunk to 17% of revenue (FY24) [1].
  - The operating margin reached 54% in fiscal 2024 [1].
  - Net income rose almost sevenfold in FY24 [1].
  - Revenue increased by about $34bn in fiscal 2024 [1].
  - Gaming recovered as channel inventories returned to normal [1].
  - Omniverse Cloud runs on Microsoft Azure [1].
  - NVIDIA is working with Foxconn on electric vehicles [1].
  - NVIDIA expects automotive demand for data centre processing to grow significantly [1].
  wrong:
  - NVIDIA's gross margin was 56.9% in FY24 [1].
  - Total revenue grew 217% in fiscal 2024 [1].
  - Net income was $33.0bn in FY24 [1].
  - Automotive brought in about a tenth of FY24 revenue [1].
  - Gaming revenue declined in fiscal 2024 [1].
  - Gross margin rose in FY24 mainly because of higher Gaming prices [1].
  - NVIDIA announced a partnership with Qualcomm to develop automotive systems on chips [1].
  - NVIDIA completed its acquisition of Arm in fiscal 2023 [1].
  opinions:
  - Margins at this level invite competition from its own customers.
  - Where does demand settle once the training build-out ends?
  - Our bear case has Data Center revenue falling 30% in FY26.
- report: wide/20f/20f-91ba1d46.pdf.gz
  part: tuning
  right:
  - Voyage revenues rose 78% to $339m in 2022 [1].
  - The fleet earned a TCE rate of $24,725 a day in 2022, against $8,043 in 2021 [1].
  - The company swung to a net profit of $15.1m in 2022 from a $171m loss [1].
  - Selling ships produced a $6.0m gain in 2022 [1].
  - Debt repayments came to $105.4m in 2022 [1].
  - Voyage expenses ate up half of 2022 voyage revenues [1].
  - Day rates roughly tripled in 2022 [1].
  - G&A rose by a fifth in 2022 [1].
  - Operating income covered interest only about 1.5 times in 2022 [1].
  - Dearer bunker fuel was the main reason voyage expenses rose in 2022 [1].
  - Five vessels were sold and two delivered during 2022 [1].
  wrong:
  - Net income was $41.9m in 2022 [1].
  - Impairments on vessels were $60.3m in 2022 [1].
  - Vessel operating expenses rose 6.3% in 2022 [1].
  - The fleet achieved a TCE rate of $44,324 a day in 2022 [1].
  - Voyage revenues rose in 2022 because of more TCE days [1].
  - Voyage revenues tripled in 2022 [1].
  opinions:
  - A spot-exposed fleet this old is a leveraged bet on rates.
  - At $35,000 a day, we estimate net income of about $85m.
- report: wide/report_pdfs/odyssey-group-2022.pdf.gz
  part: tuning
  right:
  - Odyssey wrote $6.8bn of gross premiums in 2022 [1].
  - Net income fell to $165.5m in 2022 from $543.7m [1].
  - Realised investment losses were $496m in 2022 [1].
  - Net premiums earned grew by a third in 2022 [1].
  - Investment income jumped about 69% in 2022 [1].
  - Odyssey ceded about 13% of its 2022 gross premiums [1].
  - Claims took about 69% of net premiums earned in 2022 [1].
  - PwC audits the accounts [1].
  wrong:
  - Net premiums written were $6.81bn in 2022 [1].
  - Pre-tax income was $692.9m in 2022 [1].
  - Odyssey booked realised investment gains of $496m in 2022 [1].
  - Total expenses fell in 2022 [1].
  - Deloitte audits Odyssey's accounts [1].
  opinions:
  - Underwriting, not investing, is where Odyssey earns its keep.
- report: wide/transcripts/ge-q1-2020.txt
  part: tuning
  right:
  - GE received $20bn of net proceeds from selling BioPharma [1].
  - Industrial free cash flow was negative $2.2bn in Q1 2020 [1].
  - About 80% of the backlog is in services [1].
  - GE is targeting more than $2bn of cost cuts this year [1].
  - GE Industrial has no debt falling due in 2021 [1].
  wrong:
  - GE ended the quarter with $13.5bn of industrial cash [1].
  - GE has already cut $2bn of costs in 2020 [1].
  - Industrial revenue grew 5% organically in Q1 2020 [1].
  - GE booked an $11.5bn after-tax gain on Baker Hughes [1].
  opinions:
  - Liquidity is adequate, but Aviation will set the pace of any recovery.
  - We would focus the first meeting on working capital.
- report: wide/8k/mmm-0000066740-24-000023/pressrelease3-8x24.htm
  part: tuning
  right:
  - 3M will keep 19.9% of Solventum [1].
  - The spin-off is expected on 1 April 2024 [1].
  - Holders get one Solventum share for every four 3M shares [1].
  wrong:
  - 3M is distributing 19.9% of Solventum to its shareholders [1].
  - 3M spun off Solventum in March 2024 [1].
  - Mike Roman is 3M's CFO [1].
  opinions:
  - The spin-off leaves 3M more exposed to its legal liabilities.
- report: edgar/10k/aapl-10-k-2024-11-01.html.gz
  part: tuning
  right:
  - Apple's top line edged up 2% to $391bn in FY24, recovering part of the prior year's decline [1].
  - '**Services:** at $96.2bn, the business now supplies roughly a quarter of Apple''s revenue [1].'
  - iPhone went essentially sideways in FY24 at about $201bn, still just over half of group sales [1].
  - Greater China was the only region to shrink in FY24, slipping 8% to $67bn on weaker iPhone and iPad sales [1].
  - Europe crossed the $100bn mark in FY24 and, at 7%, grew faster than any other Apple region [1].
  - Services earned a gross margin of almost 74% in FY24, about double the 37% made on products [1].
  - Apple's operating margin works out at 31.5% for FY24, against 29.8% a year earlier [1].
  - A one-off net tax charge of $10.2bn tied to the State Aid ruling helped push the effective rate to 24.1% from 14.7% [1].
  - Despite higher operating profit, FY24 net earnings dipped about 3% to $93.7bn [1].
  - Buybacks and dividends together came to some $110bn in FY24 [1].
  - Advertising, the App Store and cloud did most of the work behind the growth in Services [1].
  - Mac revenue of about $30bn in FY24 remains roughly 25% below its FY22 level [1].
  - Carriers, resellers and other indirect channels handled 62% of Apple's FY24 sales [1].
  - FY24 was a week shorter than FY23, which ran to 53 weeks [1].
  wrong:
  - Apple's Services revenue climbed 9% in FY24 to $96.2bn [1].
  - '**Margins:** the products business delivered a 46.2% gross margin in FY24 [1].'
  - Wearables, Home and Accessories advanced 7% to $37bn in FY24 [1].
  - Apple bought back $110bn of its own shares during FY24 [1].
  - Japan's FY24 sales were flattered by a stronger yen against the dollar [1].
  - Apple spent $26.1bn on research and development in FY24 [1].
  - The Americas generated more than half of Apple's FY24 revenue [1].
  - The FY24 drop in iPad revenue was chiefly down to weaker iPad Air sales [1].
  opinions:
  - We think Apple is increasingly best valued as a services annuity attached to a mature hardware franchise.
  - If Services compounds at 12% a year from here, our own estimate is roughly $120bn of revenue in FY26.
  - Is the weakness in China cyclical, or the start of a lasting loss of share?
- report: wide/10k/adbe-2023-FY.htm.gz
  part: tuning
  right:
  - Adobe grew revenue by a tenth in FY23, reaching $19.4bn [1].
  - Subscriptions make up 94% of Adobe's FY23 sales, two points more than in FY21 [1].
  - Digital Media contributed $14.2bn in FY23, or about 73% of the group total [1].
  - '**Recurring base:** Digital Media ARR closed FY23 at $15.2bn, having added $1.9bn over the year [1].'
  - Document Cloud outgrew Creative in FY23, with revenue up 13% against 10% [1].
  - The Digital Experience unit brought in just under $4.9bn in FY23, an 11% improvement [1].
  - Operating cash flow slipped 7% to $7.3bn in FY23 even though net profit rose 14% [1].
  - Adobe kept about 28 cents of each FY23 revenue dollar as net income [1].
  - Abandoning the roughly $20bn Figma takeover cost Adobe a $1bn break fee, paid in December 2023 [1].
  - R&D spending of $3.5bn rose 16% in FY23, comfortably ahead of revenue growth [1].
  - Adobe ended FY23 with close to 30,000 staff, split evenly between the US and the rest of the world [1].
  - Deal costs for Figma were the main reason professional and consulting fees went up in FY23 [1].
  - Adobe's FY23 gross margin was approximately 88% [1].
  wrong:
  - Adobe's Creative products booked FY23 revenue of $12.37bn [1].
  - The $1bn Figma break fee was charged to Adobe's FY23 operating expenses [1].
  - Remaining performance obligations stood at $15.2bn at the close of FY23 [1].
  - Adobe's effective tax rate rose by about a point in FY23 [1].
  - Document Cloud is a $2.7m-a-year revenue line for Adobe, having grown 13% in FY23 [1].
  - R&D was Adobe's biggest operating expense in FY23, ahead of sales and marketing [1].
  - Digital Experience subscription revenue expanded by 21% in FY23 to $4.33bn [1].
  opinions:
  - In our view, losing Figma leaves Adobe with more to prove in collaborative design.
  - Clients should watch net new ARR more closely than headline revenue when judging whether Firefly is paying off.
- report: wide/10q/mcd-2023-Q2.htm.gz
  part: tuning
  right:
  - McDonald's Q2 2023 revenue came in at $6.5bn, 14% ahead of the prior year [1].
  - Worldwide like-for-like sales rose 11.7% in Q2, with all three segments in double digits [1].
  - US comps of 10.3% in the second quarter reflected both higher menu prices and more customer visits [1].
  - The UK and Germany led the way within International Operated Markets [1].
  - '**Earnings:** Q2 diluted EPS nearly doubled to $3.15, though the gain was 24% once one-off items are stripped out [1].'
  - The year-ago quarter carried about $1.15bn of pre-tax charges for the sale of the Russian business [1].
  - Franchisees run about 95% of the chain's roughly 40,800 restaurants [1].
  - H1 operating margin widened by some ten points to 45.5% [1].
  - Franchised restaurants provided around 61% of McDonald's Q2 revenue [1].
  - Company-run restaurants earned a margin of about 16% on Q2 sales of $2.5bn [1].
  - Management is aiming for around 1,900 openings in 2023 [1].
  - Restructuring cost McDonald's $198m before tax in the first half, only $18m of which fell in Q2 [1].
  - Exchange rates shaved ten cents off first-half diluted EPS [1].
  - US operating profit grew 13% to nearly $1.5bn in the June quarter [1].
  wrong:
  - McDonald's earned net income of $4.1bn in the second quarter of 2023 [1].
  - On a GAAP basis, Q2 diluted EPS was $3.17, up 24% [1].
  - US comparable sales grew 11.7% in Q2 2023 [1].
  - McDonald's opened about 1,900 new restaurants in the first half of 2023 [1].
  - Excluding one-off charges and gains, Q2 operating income jumped 81% [1].
  - '**Overheads:** SG&A climbed 6% year on year to $663m in Q2 [1].'
  - Brazil led comparable sales growth in the developmental licensed markets in Q2 [1].
  - The 2022 comparison period included a $271m pre-tax loss on the disposal of Dynamic Yield [1].
  opinions:
  - We doubt double-digit comps can last once menu pricing normalises.
  - Assuming second-half revenue simply matches the first half, we would pencil in about $24.8bn for the year.
- report: wide/10q/wmt-2024-Q2.htm.gz
  part: tuning
  right:
  - Walmart's total revenue for the quarter to July 2023 rose 5.7% to $161.6bn [1].
  - The Walmart U.S. segment accounted for about 69% of group net sales in Q2 [1].
  - '**International:** Q2 sales were up 13.3% at $27.6bn, helped by a $0.6bn currency tailwind [1].'
  - Cheaper fuel dragged Sam's Club's Q2 comparable sales to a 0.2% decline [1].
  - Group gross margin improved by half a point to 24.0% in Q2 as last year's heavy markdowns and supply chain costs dropped out [1].
  - Second-quarter operating profit of $7.3bn was about 6.7% higher than a year before [1].
  - H1 free cash flow surged to $9.0bn from just $1.7bn [1].
  - Walmart lifted first-half capex by 23% to $9.2bn [1].
  - Grocery and health and wellness sold well at Walmart U.S., while general merchandise eased back slightly [1].
  - Online sales added roughly 2.5 points to the Walmart U.S. comp in Q2, mostly through pickup and delivery [1].
  - Trailing twelve-month return on investment fell a full point to 12.8% [1].
  - Diluted EPS reached $2.92 in Q2, up from $1.88 a year earlier [1].
  - Walmart had about 100 fewer units at the end of July 2023 than twelve months before [1].
  wrong:
  - Walmart generated $18.2bn of free cash flow in the six months to July 2023 [1].
  - Walmart's consolidated operating margin was 5.5% in the second quarter [1].
  - Q2 diluted earnings came to $3.54 a share [1].
  - Walmart International's gross margin widened by 37 basis points in Q2 [1].
  - New stores and clubs absorbed the largest slice of Walmart's first-half capital spending [1].
  - Walmart U.S. rang up net sales of $105.1bn in the three months to July 2023 [1].
  - The Q2 jump in other gains came mainly from profits on selling businesses [1].
  - Group operating expenses fell as a share of net sales in Q2, by 33 basis points [1].
  opinions:
  - We would look through the investment gains and judge Walmart on operating income.
  - How much of the grocery momentum will survive a return to low inflation?
- report: wide/20f/plymouth-rock-0001062993-21-003193.htm.gz
  part: tuning
  right:
  - Plymouth Rock's sales were only about C$71,000 in FY20, albeit two and a half times the prior year's [1].
  - The net loss narrowed by a third to C$2.9m in the year to November 2020 [1].
  - '**Liquidity:** cash had dwindled to under C$25,000 by the FY20 year-end, from C$583,000 a year before [1].'
  - The auditors flag substantial doubt over whether Plymouth Rock can carry on as a going concern [1].
  - In February 2021 the company signed a non-binding letter of intent to buy Tetra Drones for £350,000 [1].
  - Plymouth Rock has just two employees and leans on directors and contractors [1].
  - FY20 R&D of C$386,000 was more than five times sales [1].
  - The Vancouver-based company was known as Alexandra Capital until late 2018 [1].
  wrong:
  - Plymouth Rock posted revenue of C$70.9m for FY20 [1].
  - The company closed FY20 with positive working capital of about C$243,000 [1].
  - Plymouth Rock completed its purchase of Tetra Drones during the year to November 2020 [1].
  - Accumulated losses totalled C$4.4m at 30 November 2020 [1].
  - Plymouth Rock draws up its accounts under US GAAP [1].
  opinions:
  - We regard Plymouth Rock as suitable only for investors who can stomach a total loss.
  - Further dilution looks hard to avoid, in our judgement.
- report: wide/8k/tsn-0000100493-17-000074.htm
  part: tuning
  right:
  - Tyson has agreed to pay $40.25 a share in cash for AdvancePierre through a tender offer [1].
  - Oaktree, which holds about 42% of AdvancePierre, has committed to tender its entire stake [1].
  - AdvancePierre would owe Tyson a $100m break fee if it walked away to accept a better bid [1].
  - '**Deal certainty:** Tyson''s offer does not hinge on raising finance [1].'
  - Closing requires the US antitrust waiting period under Hart-Scott-Rodino to expire or be terminated [1].
  - No further shareholder vote is needed for the merger that follows the tender [1].
  - The merger agreement between Tyson and AdvancePierre was signed on 25 April 2017 [1].
  wrong:
  - AdvancePierre holders will receive $40.25 a share in a mix of cash and Tyson stock [1].
  - Tyson must pay AdvancePierre $100m if the target terminates to take a superior proposal [1].
  - The offer's minimum condition is that two-thirds of AdvancePierre's shares are tendered [1].
  - The tender offer is initially set to run for 10 business days from launch [1].
  opinions:
  - We see little chance of a rival bidder emerging for AdvancePierre.
- report: wide/8k/wor-0001193125-23-289222.htm.gz
  part: tuning
  right:
  - Worthington finished spinning off its steel processing arm on 1 December 2023 [1].
  - Investors on the register at 21 November received one Worthington Steel share for each parent share held [1].
  - Worthington Steel paid its former parent about $150m, which is earmarked for repaying debt [1].
  - The renamed Worthington Enterprises keeps Building Products, Consumer Products and Sustainable Energy Solutions [1].
  - The new steel company is listed on the NYSE as WS, while the parent retains the WOR ticker [1].
  - The separation agreement contains no non-compete for either side [1].
  - With customary exceptions, the two Worthington companies may not poach certain of each other's staff for twelve months [1].
  wrong:
  - Worthington Enterprises held on to a 20% stake in Worthington Steel after the distribution [1].
  - The parent injected roughly $150m of cash into Worthington Steel as part of the split [1].
  - Each side's indemnity under the separation agreement is capped at $150m [1].
  - The Worthington separation took effect on 21 November 2023 [1].
  opinions:
  - To our mind, the split should make both Worthington businesses easier to value.
  - We would ask management how quickly stranded overheads can be taken out.
- report: wide/proxy/cabot-2024-def14a.htm.gz
  part: tuning
  right:
  - Cabot's chief executive, Sean Keohane, received total pay of $7.8m for FY23, down 2% [1].
  - The CEO earned roughly 136 times as much as Cabot's median employee, who made $57,350 [1].
  - FY23 diluted EPS of $7.73 was well above the adjusted figure of $5.38 [1].
  - Reinforcement Materials delivered record EBIT of $482m, nearly four-fifths of the FY23 segment total [1].
  - '**Board:** Michael Morrow took over from Sue Rataj as non-executive chair in October 2023 [1].'
  - BlackRock and Vanguard between them own almost 24% of Cabot [1].
  - The corporate part of the FY23 annual bonus paid out at about 60% of target [1].
  - Performance share awards are weighted 65% to adjusted EPS and 35% to adjusted return on net assets [1].
  - Cabot's adjusted EPS fell around 14% in FY23 from $6.28 the year before [1].
  - Deloitte has audited Cabot since 2007 [1].
  wrong:
  - Cabot reported GAAP diluted EPS of $5.38 for FY23 [1].
  - Performance Chemicals grew its EBIT to $125m in FY23 [1].
  - Sean Keohane has chaired Cabot's board since October 2023 [1].
  - Discretionary free cash flow amounted to $595m in FY23 [1].
  - Vanguard is Cabot's largest shareholder, with 12.4% [1].
  opinions:
  - On balance we would support Cabot's say-on-pay resolution.
  - The reliance on one segment for most of the profit strikes us as the key risk at Cabot.
- report: wide/transcripts/travelers-q2-2020.txt
  part: tuning
  right:
  - Travelers swung to a $50m core loss in Q2 2020 from a core profit of $537m a year earlier [1].
  - Pre-tax catastrophe losses more than doubled to $854m in the quarter [1].
  - '**Underwriting:** the underlying combined ratio improved 3.5 points to 91.4% [1].'
  - Civil unrest accounted for $91m of the quarter's catastrophe bill [1].
  - Direct COVID-19 losses were $114m in Q2, mainly in workers' comp and management liability [1].
  - Business Insurance pushed through renewal rate rises of 7.4%, the most since 2013, while retaining 83% of its domestic book [1].
  - After-tax investment income more than halved to $251m, hit by non-fixed-income holdings that report a quarter in arrears [1].
  - CFO Dan Frey expects a pre-tax subrogation benefit of about $400m in Q3 following PG&E's exit from bankruptcy [1].
  - Travelers paid $218m in dividends in Q2 but bought back no stock [1].
  - Bond & Specialty profit fell by nearly 60% to $72m [1].
  - Leaving aside $216m of premium refunds, Personal Insurance net written premiums grew 6% [1].
  - The insurer's standard commercial property wording excludes losses caused by viruses [1].
  - Management guides to fixed-income investment earnings running $35m-$40m a quarter lower year on year, after tax, for the rest of 2020 [1].
  wrong:
  - Travelers' Q2 results included a roughly $400m pre-tax subrogation gain from PG&E [1].
  - Business Insurance reported an all-in combined ratio of 97% for the quarter, including catastrophes [1].
  - Personal Insurance earned $88m in Q2 2020 [1].
  - The group's expense ratio improved by 0.8 points to 31% [1].
  - Finance chief Alan Schnitzer told analysts that no shares were repurchased in the quarter [1].
  - The second-quarter core loss was caused mainly by COVID-19 claims [1].
  - Business Insurance net written premiums grew 3% year on year in Q2 [1].
  opinions:
  - We read the quarter as a weather story rather than a sign of slipping underwriting discipline.
  - Investors would be wise not to extrapolate the lockdown benefit in personal auto.
- report: edgar/10k/nvda-10-k-2025-02-26.html.gz
  part: tuning
  right:
  - NVIDIA booked revenue of $130.5bn in FY25, 114% more than the year before [1].
  - '**Profitability:** Gross margin widened to 75.0% in FY25 from 72.7% in FY24 [1].'
  - Diluted EPS came in at $2.94 for FY25, against $1.19 a year earlier [1].
  - The Data Center end market brought in $115.2bn of sales in FY25 [1].
  - NVIDIA spent $34.0bn buying back 310m of its own shares during FY25 [1].
  - Operations threw off $64.1bn of cash in FY25, compared with $28.1bn in FY24 [1].
  - The company closed FY25 with $43.2bn in cash, equivalents and marketable securities [1].
  - Headcount stood at roughly 36,000 across 38 countries at the end of FY25 [1].
  - '**Customer concentration:** The biggest direct customer accounted for 12% of FY25 revenue, and two others for 11% each [1].'
  - Data Center made up about 88% of NVIDIA's FY25 top line [1].
  - The Compute & Networking segment earned an operating margin of roughly 71% in FY25 [1].
  - FY25 revenue was about 4.8 times the FY23 level [1].
  - Inventories swelled by about 91% over FY25, to $10.1bn [1].
  - Operating cash flow less capex works out at roughly $61bn for FY25 [1].
  - About three-quarters of NVIDIA's staff worked in R&D at the end of FY25 [1].
  - Gaming's share of group revenue shrank to about 9% in FY25 from about 17% in FY24 [1].
  - The Graphics segment's operating margin slipped to about 36% in FY25 from about 43% the year before [1].
  - Hopper was the main engine of FY25 growth, with Blackwell production systems only starting to ship in Q4 [1].
  - Management puts the FY25 gross margin gain mainly down to Data Center making up more of the sales mix [1].
  - NVIDIA has its wafers made by outside foundries, including TSMC and Samsung [1].
  - Data Center sales in China rose in FY25, but their share of the Data Center total is still far short of where it was before the October 2023 export curbs [1].
  - The company acknowledges that US export restrictions have already hurt its ability to compete [1].
  - '**Outlook:** Management plans to spend more on capex in FY26 than it did in FY25 [1].'
  - NVIDIA expects to start leases carrying $7.6bn of future obligations between FY26 and FY30, mostly for data centres and offices [1].
  wrong:
  - NVIDIA's total company revenue for FY25 was $116.2bn [1].
  - Consolidated operating income reached $82.9bn in FY25 [1].
  - NVIDIA earned net income of $29.8bn in FY25 [1].
  - '**Tax:** The effective tax rate for FY25 was 12.0% [1].'
  - During FY25 NVIDIA commenced data centre and office leases carrying $7.6bn of future obligations [1].
  - Gaming revenue grew about 19% in FY25, from $10.4bn to $11.4bn [1].
  - Automotive contributed roughly 5% of group revenue in FY25 [1].
  - Colette Kress co-founded NVIDIA in 1993 and has been its chief executive ever since [1].
  - Sales, general and administrative expenses totalled $12.9bn in FY25 [1].
  - Operating income in the Graphics segment rose 13% in FY25 [1].
  - Customers outside the US accounted for a larger share of revenue in FY25 than in FY24 [1].
  - The 55% jump in FY25 Automotive revenue was driven by sales of GeForce RTX 40 Series GPUs [1].
  - Every one of NVIDIA's four main end markets grew revenue by more than 20% in FY25 [1].
  opinions:
  - We would keep any NVIDIA position moderate in size until the export-control picture is clearer.
  - In our view, customer concentration deserves more attention from investors than the competitive threat does.
  - '**Recommendation:** Clients should stress-test their models for a pause in AI infrastructure spending before adding to holdings.'
  - Assuming growth slows to 50%, we estimate FY26 revenue of around $196bn.
  - If FY26 revenue reaches $200bn and gross margin settles at 72%, our model gives gross profit of about $144bn.
- report: office/filings/AMCOR_2023Q4_EARNINGS.pdf.gz
  part: tuning
  right:
  - Amcor's FY23 net sales were $14.7bn, up 1% as reported [1].
  - GAAP net income of $1,048m in FY23 was helped by a $215m gain on selling the Russian business [1].
  - '**Earnings:** Adjusted EPS slipped to 73.3 cents in FY23 from 80.5 cents in FY22 [1].'
  - Adjusted free cash flow came to $848m in FY23, down from $1,066m the year before [1].
  - Amcor ended June 2023 with net debt of $6.06bn, or 3.0x adjusted EBITDA [1].
  - Group volumes in Q4 FY23 ran about 7% below the prior-year quarter [1].
  - Rigid Packaging's adjusted EBIT margin narrowed to 7.5% in FY23 from 8.5% [1].
  - The company bought back around 41m shares for $431m during FY23 [1].
  - The board lifted the quarterly dividend to 12.25 cents a share from 12.0 cents a year earlier [1].
  - Flexibles supplied about 76% of group sales in FY23 [1].
  - Amcor's gross margin was about 18.5% in FY23, down from 19.4% in FY22 [1].
  - '**Financing costs:** Net interest expense jumped roughly 92% in FY23 [1].'
  - Cash from operating activities fell about 17% in FY23 [1].
  - Net debt rose by $342m over the year to June 2023 [1].
  - Capital spending on plant, equipment and intangibles equalled about 3.6% of FY23 sales [1].
  - The June quarter alone delivered about 98% of FY23 adjusted free cash flow [1].
  - Amcor cut inventories by roughly 9% between June 2022 and June 2023 [1].
  - CEO Ron Delia said demand weakened markedly after the first half, with customers running down stocks through the final two quarters of FY23 [1].
  - Flexibles volumes in China fell in FY23 as Covid lockdowns weighed on demand [1].
  - Management blames the FY23 drop in adjusted free cash flow mostly on heavier interest payments and a lower payables balance [1].
  - Amcor closed three bolt-on deals in FY23 while also paying dividends and buying back stock [1].
  - In North American hot-fill containers, new business wins made up for weak consumer demand and destocking, leaving FY23 volumes flat [1].
  - '**Guidance:** Amcor is steering to adjusted EPS of 67-71 cents and adjusted free cash flow of $850-950m for FY24 [1].'
  - Management expects adjusted EPS to fall by a mid-teens percentage year on year in H1 FY24, then grow by mid-single digits in H2 [1].
  wrong:
  - Amcor's group net sales totalled $11.2bn in FY23 [1].
  - Group adjusted EBIT for Q4 FY23 was $387m [1].
  - GAAP diluted EPS was 73.3 cents in FY23 [1].
  - '**Bottom line:** Amcor reported GAAP net income of $282m for the June 2023 quarter [1].'
  - Adjusted EBITDA came to $2,117m in FY23 [1].
  - Amcor delivered adjusted free cash flow of $950m in the fiscal year just reported [1].
  - Adjusted free cash flow fell about 10% in FY23, from $1,066m to $848m [1].
  - Chief executive Damien Bird praised Amcor's teams for recovering inflation and cutting costs in FY23 [1].
  - Amcor spent $526m on research and development in FY23 [1].
  - Rigid Packaging volumes grew about 4% in FY23 [1].
  - The adjusted effective tax rate climbed in FY23 compared with FY22 [1].
  - The 4% rise in Rigid Packaging's reported FY23 sales was driven by favourable exchange rates [1].
  - Flexibles volumes fell in every region in the June 2023 quarter, Asia included [1].
  opinions:
  - We would wait for clear evidence that destocking has ended before buying Amcor shares.
  - In our judgement, paying down debt would be a better use of spare cash than further buybacks.
  - '**Our take:** The recovery management is pencilling in for the second half looks optimistic to us.'
  - Assuming sales slip 4% and the adjusted EBIT margin holds near 11%, we estimate FY24 adjusted EBIT of about $1.55bn.
  - On our own assumption of 69 cents of adjusted EPS and a 15x multiple, we put fair value at a little over $10 a share.
- report: wide/10k/nke-2024-FY.htm.gz
  part: tuning
  right:
  - Nike's FY24 revenue was $51.4bn, barely changed from $51.2bn in FY23 [1].
  - '**Margins:** Gross margin improved by 110bp to 44.6% in FY24 [1].'
  - Diluted EPS rose 15% to $3.73 in FY24 [1].
  - Nike took a $443m restructuring charge in FY24 to streamline the organisation [1].
  - Inventories ended FY24 at $7.5bn, 11% lower than a year before [1].
  - Greater China sales reached $7.5bn in FY24, up 8% excluding currency effects [1].
  - Shareholders received $6.4bn through buybacks and dividends in FY24 [1].
  - Vietnamese factories turned out about half of Nike Brand footwear in FY24 [1].
  - Converse revenue dropped 14% to $2.1bn in FY24 [1].
  - Nike's net margin was about 11.1% in FY24, up from 9.9% in FY23 [1].
  - North America generated roughly 42% of group revenue in FY24 [1].
  - '**China:** The Greater China segment earned an EBIT margin of about 31% in FY24 [1].'
  - Cash from operations grew about 27% in FY24 [1].
  - Footwear accounted for around 68% of Nike Brand revenue in FY24 [1].
  - Demand creation spending was equivalent to about 8.3% of FY24 revenue [1].
  - Digital represented about 56% of Nike Direct sales in FY24 [1].
  - Nike paid out about 38% of FY24 net income as cash dividends [1].
  - Pricing moves and cheaper ocean freight and logistics more than made up for higher input costs in Nike's FY24 gross margin [1].
  - Nike is deliberately cutting supply of some footwear lines, which hurt its digital sales in Q4 FY24 [1].
  - Nike outsources almost all of its manufacturing to independent contractors [1].
  - Nike Brand sold fewer pairs of shoes in FY24, but higher average prices kept footwear revenue growing [1].
  - Management says shoppers stayed cautious in FY24 and discounting remained heavy across the industry [1].
  - '**Plans:** Nike intends to plough most of the wage savings from its job cuts back into its growth initiative [1].'
  - Management does not expect the Pillar Two global minimum tax to have a material effect on Nike's financial statements [1].
  wrong:
  - Nike, Inc.'s total revenue, including Converse, was $49.3bn in FY24 [1].
  - Group EBIT came to $5.8bn in FY24 [1].
  - On a reported basis, Greater China revenue grew 8% in FY24 [1].
  - Nike's net income for FY24 was $5.07bn [1].
  - '**Tax:** The effective tax rate in FY24 was 18.2% [1].'
  - By the end of May 2024 Nike had already spent the full $18bn under its four-year buyback plan [1].
  - Converse EBIT fell about 15% in FY24, from $676m to $474m [1].
  - Matthew Friend has been Nike's chief executive since January 2020 [1].
  - Nike spent $12.3bn on demand creation in FY24 [1].
  - Nike Brand Digital sales increased 3% in FY24 [1].
  - EMEA's EBIT was higher in FY24 than in FY23 [1].
  - Favourable currency movements were the main reason Nike's gross margin expanded in FY24 [1].
  - All four of Nike's geographic segments grew revenue in FY24 [1].
  opinions:
  - We think Nike should put rebuilding its wholesale relationships ahead of further direct-to-consumer expansion.
  - Investors would be wise to wait for proof that new products are selling through before adding to the stock.
  - '**Our view:** Converse looks like a business that would benefit from a full strategic review.'
  - Assuming a 5% sales decline, we estimate FY25 revenue of roughly $48.8bn.
  - If revenue settles at $50bn and the EBIT margin at 11%, our model points to EBIT of about $5.5bn.
- report: wide/esef/gleif-annual-report-2017.html.gz
  part: tuning
  right:
  - GLEIF collected fee revenue of $7.8m in 2017, compared with $6.2m in 2016 [1].
  - '**Bottom line:** The foundation''s net surplus rose to about $253,000 in 2017 from about $15,000 the year before [1].'
  - GLEIF had 34 employees at the end of 2017, up from 24 a year earlier [1].
  - Cash and equivalents stood at $3.3m at the close of 2017 [1].
  - Operating activities consumed $1.77m of cash in 2017 [1].
  - Personnel expenses came to $3.86m in 2017 [1].
  - GLEIF's data pool almost doubled, to just under one million LEIs [1].
  - Research by McKinsey and GLEIF estimates that wider LEI adoption could save investment banks more than $150m a year [1].
  - Deferred revenue on the balance sheet was $3.96m at the end of 2017 [1].
  - GLEIF's fee revenue grew about 25% in 2017 [1].
  - LEI issuers based in Europe accounted for roughly 97% of 2017 fee revenue [1].
  - Staff costs absorbed about half of fee revenue in 2017 [1].
  - '**Working capital:** Fee receivables from LEI issuers at the end of 2017 were about 3.5 times the prior-year level [1].'
  - The cash balance shrank by about 34% during 2017 [1].
  - GLEIF's operating surplus equalled about 2.5% of fee revenue in 2017 [1].
  - Current assets covered current liabilities about 1.4 times at the end of 2017 [1].
  - Other operating expenses climbed roughly 21% in 2017 [1].
  - GLEIF is a non-profit set up by the Financial Stability Board in 2014 [1].
  - Although the foundation is registered in Basel, its main operations are run from Frankfurt [1].
  - GLEIF earns its income by charging LEI issuers a fixed fee for each identifier they issue and maintain [1].
  - Anyone can use the Global LEI Index without paying [1].
  - During 2017 most LEI issuers moved to a new master agreement under which they pay quarterly on the active LEIs they manage [1].
  - '**Plans:** GLEIF intends to broaden its dialogue in 2018 with data users at regulators and at globally systemic financial institutions [1].'
  - The foundation expects adopting IFRS 16 to add materially to its assets and lease liabilities [1].
  wrong:
  - GLEIF's total fee revenue across all regions was $7.56m in 2017 [1].
  - GLEIF posted an operating deficit of about $144,000 in 2017 [1].
  - The foundation held $5.07m in cash and equivalents at 31 December 2017 [1].
  - '**Impact:** Banks saved $500m on issuing letters of credit in 2017 thanks to the LEI, according to McKinsey and GLEIF [1].'
  - Year-end headcount grew about 25% in 2017, from 24 to 34 [1].
  - GLEIF's 2017 net surplus was equal to roughly 10% of its fee revenue [1].
  - GLEIF was founded in June 2014 by the European Central Bank [1].
  - GLEIF co-wrote its October 2017 white paper on the value of the LEI with Deloitte [1].
  - GLEIF's net surplus for 2017 was $297,293 [1].
  - Wages and salaries cost the foundation $4.06m in 2017 [1].
  - Income from subsidies and donations increased in 2017 [1].
  - The fall in GLEIF's cash balance in 2017 was mainly caused by spending on fixed assets [1].
  - Every LEI issuer paying fees to GLEIF in 2017 had its legal seat in Europe [1].
  opinions:
  - We would advise GLEIF to make faster collection of issuer fees a management priority.
  - In our view, the foundation should build a bigger reserve before it considers cutting fees.
  - '**Recommendation:** Banks should pilot the LEI in client onboarding before committing to a wider rollout.'
  - Assuming fee revenue grows 30%, we estimate a 2018 top line of about $10.1m.
  - If average headcount reaches 40 at an assumed $135,000 a head, we would expect 2018 staff costs of around $5.4m.
- report: wide/10k/cl-2023-FY.htm.gz
  part: tuning
  right:
  - '**Top line:** Colgate closed FY23 with net sales of $19.5bn, 8.5% ahead of the prior year [1].'
  - Gross margin recovered to 58.2% in 2023 from 57.0% a year earlier [1].
  - On a GAAP basis, Colgate earned $2.77 per diluted share in FY23, against $2.13 in FY22 [1].
  - Hill's brought in $4.29bn of sales in 2023, with organic growth of 10.5% [1].
  - The advertising budget was stepped up to $2.37bn in FY23, or 12.2% of sales [1].
  - Walmart and its affiliates took roughly 11% of Colgate's 2023 sales [1].
  - Latin America delivered $1.42bn of operating profit in FY23 at a 30.5% margin [1].
  - Colgate had a workforce of about 34,000 at the end of 2023 [1].
  - North American volumes slipped 4.5% in 2023 while prices in the region rose 7.5% [1].
  - '**Cash:** Operating cash flow climbed about 47% in FY23 to $3.7bn [1].'
  - After capital spending, Colgate's 2023 operating cash flow left roughly $3.0bn of free cash [1].
  - Latin America made up about 24% of group sales in FY23 [1].
  - Net income attributable to Colgate grew about 29% in 2023 [1].
  - Colgate's attributable net margin works out at 11.8% for FY23 [1].
  - Capex ran at roughly 3.6% of sales in 2023 [1].
  - Dividends absorbed a little under half of FY23 operating cash flow [1].
  - Colgate added about $1.5bn of annual sales between FY22 and FY23 [1].
  - Colgate's 2023 sales growth came from pricing, as group volumes edged lower [1].
  - Hill's earned less operating profit in FY23 despite selling more, chiefly because input costs and an unfavourable private-label mix squeezed its gross margin [1].
  - Greater China was a drag on Asia Pacific's organic growth in 2023, while India was among the leaders [1].
  - Currency moves wiped out Africa/Eurasia's price and volume gains in 2023, leaving the division's reported sales flat [1].
  - Management concedes that its price rises have hurt consumer demand [1].
  - Colgate is budgeting 2024 capex at around 3% of sales [1].
  - The productivity programme launched in 2022 should be largely finished by mid-2024, at a total pre-tax cost of $200m to $240m [1].
  wrong:
  - Colgate's group-wide net sales came to $15.2bn in FY23 [1].
  - '**Earnings:** GAAP diluted EPS reached $3.23 in 2023 [1].'
  - Colgate generated $2.56bn of cash from operations in FY23 [1].
  - By the end of 2023, Colgate had completed its 2022 productivity programme at a final pre-tax cost of $240m [1].
  - Operating profit rose from $2.89bn to $3.98bn in FY23, a gain of about 27% [1].
  - Stanley Sutula leads Colgate as chairman and chief executive [1].
  - Colgate's gross profit for 2023 was $7.15bn [1].
  - Reported sales in Asia Pacific grew 1.5% in FY23 [1].
  - Cheaper raw and packaging materials were behind the 2023 improvement in gross margin [1].
  - Every one of Colgate's divisions lifted its operating profit in 2023 [1].
  - Hill's contributed about a third of group sales in FY23 [1].
  - Europe posted sales growth of 16.5% in 2023 [1].
  - Colgate trimmed its dividend per share in 2023 [1].
  opinions:
  - We would want to see volumes turn positive before paying a higher multiple for Colgate.
  - In our view, repairing the margin at Hill's should be management's first priority.
  - Clients should treat the heavier advertising as an investment worth defending.
  - Assuming 4% growth on the FY23 base, we estimate FY24 sales of about $20.2bn.
  - If Hill's regained two points of margin on unchanged sales, we calculate it would add roughly $85m of operating profit.
- report: wide/10k/jpm-2021-FY.htm.gz
  part: tuning
  right:
  - '**Earnings:** JPMorgan made $48.3bn in FY21, equal to $15.36 per diluted share [1].'
  - Reported net revenue inched up 1% to $121.6bn in 2021 [1].
  - The bank returned 23% on tangible common equity in 2021, up from 14% [1].
  - Credit provisions swung to a $9.3bn benefit in FY21 from a $17.5bn charge in FY20 [1].
  - JPMorgan finished 2021 with a standardized CET1 ratio of 13.1% [1].
  - Assets under management stood at $3.1 trillion at the end of 2021, a 15% increase [1].
  - Markets revenue eased 7% to $27.4bn in FY21 [1].
  - Headcount was about 271,000 at the close of 2021 [1].
  - Tangible book value ended FY21 at $71.53 a share [1].
  - Net interest income supplied about 43% of reported net revenue in 2021 [1].
  - The Corporate & Investment Bank produced roughly 44% of firmwide net income in FY21 [1].
  - Asset & Wealth Management grew its revenue by about 19% in 2021 [1].
  - Commercial Banking's net income slightly more than doubled in FY21 [1].
  - '**Costs:** Noninterest expense was about $4.7bn higher in 2021 than in 2020 [1].'
  - The balance sheet expanded by nearly 11% during 2021, to $3.74 trillion of assets [1].
  - JPMorgan kept about 40 cents of each dollar of reported FY21 net revenue as net income [1].
  - Mortgage fees and related income shrank by about 30% in 2021 [1].
  - The 2021 profit jump owed to reserve releases, since pre-provision profit actually fell [1].
  - Lower market rates and a shift in balance sheet mix pulled net interest income down in FY21 [1].
  - Daniel Pinto has been the bank's only president and COO since the start of 2022, following Gordon Smith's retirement [1].
  - Busier M&A markets and share gains lifted advisory fees in 2021 [1].
  - JPMorgan has folded three of its EU banking units into one entity based in Germany [1].
  - Management is guiding to adjusted expenses of around $77bn for 2022 [1].
  - For FY22 the bank expects managed net interest income outside Markets to top $53bn, subject to market conditions [1].
  wrong:
  - JPMorgan as a whole earned net income of $21.1bn in FY21 [1].
  - On a reported US GAAP basis, 2021 net revenue was $125.3bn [1].
  - Diluted EPS for FY21 came in at $8.88 [1].
  - '**Costs:** The bank''s adjusted expenses came in at $77bn for FY21 [1].'
  - Net income rose from $29.1bn to $48.3bn in 2021, an increase of about 40% [1].
  - Gordon Smith took over as sole president and COO in January 2022 [1].
  - Net interest income totalled $69.3bn in 2021 [1].
  - Fixed Income Markets revenue advanced 19% in FY21 [1].
  - The 2021 rise in noninterest expense was mainly down to higher legal charges [1].
  - All four of the bank's business lines grew revenue in 2021 [1].
  - Commercial Banking achieved a 41% return on equity in FY21 [1].
  - JPMorgan agreed in January 2022 to buy the whole of Viva Wallet [1].
  - Firmwide average deposits contracted in 2021 [1].
  opinions:
  - We would strip out reserve releases before putting a multiple on JPMorgan's earnings.
  - Investors should press management for clearer payback targets on technology spending.
  - To our mind, JPMorgan remains the most attractive franchise among the large US banks.
  - Assuming a $5bn provision, flat pre-provision profit and a 20% tax rate, we put normalised earnings at about $36bn.
  - If investment banking fees were to fall by a quarter, we estimate a revenue hit of roughly $3.3bn.
- report: wide/10q/pg-2025-Q3.htm.gz
  part: tuning
  right:
  - '**Sales:** P&G''s March 2025 quarter brought in $19.8bn, 2% less than a year before [1].'
  - Organic sales grew just 1% in Q3 FY25 [1].
  - Diluted EPS edged up to $1.54 in Q3 FY25 from $1.52 [1].
  - Operating margin widened by 90bp to 23.0% in the March 2025 quarter [1].
  - Core EPS for the first nine months of FY25 was $5.35, a 3% gain [1].
  - P&G generated $12.8bn of operating cash in the nine months to March 2025 [1].
  - Baby, Feminine & Family Care saw net earnings drop 12% to $880m in Q3 FY25 [1].
  - The effective tax rate was 18.6% in Q3 FY25, against 17.7% a year earlier [1].
  - Currency cost P&G about $75m of net earnings in the March 2025 quarter [1].
  - Fabric & Home Care accounted for about 35% of Q3 FY25 sales [1].
  - '**Payouts:** Dividends and buybacks together came to about $13.1bn over the first nine months of FY25 [1].'
  - Nine-month operating cash flow was down roughly 9% year on year [1].
  - Cash spent on buybacks rose by about two-thirds in the nine months to March 2025 [1].
  - Grooming earned a pre-tax margin of nearly 27% in Q3 FY25 [1].
  - Capex equalled about 4.4% of sales in the first nine months of FY25 [1].
  - Third-quarter sales were about $420m below the year-ago level [1].
  - Health Care contributed 15% of group net earnings in the March 2025 quarter [1].
  - Lower marketing and overhead spending allowed P&G to grow Q3 operating income despite a thinner gross margin [1].
  - Product mix was the biggest drag on gross margin in the March 2025 quarter [1].
  - Nine-month earnings growth is flattered by the Gillette write-down booked in the prior-year period [1].
  - P&G makes the majority of its sales outside the US [1].
  - Winding down operations in Argentina triggered a non-cash charge for accumulated currency translation losses in FY25 [1].
  - P&G still plans to buy back $6bn to $7bn of stock in FY25 [1].
  - Management expects to cover near-term liquidity needs mostly from operating cash flow [1].
  wrong:
  - P&G's total company sales were $6.9bn in Q3 FY25 [1].
  - GAAP diluted EPS was $5.35 for the nine months to March 2025 [1].
  - P&G booked net earnings of $12.4bn in the March 2025 quarter alone [1].
  - By the end of March 2025, P&G had already completed $7bn of FY25 share repurchases [1].
  - Q3 operating income moved from $4.46bn to $4.56bn, growth of about 6% [1].
  - Andre Schulten is P&G's chief executive [1].
  - P&G paid $5.8bn in dividends over the first nine months of FY25 [1].
  - '**Margins:** Gross margin improved by 20bp year on year in Q3 FY25 [1].'
  - Price cuts were the main reason sales fell in the March 2025 quarter [1].
  - Net earnings declined in all five reporting segments in Q3 FY25 [1].
  - The $1.3bn Gillette impairment was taken in the March 2025 quarter [1].
  - Beauty grew its net earnings by 8% in Q3 FY25 [1].
  - Reported net sales rose 2% over the first nine months of FY25 [1].
  opinions:
  - We would not add to P&G positions until volumes show signs of life.
  - Leaning on cost cuts to protect profit strikes us as hard to sustain.
  - Clients should stress-test their P&G models for a harsher tariff regime.
  - Assuming June-quarter sales of $20.5bn, we arrive at about $83.9bn for FY25.
  - If gross margin slipped a further point on an assumed $84bn of annual sales, we estimate the cost at around $840m before tax.
- report: wide/8k/release_pdfs/COSTCO_2023Q3_EARNINGS.pdf.gz
  part: tuning
  right:
  - '**Sales:** Costco''s Q3 FY23 net sales rose 1.9% to $52.6bn [1].'
  - Third-quarter net income was $1.30bn, or $2.93 a diluted share [1].
  - Stripping out fuel prices and currency, company-wide comparable sales grew 3.5% in Q3 [1].
  - Online comparable sales fell 10% in the third quarter on an unadjusted basis [1].
  - Members paid $1.04bn in fees during Q3 FY23 [1].
  - The quarter absorbed a one-off pre-tax charge of $298m, worth $0.50 a share [1].
  - Costco runs 853 warehouses, 587 of them in the US and Puerto Rico [1].
  - Cash and equivalents stood at $12.5bn on 7 May 2023 [1].
  - Diluted EPS for the first 36 weeks of FY23 reached $9.30, up from $8.94 [1].
  - Membership fee income grew about 6% year on year in Q3 [1].
  - Q3 operating income was roughly 3.1% of total revenue [1].
  - '**Inventory:** Merchandise stocks have come down by nearly 9% since the August 2022 year-end [1].'
  - Fees from members were equivalent to about 62% of third-quarter operating income [1].
  - SG&A rose 7.7% in Q3 FY23, well ahead of sales [1].
  - The effective tax rate for the third quarter works out at about 26.5% [1].
  - Adding back the one-off charge, Q3 FY23 diluted EPS would have been $3.43 [1].
  - Canada hosts about one in eight Costco warehouses [1].
  - Cash exceeded long-term debt by about $6bn at the end of Q3 FY23 [1].
  - The one-time charge in Q3 FY23 mostly reflects Costco's exit from chartering ships [1].
  - The year-ago quarter also carried a one-off cost, tied to extra employee benefits [1].
  - Other International was the only region with positive unadjusted comparable sales in Q3 [1].
  - Costco has a single warehouse in each of Sweden, Iceland and New Zealand [1].
  - Profit is down for the third quarter but still ahead of last year on a year-to-date basis [1].
  - Management scheduled its results call for the afternoon of 25 May 2023, Pacific time [1].
  wrong:
  - Costco has 587 warehouses worldwide [1].
  - Before any adjustment for fuel or currency, total company comparable sales rose 3.5% in Q3 [1].
  - Diluted EPS was $3.04 in the third quarter of FY23 [1].
  - Net sales for the twelve weeks to 7 May 2023 totalled $160.3bn [1].
  - Membership fees climbed from $984m to $1,044m in Q3, a rise of about 11% [1].
  - With 40 warehouses, Japan is Costco's largest market outside the US and Canada [1].
  - Operating income for Q3 FY23 was $1.30bn [1].
  - '**Digital:** E-commerce comparable sales were up 10% in the third quarter [1].'
  - The $298m charge in Q3 FY23 was mainly for additional employee benefits [1].
  - Unadjusted comparable sales rose in every region during the third quarter [1].
  - Costco has built up inventory since the end of FY22 [1].
  - Adjusted US comparable sales grew 7.4% in Q3 [1].
  - Costco was carrying $16.9bn of long-term debt at 7 May 2023 [1].
  opinions:
  - We would look through the shipping charge when judging Costco's earnings power.
  - In our view, the online business deserves more of management's attention.
  - The board should consider a special dividend, in our opinion.
  - Assuming an 8% fee increase with no member losses on a $4.5bn annual base, we estimate an extra $360m of revenue.
  - If Q4 net sales come in at our assumed $76bn, FY23 would total about $236bn.
- report: wide/report_pdfs/tradition-2022.pdf.gz
  part: tuning
  right:
  - '**Revenue:** Tradition reported CHF 947.4m for 2022, up from CHF 873.6m [1].'
  - Adjusted revenue reached CHF 1.03bn in FY22, a 10.6% rise in constant currency [1].
  - Shareholders' share of net profit was CHF 89.1m in 2022 [1].
  - The reported operating margin improved to 9.9% in FY22 from 8.4% [1].
  - Return on equity rose to 22% in 2022 from 17% the year before [1].
  - VIEL & Cie held 71.4% of Tradition at the end of 2022 [1].
  - Gaitame.com in Japan earned a 51.4% operating margin in FY22 [1].
  - Exceptional costs of CHF 12.9m in 2022 included a net CHF 7.9m linked to Russia's invasion of Ukraine [1].
  - The group fields about 1,500 brokers across more than 30 countries [1].
  - Pre-tax profit jumped about 41% in 2022 in Swiss franc terms [1].
  - Interdealer broking generated nearly 97% of FY22 adjusted revenue [1].
  - '**Dividend:** The proposed cash payout per share is 10% higher than the prior year''s [1].'
  - Net cash from operating activities more than doubled in 2022 [1].
  - Attributable net profit amounted to about 9.4% of reported FY22 revenue [1].
  - Reported operating profit was CHF 21m higher in 2022 than in 2021 [1].
  - Consolidated equity grew by about 3% during 2022 [1].
  - Adjusted underlying operating margin widened by roughly 2.2 points in FY22 [1].
  - Constant-currency growth in adjusted revenue picked up pace in the second half of 2022 [1].
  - Continental Europe gained from broking business moving into the eurozone after Brexit [1].
  - Tradition works as an agent, earning mainly commissions on the trades it matches [1].
  - KPMG took over from Ernst & Young as auditor in 2022 [1].
  - Tradition's shares finished 2022 where they started, while the Swiss market fell [1].
  - The board will ask the May 2023 AGM to approve CHF 5.50 a share in cash, plus one treasury share per 100 held [1].
  - Management intends to keep investing in data, analytics and hybrid broking while holding the line on costs [1].
  wrong:
  - Total group adjusted revenue was CHF 994.7m in FY22 [1].
  - Reported operating profit came to CHF 130.3m in 2022 [1].
  - Net profit attributable to shareholders was CHF 65.3m in FY22 [1].
  - Tradition paid shareholders a CHF 5.50 cash dividend per share during 2022 [1].
  - Reported revenue went from CHF 873.6m to CHF 947.4m in 2022, growth of about 14% [1].
  - François Brisebois chairs Tradition's board of directors [1].
  - Profit before tax was CHF 97.4m in 2022 [1].
  - '**Balance sheet:** Consolidated equity declined over the course of 2022 [1].'
  - A stronger yen boosted the Swiss franc revenue of the Japanese retail forex business in 2022 [1].
  - Every region achieved double-digit constant-currency revenue growth in FY22, including the London-run business [1].
  - Commodities is Tradition's biggest product segment, at about 45% of revenue [1].
  - Reported revenue in 2022 passed the CHF 1bn mark [1].
  - The data arm, TraditionData, already provides most of the group's revenue [1].
  opinions:
  - We think the thin trading in Tradition's shares makes them suitable only for patient investors.
  - Management would do well to put more capital behind the data business.
  - We would be wary of extrapolating a year of volatile rates into a long-term growth trend.
  - Assuming 7% growth on the FY22 reported base, we forecast 2023 revenue of about CHF 1.01bn.
  - On our assumption of CHF 1.1bn of adjusted revenue and a 13% margin, underlying operating profit would be around CHF 143m.
- report: wide/10k/abt-2023-FY.htm.gz
  part: reporting
  right:
  - Abbott closed FY23 with net sales of $40.1bn [1].
  - '**Earnings:** Abbott''s diluted EPS came in at $3.26 for 2023, against $3.91 a year earlier [1].'
  - COVID-19 testing brought in only about $1.6bn for Abbott in 2023, compared with $8.4bn in 2022 [1].
  - FreeStyle Libre was a $5.3bn franchise in 2023 [1].
  - Medical Devices earned a 31.4% operating margin in FY23, up from 30.0% [1].
  - Abbott's operations generated $7.3bn of cash in 2023 [1].
  - At the end of 2023 Abbott had roughly 114,000 people on its payroll [1].
  - Stripping out both COVID testing and currency, Abbott's sales rose 11.7% in 2023 [1].
  - '**Tax dispute:** The IRS sent Abbott a $417m deficiency notice for the 2019 tax year in September 2023 [1].'
  - Abbott's net earnings fell about 17% in FY23 [1].
  - Net margin at Abbott was roughly 14.3% in 2023 [1].
  - R&D absorbed about 6.8% of Abbott's 2023 sales [1].
  - FreeStyle Libre alone made up around 13% of group sales in FY23 [1].
  - Abbott paid out about 62% of its 2023 net earnings as cash dividends [1].
  - Operating earnings at Abbott shrank by roughly $1.9bn between 2022 and 2023 [1].
  - COVID testing had dwindled to about 4% of Abbott's revenue in 2023 [1].
  - Abbott's 2023 operating earnings covered gross interest expense about ten times [1].
  - By Q4 2023 Abbott had regained the top spot in US infant formula by volume [1].
  - Buying Cardiovascular Systems added an atherectomy system to Abbott's vascular line-up [1].
  - Abbott's established pharmaceuticals arm is aimed at emerging markets [1].
  - Abbott began pulling out of pediatric nutrition in China at the end of 2022 [1].
  - The FDA consent decree on infant formula is confined to Sturgis and leaves Abbott's other plants untouched [1].
  - Abbott expects to put about $350m into its pension plans in 2024 [1].
  - Management plans to pay off $655m of notes due in 2024 from cash on hand and to refinance a $419m term loan [1].
  wrong:
  - Abbott's total company sales grew 14.1% in 2023 [1].
  - On a reported basis, Abbott's net sales rose 11.7% in FY23 [1].
  - Abbott posted net earnings of $6.9bn for 2023 [1].
  - Abbott had already repaid its $655m of notes maturing in 2024 by the end of 2023 [1].
  - Abbott's operating earnings slipped about 12% in 2023, from $8.4bn to $6.5bn [1].
  - The $417m deficiency notice for 2019 was issued to Abbott by the Irish tax authority [1].
  - '**Innovation:** Abbott spent $10.9bn on research and development in 2023 [1].'
  - Abbott's gross margin widened in 2023 compared with 2022 [1].
  - The 2023 slump in Diagnostics sales was mainly caused by weaker routine testing in the core laboratory business [1].
  - All four of Abbott's reportable segments grew sales in 2023 [1].
  - Abbott's group operating margin was 31.4% in FY23 [1].
  - Abbott completed the Bigfoot Biomedical acquisition in September 2022 [1].
  - Currency movements added two points to Abbott's sales growth in 2023 [1].
  opinions:
  - We would look through the COVID comparison and value Abbott on its base business.
  - In our view, clients should treat continuous glucose monitoring as the swing factor in the Abbott investment case.
  - '**Recommendation:** Hold off adding to the position until there is firmer evidence of margin recovery.'
  - Assuming Libre grows 20% a year, we estimate the franchise could reach about $7.6bn by 2025.
  - If sales grow 5% and the operating margin recovers to 18%, our model gives 2024 operating earnings of roughly $7.6bn.
- report: wide/10k/adbe-2024-FY.htm.gz
  part: reporting
  right:
  - Adobe's FY24 revenue reached $21.5bn, up 11% [1].
  - '**Recurring base:** Digital Media ARR stood at about $17.3bn at the end of FY24 [1].'
  - Document Cloud grew 18% to $3.2bn in FY24 [1].
  - Adobe earned $12.36 per diluted share in FY24 [1].
  - Remaining performance obligations ended FY24 just shy of $20bn, 16% higher than a year before [1].
  - Operating cash flow at Adobe was $8.1bn in FY24 [1].
  - Walking away from the Figma deal cost Adobe a $1bn termination fee in FY24 [1].
  - Digital Experience contributed $5.4bn of revenue in FY24 [1].
  - In March 2024 Adobe's board authorised up to $25bn of additional buybacks [1].
  - Adobe's gross margin was about 89% in FY24 [1].
  - '**Profitability:** Adobe''s operating margin narrowed to roughly 31% in FY24 from about 34% in FY23 [1].'
  - Creative Cloud accounts for around 59% of Adobe's FY24 revenue [1].
  - Adobe added about $2.1bn of revenue between FY23 and FY24 [1].
  - Net income equalled about 26% of Adobe's FY24 revenue [1].
  - Diluted EPS advanced about 4.6% in FY24 [1].
  - Adobe's FY24 operating cash flow was about 1.4 times net income [1].
  - Digital Media was nearly three times the size of Digital Experience by FY24 revenue [1].
  - EMEA was Adobe's fastest-growing region in FY24 [1].
  - Adobe's interest bill rose in FY24 because of the notes sold in April 2024 [1].
  - Moving customers onto pricier subscription plans was one of the drivers of Digital Media growth in FY24 [1].
  - Adobe's legacy offerings are housed in the Publishing and Advertising segment [1].
  - Most of Adobe's non-cancellable purchase commitments relate to outside hosting and data centre services [1].
  - Adobe has no expectation of paying a cash dividend for the foreseeable future [1].
  - Management means to refinance the $1.5bn of debt due in February 2025 by maturity, though market conditions may affect the timing [1].
  wrong:
  - Adobe's total revenue for FY24 was $15.9bn [1].
  - Adobe's reported GAAP operating income for FY24, after charging the Figma fee, was $7.7bn [1].
  - Adobe generated $7.3bn of operating cash flow in FY24 [1].
  - By the end of FY24 Adobe had already spent the whole $25bn buyback authority granted in March 2024 [1].
  - Adobe's net income rose about 12% in FY24, from $5.43bn to $5.56bn [1].
  - Figma paid Adobe a $1bn break fee when the deal was abandoned [1].
  - '**R&D:** Adobe''s research and development expense was $5.8bn in FY24 [1].'
  - Publishing and Advertising revenue grew 8% in FY24 [1].
  - The 19% jump in FY24 operating expenses was primarily due to higher amortization of intangibles [1].
  - Every one of Adobe's geographic regions delivered double-digit revenue growth in FY24 [1].
  - Adobe's company-wide revenue grew 18% in FY24 [1].
  - APAC supplied 26% of Adobe's FY24 revenue [1].
  - Adobe's stockholders' equity increased over the course of FY24 [1].
  opinions:
  - We think investors should judge Adobe on ARR momentum rather than on one year's GAAP earnings.
  - To our mind, the pace of AI monetisation is the question clients should press management on.
  - '**Our take:** Document Cloud deserves a richer multiple than the market is likely to give it.'
  - Assuming 10% top-line growth, we pencil in FY25 revenue of about $23.7bn.
  - If Document Cloud compounds at 15% for two more years, we estimate it would be a roughly $4.2bn business in FY26.
- report: wide/10q/hd-2023-Q2.htm.gz
  part: reporting
  right:
  - Home Depot rang up $42.9bn of sales in Q2 FY23, 2% less than a year earlier [1].
  - Q2 diluted EPS slipped to $4.65 from $5.05 [1].
  - '**Footprint:** Home Depot ended Q2 FY23 with 2,326 stores [1].'
  - Online orders made up 14.4% of Home Depot's Q2 sales [1].
  - First-half operating cash flow came to $12.2bn [1].
  - The average ticket in Q2 FY23 was little changed at $90.07 [1].
  - Trailing twelve-month ROIC eased to 41.5% at the end of Q2 FY23 from 45.6% a year before [1].
  - Home Depot was carrying $23.3bn of inventory at 30 July 2023 [1].
  - Comparable sales were down 3.2% across the first half of FY23 [1].
  - Home Depot's Q2 net earnings dropped about 10% year on year [1].
  - Operating income fell roughly 8.6% in Q2 FY23 [1].
  - The US generated about 91% of Home Depot's Q2 FY23 sales [1].
  - '**Cash returns:** Buybacks and dividends together totalled about $9.2bn in the first half of FY23 [1].'
  - Operating cash flow less capex was about $10.5bn for the first half of FY23 [1].
  - Home Depot trimmed inventory by about 6.5% between the end of January and the end of July 2023 [1].
  - Services revenue grew nearly 8% year on year in Q2 FY23 [1].
  - Home Depot's current ratio was about 1.3 at the end of Q2 FY23 [1].
  - Fewer customer transactions and cheaper lumber were the main reasons Q2 sales declined [1].
  - Higher pay for hourly staff helped push up SG&A as a share of sales in Q2 [1].
  - Home Depot's first-half cash flow benefited from buying less inventory than a year earlier [1].
  - A favourable legal settlement with a vendor gave first-half SG&A a one-off benefit [1].
  - Home Depot's capital priorities put reinvestment first, dividends second and buybacks last [1].
  - Management is budgeting about $3bn of capex for FY23 [1].
  - Home Depot intends to keep paying dividends, subject to the board declaring them [1].
  wrong:
  - Home Depot's total net sales in Q2 FY23 were $39.2bn [1].
  - Home Depot's GAAP net earnings for the twelve months to July 2023 were $17.5bn [1].
  - Home Depot earned $8.5bn after tax in the second quarter of FY23 alone [1].
  - Home Depot had already spent $3bn on capex in the first half of FY23 [1].
  - First-half operating cash flow rose about 40%, from $7.2bn to $12.2bn [1].
  - The new $15bn buyback authorization of August 2023 was approved by a shareholder vote rather than by the board [1].
  - '**Payout:** Home Depot paid $5.0bn in dividends during the first half of FY23 [1].'
  - Comparable sales rose 2.0% in Q2 FY23 [1].
  - Higher supply chain costs were the main reason Home Depot's gross margin dipped in Q2 FY23 [1].
  - All 14 merchandising departments posted negative comparable sales in Q2 FY23 [1].
  - Home Depot's operating margin was 16.5% in Q2 FY23 [1].
  - Home Depot's interest expense was lower in Q2 FY23 than a year earlier [1].
  - Home Depot's Q2 FY23 operating income was $14.2bn [1].
  opinions:
  - We would wait for traffic to stabilise before turning more positive on Home Depot.
  - In our judgement, clients should not extrapolate the first-half working capital release.
  - '**Advice:** Suppliers would be wise to plan for cautious ordering through the rest of the year.'
  - Assuming second-half sales of $72bn, we estimate FY23 revenue of about $152bn.
  - On our assumption of $6.70 of EPS in the second half, the full year would land near $15.15.
- report: wide/20f/philips-6k-2023-01-30.htm
  part: reporting
  right:
  - Philips had sales of €17.8bn in 2022 [1].
  - '**Scale:** Philips has a workforce of about 77,000 [1].'
  - R&D took 10.5% of Philips' sales in 2022 [1].
  - Philips puts annual growth in its health technology markets at 3-6% [1].
  - Philips announced a cut of 4,000 roles in October 2022 [1].
  - In 2022, 70% of Philips' R&D resources sat within the businesses [1].
  - Philips sells and provides services in over 100 countries [1].
  - The early-2023 leadership changes refresh 25% of Philips' Executive Committee [1].
  - Incoming patient safety and quality chief Steve C. de Baca has over 30 years of medtech quality and regulatory experience [1].
  - Taken together, the October 2022 and January 2023 programmes remove 10,000 roles at Philips [1].
  - Half of the 6,000 additional job cuts are scheduled for 2023 [1].
  - The extra 6,000 job cuts equal roughly 8% of Philips' current headcount [1].
  - Philips' 2022 R&D spend works out at about €1.9bn [1].
  - Philips intends to lower R&D intensity by 1.5 percentage points from the 2022 level [1].
  - The share of R&D resources held in the businesses is set to rise by 20 percentage points [1].
  - Sales per employee at Philips come to roughly €230,000 [1].
  - '**Restructuring:** The January 2023 round of job cuts is 50% larger than the one announced in October 2022 [1].'
  - Philips ranks patient safety and quality above every other priority [1].
  - Jeff DiLullo takes over Philips North America from Vitor Rocha, who is leaving the company [1].
  - Management concedes that operational problems are keeping Philips from making the most of its market positions [1].
  - The US Department of Justice is still investigating in connection with the Respironics recall [1].
  - Philips is reorganising its supply chain so that each business has its own end-to-end set-up [1].
  - Philips is targeting mid-single-digit comparable sales growth and a low-teens adjusted EBITA margin by 2025 [1].
  - Beyond 2025, management is aiming for an adjusted EBITA margin in the mid-to-high teens [1].
  wrong:
  - Philips guides to 10% compound sales growth for the group as a whole over 2023-2025 [1].
  - Philips' low-teens margin target for 2025 is set on reported net income rather than on an adjusted measure [1].
  - Philips aims to reach a mid-to-high-teens adjusted EBITA margin as early as 2023 [1].
  - Philips has already completed the additional 6,000 job cuts [1].
  - The two rounds of cuts, 4,000 and 6,000 roles, add up to 12,000 jobs [1].
  - Philips chief executive Abhijit Bhattacharya is leading the turnaround [1].
  - Philips made an operating profit of €17.8bn in 2022 [1].
  - '**R&D:** Philips plans to raise research spending as a share of sales from the 2022 level [1].'
  - Philips blames its 2022 performance on shrinking end markets rather than on its own operational problems [1].
  - Philips' 2025 guidance fully reflects the cost of the Respironics litigation and the Justice Department probe [1].
  - Philips spent 9% of sales on R&D in 2022 [1].
  - Kees Wesdorp has been appointed Philips' Chief Patient Safety & Quality Officer [1].
  - Philips' new strategy relies chiefly on large acquisitions for growth [1].
  opinions:
  - We regard the Philips plan as sensible, but would want several quarters of delivery before giving credit for it.
  - Clients should apply a generous discount for legal risk when valuing Philips.
  - '**Our view:** Cutting staff while trying to fix quality will be a hard balance for management to strike.'
  - Assuming savings of €100,000 per role, we estimate the additional 6,000 cuts could be worth about €600m a year.
  - If sales grow 4% a year from 2022 and the margin reaches 12%, we would expect adjusted EBITA of roughly €2.4bn in 2025.
- report: wide/report_pdfs/mercia-2022.pdf.gz
  part: reporting
  right:
  - Mercia made a pre-tax profit of £27.4m in FY22, down from £34.0m [1].
  - '**AuM:** Mercia had about £959m under management at the end of FY22 [1].'
  - Net assets per share climbed to 45.6p from 40.0p [1].
  - Mercia's adjusted operating profit was £8.4m in FY22 [1].
  - Cash and short-term liquidity investments stood at £61.3m on 31 March 2022 [1].
  - The Faradion exit brought Mercia £19.4m of cash proceeds [1].
  - Mercia's direct investment portfolio was valued at £119.6m at the FY22 year end [1].
  - Excluding performance fees, Mercia's revenue rose 7.2% to £20.6m in FY22 [1].
  - Fund investors got back around £87m from realisations during FY22 [1].
  - Mercia's assets under management grew only about 2% in FY22 [1].
  - Adjusted operating profit in FY22 was about two and a half times the prior-year figure [1].
  - Performance fees fell roughly 38% in FY22 [1].
  - The direct portfolio represented about 60% of Mercia's net assets at March 2022 [1].
  - nDreams supplied about 59% of Mercia's net fair value uplift in FY22 [1].
  - Net finance income made up just over half of Mercia's FY22 adjusted operating profit [1].
  - '**Earnings:** Basic EPS declined about 24% in FY22 [1].'
  - Mercia's net assets increased by about £24.6m over FY22 [1].
  - Mercia's funds are closed-ended, so the group is not exposed to investor redemptions [1].
  - Mercia extended its South West presence with a new Bristol office [1].
  - Mercia used up the last of its historic trading tax losses in FY22 [1].
  - Most of Mercia's FY22 performance fees came from Northern Venture Trust [1].
  - Management attributes the modest AuM growth to large cash distributions following successful exits [1].
  - The Mercia 20:20 plan targets average annual pre-tax profit of £20m and average AuM growth of 20% a year over three years [1].
  - The board is recommending a 0.5p final dividend, which would take the FY22 total to 0.8p a share [1].
  wrong:
  - Mercia's total assets under management were £119.6m at 31 March 2022 [1].
  - Mercia's statutory IFRS operating profit for FY22 was £8.4m [1].
  - Mercia booked a £20.3m realised gain on disposals in FY22 [1].
  - Mercia grew assets under management by 20% in FY22 [1].
  - Mercia's net assets rose about 24% in FY22, from £176.0m to £200.6m [1].
  - Mercia's chief executive, Martin Glanfield, remains upbeat on the outlook [1].
  - '**Fees:** Mercia received £4.4m of performance fees in FY22 [1].'
  - Mercia's pre-tax profit was higher in FY22 than in FY21 [1].
  - The surge in Mercia's FY22 finance income came mainly from higher interest on bank deposits [1].
  - All 23 of Mercia's direct investments were marked up in FY22 [1].
  - MyHealthChecked delivered Mercia's largest fair value gain of FY22 [1].
  - Mercia's IFRS revenue, including performance fees, grew 7.2% in FY22 [1].
  - Mercia's own cash proceeds from selling Faradion came to £100m [1].
  opinions:
  - We would value Mercia on a sum-of-the-parts basis, keeping fund management and the balance sheet separate.
  - In our view the AuM target looks a stretch without an acquisition.
  - '**Advice:** Investors should be wary of treating exit-related income as recurring.'
  - Assuming AuM grows 10% a year from here, we estimate it would reach about £1.16bn by March 2024.
  - Applying an assumed 20% discount to net assets, we arrive at a value of roughly 36p a share.
