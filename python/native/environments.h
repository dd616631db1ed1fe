// What the bindings of VectorEnv and SeatedTables share.

#ifndef ZIMO_PYTHON_NATIVE_ENVIRONMENTS_H_
#define ZIMO_PYTHON_NATIVE_ENVIRONMENTS_H_

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "base/json.h"
#include "env/query/snapshot_json.h"
#include "env/vector/batch_check.h"
#include "env/vector/vector_env.h"
#include "python/native/binding.h"

namespace zimo::python {

void BindVector(nb::module_& module);
void BindSeated(nb::module_& module);

using Bytes = Array<std::uint8_t>;
// In the order of StepBuffers, up to its `endings`.
using Arrays = std::tuple<Bytes, Bytes, Array<std::int32_t>, Array<float>,
                          Bytes, Bytes, Array<std::int32_t>>;

// NumPy arrays that an environment writes into. It keeps them alive.
struct Buffers {
  Buffers(Arrays given, Bytes ending_bytes, std::vector<Bytes> more_given);

  Arrays arrays;
  Bytes endings;
  std::vector<Bytes> more;
  StepBuffers out;
};

template <typename Env>
const Table& TableAt(const Env& env, int index) {
  Check(CheckTableIndex(index, env.size()));
  return env.table(index);
}

inline std::string SnapshotText(const Table& table) {
  if (table.done()) Check(BadInput("the hand is over"));
  return PrintJson(
      SnapshotToJson(table.room().rules(), TakeSnapshot(table.view())));
}

// `Bound` has an `env`.
template <typename Bound>
std::string RecordAt(Bound& self, int index, bool ended) {
  return self.env.With([&](const auto& tables) {
    return Take(tables.RecordOf(
        index, ended ? WhichHand::kEnded : WhichHand::kCurrent));
  });
}

}  // namespace zimo::python

#endif  // ZIMO_PYTHON_NATIVE_ENVIRONMENTS_H_
