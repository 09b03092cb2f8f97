"""What is shown, as data. Nothing here knows a width or a colour."""
