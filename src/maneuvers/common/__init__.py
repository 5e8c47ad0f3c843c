"""What every other package needs: places in files, limits, spelling and errors."""
