"""What to draw, as plain data. Figures and the widgets' canvas both draw from these scenes."""
