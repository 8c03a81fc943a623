"""Veridic checks claims against your own documents, and quotes the sentences that decide them."""
