"""How a result becomes text, HTML, Markdown, LaTeX or JSON. Knows no domain type."""
