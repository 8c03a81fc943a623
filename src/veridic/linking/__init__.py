"""Names in a claim to the documents that they are the titles of."""
