/* Five cores fill an xcore-200's or an xcore.ai's tile, and the key's tile has nothing else to do.
 */
#define ECC_PAR_CONF_MAX_CORES 5
