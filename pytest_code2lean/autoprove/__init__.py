"""`code2lean scan --prove`: trying what a project already has, with no marks, and writing down what was proved."""
