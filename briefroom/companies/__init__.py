"""Which company is meant, its facts merged from every source, and the firm's own records."""
