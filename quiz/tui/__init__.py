"""The full-screen tutor, made of ordinary Textual screens and widgets."""
