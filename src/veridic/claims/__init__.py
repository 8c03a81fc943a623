"""What people give, to claims that can be checked."""
