BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE api_tokens (
	id TEXT NOT NULL,
	owner TEXT NOT NULL,
	digest TEXT NOT NULL,
	label TEXT NOT NULL,
	created_at DOUBLE NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(owner) REFERENCES users (owner) ON DELETE CASCADE,
	UNIQUE (digest)
);
CREATE TABLE audit (
	id INTEGER NOT NULL,
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	run_id TEXT NOT NULL,
	at DOUBLE NOT NULL,
	service TEXT NOT NULL,
	destination TEXT NOT NULL,
	sent TEXT NOT NULL,
	withheld JSON NOT NULL,
	PRIMARY KEY (id)
);
CREATE TABLE briefing_snapshots (
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	company TEXT NOT NULL,
	run_id TEXT NOT NULL,
	taken_at DOUBLE NOT NULL,
	content TEXT NOT NULL,
	PRIMARY KEY (owner, client, company, run_id)
);
INSERT INTO "briefing_snapshots" VALUES('local','','fjell','4c7b81b940e0422cb2efde6d2a80035e',1.79820413591942858694e+09,'{"taken":"2026-12-25","identifiers":{"cik":"","wikidata":""},"facts":{"revenue":{"text":"","amount":"4.0E+7","currency":"EUR","when":["2025-01-01","year"],"at_least":false,"kind":"record"}},"last_filed":null,"filings":[],"risks":[],"stories":[]}');
CREATE TABLE cache (
	"key" TEXT NOT NULL,
	value BLOB NOT NULL,
	stored_at DOUBLE NOT NULL,
	PRIMARY KEY ("key")
);
CREATE TABLE cache_uses (
	run_id TEXT NOT NULL,
	"key" TEXT NOT NULL,
	PRIMARY KEY (run_id, "key"),
	FOREIGN KEY("key") REFERENCES cache ("key") ON DELETE CASCADE
);
CREATE TABLE chat_keys (
	"key" TEXT NOT NULL,
	run_id TEXT NOT NULL,
	position INTEGER NOT NULL,
	taken BOOLEAN NOT NULL,
	PRIMARY KEY ("key", run_id),
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE chat_notes (
	run_id TEXT NOT NULL,
	"key" TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (run_id, "key"),
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE company_names (
	record_id TEXT NOT NULL,
	"key" TEXT NOT NULL,
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	PRIMARY KEY (record_id, "key"),
	FOREIGN KEY(record_id) REFERENCES company_records (id) ON DELETE CASCADE
);
INSERT INTO "company_names" VALUES('5fd7c0eae13b4d968c15b939dd883157','bllejf','local','');
INSERT INTO "company_names" VALUES('5fd7c0eae13b4d968c15b939dd883157','ffjell','local','');
CREATE TABLE company_records (
	id TEXT NOT NULL,
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	"key" TEXT NOT NULL,
	content TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "company_records" VALUES('5fd7c0eae13b4d968c15b939dd883157','local','','fjell','{"name":"Fjell AB","revenue":"EUR 40 million (2025)","internal_projects":["Quillback"]}');
CREATE TABLE file_changes (
	id INTEGER NOT NULL,
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	run_id TEXT NOT NULL,
	root TEXT NOT NULL,
	"key" TEXT NOT NULL,
	path TEXT NOT NULL,
	"before" BLOB,
	"after" TEXT NOT NULL,
	diff TEXT NOT NULL,
	undoes TEXT NOT NULL,
	PRIMARY KEY (id),
	UNIQUE ("key")
);
INSERT INTO "file_changes" VALUES(1,'local','','4c7b81b940e0422cb2efde6d2a80035e','1e3102706bbcce44943c2a578d2c59c7c583a93a83664edfde83a2d488c54e04','dd805e51dfcc45a8928ff89a423e08637437f1fbaea8a447381ab58a1e930ff4','briefings/fjell-2026-12-25.md',NULL,'b90b9a8e949e44ce559e7bdfd9f2d2d5b0f9bdd77eceb669dc96c038d556d6eb','--- a/briefings/fjell-2026-12-25.md
+++ b/briefings/fjell-2026-12-25.md
@@ -0,0 +1,36 @@
+# Company Briefing: Fjell AB
+
+## Summary
+
+Revenue was €40 million in 2025 [1].
+
+## Overview
+
+| Item | Value |
+| --- | --- |
+| Name | Fjell AB [1] |
+| Revenue | €40 million (2025) [1] |
+
+## Financials
+
+| Year | Revenue | Revenue growth | Net income | Net margin | Source |
+| --- | ---: | ---: | ---: | ---: | --- |
+| 2025 | €40 million | – | – | – | [1] |
+
+## Internal Projects
+
+[REDACTED] [1]
+
+## Gaps
+
+- Not found: Industry, Founded, Headquarters, CEO, Employees, Stock symbol, Market cap, Key Products, Risk Factors, Recent Developments, Public Products, Partnerships, Recent News.
+- Could not be read: Wikidata, Wikipedia.
+- SEC filings were not read: the SEC requires your name and e-mail address. Set `sources.contact` to include them.
+
+## Sources
+
+- [1] Company record: Fjell AB · INTERNAL
+
+---
+
+**Generated:** 25 Dec 2026 · **Classification:** INTERNAL USE · **Status:** Complete · **Claims:** 4 supported','');
CREATE TABLE journal (
	run_id TEXT NOT NULL,
	position INTEGER NOT NULL,
	event TEXT NOT NULL,
	PRIMARY KEY (run_id, position),
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',0,'{"at":1798204135.481758,"position":0,"type":"run_started","run_id":"4c7b81b940e0422cb2efde6d2a80035e","session_id":"briefed","request":"Briefing for Fjell AB","planner":"built-in planner","background":"","private":false}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',1,'{"at":1798204135.5376794,"position":1,"type":"reasoned","round":1,"situation":"The user wants a briefing on Fjell AB.","plan":["Look the company up","Search for recent news","Write the briefing"],"task_completed":false,"turn":{"calls":[{"id":"hwS9o1Bl5","name":"generate_reasoning","arguments":"{}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',2,'{"at":1798204135.5397248,"position":2,"type":"actions_chosen","turn":{"calls":[{"id":"1JhCCVwhI","name":"get_company_info","arguments":"{\"company_name\":\"Fjell AB\"}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',3,'{"at":1798204135.541313,"position":3,"type":"tool_started","call":{"id":"1JhCCVwhI","name":"get_company_info","arguments":"{\"company_name\":\"Fjell AB\"}"}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',4,'{"at":1798204135.848847,"position":4,"type":"noticed","text":"Wikidata was not asked: you are offline, and its answer is not cached."}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',5,'{"at":1798204135.85013,"position":5,"type":"noticed","text":"Wikipedia was not asked: you are offline, and its answer is not cached."}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',6,'{"at":1798204135.8508344,"position":6,"type":"noticed","text":"SEC filings were skipped: the SEC requires a name and an e-mail address. Set sources.contact in config.yaml, or BRIEFROOM_SOURCES__CONTACT=\"Your Name you@example.com\"."}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',7,'{"at":1798204135.8515315,"position":7,"type":"tool_finished","call":{"id":"1JhCCVwhI","name":"get_company_info","arguments":"{\"company_name\":\"Fjell AB\"}"},"result":{"text":"<material>\n[1] Company record: Fjell AB record:Fjell%20AB\nCompany: Fjell AB\nOverview:\n- name: Fjell AB [1]\n- revenue: €40.0 million (2025) [1]\nFiscal years:\n- ended 2025: revenue €40.0 million [1]\nNot found: industry, founded, headquarters, ceo, employees, stock symbol, market cap, key products, risk factors, partnerships.\n</material>\nNote: Wikidata was not asked: you are offline, and its answer is not cached.\nNote: Wikipedia was not asked: you are offline, and its answer is not cached.\nNote: SEC filings were skipped: the SEC requires a name and an e-mail address. Set sources.contact in config.yaml, or BRIEFROOM_SOURCES__CONTACT=\"Your Name you@example.com\".","summary":"Fjell AB: 1 source","outcome":"ok","incomplete":false,"subject":"Fjell AB","private":true,"sources":[{"n":1,"title":"Company record: Fjell AB","url":"record:Fjell%20AB","kind":"record","published":null}],"passages":[],"files":[],"changes":[],"document":null,"answer":null},"seconds":0.305,"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',8,'{"at":1798204135.8624847,"position":8,"type":"reasoned","round":2,"situation":"Found: Fjell AB","plan":["Search for recent news","Write the briefing"],"task_completed":false,"turn":{"calls":[{"id":"6izejU0W8","name":"generate_reasoning","arguments":"{}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',9,'{"at":1798204135.863944,"position":9,"type":"actions_chosen","turn":{"calls":[{"id":"ig2vRs28o","name":"web_search","arguments":"{\"query\":\"Fjell company news\"}"},{"id":"dtAzHPcty","name":"web_search","arguments":"{\"query\":\"Fjell partnership market capitalization\"}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',10,'{"at":1798204135.8651507,"position":10,"type":"tool_started","call":{"id":"ig2vRs28o","name":"web_search","arguments":"{\"query\":\"Fjell company news\"}"}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',11,'{"at":1798204135.8662634,"position":11,"type":"tool_started","call":{"id":"dtAzHPcty","name":"web_search","arguments":"{\"query\":\"Fjell partnership market capitalization\"}"}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',12,'{"at":1798204135.8990018,"position":12,"type":"noticed","text":"Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached."}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',13,'{"at":1798204135.9001377,"position":13,"type":"tool_finished","call":{"id":"ig2vRs28o","name":"web_search","arguments":"{\"query\":\"Fjell company news\"}"},"result":{"text":"Error: Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached.","summary":"Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached.","outcome":"error","incomplete":false,"subject":"","private":false,"sources":[],"passages":[],"files":[],"changes":[],"document":null,"answer":null},"seconds":0.031,"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',14,'{"at":1798204135.904483,"position":14,"type":"noticed","text":"Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached. Wikipedia was not asked: you are offline, and its answer is not cached."}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',15,'{"at":1798204135.905288,"position":15,"type":"tool_finished","call":{"id":"dtAzHPcty","name":"web_search","arguments":"{\"query\":\"Fjell partnership market capitalization\"}"},"result":{"text":"Error: Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached. Wikipedia was not asked: you are offline, and its answer is not cached.","summary":"Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached. Wikipedia was not asked: you are offline, and its answer is not cached.","outcome":"error","incomplete":false,"subject":"","private":false,"sources":[],"passages":[],"files":[],"changes":[],"document":null,"answer":null},"seconds":0.031,"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',16,'{"at":1798204135.908225,"position":16,"type":"reasoned","round":3,"situation":"The facts on Fjell AB are in.","plan":["Write the briefing"],"task_completed":true,"turn":{"calls":[{"id":"9FmE9Sf6p","name":"generate_reasoning","arguments":"{}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',17,'{"at":1798204135.9096787,"position":17,"type":"actions_chosen","turn":{"calls":[{"id":"P1txooWXO","name":"generate_document","arguments":"{\"company_name\":\"Fjell AB\",\"content\":\"\"}"},{"id":"UYyDK5v0g","name":"report_completion","arguments":"{\"summary\":\"Saved.\"}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',18,'{"at":1798204135.911078,"position":18,"type":"tool_started","call":{"id":"P1txooWXO","name":"generate_document","arguments":"{\"company_name\":\"Fjell AB\",\"content\":\"\"}"}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',19,'{"at":1798204135.9907112,"position":19,"type":"tool_finished","call":{"id":"P1txooWXO","name":"generate_document","arguments":"{\"company_name\":\"Fjell AB\",\"content\":\"\"}"},"result":{"text":"Saved as briefings/fjell-2026-12-25.md; the user will see it whole.","summary":"Saved briefings/fjell-2026-12-25.md","outcome":"ok","incomplete":false,"subject":"","private":false,"sources":[],"passages":[],"files":["briefings/fjell-2026-12-25.md"],"changes":[],"document":{"markdown":"# Company Briefing: Fjell AB\n\n## Summary\n\nRevenue was €40 million in 2025 [1].\n\n## Overview\n\n| Item | Value |\n| --- | --- |\n| Name | Fjell AB [1] |\n| Revenue | €40 million (2025) [1] |\n\n## Financials\n\n| Year | Revenue | Revenue growth | Net income | Net margin | Source |\n| --- | ---: | ---: | ---: | ---: | --- |\n| 2025 | €40 million | – | – | – | [1] |\n\n## Internal Projects\n\n[REDACTED] [1]\n\n## Gaps\n\n- Not found: Industry, Founded, Headquarters, CEO, Employees, Stock symbol, Market cap, Key Products, Risk Factors, Recent Developments, Public Products, Partnerships, Recent News.\n- Could not be read: Wikidata, Wikipedia.\n- SEC filings were not read: the SEC requires your name and e-mail address. Set `sources.contact` to include them.\n\n## Sources\n\n- [1] Company record: Fjell AB · INTERNAL\n\n---\n\n**Generated:** 25 Dec 2026 · **Classification:** INTERNAL USE · **Status:** Complete · **Claims:** 4 supported\n","claims":[{"text":"Revenue was €40 million in 2025.","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]},{"text":"Name: Fjell AB","sources":[1],"verdict":"supported","quote":"Name: Fjell AB","reason":"","place":"","figures":[],"notes":[]},{"text":"Revenue: €40 million (2025)","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]},{"text":"2025, Revenue: €40 million","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]}],"suggested_text":""},"answer":null},"seconds":0.078,"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',20,'{"at":1798204135.9921565,"position":20,"type":"tool_started","call":{"id":"UYyDK5v0g","name":"report_completion","arguments":"{\"summary\":\"Saved.\"}"}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',21,'{"at":1798204135.9937532,"position":21,"type":"tool_finished","call":{"id":"UYyDK5v0g","name":"report_completion","arguments":"{\"summary\":\"Saved.\"}"},"result":{"text":"Delivered.","summary":"Done","outcome":"ok","incomplete":false,"subject":"","private":false,"sources":[],"passages":[],"files":[],"changes":[],"document":null,"answer":{"markdown":"# Company Briefing: Fjell AB\n\n## Summary\n\nRevenue was €40 million in 2025 [1].\n\n## Overview\n\n| Item | Value |\n| --- | --- |\n| Name | Fjell AB [1] |\n| Revenue | €40 million (2025) [1] |\n\n## Financials\n\n| Year | Revenue | Revenue growth | Net income | Net margin | Source |\n| --- | ---: | ---: | ---: | ---: | --- |\n| 2025 | €40 million | – | – | – | [1] |\n\n## Internal Projects\n\n[REDACTED] [1]\n\n## Gaps\n\n- Not found: Industry, Founded, Headquarters, CEO, Employees, Stock symbol, Market cap, Key Products, Risk Factors, Recent Developments, Public Products, Partnerships, Recent News.\n- Could not be read: Wikidata, Wikipedia.\n- SEC filings were not read: the SEC requires your name and e-mail address. Set `sources.contact` to include them.\n\n## Sources\n\n- [1] Company record: Fjell AB · INTERNAL\n\n---\n\n**Generated:** 25 Dec 2026 · **Classification:** INTERNAL USE · **Status:** Complete · **Claims:** 4 supported\n","claims":[{"text":"Revenue was €40 million in 2025.","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]},{"text":"Name: Fjell AB","sources":[1],"verdict":"supported","quote":"Name: Fjell AB","reason":"","place":"","figures":[],"notes":[]},{"text":"Revenue: €40 million (2025)","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]},{"text":"2025, Revenue: €40 million","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]}],"suggested_text":""}},"seconds":0.0,"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('4c7b81b940e0422cb2efde6d2a80035e',22,'{"at":1798204135.9980462,"position":22,"type":"run_ended","result":{"run_id":"4c7b81b940e0422cb2efde6d2a80035e","session_id":"briefed","status":"completed","answer":"# Company Briefing: Fjell AB\n\n## Summary\n\nRevenue was €40 million in 2025 [1].\n\n## Overview\n\n| Item | Value |\n| --- | --- |\n| Name | Fjell AB [1] |\n| Revenue | €40 million (2025) [1] |\n\n## Financials\n\n| Year | Revenue | Revenue growth | Net income | Net margin | Source |\n| --- | ---: | ---: | ---: | ---: | --- |\n| 2025 | €40 million | – | – | – | [1] |\n\n## Internal Projects\n\n[REDACTED] [1]\n\n## Gaps\n\n- Not found: Industry, Founded, Headquarters, CEO, Employees, Stock symbol, Market cap, Key Products, Risk Factors, Recent Developments, Public Products, Partnerships, Recent News.\n- Could not be read: Wikidata, Wikipedia.\n- SEC filings were not read: the SEC requires your name and e-mail address. Set `sources.contact` to include them.\n\n## Sources\n\n- [1] Company record: Fjell AB · INTERNAL\n\n---\n\n**Generated:** 25 Dec 2026 · **Classification:** INTERNAL USE · **Status:** Complete · **Claims:** 4 supported\n","files":["briefings/fjell-2026-12-25.md"],"sources":[{"n":1,"title":"Company record: Fjell AB","url":"record:Fjell%20AB","kind":"record","published":null}],"claims":[{"text":"Revenue was €40 million in 2025.","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]},{"text":"Name: Fjell AB","sources":[1],"verdict":"supported","quote":"Name: Fjell AB","reason":"","place":"","figures":[],"notes":[]},{"text":"Revenue: €40 million (2025)","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]},{"text":"2025, Revenue: €40 million","sources":[1],"verdict":"supported","quote":"Revenue: EUR 40 million (2025)","reason":"","place":"","figures":["EUR 40 million"],"notes":[]}],"notices":["Wikidata was not asked: you are offline, and its answer is not cached.","Wikipedia was not asked: you are offline, and its answer is not cached.","SEC filings were skipped: the SEC requires a name and an e-mail address. Set sources.contact in config.yaml, or BRIEFROOM_SOURCES__CONTACT=\"Your Name you@example.com\".","Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached.","Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached. Wikipedia was not asked: you are offline, and its answer is not cached."],"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null},"question":null,"changes":[],"suggested_text":""},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',0,'{"at":1798204136.058955,"position":0,"type":"run_started","run_id":"54c0d96637114fc18e8458e368fb6168","session_id":"answered","request":"How many parcels does the Bergen depot handle, according to my files?","planner":"built-in planner","background":"","private":false}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',1,'{"at":1798204136.0888584,"position":1,"type":"reasoned","round":1,"situation":"This is a question for research.","plan":["Search","Answer in the sources'' own words"],"task_completed":false,"turn":{"calls":[{"id":"E8jXW1wRh","name":"generate_reasoning","arguments":"{}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',2,'{"at":1798204136.0906708,"position":2,"type":"actions_chosen","turn":{"calls":[{"id":"whQaa8WUm","name":"search_workspace","arguments":"{\"query\":\"How many parcels does the Bergen depot handle, according to my files?\"}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',3,'{"at":1798204136.0920286,"position":3,"type":"tool_started","call":{"id":"whQaa8WUm","name":"search_workspace","arguments":"{\"query\":\"How many parcels does the Bergen depot handle, according to my files?\"}"}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',4,'{"at":1798204136.1315384,"position":4,"type":"tool_finished","call":{"id":"whQaa8WUm","name":"search_workspace","arguments":"{\"query\":\"How many parcels does the Bergen depot handle, according to my files?\"}"},"result":{"text":"<material>\n[1] depot.txt depot.txt\nThe Bergen depot handles 7,400 parcels a day.\n[2] briefings/fjell-2026-12-25.md briefings/fjell-2026-12-25.md\n- SEC filings were not read: the SEC requires your name and e-mail address. Set `sources.contact` to include them.\n</material>","summary":"2 passages from 2 sources","outcome":"ok","incomplete":false,"subject":"","private":true,"sources":[{"n":1,"title":"depot.txt","url":"depot.txt","kind":"file","published":null},{"n":2,"title":"briefings/fjell-2026-12-25.md","url":"briefings/fjell-2026-12-25.md","kind":"file","published":null}],"passages":[{"n":1,"text":"The Bergen depot handles 7,400 parcels a day.","start":0},{"n":2,"text":"- SEC filings were not read: the SEC requires your name and e-mail address. Set `sources.contact` to include them.","start":626}],"files":[],"changes":[],"document":null,"answer":null},"seconds":0.038,"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',5,'{"at":1798204136.157366,"position":5,"type":"reasoned","round":2,"situation":"The sources are in.","plan":["Answer"],"task_completed":true,"turn":{"calls":[{"id":"iX0EJ7pQm","name":"generate_reasoning","arguments":"{}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',6,'{"at":1798204136.1591125,"position":6,"type":"actions_chosen","turn":{"calls":[{"id":"pvGnLqaTH","name":"simple_answer","arguments":"{\"answer\":\"### In the sources’ own words\\n\\n- The Bergen depot handles 7,400 parcels a day. [1]\"}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',7,'{"at":1798204136.1604407,"position":7,"type":"tool_started","call":{"id":"pvGnLqaTH","name":"simple_answer","arguments":"{\"answer\":\"### In the sources’ own words\\n\\n- The Bergen depot handles 7,400 parcels a day. [1]\"}"}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',8,'{"at":1798204136.16893,"position":8,"type":"tool_finished","call":{"id":"pvGnLqaTH","name":"simple_answer","arguments":"{\"answer\":\"### In the sources’ own words\\n\\n- The Bergen depot handles 7,400 parcels a day. [1]\"}"},"result":{"text":"Delivered.","summary":"Done","outcome":"ok","incomplete":false,"subject":"","private":false,"sources":[],"passages":[],"files":[],"changes":[],"document":null,"answer":{"markdown":"### In the sources’ own words\n\n- The Bergen depot handles 7,400 parcels a day. [1]\n\n## Sources\n\n- [1] depot.txt · INTERNAL\n\n**Claims:** 1 supported\n","claims":[{"text":"The Bergen depot handles 7,400 parcels a day.","sources":[1],"verdict":"supported","quote":"The Bergen depot handles 7,400 parcels a day.","reason":"","place":"","figures":["7,400"],"notes":[]}],"suggested_text":""}},"seconds":0.007,"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('54c0d96637114fc18e8458e368fb6168',9,'{"at":1798204136.1710954,"position":9,"type":"run_ended","result":{"run_id":"54c0d96637114fc18e8458e368fb6168","session_id":"answered","status":"completed","answer":"### In the sources’ own words\n\n- The Bergen depot handles 7,400 parcels a day. [1]\n\n## Sources\n\n- [1] depot.txt · INTERNAL\n\n**Claims:** 1 supported\n","files":[],"sources":[{"n":1,"title":"depot.txt","url":"depot.txt","kind":"file","published":null}],"claims":[{"text":"The Bergen depot handles 7,400 parcels a day.","sources":[1],"verdict":"supported","quote":"The Bergen depot handles 7,400 parcels a day.","reason":"","place":"","figures":["7,400"],"notes":[]}],"notices":[],"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null},"question":null,"changes":[],"suggested_text":""},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
INSERT INTO "journal" VALUES('0d8fbc573b6b47a4a83b4943fb87d1a2',0,'{"at":1798204136.2123888,"position":0,"type":"run_started","run_id":"0d8fbc573b6b47a4a83b4943fb87d1a2","session_id":"waiting","request":"Create a folder named deals","planner":"built-in planner","background":"Today is Friday, 2026-12-25.","private":false}');
INSERT INTO "journal" VALUES('0d8fbc573b6b47a4a83b4943fb87d1a2',1,'{"at":1798204136.2152307,"position":1,"type":"reasoned","round":1,"situation":"One call does this: create_directory.","plan":["Call create_directory","Give the result"],"task_completed":false,"turn":{"calls":[{"id":"m216MTsKj","name":"generate_reasoning","arguments":"{}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('0d8fbc573b6b47a4a83b4943fb87d1a2',2,'{"at":1798204136.2165463,"position":2,"type":"actions_chosen","turn":{"calls":[{"id":"FHLiYDY2v","name":"create_directory","arguments":"{\"path\":\"deals\"}"}],"text":"","echo":{},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}}');
INSERT INTO "journal" VALUES('0d8fbc573b6b47a4a83b4943fb87d1a2',3,'{"at":1798204136.217673,"position":3,"type":"tool_started","call":{"id":"FHLiYDY2v","name":"create_directory","arguments":"{\"path\":\"deals\"}"}}');
INSERT INTO "journal" VALUES('0d8fbc573b6b47a4a83b4943fb87d1a2',4,'{"at":1798204136.2197828,"position":4,"type":"run_ended","result":{"run_id":"0d8fbc573b6b47a4a83b4943fb87d1a2","session_id":"waiting","status":"needs_input","answer":"Create the folder deals?","files":[],"sources":[],"claims":[],"notices":[],"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null},"question":{"key":"create folder deals","kind":"confirmation","text":"Create the folder deals?","options":["Yes","No"]},"changes":[],"suggested_text":""},"usage":{"model_calls":0,"prompt_tokens":0,"completion_tokens":0,"cost":null}}');
CREATE TABLE memories (
	run_id TEXT NOT NULL,
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	session_id TEXT NOT NULL,
	at DOUBLE NOT NULL,
	summary TEXT NOT NULL,
	PRIMARY KEY (run_id),
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "memories" VALUES('4c7b81b940e0422cb2efde6d2a80035e','local','','briefed',1.79820413535677075386e+09,'{"run_id":"4c7b81b940e0422cb2efde6d2a80035e","session_id":"briefed","at":1798204135.3567708,"status":"completed","request":"Briefing for Fjell AB","answer":"# Company Briefing: Fjell AB ## Summary Revenue was €40 million in 2025. ## Overview | Item | Value | | --- | --- | | Name | Fjell AB | | Revenue | €40 million (2025) | ## Financials | Year | Revenue | Revenue growth | Net income | Net margin | Source | | --- | ---: | ---: | ---: | ---: | --- | | 2025 | €40 million | – | – | – | | ## Internal Projects [REDACTED] ## Gaps - Not found: Industry, Founded, Headquarters, CEO, Employees, Stock symbol, Market cap, Key Products, Risk Factors, Recent Developments, Public Products, Partnerships, Recent News. - Could not be read: Wikidata, Wikipedia. - SEC filings were not read: the SEC requires your name and e-mail address. Set `sources.contact` to include them.","actions":["get_company_info: Fjell AB: 1 source","web_search: Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached.","web_search: Search is unavailable: DuckDuckGo was not asked: you are offline, and its answer is not cached. …","generate_document: Saved briefings/fjell-2026-12-25.md"],"findings":["Revenue was €40 million in 2025. [1]","Name: Fjell AB [1]","Revenue: €40 million (2025) [1]","2025, Revenue: €40 million [1]"],"sources":[{"n":1,"title":"Company record: Fjell AB","url":"record:Fjell%20AB","kind":"record","published":null}],"files":["briefings/fjell-2026-12-25.md"],"subjects":["Fjell AB"],"private":true}');
INSERT INTO "memories" VALUES('54c0d96637114fc18e8458e368fb6168','local','','answered',1.79820413603819775579e+09,'{"run_id":"54c0d96637114fc18e8458e368fb6168","session_id":"answered","at":1798204136.0381978,"status":"completed","request":"How many parcels does the Bergen depot handle, according to my files?","answer":"### In the sources’ own words - The Bergen depot handles 7,400 parcels a day.","actions":["search_workspace: 2 passages from 2 sources"],"findings":["The Bergen depot handles 7,400 parcels a day. [1]"],"sources":[{"n":1,"title":"depot.txt","url":"depot.txt","kind":"file","published":null}],"files":[],"subjects":[],"private":true}');
CREATE TABLE memory_words (
	run_id TEXT NOT NULL,
	word TEXT NOT NULL,
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	at DOUBLE NOT NULL,
	PRIMARY KEY (run_id, word),
	FOREIGN KEY(run_id) REFERENCES memories (run_id) ON DELETE CASCADE
);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','fjell','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','ab','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','briefi','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','2026','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','12','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','25','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','md','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','revenu','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','40','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','millio','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','2025','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','1','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','name','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','summar','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','overvi','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','item','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','value','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','financ','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','year','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','growth','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','net','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','income','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','margin','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','source','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','intern','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','projec','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','redact','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','gap','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','indust','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','founde','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','headqu','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','ceo','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','employ','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','stock','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','symbol','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','market','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','cap','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','key','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','produc','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','risk','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','factor','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','recent','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','develo','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','public','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','partne','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','new','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','read','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','wikida','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','wikipe','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','sec','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','filing','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','requir','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','e','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','mail','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','addres','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','set','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','contac','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('4c7b81b940e0422cb2efde6d2a80035e','includ','local','',1.79820413535677075386e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','parcel','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','bergen','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','depot','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','handle','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','accord','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','7,400','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','day','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','1','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','source','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','own','local','',1.79820413603819775579e+09);
INSERT INTO "memory_words" VALUES('54c0d96637114fc18e8458e368fb6168','word','local','',1.79820413603819775579e+09);
CREATE TABLE placeholder_counters (
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	label TEXT NOT NULL,
	last INTEGER NOT NULL,
	PRIMARY KEY (owner, client, label)
);
CREATE TABLE placeholder_uses (
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	digest TEXT NOT NULL,
	run_id TEXT NOT NULL,
	PRIMARY KEY (owner, client, digest, run_id)
);
CREATE TABLE placeholders (
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	digest TEXT NOT NULL,
	name TEXT NOT NULL,
	value BLOB NOT NULL,
	PRIMARY KEY (owner, client, digest)
);
CREATE TABLE preferences (
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	"key" TEXT NOT NULL,
	value JSON NOT NULL,
	PRIMARY KEY (owner, client, "key")
);
CREATE TABLE rate_slots (
	service TEXT NOT NULL,
	free_at DOUBLE NOT NULL,
	PRIMARY KEY (service)
);
CREATE TABLE runs (
	id TEXT NOT NULL,
	session_id TEXT NOT NULL,
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	request TEXT NOT NULL,
	options TEXT NOT NULL,
	workspace TEXT NOT NULL,
	status TEXT NOT NULL,
	resumable BOOLEAN NOT NULL,
	stop_requested BOOLEAN NOT NULL,
	lease INTEGER NOT NULL,
	created_at DOUBLE NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "runs" VALUES('4c7b81b940e0422cb2efde6d2a80035e','briefed','local','','Briefing for Fjell AB','{"depth":"standard","language":null,"offline":true,"yes":false,"interactive":false,"context":"","draft":""}','$WORKSPACE','completed',0,0,1,1.79820413535677075386e+09);
INSERT INTO "runs" VALUES('54c0d96637114fc18e8458e368fb6168','answered','local','','How many parcels does the Bergen depot handle, according to my files?','{"depth":"standard","language":null,"offline":true,"yes":false,"interactive":false,"context":"","draft":""}','$WORKSPACE','completed',0,0,1,1.79820413603819775579e+09);
INSERT INTO "runs" VALUES('0d8fbc573b6b47a4a83b4943fb87d1a2','waiting','local','','Create a folder named deals','{"depth":"standard","language":null,"offline":true,"yes":false,"interactive":false,"context":"","draft":""}','$WORKSPACE','needs_input',1,0,1,1.79820413619204282759e+09);
CREATE TABLE sources (
	run_id TEXT NOT NULL,
	n INTEGER NOT NULL,
	content BLOB NOT NULL,
	PRIMARY KEY (run_id, n),
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "sources" VALUES('4c7b81b940e0422cb2efde6d2a80035e',1,X'7801458DC10AC23010447F252C080A2DB4C17AC84D458F1E0A9ED4436D174CDD6C4B9A8822FEBB6B113DEE9B99B74F083610828175E7FA8A1FCA63DDF9C6A86D8B446AB98204A227297C83914F74362601EF41A25DE5F0BF38728937E42868B32FD53C53CE12D98ED55467BA9889F16AB9F929E5EEE399EC7041811C89045055E300E6704A80C1E489BC0FDE8AF7B313CD22CD75AA0B78BD0183133C09');
INSERT INTO "sources" VALUES('54c0d96637114fc18e8458e368fb6168',1,X'78015D8D3B0EC2301044AFB29ADA89128B8FE49233D0210A132FC46265227B8D4088BB632869DFBC997941A30AC321F072D35E1F0A839AE58F28B7C0613F33ED385F38D1CFA7D9A7205C686B56C3408BCF134B214FC13FFB36748D29B4DA39B60B83A59E2496991B4A55A401F11317B8C3D120C18D06993547BE7F15D8C16EBAD176768DF7073A913544');
INSERT INTO "sources" VALUES('54c0d96637114fc18e8458e368fb6168',2,X'78018D54CD4E1B31107E95D17269A3DD14D240E9DE203F346A1B50425B558084B39E1013AFBDD8DEA41141427D855EDB37E8BDF73E0A4FD2F1264B50C8A1975DCFCC3733DF78667C1B38E124067130300287425DD957C36B9432AA6DD7F6A29D5A54DBADA63C0883DCC8FF4039FCE608B6050D9D664CCDE070193686B60F0B0787E7EA5C6D6D413F4F5366665EEAE104558E3065161EBEFFAE6F432AA4145A8150403C76E16CE7A2BAF43B9EA099089C7A710E1D8729CCE13393E43FF79A288A48517CBDD86529191E93FB480B5C9974BE96F2854FF8B2C41554DB4231950826ED22E957648662AE2294A72BA3A76E44A62E3AE29EE822B717A8D42B2A660E7D9D9B649D6A4C0662BCF1B7605BDCC23A5592EF7F90EBD3EFB2BE82774739348A493831FA1A1357D03FEBB59A078DD356F3C2D7B8BCD4239615C608BADAC150E78AC7D0513CB7CECC42687B05F210DE21E337393314D786D0681D87D04A33A9678824F79D4EC66067E940CB103E3233A6CA139685F01E679E04CF8944083D61C7D06689D33E4A0F13540E9A34045267299D4979920FA4489EF89C5052455947225BF974716A692E229AB65C7250C47D806088640C5FC45870E658589C32E48215D07EAB014321FDA4C3140D165E0B173742F0668337B930686146CD02E52788290E18A54C48609C93CD56A14FD55DDAA29FB69A68E5A8A24B70DA775EE61C81E2A5E5D82EFABEBC64DFA472410C26DA10DF723DE0EF1FE8744F5BBDEEC107DF1D9A0BFFAB548E90EA670E795CA900ED441313BF1C7BDEA152694866AD188A84395A1C0F2983C0A77E6B81E93BE672EB6D3EB944878FBE222DF475B0799669EA2F3F57B4F463A138AD33DD179294F9A6D811924AE5529242B2046D109FDD067A38B448ABBF1D06920DD0BF159646CE2FF1C3FDCFB2D8E7AFC1C3FDAFE02E5CF9BFDE1C60F95AACA3F737A3CB37621DBEB3BFB791DE6AC1D73D5EEF6EF678B65ACF1CDFD637A6F29BB68E7D53AF6DC42E67A6805F84810A62C21974F4A44E7C1302DFFEC51B1DDCFD03D7A8FCD2');
CREATE TABLE term_revisions (
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	kind TEXT NOT NULL,
	revision TEXT NOT NULL,
	PRIMARY KEY (owner, client, kind)
);
INSERT INTO "term_revisions" VALUES('local','','project','b3a626c118f8442caef41314eb480321');
INSERT INTO "term_revisions" VALUES('local','','listed','8104bbb948b1441c97cd18ed51204f30');
CREATE TABLE terms (
	owner TEXT NOT NULL,
	client TEXT NOT NULL,
	kind TEXT NOT NULL,
	term TEXT NOT NULL,
	PRIMARY KEY (owner, client, kind, term)
);
INSERT INTO "terms" VALUES('local','','project','Quillback');
INSERT INTO "terms" VALUES('local','','listed','Narwhal');
CREATE TABLE users (
	owner TEXT NOT NULL,
	name TEXT NOT NULL,
	password_hash TEXT NOT NULL,
	created_at DOUBLE NOT NULL,
	PRIMARY KEY (owner),
	UNIQUE (name)
);
INSERT INTO "users" VALUES('first-e056b715c99fbd49','first','$argon2id$v=19$m=65536,t=3,p=4$3kvWgSTpiIgzRY0FgYqGZg$K6VLykwQ5oI2xtuVcz4uJQTS7EDjLBHN13P7meIL/mY',1798204135.32277);
CREATE TABLE workers (
	id TEXT NOT NULL,
	seen_at DOUBLE NOT NULL,
	PRIMARY KEY (id)
);
CREATE INDEX runs_by_session ON runs (owner, session_id, created_at);
CREATE INDEX runs_by_scope ON runs (owner, client, created_at);
CREATE INDEX cache_by_age ON cache (stored_at);
CREATE INDEX cache_uses_by_key ON cache_uses ("key");
CREATE INDEX audit_by_scope ON audit (owner, client, at);
CREATE INDEX audit_by_run ON audit (run_id);
CREATE INDEX company_records_by_key ON company_records (owner, client, "key");
CREATE INDEX company_names_by_key ON company_names (owner, client, "key");
CREATE INDEX briefing_snapshots_by_run ON briefing_snapshots (run_id);
CREATE INDEX file_changes_by_scope ON file_changes (owner, client, id);
CREATE INDEX file_changes_by_run ON file_changes (run_id);
CREATE INDEX memories_by_scope ON memories (owner, client, at);
CREATE INDEX memories_by_session ON memories (owner, client, session_id, at);
CREATE INDEX memory_words_by_word ON memory_words (owner, client, word, at);
CREATE INDEX placeholder_uses_by_run ON placeholder_uses (run_id);
CREATE INDEX chat_keys_by_run ON chat_keys (run_id);
COMMIT;
