"""Sheets, kinds of question, feedback, marking and generating."""
