"""Speed, always as a ratio between two things measured in the same run."""
