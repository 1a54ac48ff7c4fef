// The launchers by name, behind a C interface. arguments.py describes their structs.
#pragma once

#include <cstddef>

extern "C" {

// Gives the runtime's error code. `args_bytes` guards against a stale description of the struct.
int call_launcher(const char* name, const void* args, size_t args_bytes, void* stream,
                  const char** message);

size_t launcher_workspace_bytes(const char* name, const void* args, size_t args_bytes);
}
