// Chinese Official (国标) scoring: a win counts the sum of its fan. Where the
// rule book leaves a choice, it is made as the judge of the Botzone contest
// makes it. docs/rules/mcr.md lists those choices.

#ifndef ZIMO_ENV_SCORING_OFFICIAL_OFFICIAL_SCORER_H_
#define ZIMO_ENV_SCORING_OFFICIAL_OFFICIAL_SCORER_H_

#include <optional>

#include "env/room.h"
#include "env/scoring/official/fan_tally.h"
#include "env/scoring/readings.h"
#include "env/scoring/win.h"

namespace zimo {

class OfficialScorer {
 public:
  // The arguments must outlive it.
  OfficialScorer(const Room& room, const Win& win);

  FanList FanOf(const Reading& reading) const;

 private:
  void AddWayFan();
  void AddTileFan();
  void AddSetFan(const Reading& reading, FanTally& tally) const;
  void AddLonePungFan(KindSet pungs, FanTally& tally) const;
  void AddWaitFan(const Reading& reading, FanTally& tally) const;
  bool HasOneWait() const;

  const Room& room_;
  const Win& win_;
  const TileBag tiles_;  // All of them, melds included.
  bool is_nine_gates_ = false;
  FanTally common_;  // What every reading has.
  mutable std::optional<bool> has_one_wait_;
};

int PointsOf(const FanList& fans);

// Whether the fan alone decide what may win.
inline bool HasOnlyOfficialFan(const Rules& rules) {
  return rules.scoring == Scoring::kOfficial && rules.conditions.empty() &&
         !rules.void_suit && rules.ready_call == ReadyCall::kNever;
}
// In such a room, what ScoreWin would count, but sooner. It is 0 for a hand
// that is not complete.
int CountOfficial(const Room& room, const Win& win);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_OFFICIAL_OFFICIAL_SCORER_H_
