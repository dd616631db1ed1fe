// Jing (精) points: what the seats collect for the jing they hold.

#ifndef ZIMO_ENV_SCORING_JING_POINTS_H_
#define ZIMO_ENV_SCORING_JING_POINTS_H_

#include "env/rules/rules.h"
#include "env/rules/working.h"

namespace zimo {

// A seat's plain count, with the surge (冲关) applied.
inline int SurgedJingPoints(const JingPoints& values, int points) {
  return points >= values.surge_from ? points * (points - values.surge_offset)
                                     : points;
}

// What a seat with so many of each jing collects from each other seat. `sole`
// says that no other seat has any jing points.
inline Points JingPayment(const JingPoints& values, int mains, int seconds,
                          bool sole, Working* working) {
  Amount<Points> amount(0, working);
  if (mains > 0) {
    amount.Become({"main_jing"}, "count", mains, mains * values.main);
  }
  if (seconds > 0) {
    amount.Become({"second_jing"}, "count", seconds,
                  amount.total() + seconds * values.second);
  }
  const int points = static_cast<int>(amount.total());
  if (points > 0) {
    amount.Times({"surge"}, SurgedJingPoints(values, points) / points);
  }
  if (sole) amount.Times({"sole"}, values.sole_multiplier);
  return amount.total();
}

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_JING_POINTS_H_
