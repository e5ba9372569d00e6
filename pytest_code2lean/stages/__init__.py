"""The steps that `pipeline` puts together."""
