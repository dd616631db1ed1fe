// Places a route's traits in one hand. A route says "a straight, and a dragon
// triplet"; a goal says "123 456 789 of dots, and CCC". The goal's own tiles
// are set aside like melds, and what is left of the hand is an ordinary problem
// for the suit tables.
//
// With 1245789p CC 3356s, that goal lacks 3p, 6p and C. The rest, 3356s, has
// the pair already. So the hand is three tiles from it.

#ifndef ZIMO_ENV_LOOK_AHEAD_GOALS_H_
#define ZIMO_ENV_LOOK_AHEAD_GOALS_H_

#include <array>
#include <cstdint>
#include <functional>

#include "env/hand/hand.h"
#include "env/room.h"
#include "env/routes/route.h"
#include "env/scoring/win.h"

namespace zimo {

struct RouteGoal {
  // The tiles that are not set aside, less those that the route cannot use. Its
  // `melded` includes `required`, and its `void_kinds` the suits left out.
  Hand rest;
  int pairs;  // That the rest must make, beside its sets.
  TileBag required = {};
  TileBag lacking = {};  // The part of `required` that is not held.
  KindSet barred = 0;    // Kinds that the route's use of wild tiles rules out.
};

class GoalFinder {
 public:
  // Gives the most tiles that a goal may miss from then on. Pass a std::ref.
  using Visitor = std::function<int(const RouteGoal&)>;

  // Placements are tried nearest first. `detours` is how often one goal may
  // pass over the nearest. With `unseen`, a goal that needs a tile which can no
  // longer come is left out. The arguments must outlive the finder.
  GoalFinder(const Room& room, const Win& holding, const Hand& hand,
             int detours, const TileBag* unseen);

  KindSet melded_triplets() const { return melded_triplets_; }
  // Whether the seat's melds are on the route.
  bool IsOpen(const Route& route) const;

  // The tiles that the route can use, and the kinds that its use of wild tiles
  // rules out.
  Hand HandOn(const Route& route) const {
    const bool has_wilds =
        route.wilds == WildUse::kAny || route.wilds == WildUse::kOneKept;
    Hand hand = hand_;
    hand.naturals = route.wilds == WildUse::kAsThemselves
                        ? holding_.hand.Only(route.kinds & ~hand_.void_kinds)
                        : hand_.naturals.Only(route.kinds);
    if (!has_wilds) {
      hand.wilds = 0;
      hand.wild_kinds = 0;
    }
    return hand;
  }
  KindSet BarredOn(const Route& route) const {
    return route.wilds == WildUse::kNone ? hand_.wild_kinds : 0;
  }

  // Which goals are wanted, by a count of the tiles that they miss.
  struct Scope {
    static constexpr int kNoneIsSure = -1;

    int most_missing;
    // No goal within this is passed over, whatever the detours. If there is
    // such a distance, the rare placements are tried too.
    int sure_within = kNoneIsSure;
    // Whether each trait must have two thirds of its required tiles.
    bool only_begun = false;
  };
  void ForEach(const Route& route, const Scope& scope, const Visitor& visit);

 private:
  // How many tiles each placement of a list lacks, at the least.
  using Lacks = std::array<std::int8_t, Traits::kLongestList + 1>;
  // One placement that is to be chosen.
  struct Step {
    const Trait* trait;
    const PlacementBits* fitting;
    bool repeats_last;
  };
  struct Search;

  int SetsBesideMelds(const Placement& placement) const;
  const Lacks& LacksOf(int list, int size);
  void Place(Search& search, int step, const Placement& so_far,
             const TileBag& required, int first, int detours);
  bool Join(const Search& search, const Trait& trait, Placement added,
            Placement& so_far) const;
  int LeastMissing(const Search& search, const Placement& plan,
                   const TileBag& required) const;
  RouteGoal GoalOf(const Search& search, const Placement& plan,
                   const TileBag& required) const;

  const Room& room_;
  const Win& holding_;
  const Hand& hand_;
  const int detours_;
  const TileBag* const unseen_;
  KindSet melded_triplets_ = 0;
  TileBag chows_;
  // By list: how many of its `lacks_` are filled in, and the least of those.
  std::array<std::int16_t, Traits::kMostLists> counted_ = {};
  std::array<std::int8_t, Traits::kMostLists> least_lacks_;
  std::array<Lacks, Traits::kMostLists> lacks_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_LOOK_AHEAD_GOALS_H_
