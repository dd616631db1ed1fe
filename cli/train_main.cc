// The `zimo-train` program, which `zimo train` hands over to.
//
// The trainer itself is a library, and this program links to none of it. That
// keeps its symbols out of the process's global scope, where a user's LibTorch
// would find our release of Protobuf in place of its own, and crash.

#include <dlfcn.h>

#include <cstdio>

int main(int argc, char** argv) {
  void* const trainer = dlopen("$ORIGIN/libzimo_train.so", RTLD_NOW);
  void* const entry =
      trainer == nullptr ? nullptr : dlsym(trainer, "ZimoTrain");
  if (entry == nullptr) {
    std::fprintf(stderr, "zimo: cannot load the trainer: %s\n", dlerror());
    return 1;
  }
  return reinterpret_cast<int (*)(int, char**)>(entry)(argc, argv);
}
