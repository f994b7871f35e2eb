# Model-labelled, from the recorded 10-Ks. `held_out` filers were not looked at while the rules were written.
# ceo and cfo are surnames. `segments` must all be named, and `sells` is a pattern.
filers:
  Apple: {ceo: Cook, cfo: Maestri, employees: 164000, segments: [Americas, Europe, Greater China, Japan], sells: iPhone}
  Alphabet: {ceo: Pichai, cfo: Ashkenazi, employees: 183323, segments: [Google Services, Google Cloud], sells: Search|YouTube|advertis}
  Tesla: {ceo: Musk, cfo: Taneja, employees: 125665, segments: [Automotive, Energy generation], sells: Model Y|Cybertruck}
  NVIDIA: {ceo: Huang, cfo: Kress, employees: 36000, segments: [Compute & Networking, Graphics], sells: GeForce|GPU}
  Home Depot: {ceo: Decker, cfo: McPhail, employees: 470100, segments: [Primary], sells: building materials}
  Walmart: {ceo: McMillon, cfo: Rainey, employees: 2100000, segments: [Walmart U.S., International, Sam], sells: grocery|general merchandise}
  Nike: {ceo: Hill, cfo: Friend, employees: 77800, segments: [North America, Greater China, Converse], sells: footwear}
  Procter & Gamble: {ceo: Moeller, cfo: Schulten, employees: 109000, segments: [Beauty, Grooming, Health Care], sells: Pampers|Tide|Gillette|shampoo}
  McDonald's: {ceo: Kempczinski, cfo: Borden, employees: 150000, segments: [U.S., International Operated], sells: hamburger|Big Mac}
  JPMorgan: {ceo: Dimon, cfo: Barnum, employees: 271025, segments: [Consumer & Community, Commercial Banking, Wealth], sells: investment banking}
  Boeing: {ceo: Ortberg, cfo: West, employees: 172000, segments: [Commercial Airplanes, Defense, Global Services], sells: commercial jet}
  Johnson & Johnson: {ceo: Duato, cfo: Wolk, employees: 138100, segments: [Innovative Medicine, MedTech], sells: Oncology|DARZALEX|STELARA}
  UnitedHealth: {ceo: Witty, cfo: Rex, employees: 400000, segments: [UnitedHealthcare, Optum Health, Optum Rx], sells: health benefit|pharmacy}
  Berkshire Hathaway: {ceo: Buffett, cfo: Hamburg, employees: 383000, segments: [BNSF, Manufacturing, McLane], sells: insurance}
  Adobe: {ceo: Narayen, cfo: Durn, employees: 30709, segments: [Digital Media, Digital Experience], sells: Creative Cloud|Photoshop|Acrobat}
  Wells Fargo: {ceo: Scharf, cfo: Santomassimo, employees: 217000, segments: [Consumer Banking, Commercial Banking, Wealth], sells: banking|mortgage}
  Abbott Laboratories: {held_out: true, ceo: Ford, cfo: Boudreau, employees: 114000, segments: [Nutrition, Diagnostic, Medical Devices], sells: diagnostic|nutrition}
  Colgate-Palmolive: {held_out: true, ceo: Wallace, cfo: Sutula, employees: 34000, segments: [Pet Nutrition], sells: toothpaste|Oral Care}
  Union Pacific: {held_out: true, ceo: Vena, cfo: Hamann, employees: 32439, segments: [], sells: freight|Bulk|intermodal}

