// The costly zui that call for particular tiles: double twins, linked triplets
// and ten of a rank. Only the few nearest to the seat's hand are followed.

#ifndef ZIMO_AGENTS_PLANNER_PATTERNS_H_
#define ZIMO_AGENTS_PLANNER_PATTERNS_H_

#include <cstdint>

#include "agents/planner/route.h"
#include "base/small_vector.h"
#include "env/view/seat_view.h"

namespace zimo::planner {

inline constexpr int kMostPatterns = 4;

struct Pattern {
  enum Kind : std::uint8_t { kDoubleTwin, kLinkedTriplets, kTenOfARank };

  Kind kind = kDoubleTwin;
  TileBag tiles;    // For ten of a rank, all twelve.
  float extra = 0;  // What it adds to a plain win.
  float promise = 0;
};

class Patterns {
 public:
  Patterns(const SeatView& view, const TileBag& unseen);

  const Pattern* begin() const { return nearest_.begin(); }
  const Pattern* end() const { return nearest_.end(); }

  // The steps and the wanted kinds. It has no steps if the pattern is out of
  // reach, or if the hand is ready for it.
  Route RouteTo(const Pattern& pattern, const Hand& hand) const;

 private:
  // What stands between a hand and a pattern.
  struct Gap {
    KindSet wanted = 0;
    int own_tiles = Distance::kNever;
    int other_tiles = 0;  // For the rest of the hand.
  };

  Gap GapTo(const Pattern& pattern, const Hand& hand) const;
  void Consider(Pattern pattern, const Hand& hand);

  const TileBag& unseen_;
  const int wild_tiles_;
  SmallVector<Pattern, kMostPatterns> nearest_;
};

}  // namespace zimo::planner

#endif  // ZIMO_AGENTS_PLANNER_PATTERNS_H_
