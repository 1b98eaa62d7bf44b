"""One module for each command. Each imports its views late, so that --help and --json start fast."""
