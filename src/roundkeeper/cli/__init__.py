"""The command line. `main` imports only the module of the command that is run."""
