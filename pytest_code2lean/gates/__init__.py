"""One file for each gate. No gate imports a proposer."""
