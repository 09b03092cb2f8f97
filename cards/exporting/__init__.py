"""Taking cards elsewhere. Each format has a writer whose file its reader gives back unchanged."""
