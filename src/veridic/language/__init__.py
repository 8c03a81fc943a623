"""Sentences, words and names in English text."""
