APP_NAME = ring_samples
USED_MODULES = lib_ecc
SOURCE_DIRS = .
INCLUDE_DIRS = .

XECC_ROOT = ../..
include $(XECC_ROOT)/xmos/app.mk
