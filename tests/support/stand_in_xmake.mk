# Stands in for xmake's Makefile.common. It builds bin/APP_NAME.xe from the application's folders
# and from those that each module's module_build_info lists.
application_sources := $(SOURCE_DIRS)
application_includes := $(INCLUDE_DIRS)
module_paths := $(subst :, ,$(XMOS_MODULE_PATH))
folder_of = $(firstword $(wildcard $(addsuffix /$(1),$(module_paths))))
listed = $(shell sed -n 's/^$(1) = //p' $(wildcard $(call folder_of,$(2))/module_build_info) /dev/null)
with_dependencies = $(foreach m,$(1),$(m) $(call with_dependencies,$(call listed,DEPENDENT_MODULES,$(m))))
modules := $(sort $(call with_dependencies,$(USED_MODULES)))
folders = $(foreach m,$(modules),$(addprefix $(call folder_of,$(m))/,$(or $(call listed,$(1),$(m)),$(2))))

sources := $(foreach f,$(application_sources) $(call folders,SOURCE_DIRS,src),$(wildcard $(f)/*.c $(f)/*.xc $(f)/*.S))
includes := $(abspath $(application_includes) $(call folders,INCLUDE_DIRS,api))

bin/$(APP_NAME).xe: $(sources)
	@mkdir -p bin
	@xcc -target=$(TARGET) $(XCC_FLAGS) $(addprefix -I,$(includes)) $(abspath $(sources)) -o $@
