"""Homework with different data for each student, graded without running any student's code."""
