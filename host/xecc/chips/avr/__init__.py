"""The ATmega128: builds with avr-gcc, and runs in simavr."""
