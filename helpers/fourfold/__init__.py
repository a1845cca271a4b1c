"""The helpers behind fourfold, a course on evaluating classifiers."""
