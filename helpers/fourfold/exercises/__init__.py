"""The exercises: one checker, and one file of definitions for each lesson."""
