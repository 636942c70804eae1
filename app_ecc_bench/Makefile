APP_NAME = app_ecc_bench
USED_MODULES = lib_ecc_par
SOURCE_DIRS = . src
INCLUDE_DIRS = src

XECC_ROOT = ..
include $(XECC_ROOT)/xmos/app.mk
