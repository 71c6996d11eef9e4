"""A static site on which the real engine checks answers, under Pyodide."""
