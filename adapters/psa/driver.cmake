# xecc_add_psa_driver(TARGET) puts the driver into Mbed TLS's crypto library, and changes no file of
# Mbed TLS. TARGET is mbedcrypto for 3.6, and tfpsacrypto for 4. docs/mbedtls.md has an example.
function(xecc_add_psa_driver target)
    set(driver ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    if(NOT TARGET ${target})
        message(FATAL_ERROR "xecc: there is no target ${target}. Add Mbed TLS before the driver")
    endif()
    get_target_property(home ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    set(core ${sources})
    list(FILTER core INCLUDE REGEX "(^|/)psa_crypto\\.c$")
    if(NOT core)
        message(FATAL_ERROR "xecc: ${target} is not built from Mbed TLS's psa_crypto.c")
    endif()

    # A copy of that file finds our wrappers' header beside it, in place of its own.
    set(folder ${CMAKE_BINARY_DIR}/xecc_psa/${target})
    configure_file(${home}/psa_crypto.c ${folder}/psa_crypto.c COPYONLY)
    configure_file(${driver}/shim/psa_crypto_driver_wrappers.h ${folder}/ COPYONLY)
    list(REMOVE_ITEM sources ${core})
    set_property(TARGET ${target} PROPERTY SOURCES ${sources} ${folder}/psa_crypto.c
                 ${driver}/ecc_psa.c ${driver}/ecc_psa_platform.c)
    target_include_directories(${target} PRIVATE ${home} ${driver}/../../lib_ecc_par/api)

    if(target MATCHES "tfpsacrypto")
        set(settings TF_PSA_CRYPTO_USER_CONFIG_FILE="ecc_psa_config.h")
    else()
        set(settings MBEDTLS_PSA_CRYPTO_CONFIG= MBEDTLS_PSA_CRYPTO_USER_CONFIG_FILE="ecc_psa_config.h"
                     ECC_CONF_SHA224=1)
        # With a driver, that file has a function with no prototype, and warnings are errors there.
        set_property(SOURCE ${home}/debug.c DIRECTORY ${home} APPEND
                     PROPERTY COMPILE_OPTIONS -Wno-missing-prototypes -Wno-missing-declarations)
    endif()

    # The settings change public structures, so every part of Mbed TLS and every user must see them.
    cmake_path(GET home PARENT_PATH top)
    xecc_targets_under(${top} parts)
    foreach(part IN LISTS parts)
        get_target_property(type ${part} TYPE)
        if(type MATCHES "OBJECT") # linking the libraries to it would compile them in twice
            foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
                set_property(TARGET ${part} APPEND PROPERTY ${property}
                             $<TARGET_PROPERTY:${target},${property}>)
            endforeach()
        elseif(type MATCHES "STATIC|SHARED")
            target_compile_definitions(${part} PUBLIC ${settings})
            target_include_directories(${part} PUBLIC $<BUILD_INTERFACE:${driver}>)
            set_property(TARGET ${part} APPEND PROPERTY LINK_LIBRARIES xecc::ecc)
            set_property(TARGET ${part} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                         $<BUILD_INTERFACE:xecc::ecc>)
        endif()
    endforeach()
endfunction()
