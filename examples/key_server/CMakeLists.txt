cmake_minimum_required(VERSION 3.21)
include($ENV{XMOS_CMAKE_PATH}/xcommon.cmake)
project(key_server)

include(../../xmos/app.cmake)
set(APP_DEPENDENT_MODULES "lib_ecc_par")
set(APP_XC_SRCS main.xc)
set(APP_C_SRCS application.c server.c)
set(APP_INCLUDES .)

XMOS_REGISTER_APP()
