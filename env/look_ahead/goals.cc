#include "env/look_ahead/goals.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "base/bits.h"
#include "base/byte_vector.h"

namespace zimo {

struct GoalFinder::Search {
  const Route& route;
  const Hand hand;
  const Visitor& visit;
  Scope scope;
  std::span<const Step> steps;
};

GoalFinder::GoalFinder(const Room& room, const Win& holding, const Hand& hand,
                       int detours, const TileBag* unseen)
    : room_(room),
      holding_(holding),
      hand_(hand),
      detours_(detours),
      unseen_(unseen) {
  for (const Meld& meld : holding.melds) {
    if (meld.kind == MeldKind::kChow) {
      chows_.Add(meld.tile);
    } else {
      melded_triplets_ |= Kind(meld.tile);
    }
  }
}

bool GoalFinder::IsOpen(const Route& route) const {
  return (melded_triplets_ & ~route.allowed.triplets) == 0 &&
         (chows_.kinds() & ~route.allowed.runs) == 0;
}

RouteGoal GoalFinder::GoalOf(const Search& search, const Placement& plan,
                             const TileBag& required) const {
  RouteGoal goal = {.rest = search.hand,
                    .pairs = search.route.pairs,
                    .barred = BarredOn(search.route)};
  Hand& rest = goal.rest;
  goal.pairs -= plan.pairs.size();
  goal.required = required;
  goal.lacking = required - rest.naturals;
  rest.naturals = (rest.naturals - required).Only(plan.kinds);
  rest.melded += required;
  rest.void_kinds |= kAllKinds & ~plan.kinds;
  rest.sets_needed -= plan.sets();
  return goal;
}

void GoalFinder::ForEach(const Route& route, const Scope& scope,
                         const Visitor& visit) {
  std::array<Step, kMostTraits * kSetsInHand> steps;
  std::size_t step_count = 0;
  const PlacementBits* fitting = route.fitting.data();
  for (const int index : route.traits) {
    const PlacementBits* const own = fitting++;
    const Trait& trait = room_.routes().traits().all[index];
    if (trait.list == Trait::kNone) continue;
    // Four alike count as begun only from three, whatever runs lie around them.
    if (scope.only_begun && trait.fact == Fact::kFourAlikes &&
        CountKinds((hand_.naturals + hand_.melded).AtLeast(3)) < trait.times) {
      return;
    }
    int times = trait.times;
    if (trait.fact == Fact::kConcealedTriplets) {
      times -= holding_.melds.Count(MeldKind::kConcealedKong);
    }
    for (int i = 0; i < times; ++i) {
      steps[step_count++] = {&trait, own, i > 0};
    }
  }
  Search search = {route, HandOn(route), visit, scope,
                   std::span(steps).first(step_count)};
  Place(search, 0, {}, {}, 0, detours_);
}

// At the least.
int GoalFinder::SetsBesideMelds(const Placement& placement) const {
  if (hand_.sets_needed == kSetsInHand) return 0;
  return CountKinds(placement.triplets & ~melded_triplets_) +
         placement.runs.CountBeyond(chows_) + placement.knit_sets();
}

const GoalFinder::Lacks& GoalFinder::LacksOf(int list, int size) {
  Lacks& lacks = lacks_[list];
  if (counted_[list] == size) return lacks;
  counted_[list] = static_cast<std::int16_t>(size);
  const PlacementList& all = room_.routes().traits().lists[list];
  const TileBag concealed = holding_.hand.Only(~hand_.void_kinds);
  const TileBag held = all.concealed ? concealed : concealed + hand_.melded;
  StoreBytes(Splat(-1), &lacks[size / kVectorLanes * kVectorLanes]);
  const bool of_suits = all.most_tiles == 0;
  int least = Distance::kNever;
  for (int i = 0; i < size; ++i) {
    if (SetsBesideMelds(all.placements[i]) > hand_.sets_needed) {
      lacks[i] = -1;
      continue;
    }
    const int lack = of_suits ? 3 * hand_.sets_needed + 2 -
                                    concealed.CountIn(all.placements[i].kinds)
                              : all.tiles[i].CountBeyond(held);
    lacks[i] = static_cast<std::int8_t>(lack);
    least = std::min(least, lack);
  }
  least_lacks_[list] = static_cast<std::int8_t>(least);
  return lacks;
}

// Adds a placement to those so far, unless the route or the hand rules it out.
// Two traits may rest on the same group.
bool GoalFinder::Join(const Search& search, const Trait& trait, Placement added,
                      Placement& so_far) const {
  const SeatSetting& setting = holding_.setting;
  if ((trait.fact == Fact::kSeatWindTriplet &&
       added.triplets != Kind(kEast + setting.seat_wind)) ||
      (trait.fact == Fact::kRoundWindTriplet &&
       added.triplets != Kind(kEast + setting.round_wind))) {
    return false;
  }
  if (!room_.routes().traits().lists[trait.list].concealed) {
    added.triplets &= ~melded_triplets_;
    if (hand_.has_chow) added.runs -= chows_;
  }
  so_far = {so_far.kinds & added.kinds, so_far.triplets | added.triplets,
            so_far.runs | added.runs, so_far.pairs | added.pairs,
            so_far.knit | added.knit};
  return so_far.sets() <= hand_.sets_needed &&
         so_far.pairs.size() <= search.route.pairs &&
         (hand_.melded.kinds() & ~so_far.kinds) == 0;
}

// By counting tiles, with no regard to how they fit together.
int GoalFinder::LeastMissing(const Search& search, const Placement& plan,
                             const TileBag& required) const {
  const Hand& hand = search.hand;
  const KindSet usable =
      plan.kinds & ~hand.void_kinds & ~BarredOn(search.route);
  const bool has_the_copies =
      required.size() == 3 * plan.sets() + 2 * plan.pairs.size() &&
      required.CountBeyond(hand.melded.Complement(usable)) == 0;
  if (!has_the_copies ||
      (unseen_ != nullptr &&
       required.CountBeyond(hand.naturals + *unseen_) > hand.wilds)) {
    return Distance::kNever;
  }
  return std::max(required.CountBeyond(hand.naturals),
                  3 * hand.sets_needed + 2 - hand.naturals.CountIn(usable)) -
         hand.wilds;
}

// Placements are in order of what they lack, and then of their place in the
// list. A trait that is needed again goes on from `first` in that order, so
// that no mix comes twice.
void GoalFinder::Place(Search& search, int step, const Placement& so_far,
                       const TileBag& required, int first, int detours) {
  if (step == std::ssize(search.steps)) {
    search.scope.most_missing = search.visit(GoalOf(search, so_far, required));
    return;
  }
  constexpr int kPlaces = Traits::kLongestList + 1;
  const Trait& trait = *search.steps[step].trait;
  const PlacementList& list = room_.routes().traits().lists[trait.list];
  const Scope& scope = search.scope;
  const bool is_thorough = scope.sure_within != Scope::kNoneIsSure;
  const int size =
      is_thorough ? static_cast<int>(list.tiles.size()) : list.common;
  if (size == 0) return;
  const Lacks& lacks = LacksOf(trait.list, size);
  if (!search.steps[step].repeats_last) first = 0;
  const PlacementBits& fitting = *search.steps[step].fitting;
  const KindSet usable = so_far.kinds & ~hand_.void_kinds;
  const int most_lack =
      (scope.only_begun || (trait.only_if_begun && !is_thorough)) &&
              list.most_tiles > 0
          ? (list.most_tiles + 1) / 3
          : Distance::kNever;
  const auto most_missing = [&] {
    return detours >= 0 ? scope.most_missing
                        : std::min(scope.most_missing, scope.sure_within);
  };
  const TileBag held = holding_.hand + hand_.melded;
  for (int lack = std::max<int>(first / kPlaces, least_lacks_[trait.list]);
       lack - hand_.wilds <= std::min(most_missing(), most_lack); ++lack) {
    for (int block = 0; block < size; block += kVectorLanes) {
      for (const int lane :
           SetBits(LaneBits(LoadBytes(&lacks[block]) == Splat(lack)) &
                   fitting[block / kVectorLanes])) {
        const int order = lack * kPlaces + block + lane;
        const TileBag& own = list.tiles[block + lane];
        if (order < first || (own.kinds() & ~usable) != 0) continue;
        // Most of what a thorough search meets ends at this quick count.
        if (is_thorough &&
            (own | required).CountBeyond(held) - hand_.wilds > most_missing()) {
          continue;
        }
        Placement plan = so_far;
        if (!Join(search, trait, list.placements[block + lane], plan)) continue;
        const TileBag tiles = plan.Tiles();
        const int least = LeastMissing(search, plan, tiles);
        if (least == Distance::kNever) continue;
        if (least <= most_missing()) {
          Place(search, step + 1, plan, tiles, order + 1, detours);
        }
        if (--detours < 0 && !is_thorough) return;
      }
    }
  }
}

}  // namespace zimo
