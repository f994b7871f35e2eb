sources:
  contact: Test Desk desk@example.com
  edgar_url: http://sources.example/sec
  edgar_data_url: http://sources.example/sec
  wikidata_url: http://sources.example/wikidata
  wikipedia_url: http://sources.example/wikipedia/{lang}
tavily:
  api_key: tvly-test
  base_url: http://sources.example/tavily
search:
  provider: tavily
privacy:
  terms: [Puffin]
