"""What the lecture and the worksheet need beyond the lessons' helpers."""
