// Writes a run's figures twice: as TensorBoard events, and as the JSON Lines
// that `zimo report` reads.

#ifndef ZIMO_TRAINING_RUN_METRICS_LOG_H_
#define ZIMO_TRAINING_RUN_METRICS_LOG_H_

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "base/file.h"
#include "base/json_fwd.h"
#include "base/status.h"
#include "proto/tensorboard.pb.h"

namespace zimo {

class MetricsLog {
 public:
  // Drops the figures from after `steps`, which a resumed run will replace.
  static StatusOr<MetricsLog> Open(const std::filesystem::path& folder,
                                   std::int64_t steps);

  // `groups` is an object of objects. Each number in those becomes a scalar
  // tagged GROUP/NAME.
  Status Add(std::int64_t steps, double seconds, const Json& groups);

 private:
  MetricsLog() = default;
  Status AddEvent(proto::BoardEvent event);
  Status Append(const FilePointer& file, std::string_view bytes) const;

  std::filesystem::path folder_;
  FilePointer lines_;
  FilePointer events_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_RUN_METRICS_LOG_H_
