/* What XC's select and <xcore/select.h> are made of (runtime/select.S). It is not for programs. */
#ifndef XS1_SELECT_H
#define XS1_SELECT_H

/* Disables all of this core's events. */
void __select_clear(void);
/* Enables one, for a channel end or a timer. In: 0 < number < 65536. */
void __select_enable(unsigned resource, unsigned number);
/* The number of one that is ready. The first returns 0 if there is none, and the second pauses. */
unsigned __select_poll(void);
unsigned __select_wait(void);

#endif
