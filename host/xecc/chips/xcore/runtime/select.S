// xs1_select.h. Every event has one vector, which returns from whichever of the last two was called.
#include "entry.h"

FUNCTION(__select_clear)
    clre
    retsp 0
END(__select_clear)

FUNCTION(__select_enable)
    ldap r11, __select_event
    setv res[r0], r11
    mov r11, r1
    setev res[r0], r11
    eeu res[r0]
    retsp 0
END(__select_enable)

FUNCTION(__select_poll)
    setsr 1
    clrsr 1
    ldc r0, 0
    retsp 0
END(__select_poll)

FUNCTION(__select_wait)
    waiteu
END(__select_wait)

FUNCTION(__select_event)
    get r11, ed
    zext r11, 16 // XS1 puts the base of RAM in the upper half
    mov r0, r11
    retsp 0
END(__select_event)
