"""Plain-data descriptions of figures. Lessons build them, and `render.figures` draws them."""
