"""Reading and writing files as people save them: text, CSV and workbooks."""
