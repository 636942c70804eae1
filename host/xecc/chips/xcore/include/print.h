/* Stand-in for XMOS's header: output without printf. */
#ifndef XS1_PRINT_H
#define XS1_PRINT_H

int printchar(char value);
int printstr(const char text[]);
int printstrln(const char text[]);
int printint(int value);
int printintln(int value);
int printuint(unsigned value);
int printuintln(unsigned value);
int printhex(unsigned value);
int printhexln(unsigned value);

#endif
