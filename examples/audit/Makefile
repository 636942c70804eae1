APP_NAME = audit
USED_MODULES = lib_ecc_par
SOURCE_DIRS = .
INCLUDE_DIRS = .

XECC_ROOT = ../..
include $(XECC_ROOT)/xmos/app.mk
