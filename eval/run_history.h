// A training run's strength and losses over time, read from its folder.

#ifndef ZIMO_EVAL_RUN_HISTORY_H_
#define ZIMO_EVAL_RUN_HISTORY_H_

#include <map>
#include <string>
#include <vector>

#include "base/status.h"
#include "eval/run_settings.h"

namespace zimo {

struct RunHistory {
  // One match against `greedy`, or one update's losses.
  struct Sample {
    // 0 for a figure that it does not have.
    double Figure(const std::string& name) const;

    double seconds = 0;
    double steps = 0;
    std::map<std::string, double> figures;  // As the metrics file names them.
    std::map<std::string, double> pattern_rates;
  };

  std::string name;
  std::vector<Sample> strength;  // Never empty.
  std::vector<Sample> losses;
  RunSettings settings;
};

StatusOr<RunHistory> ReadRunHistory(const std::string& folder,
                                    const std::string& encoding);

}  // namespace zimo

#endif  // ZIMO_EVAL_RUN_HISTORY_H_
