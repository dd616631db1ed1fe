// What the referee makes of one log.

#ifndef ZIMO_LOGS_VERDICT_H_
#define ZIMO_LOGS_VERDICT_H_

#include <optional>
#include <string>
#include <vector>

#include "env/table/record.h"

namespace zimo {

struct Disagreement {
  // From 0, and the number of events for wrong scores. None for a log that
  // cannot be read, or hands that cannot be dealt.
  std::optional<int> event;
  std::string cause;  // The same words for all faults of one kind.
  std::string why;
};

struct Verdict {
  bool ok() const { return !disagreement.has_value(); }

  // The hand as far as the log goes and agrees, with a rebuilt wall.
  Record record = {};
  // For each action: it is inferred, and the log does not tell whether the seat
  // passed or made a claim that lost to a stronger one.
  std::vector<bool> unknown = {};
  bool complete = false;  // The log reaches the hand's end.
  // It also has the bonus tiles and the lower indicator, if they count. Without
  // them, the wall has made-up ones that give the log's scores.
  bool scores_known = false;
  bool scores_checked = false;  // And it has scores of its own.
  std::optional<Disagreement> disagreement = {};
};

}  // namespace zimo

#endif  // ZIMO_LOGS_VERDICT_H_
