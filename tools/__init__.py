"""Scripts for the maintainers of the course."""
