cmake_minimum_required(VERSION 3.21)
include($ENV{XMOS_CMAKE_PATH}/xcommon.cmake)
project(app_ecc_bench)

include(../xmos/app.cmake)
set(APP_DEPENDENT_MODULES "lib_ecc_par")
set(APP_INCLUDES src)

XMOS_REGISTER_APP()
