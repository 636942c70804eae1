/* The UART, a character at a time. A read past the end of the input stops the simulator. */
#ifndef ARMV7M_STDIO_H
#define ARMV7M_STDIO_H

int getchar(void);
int putchar(int c);
int puts(const char *text);

#endif
