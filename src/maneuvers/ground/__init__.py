"""What every other room stands on: places in files, limits, spelling, errors, and writing files."""
