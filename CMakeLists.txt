# For an application in plain CMake, such as one of fwk_rtos or sln_voice, or for this computer:
#
#   add_subdirectory(xecc)
#   target_link_libraries(app PRIVATE xecc::ecc)    # or xecc::ecc_par
#
# The sources are compiled once into each program that uses them, with its ecc_conf.h and its flags.
# XCommon CMake does not read this file, but each library's lib_build_info.cmake.
cmake_minimum_required(VERSION 3.21)
project(xecc LANGUAGES C)

if(CMAKE_SYSTEM_NAME MATCHES "^XCORE" OR CMAKE_SYSTEM_PROCESSOR MATCHES "^XCORE")
    # Enabling it here would not reach the application's target, and CMake would skip the kernels.
    if(NOT CMAKE_ASM_COMPILER_LOADED)
        message(FATAL_ERROR "xecc has assembly: enable_language(ASM) before add_subdirectory()")
    endif()
    set(for_xcore TRUE)
    set(other_ports "armv7m|avr|posix")
else()
    set(for_xcore FALSE)
    set(other_ports "armv7m|avr|xcore")
    if(CMAKE_ASM_COMPILER_LOADED AND CMAKE_SYSTEM_PROCESSOR MATCHES "^([Aa][Rr][Mm]|[Cc]ortex)")
        set(other_ports "avr|xcore") # the Cortex-M3's files are empty on any other Arm
    endif()
endif()
set(stand_ins ${CMAKE_CURRENT_LIST_DIR}/host/xecc/chips/xcore)

foreach(name ecc ecc_par)
    set(folder ${CMAKE_CURRENT_LIST_DIR}/lib_${name})
    file(GLOB_RECURSE sources RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/src/*.[cS])
    list(FILTER sources EXCLUDE REGEX "/(${other_ports})/")
    list(TRANSFORM sources PREPEND ${folder}/)

    file(STRINGS ${folder}/lib_build_info.cmake includes REGEX "^set\\(LIB_INCLUDES ")
    string(REGEX MATCHALL "(api|src)[a-z_/]*" includes "${includes}")
    list(TRANSFORM includes PREPEND ${folder}/)
    list(APPEND all_includes ${includes})

    add_library(xecc_${name} INTERFACE)
    add_library(xecc::${name} ALIAS xecc_${name})
    set_property(TARGET xecc_${name} PROPERTY XECC_SOURCES ${sources})
    target_include_directories(xecc_${name} INTERFACE ${includes})
endforeach()
target_link_libraries(xecc_ecc_par INTERFACE xecc_ecc)
include(xmos/programs.cmake)
include(adapters/psa/driver.cmake)
cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL xecc_add_to_programs)
file(GLOB_RECURSE xc_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/lib_ecc_par/src/*.xc)

if(for_xcore)
    # XMOS's toolchain files have CMake treat XC as C. The application brings lib_xassert.
    set_property(TARGET xecc_ecc_par APPEND PROPERTY XECC_SOURCES ${xc_sources})
    return()
endif()

foreach(header xassert.h xs1_assertion.h)
    configure_file(${stand_ins}/include/${header} include/${header} COPYONLY)
endforeach()
target_include_directories(xecc_ecc SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)

# Here the XC is lowered to C on pthreads, as in the tests. It is lowered for the most cores, which
# serves any setting, and only if a target uses xecc::ecc_par.
find_package(Python3 3.10 QUIET)
find_package(Threads QUIET)
if(NOT Python3_FOUND OR NOT Threads_FOUND)
    message(STATUS "xecc::ecc_par cannot be linked here: it needs Python 3.10 and pthreads")
    return()
endif()
file(GLOB_RECURSE lowering CONFIGURE_DEPENDS ${stand_ins}/xc/*.py ${CMAKE_CURRENT_LIST_DIR}/lib_ecc_par/src/*.h)
list(TRANSFORM all_includes PREPEND -I)
foreach(source ${xc_sources})
    cmake_path(GET source STEM stem)
    add_custom_command(
        OUTPUT ${stem}.c
        COMMAND ${CMAKE_C_COMPILER} -E -x c -D__XC__=1 -DECC_PAR_CONF_MAX_CORES=8 -DECC_CONF_STUDY=1
                -DECC_CONF_ED25519=1 -DECC_CONF_ACCEPT_UNKNOWN_CPU=1
                -include ${stand_ins}/native/xc_runtime.h
                ${all_includes} ${source} -o ${stem}.i
        COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_LIST_DIR}/host
                ${Python3_EXECUTABLE} -B -m xecc.chips.xcore.xc ${stem}.i ${stem}.c
        DEPENDS ${source} ${lowering}
        VERBATIM)
    list(APPEND lowered ${CMAKE_CURRENT_BINARY_DIR}/${stem}.c)
endforeach()
add_library(xecc_tasks STATIC EXCLUDE_FROM_ALL ${lowered} ${stand_ins}/native/xc_runtime.c)
set_target_properties(xecc_tasks PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(xecc_ecc_par INTERFACE xecc_tasks Threads::Threads)
