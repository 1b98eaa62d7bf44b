"""What a build of CP-SAT must do to run our models. `native` is the usual one."""
