"""Finding confidential text, masking it for models, and removing it from queries and client copies."""
