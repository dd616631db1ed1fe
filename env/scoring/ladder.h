// Ladder scoring, as in Ningdu: a win is paid the highest row that applies.

#ifndef ZIMO_ENV_SCORING_LADDER_H_
#define ZIMO_ENV_SCORING_LADDER_H_

#include "env/rules/rules.h"
#include "env/scoring/readings.h"
#include "env/scoring/win.h"

namespace zimo {

class LadderScorer {
 public:
  LadderScorer(const Rules& rules, const Win& win) : rules_(rules), win_(win) {}

  // Replaces `best` if this reading is worth more.
  void Improve(const Reading& reading, Score& best) const;

 private:
  const Rules& rules_;
  const Win& win_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_LADDER_H_
