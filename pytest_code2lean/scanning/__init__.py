"""Finding which functions could be modelled today, without running the code that defines them."""
