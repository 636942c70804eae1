/* Marks for `xecc run --check-secrets`, in a program from xcc or from the open toolchain.
 *
 * Each is a call to the host that only xecc's simulator answers. So use them in a build for that
 * check, and not in one for xsim or a board. */
#ifndef XS1_SECRETS_H
#define XS1_SECRETS_H

#include <stddef.h>

#if defined(__cplusplus) || defined(__XC__)
extern "C" {
#endif

/* Private: XMOS's C library and ours both have this way to the host. */
int _DoSyscall(unsigned call, const void *data, size_t size, unsigned value);

#if defined(__cplusplus) || defined(__XC__)
}
#endif

/* From here on, those bytes and all that is worked out from them are secret. */
#define xs1_mark_secret(data, size) ((void)_DoSyscall(0x102, data, size, 1))

/* Those bytes are no longer secret. It is for a result that is meant to be shown, such as a
 * signature, and for the program's own copies of secrets before the check below. */
#define xs1_mark_public(data, size) ((void)_DoSyscall(0x102, data, size, 0))

/* The run fails if any byte of the tile's memory, register or channel is still secret. The report
 * gives the label, which is a string. */
#define xs1_check_wiped(label) ((void)_DoSyscall(0x106, label, 0, 0))

/* From here on, assumes that an interrupt could come at any slot of core 0, and save its registers
 * anywhere in so many words below sp. XMOS's FreeRTOS uses 45. */
#define xs1_assume_interrupts(words) ((void)_DoSyscall(0x107, NULL, words, 0))

#endif
