set(LIB_NAME lib_ecc)
set(LIB_VERSION 0.2.0)
set(LIB_DEPENDENT_MODULES "lib_xassert(4.3.2)")

set(LIB_COMPILER_FLAGS -Os)
set(LIB_OPTIONAL_HEADERS ecc_conf.h)

# lib_ecc_par builds on the private headers, so they are on the path too.
set(LIB_INCLUDES api src src/arch src/arch/portable src/arch/xcore src/arch/xcore/generated src/curve src/field src/generated src/hash src/protocol src/study)

XMOS_REGISTER_MODULE()
