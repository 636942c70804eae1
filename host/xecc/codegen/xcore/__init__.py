"""The emitter for xCORE: kernels, scripts, and the schedules that were searched for it."""
