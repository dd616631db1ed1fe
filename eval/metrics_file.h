// Reads a training run's metrics file, however it has been saved since.

#ifndef ZIMO_EVAL_METRICS_FILE_H_
#define ZIMO_EVAL_METRICS_FILE_H_

#include <functional>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/status.h"

namespace zimo {

inline constexpr std::string_view kMetricsFile = "metrics.jsonl";
inline constexpr int kMetricsFormatVersion = 1;

// Visits each entry in order. Only the last may be broken, and is left out: the
// run may be writing it now, or have been killed while it did.
Status ReadMetrics(const std::string& path, const std::string& encoding,
                   const std::function<void(const Json& entry)>& visit);

}  // namespace zimo

#endif  // ZIMO_EVAL_METRICS_FILE_H_
