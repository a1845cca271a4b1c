"""Regression tests for notebooks: `fourfold test` and `fourfold refresh`."""
