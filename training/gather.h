// Collects a value from every process of a group. They all run one program, so
// a plain struct travels as its bytes.

#ifndef ZIMO_TRAINING_GATHER_H_
#define ZIMO_TRAINING_GATHER_H_

#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "base/status.h"
#include "training/process_group.h"

namespace zimo {

// By rank. If any process brings an error, each gets one and none is left
// waiting.
inline StatusOr<std::vector<std::string>> GatherResults(
    ProcessGroup& group, const StatusOr<std::string>& own) {
  ZIMO_ASSIGN_OR_RETURN(
      std::vector<std::string> all,
      group.Gather(own.ok() ? "+" + *own : "-" + own.status().message()));
  ZIMO_RETURN_IF_ERROR(own.status());
  for (std::string& result : all) {
    if (!result.starts_with('+')) return Failure(result.substr(1));
    result.erase(0, 1);
  }
  return all;
}

template <typename Plain>
  requires std::is_trivially_copyable_v<Plain>
StatusOr<std::vector<Plain>> GatherPlain(ProcessGroup& group,
                                         const StatusOr<Plain>& own) {
  StatusOr<std::string> bytes = own.status();
  if (own.ok()) {
    bytes = std::string(reinterpret_cast<const char*>(&*own), sizeof(Plain));
  }
  ZIMO_ASSIGN_OR_RETURN(const std::vector<std::string> all,
                        GatherResults(group, bytes));
  std::vector<Plain> values(all.size());
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    if (all[rank].size() != sizeof(Plain)) {
      return Failure("the processes are not of one release of Zimo");
    }
    std::memcpy(&values[rank], all[rank].data(), sizeof(Plain));
  }
  return values;
}

// The same in every process, as they are added in the order of their ranks.
template <typename Plain>
StatusOr<Plain> SumOverGroup(ProcessGroup& group, const StatusOr<Plain>& own) {
  ZIMO_ASSIGN_OR_RETURN(const std::vector<Plain> all, GatherPlain(group, own));
  Plain sum;
  for (const Plain& part : all) sum += part;
  return sum;
}

}  // namespace zimo

#endif  // ZIMO_TRAINING_GATHER_H_
