"""Schedules, deadlines, and what happens when time is up."""
