"""Files to documents and claims, one module a format."""
