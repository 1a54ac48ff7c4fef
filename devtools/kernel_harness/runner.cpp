// runner CALLS RESULTS GUARD_BYTES: makes the calls that calls.py wrote, and writes back each
// status and every buffer. Both files are made of 64-bit numbers and of length-prefixed bytes.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "bindings.h"
#include "kernel_platform.h"

#if defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__)
#define RUNTIME(name) hip##name
#else
#define RUNTIME(name) cuda##name
#endif

namespace harness {

constexpr char kPoison = '\xff';  // A NaN in every element type.
FILE* calls;
FILE* results;

void require(bool condition, const char* failure) {
  if (condition) return;
  std::fprintf(stderr, "runner: %s\n", failure);
  std::exit(1);
}

void require(kernels::Error error) { require(error == kernels::Error{}, kernels::describe(error)); }

uint64_t read_number() {
  uint64_t number;
  require(std::fread(&number, sizeof number, 1, calls) == 1, "the calls end early");
  return number;
}

std::string read_bytes() {
  std::string bytes(read_number(), 0);
  require(std::fread(&bytes[0], 1, bytes.size(), calls) == bytes.size(), "the calls end early");
  return bytes;
}

void write_number(uint64_t number) { std::fwrite(&number, sizeof number, 1, results); }

void write_bytes(const std::string& bytes) {
  write_number(bytes.size());
  std::fwrite(bytes.data(), 1, bytes.size(), results);
}

// Device memory between two runs of poison, which show stray reads and writes.
struct Buffer {
  Buffer(const std::string& content, size_t before, size_t after, kernels::Stream stream)
      : before(before), size(content.size()), after(after) {
    const std::string all = std::string(before, kPoison) + content + std::string(after, kPoison);
    require(RUNTIME(Malloc)(&memory, all.size()));
    require(
        RUNTIME(MemcpyAsync)(memory, all.data(), all.size(), RUNTIME(MemcpyHostToDevice), stream));
    require(RUNTIME(StreamSynchronize)(stream));
  }

  void store_address(char* field) const {
    const char* start = static_cast<char*>(memory) + before;
    std::memcpy(field, &start, sizeof start);
  }

  std::string release(bool* overrun) const {
    std::string all(before + size + after, 0);
    require(RUNTIME(Memcpy)(&all[0], memory, all.size(), RUNTIME(MemcpyDeviceToHost)));
    require(RUNTIME(Free)(memory));
    const std::string guards = all.substr(0, before) + all.substr(before + size);
    *overrun |= guards.find_first_not_of(kPoison) != std::string::npos;
    return all.substr(before, size);
  }

  size_t before, size, after;
  void* memory = nullptr;
};

void make_call(size_t guard, kernels::Stream stream) {
  const std::string name = read_bytes();
  std::string args = read_bytes();
  std::vector<Buffer> buffers;
  for (uint64_t left = read_number(); left > 0; --left) {
    const size_t misalignment = read_number();
    buffers.emplace_back(read_bytes(), guard + misalignment, guard, stream);
    for (uint64_t fields = read_number(); fields > 0; --fields) {
      buffers.back().store_address(&args[read_number()]);
    }
  }
  const size_t given = buffers.size();
  if (const uint64_t field = read_number()) {  // Where the workspace goes; its size follows.
    const size_t bytes = launcher_workspace_bytes(name.c_str(), args.data(), args.size());
    buffers.emplace_back(std::string(bytes, kPoison), guard, guard, stream);
    buffers.back().store_address(&args[field]);
    std::memcpy(&args[field + sizeof(void*)], &bytes, sizeof bytes);
  }

  const char* message;
  write_number(call_launcher(name.c_str(), args.data(), args.size(), stream, &message));
  write_bytes(message);
  require(RUNTIME(StreamSynchronize)(stream));
  bool overrun = false;
  for (size_t i = 0; i < buffers.size(); ++i) {
    const std::string content = buffers[i].release(&overrun);
    if (i < given) write_bytes(content);
  }
  write_number(overrun);
}

}  // namespace harness

int main(int count, char** arguments) {
  using namespace harness;
  require(count == 4, "usage: runner CALLS RESULTS GUARD_BYTES");
  calls = std::fopen(arguments[1], "rb");
  results = std::fopen(arguments[2], "wb");
  require(calls && results, "cannot open the files");
  kernels::Stream stream;
  require(RUNTIME(StreamCreateWithFlags)(&stream, RUNTIME(StreamNonBlocking)));
  for (uint64_t left = read_number(); left > 0; --left) make_call(std::atoi(arguments[3]), stream);
  require(std::fclose(results) == 0, "cannot write the results");
  return 0;
}
