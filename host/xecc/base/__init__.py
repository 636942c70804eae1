"""What every layer needs: errors, safe files, the cache, and pinned downloads."""
