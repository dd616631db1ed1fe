// A training run's strength over time, read from its metrics file.

#ifndef ZIMO_EVAL_RUN_HISTORY_H_
#define ZIMO_EVAL_RUN_HISTORY_H_

#include <map>
#include <string>
#include <vector>

#include "base/status.h"

namespace zimo {

struct RunHistory {
  // One match against `greedy`.
  struct Look {
    // 0 for a figure that the match does not have.
    double Figure(const std::string& name) const;

    double seconds = 0;
    double steps = 0;
    std::map<std::string, double> figures;  // As `zimo eval --json` names them.
    std::map<std::string, double> pattern_rates;
  };

  std::string name;
  std::vector<Look> looks;  // Never empty.
};

StatusOr<RunHistory> ReadRunHistory(const std::string& folder);

}  // namespace zimo

#endif  // ZIMO_EVAL_RUN_HISTORY_H_
