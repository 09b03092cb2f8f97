"""Cards as rows: CSV, TSV, workbooks and Quizlet's export."""
