/* Stand-in for XMOS's header: XC's resource types as C sees them. */
#ifndef XS1_XCCOMPAT_H
#define XS1_XCCOMPAT_H

#ifdef __XC__
#define streaming_chanend_t streaming chanend
#define REFERENCE_PARAM(type, name) type &name
#define ARRAY_OF_SIZE(type, name, size) type name[size]
#else
#define REFERENCE_PARAM(type, name) type *name
#define ARRAY_OF_SIZE(type, name, size) type *name
typedef unsigned chanend, streaming_chanend_t, timer;
#endif

#endif
