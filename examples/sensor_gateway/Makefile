APP_NAME = sensor_gateway
USED_MODULES = lib_ecc
SOURCE_DIRS = .
INCLUDE_DIRS = .

XECC_ROOT = ../..
include $(XECC_ROOT)/xmos/app.mk
