# GNU make reads this ahead of every makefile, through MAKEFILES. Many name /usr/local/cuda or
# /usr/bin/g++ outright, where PATH has no say. make remakes its makefiles after it has read them
# all and before it expands any other recipe, so this file's recipe can still redirect variables.

hipify.self := $(lastword $(MAKEFILE_LIST))
hipify.toolkit := $(HIPIFY_PY_TOOLKIT)
MAKEFILE_LIST := $(filter-out $(hipify.self),$(MAKEFILE_LIST))

define hipify.newline


endef
hipify.set = $(eval override define $1$(if $(filter simple,$(flavor $1)), :=)$(hipify.newline)$(if \
  $(filter simple,$(flavor $1)),$(subst $$,$$$$,$2),$2)$(hipify.newline)endef)

hipify.comma := ,
hipify.paths = $(subst -I, ,$(subst -L, ,$(subst =, ,$(subst :, ,$(subst ", ,$(subst \
  $(hipify.comma), ,$1))))))

# What follows $1 in the paths of the text $2 that start with it, up to the next slash.
hipify.versions = $(foreach path,$(filter $1%,$(call hipify.paths,$2)),$(firstword $(subst /, ,$(path:$1%=@%))))
hipify.toolkits = $(foreach base,/usr/local/cuda /opt/cuda,$(if $(filter $(base)%,$(CURDIR)),,$(patsubst \
  @%,$(base)%,$(filter @ @-1% @-7% @-8% @-9%,$(call hipify.versions,$(base),$1)))))
hipify.move = $(foreach old,$(lastword $(sort $(call hipify.toolkits,$(value $1)))),$(call \
  hipify.set,$1,$(subst $(hipify.toolkit)/samples,$(old)/samples,$(subst \
  $(old),$(hipify.toolkit),$(value $1)))))

hipify.compilers := cc c++ gcc g++ clang clang++
hipify.wrap = $(if $(filter $(hipify.compilers) $(hipify.compilers:=-%),$(notdir $(filter-out \
  $(hipify.toolkit)/%,$(filter /%,$(firstword $(value $1)))))),$(call \
  hipify.set,$1,$(hipify.toolkit)/bin/hipify-host $(value $1)))

hipify.own = $(foreach name,$(filter-out hipify.% .% MAKE% MFLAGS -%,$(.VARIABLES)),$(if $(filter \
  file command override,$(origin $(name))),$(name)))

.PHONY: $(hipify.self)
$(hipify.self):
	$(foreach hipify.name,$(hipify.own),$(call hipify.move,$(hipify.name))$(call hipify.wrap,$(hipify.name)))
