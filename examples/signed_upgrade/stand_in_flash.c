/* A NOR flash in RAM, behind libquadflash's calls as XMOS documents them: a start erases a sector a
 * call, a write only clears bits, and pages go in order and no further than the start allowed. */
#include <limits.h>
#include <string.h>

#include "flash.h"

#ifdef UPGRADE_ON_STAND_IN

enum { PAGE = 256, SECTOR = 4096, FACTORY_AT = SECTOR, UPGRADE_AT = 16 * SECTOR };

unsigned char stand_in_flash[STAND_IN_ROOM];
unsigned stand_in_power = UINT_MAX;

static unsigned erased, written, allowed;
static int is_off;

void stand_in_reset(void) {
    erased = written = allowed = 0;
    is_off = 0;
    stand_in_power = UINT_MAX;
}

/* Returns how many bytes of an operation on `size` of them get done. */
static unsigned powered(unsigned size) {
    const unsigned done = is_off ? 0 : stand_in_power == 0 ? size / 2 : size;
    is_off |= stand_in_power-- == 0;
    return done;
}

unsigned fl_getPageSize(void) {
    return PAGE;
}

int fl_getFactoryImage(fl_BootImageInfo *image) {
    *image = (fl_BootImageInfo){FACTORY_AT, UPGRADE_AT - FACTORY_AT, 0, 1};
    return 0;
}

/* The real one reads a header. Here any first byte that has been written stands for that. */
int fl_getNextBootImage(fl_BootImageInfo *image) {
    if (!image->factory || stand_in_flash[0] == 0xff) {
        return 1;
    }
    *image = (fl_BootImageInfo){UPGRADE_AT, STAND_IN_ROOM, 1, 0};
    return 0;
}

/* Returns 1 after erasing a sector, 0 once there is room, or -1. */
static int make_room(unsigned size) {
    if (is_off || allowed || size > STAND_IN_ROOM) {
        return -1;
    }
    if (erased < size) {
        memset(stand_in_flash + erased, 0xff, powered(SECTOR));
        erased += SECTOR;
        return 1;
    }
    allowed = size;
    return 0;
}

// NOLINTBEGIN(readability-non-const-parameter): these are the library's types
int fl_startImageAdd(fl_BootImageInfo *after, unsigned most_bytes, unsigned padding) {
    return after->factory && padding == 0 ? make_room(most_bytes) : -1;
}

int fl_startImageReplace(fl_BootImageInfo *image, unsigned most_bytes) {
    return image->factory ? -1 : make_room(most_bytes);
}
// NOLINTEND(readability-non-const-parameter)

int fl_writeImagePage(const unsigned char page[]) {
    if (written + PAGE > allowed) {
        return 1;
    }
    const unsigned done = powered(PAGE);
    for (unsigned i = 0; i < done; i++) {
        stand_in_flash[written + i] &= page[i];
    }
    written += PAGE;
    return is_off;
}

int fl_endWriteImage(void) {
    erased = written = allowed = 0;
    return is_off;
}

#endif
