# What this project's applications share under XCommon CMake (XTC 15).
set(APP_HW_TARGET XK-EVK-XU316 CACHE STRING "The board: XCORE-200-EXPLORER for an xcore-200")
set(APP_COMPILER_FLAGS -Os -report)

# Both libraries are in this project, and not each in a repository of its own name.
set(XMOS_DEP_DIR_lib_ecc ${CMAKE_CURRENT_LIST_DIR}/..)
set(XMOS_DEP_DIR_lib_ecc_par ${CMAKE_CURRENT_LIST_DIR}/..)
set(XMOS_SANDBOX_DIR ${CMAKE_CURRENT_LIST_DIR}/../..)
