// The routes open to a hand: the nearest win, and each shape that the room
// pays more for.

#ifndef ZIMO_AGENTS_PLANNER_ROUTE_FINDER_H_
#define ZIMO_AGENTS_PLANNER_ROUTE_FINDER_H_

#include "agents/planner/forecast.h"
#include "agents/planner/patterns.h"
#include "agents/planner/route.h"
#include "agents/planner/stakes.h"
#include "base/small_vector.h"
#include "env/hand/outlook.h"
#include "env/view/seat_view.h"

namespace zimo::planner {

using Routes = SmallVector<Route, 7 + kMostPatterns>;

class RouteFinder {
 public:
  RouteFinder(const SeatView& view, const Stakes& stakes,
              const Forecast& forecast);

  // For a hand that is due a draw. Routes of one step are left out, since a
  // ready hand's waits can be scored.
  Routes Find(const Hand& hand, const Melds& melds,
              const Outlook& outlook) const;

 private:
  struct Values {
    float self_draw;
    float discard;
  };

  Values PlainValues(const Hand& hand, const Melds& melds) const;
  Route Start(KindSet wanted, Values values) const;
  Route Sets(const Hand& hand, Distance distance, Values values,
             float breadth) const;
  Route Pairs(const Hand& hand, Distance distance, int wilds,
              Values values) const;
  Route Pungs(const Hand& hand, Distance distance, bool calls,
              Values values) const;
  void AddPairRoutes(const Hand& hand, Distance distance, Values plain,
                     Routes& routes) const;
  void AddPungRoutes(const Hand& hand, const Outlook& outlook,
                     Routes& routes) const;
  void AddCostlyRoutes(const Hand& hand, const Melds& melds,
                       const Outlook& outlook, Values plain,
                       Routes& routes) const;

  const Room& room_;
  const Rules& rules_;
  const ValueGuide& guide_;
  const Forecast& forecast_;
  const Patterns patterns_;
  float wild_tiles_;  // Unseen; they make any step.
  float copies_;      // Unseen, of the mean kind, as a share of a fresh deal's.
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_ROUTE_FINDER_H_
