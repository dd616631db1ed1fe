// The processes that train one bot together. This class is a group of one; a
// subclass over torch.distributed makes it many.

#ifndef ZIMO_TRAINING_PROCESS_GROUP_H_
#define ZIMO_TRAINING_PROCESS_GROUP_H_

#include <span>
#include <string>
#include <vector>

#include "base/status.h"

namespace zimo {

class ProcessGroup {
 public:
  virtual ~ProcessGroup() = default;

  // Rank 0 alone reads and writes the run's folder.
  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }

  // Replaces each float, in every process, with its sum over all of them. It is
  // for a run on the CPU.
  virtual Status Sum(std::span<float> /*floats*/) { return Ok(); }

  // Every process's bytes, by rank.
  virtual StatusOr<std::vector<std::string>> Gather(const std::string& bytes) {
    return std::vector{bytes};
  }
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_PROCESS_GROUP_H_
