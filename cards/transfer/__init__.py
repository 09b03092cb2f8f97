"""Import and export. Each format has its reader and its writer side by side."""
