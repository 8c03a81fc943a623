"""Benchmark formats and scores."""
