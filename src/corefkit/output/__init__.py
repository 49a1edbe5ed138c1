"""What is made from a resolved document: names, rewritten text, chunks, tables, pages."""
