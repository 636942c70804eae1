cmake_minimum_required(VERSION 3.21)
include($ENV{XMOS_CMAKE_PATH}/xcommon.cmake)
project(audit)

include(../../xmos/app.cmake)
set(APP_DEPENDENT_MODULES "lib_ecc_par")
set(APP_C_SRCS main.c)
set(APP_INCLUDES .)

XMOS_REGISTER_APP()
