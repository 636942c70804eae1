/* Takes a packed image from standard input in DFU's blocks, as a device at version 1 of product
 * 0x20b1 would. It then writes the stand-in's flash to standard output. */
#include <stdio.h>
#include <string.h>

#include "flash.h"
#include "upgrade.h"
#include "vendor_key.h" /* `xecc key --public --name vendor` writes it */

enum { DFU_BLOCK_SIZE = 64 };

static const char *const outcomes[] = {
    [UPGRADE_OK] = "upgraded",
    [UPGRADE_NOT_BEGUN] = "refused: no download had begun",
    [UPGRADE_NOT_PACKED] = "refused: pack.py did not make it",
    [UPGRADE_NOT_SIGNED] = "refused: the vendor did not sign it",
    [UPGRADE_OTHER_PRODUCT] = "refused: it is for another product",
    [UPGRADE_NOT_NEWER] = "refused: it is no newer than this firmware",
    [UPGRADE_NO_ROOM] = "refused: it does not fit the flash",
    [UPGRADE_DAMAGED] = "stopped: a chunk is damaged or out of order",
    [UPGRADE_TOO_LONG] = "stopped: bytes follow its end",
    [UPGRADE_TOO_SHORT] = "stopped: it ends too soon",
    [UPGRADE_FLASH_FAILED] = "stopped: the flash failed"};

int main(void) {
    static const upgrade_policy policy = {vendor_public, sizeof vendor_public, 0x20b1, 1,
                                          STAND_IN_ROOM};
    static upgrade download;
    uint8_t block[DFU_BLOCK_SIZE];
    size_t size = 0;
    memset(stand_in_flash, 0xff, sizeof stand_in_flash);

    upgrade_begin(&download, &policy);
    do {
        size = fread(block, 1, sizeof block, stdin);
    } while (upgrade_take(&download, block, size) == UPGRADE_OK && size == sizeof block);
    const upgrade_status status = upgrade_end(&download);

    (void)fprintf(stderr, "%s\n", outcomes[status]);
    (void)fwrite(stand_in_flash, 1, sizeof stand_in_flash, stdout);
    return status != UPGRADE_OK;
}
