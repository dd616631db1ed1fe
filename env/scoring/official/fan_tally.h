// Collects the fan that one reading of a hand has, and drops those that a
// dearer one implies.

#ifndef ZIMO_ENV_SCORING_OFFICIAL_FAN_TALLY_H_
#define ZIMO_ENV_SCORING_OFFICIAL_FAN_TALLY_H_

#include <array>
#include <cstdint>

#include "env/rules/official_fan.h"
#include "env/scoring/win.h"

namespace zimo {

class FanTally {
 public:
  void Add(Fan fan, int times = 1) {
    if (times <= 0) return;
    found_.Add(fan);
    times_[static_cast<int>(fan)] += times;
  }

  // Those that score, dearest first, each as often as it does.
  FanList Scored() const {
    FanList scored;
    for (FanSet left = found_; !left.empty();) {
      const Fan fan = left.TakeDearest();
      left.Remove(RowOf(fan).implies);
      for (int i = 0; i < times_[static_cast<int>(fan)]; ++i) {
        scored.push_back(fan);
      }
    }
    if (scored.empty()) scored.push_back(Fan::kChickenHand);
    return scored;
  }

 private:
  FanSet found_;
  std::array<std::uint8_t, kFans> times_ = {};
};

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_OFFICIAL_FAN_TALLY_H_
