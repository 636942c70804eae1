# What this project's applications share under xmake (xTIMEcomposer 14). Set XECC_ROOT first.
TARGET ?= STARTKIT
XCC_FLAGS += -Os -report

# xmake fetches nothing, so lib_xassert has to be beside this project or on XMOS_MODULE_PATH.
XECC_XASSERT := $(wildcard $(XECC_ROOT)/../lib_xassert)
ifeq ($(strip $(XMOS_MODULE_PATH))$(XECC_XASSERT),)
$(error lib_xassert is missing. Beside this project, run: git clone --branch v4.3.2 https://github.com/xmos/lib_xassert)
endif

# xmake stops if it finds a module twice. So it is given this project and lib_xassert, and not the
# folder around them, which may hold another copy. A lib_xassert on the user's path comes first.
XCOMMON_DISABLE_AUTO_MODULE_SEARCH = 1
XECC_SEPARATOR := $(if $(filter Windows_NT,$(OS)),;,:)
XECC_ON_PATH := $(foreach folder,$(subst $(XECC_SEPARATOR), ,$(XMOS_MODULE_PATH)),\
    $(wildcard $(addprefix $(folder)/,api/xassert.h lib_xassert */lib_xassert)))
XECC_MODULES := $(XECC_ROOT)$(if $(strip $(XECC_ON_PATH)),,$(addprefix $(XECC_SEPARATOR),$(XECC_XASSERT)))
XMOS_MODULE_PATH := $(XECC_MODULES)$(if $(XMOS_MODULE_PATH),$(XECC_SEPARATOR)$(XMOS_MODULE_PATH))

XMOS_MAKE_PATH ?= $(XECC_ROOT)/..
include $(XMOS_MAKE_PATH)/xcommon/module_xcommon/build/Makefile.common
