"""Checking against text: find passages, rank their sentences, judge them."""
