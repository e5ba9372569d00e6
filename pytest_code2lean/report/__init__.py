"""What a run found, put together from its items' reports alone, so that it does not matter where they ran."""
