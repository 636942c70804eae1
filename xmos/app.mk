# What this project's applications share under xmake (xTIMEcomposer 14). Set XECC_ROOT first.
TARGET ?= STARTKIT
XCC_FLAGS += -Os -report

# xmake fetches nothing, so lib_xassert has to be beside this project or on XMOS_MODULE_PATH.
ifeq ($(strip $(XMOS_MODULE_PATH))$(wildcard $(XECC_ROOT)/../lib_xassert),)
$(error lib_xassert is missing. Beside this project, run: git clone --branch v4.0.0 https://github.com/xmos/lib_xassert)
endif
XECC_SEPARATOR := $(if $(filter Windows_NT,$(OS)),;,:)
XMOS_MODULE_PATH := $(XECC_ROOT)$(XECC_SEPARATOR)$(XECC_ROOT)/..$(if $(XMOS_MODULE_PATH),$(XECC_SEPARATOR)$(XMOS_MODULE_PATH))

XMOS_MAKE_PATH ?= $(XECC_ROOT)/..
include $(XMOS_MAKE_PATH)/xcommon/module_xcommon/build/Makefile.common
