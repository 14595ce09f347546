"""From a parse tree to instances and their logical roles."""
