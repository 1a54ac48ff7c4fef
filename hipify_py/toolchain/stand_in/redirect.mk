# GNU make reads this ahead of every makefile, through MAKEFILES. Many name /usr/local/cuda or
# /usr/bin/g++ outright, where PATH has no say. make remakes its makefiles after it has read them
# all and before it expands any other recipe, so this file's recipe can still redirect variables.

hipify.self := $(lastword $(MAKEFILE_LIST))
hipify.toolkit := $(HIPIFY_PY_TOOLKIT)
MAKEFILE_LIST := $(filter-out $(hipify.self),$(MAKEFILE_LIST))

# That is set for Meson, and must not get in the way of a makefile's own `NVCC ?= nvcc -O3`.
ifeq ($(origin NVCC) $(NVCC),environment $(hipify.toolkit)/bin/nvcc)
undefine NVCC
endif

define hipify.newline


endef
hipify.set = $(eval override define $1$(if $(filter simple,$(flavor $1)), :=)$(hipify.newline)$(if \
  $(filter simple,$(flavor $1)),$(subst $$,$$$$,$2),$2)$(hipify.newline)endef)

# The first toolkit that a text names, with its version. One that holds the samples is left alone.
hipify.named = $(firstword $(foreach base,/usr/local/cuda /opt/cuda,$(if $(findstring $(base),$1),$(foreach \
  folder,$(filter @ @-%,$(subst /, ,$(subst $(base), @,$(subst ", ,$1)))),$(base)$(folder:@%=%)))))
hipify.move = $(foreach old,$(call hipify.named,$(value $1)),$(call hipify.set,$1,$(subst \
  $(hipify.toolkit)/samples,$(old)/samples,$(subst $(old),$(hipify.toolkit),$(value $1)))))

hipify.compilers := cc c++ gcc g++ clang clang++
hipify.wrap = $(if $(filter $(hipify.compilers) $(hipify.compilers:=-%),$(notdir $(filter-out \
  $(hipify.toolkit)/%,$(filter /%,$(firstword $(value $1)))))),$(call \
  hipify.set,$1,$(hipify.toolkit)/bin/hipify-host $(value $1)))

hipify.own = $(foreach name,$(filter-out hipify.% .% MAKE% MFLAGS -%,$(.VARIABLES)),$(if $(filter \
  file command override,$(origin $(name))),$(name)))

.PHONY: $(hipify.self)
$(hipify.self):
	$(foreach hipify.name,$(hipify.own),$(call hipify.move,$(hipify.name))$(call hipify.wrap,$(hipify.name)))
