"""The stored index of text. The only package that knows tantivy."""
