/* musl's headers include this. It is empty, so that they declare no more than C does. */
