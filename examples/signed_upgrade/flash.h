/* The calls of XMOS's libquadflash that the gate makes. Its libflash has the same.
 *
 * With UPGRADE_ON_STAND_IN they are those of stand_in_flash.c, which needs no board. */
#ifndef UPGRADE_FLASH_H
#define UPGRADE_FLASH_H

#ifndef UPGRADE_ON_STAND_IN
#include <quadflash.h>
#else

typedef struct {
    unsigned startAddress, size, version;
    int factory;
} fl_BootImageInfo;

unsigned fl_getPageSize(void);
int fl_getFactoryImage(fl_BootImageInfo *image);
int fl_getNextBootImage(fl_BootImageInfo *image);
int fl_startImageAdd(fl_BootImageInfo *after, unsigned most_bytes, unsigned padding);
int fl_startImageReplace(fl_BootImageInfo *image, unsigned most_bytes);
int fl_writeImagePage(const unsigned char page[]);
int fl_endWriteImage(void);

/* The part of the boot partition that follows the factory image. */
enum { STAND_IN_ROOM = 16384 };
extern unsigned char stand_in_flash[STAND_IN_ROOM];

/* The erases and writes that the power lasts for. The next stops halfway, and none follows it. */
extern unsigned stand_in_power;

/* Starts the library afresh, as a reset does. The flash keeps its bytes. */
void stand_in_reset(void);

#endif

#endif
