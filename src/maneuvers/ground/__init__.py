"""What every other room stands on: places in files, limits, spelling and errors."""
