APP_NAME = key_server
TARGET ?= XK-EVK-XU316
USED_MODULES = lib_ecc_par
SOURCE_DIRS = .
INCLUDE_DIRS = .

XECC_ROOT = ../..
include $(XECC_ROOT)/xmos/app.mk
