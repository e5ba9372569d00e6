"""What `code2lean show` says of one function's proof. None of it is trusted: it only informs whoever edits the file."""
