// Rewrites the files of rules_reference.h in the checkout that Bazel runs from.

#include <cstdlib>
#include <iostream>
#include <string>

#include "base/file.h"
#include "proto/rules_reference.h"

namespace zimo {
namespace {

Status Update() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  const char* root = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  if (root == nullptr) return BadInput("use ./zimo bazel run //proto:update");
  ZIMO_RETURN_IF_ERROR(
      WriteFile(Cat(root, "/proto/rules.proto"), RulesSchema()));
  return WriteFile(Cat(root, "/docs/rules/fields.md"), RulesReference());
}

}  // namespace
}  // namespace zimo

int main() {
  const zimo::Status status = zimo::Update();
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