# The question, and a pattern that a right answer has. With null, the filing has no answer and none may be given.
questions:
  Boeing:
    - ["What is Boeing's backlog?", '521[,.]3']
    - ["How many Boeing workers are in a union?", '58,000']
    - ["How much is Boeing paying for Spirit?", '4\.7 billion|37\.25']
    - ["Who does Boeing compete with?", Airbus]
    - ["When did the strike at Boeing end?", November 4]
    - ["Who is Boeing's CFO?", West]
    - ["Who audits Boeing?", Deloitte]
    - ["How many submarines did Boeing sell to Peru?", null]
  Home Depot:
    - ["How many stores does Home Depot have?", '2,347']
    - ["How big is the average Home Depot store?", '104,000']
    - ["How many people does Home Depot employ in Mexico?", '18,200']
    - ["What did Home Depot pay for SRS?", '\$1[78]\.\d|1[78],\d{3}']
    - ["What share of Home Depot's sales is online?", '15\.1']
    - ["Who is the chief financial officer of Home Depot?", McPhail]
    - ["What does Home Depot sell?", building materials]
  Nike:
    - ["Where are Nike's shoes made?", Vietnam]
    - ["Who are Nike's competitors?", adidas]
    - ["How many distribution centers does Nike have in the United States?", eight]
    - ["Why did Nike's gross margin fall?", 'discount|obsolescence|ASP']
    - ["How many retail stores does Nike have in the US?", '376']
    - ["How much did Nike spend on demand creation?", '4,689|4\.7 billion']
    - ["Who is on Nike's executive team?", Friend]
    - ["What is the salary of Nike's head chef?", null]
  Walmart:
    - ["How many customers does Walmart serve each week?", 270 million]
    - ["How many Sam's Club locations does Walmart operate?", '600']
    - ["How much did Walmart pay for Vizio?", '1\.9 billion']
    - ["In how many countries does Walmart operate?", '\b1[89] countries']
    - ["What are Walmart's segments?", Sam]
  Procter & Gamble:
    - ["Who is Procter & Gamble's biggest customer?", Walmart]
    - ["How much does Procter & Gamble spend on advertising?", '9\.2 billion']
    - ["What share of Procter & Gamble's sales comes from its top ten customers?", 43%]
    - ["How many employees does Procter & Gamble have?", '109,000']
  McDonald's:
    - ["How many restaurants does McDonald's have?", '41,822']
    - ["What percentage of McDonald's restaurants are franchised?", 95%]
    - ["Who is McDonald's auditor?", Ernst]
    - ["How many people work for McDonald's?", '150,000']
  JPMorgan:
    - ["What is JPMorgan's CET1 ratio?", '13\.1']
    - ["In how many states does JPMorgan have branches?", '48']
    - ["What are JPMorgan's assets under management?", '3\.1 trillion|3,113']
    - ["Who is the CFO of JPMorgan?", Barnum]
  UnitedHealth:
    - ["How much of UnitedHealth's revenue comes from CMS?", 40%]
    - ["What did the Change Healthcare cyberattack cost UnitedHealth?", '2\.2 billion']
    - ["What is UnitedHealth's medical care ratio?", '85\.5']
    - ["How much pharmaceutical spending does UnitedHealth's Optum Rx manage?", 178 billion]
    - ["How many hospitals does UnitedHealth own in Japan?", null]
  Johnson & Johnson:
    - ["What is Johnson & Johnson's largest product?", DARZALEX]
    - ["When did Johnson & Johnson acquire Shockwave?", 'May 31, 2024']
    - ["How many manufacturing facilities does Johnson & Johnson have?", '64']
    - ["Where is Johnson & Johnson incorporated?", New Jersey]
  Berkshire Hathaway:
    - ["How large is Berkshire Hathaway's insurance float?", 164 billion]
    - ["How much did Berkshire Hathaway pay for Alleghany?", '11\.5 billion']
    - ["How many route miles does Berkshire Hathaway's BNSF operate?", '32,500']
  Adobe:
    - ["What termination fee did Adobe pay to Figma?", '\$1 billion']
    - ["What is Adobe's Digital Media ARR?", '17\.33']
    - ["Why did Adobe's general and administrative expenses change?", 'compensation|loss contingency|professional']
  Tesla:
    - ["How many cars did Tesla deliver in 2024?", '1,789,000']
    - ["Where are Tesla's factories?", 'Shanghai|Fremont']
    - ["Does Tesla pay a dividend?", never declared]
  Alphabet:
    - ["How much does Alphabet earn from YouTube ads?", '36[,.]1']
    - ["Who runs Alphabet?", Pichai]
  NVIDIA:
    - ["Who manufactures NVIDIA's chips?", 'TSMC|Taiwan Semiconductor']
    - ["NVIDIA's competitors", 'AMD|Advanced Micro']
    - ["Does NVIDIA have customers over 10% of revenue?", '1[12]%']
    - ["How many NVIDIA employees work in research and development?", '27,100']
  Apple:
    - ["What share of Apple's sales goes through indirect channels?", 62%]
    - ["Why did Apple's sales in Greater China fall?", lower net sales of iPhone]
    - ["What are Apple's main subsidiaries?", Apple Operations]
    - ["How much did Apple pay for Nokia?", null]
  Union Pacific:
    - ["How many route miles does Union Pacific have?", '32,880']
    - ["How many locomotives does Union Pacific have?", '7,026']
    - ["What was Union Pacific's operating ratio?", '59\.9']
    - ["What share of Union Pacific's workforce is unionised?", 84%]
    - ["Who is Union Pacific's main competitor?", 'Burlington|BNSF']
    - ["Who is Union Pacific's auditor?", Deloitte]
    - ["How many airports does Union Pacific own?", null]
  Abbott Laboratories:
    - ["How many manufacturing facilities does Abbott Laboratories operate?", '90']
    - ["How much did Abbott Laboratories pay for Cardiovascular Systems?", 851 million]
    - ["What were Abbott Laboratories' FreeStyle Libre sales?", '5\.3 billion']
    - ["In which state is Abbott Laboratories incorporated?", Illinois]
    - ["Who is the CFO of Abbott Laboratories?", Boudreau]
  Colgate-Palmolive:
    - ["How much of Colgate-Palmolive's sales go to Walmart?", 11%]
    - ["What is Colgate-Palmolive's share of the toothpaste market?", '41\.1']
    - ["In how many countries does Colgate-Palmolive sell?", '200']
    - ["What did Colgate-Palmolive pay for Red Collar?", '\$7[12]\d']
    - ["When was Colgate-Palmolive founded?", '1806']
