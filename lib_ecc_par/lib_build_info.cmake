set(LIB_NAME lib_ecc_par)
set(LIB_VERSION 0.2.0)
set(LIB_DEPENDENT_MODULES "lib_ecc")

set(LIB_COMPILER_FLAGS -Os)
set(LIB_OPTIONAL_HEADERS ecc_conf.h)

set(LIB_INCLUDES api src/arch src/arch/xcore src/arch/xcore/generated src/generated src/methods src/protocol src/splits src/study src/team)

XMOS_REGISTER_MODULE()
