#include "env/look_ahead/look_ahead.h"

#include <algorithm>
#include <array>
#include <functional>

#include "base/wide_code.h"
#include "env/hand/rare_shapes.h"
#include "env/look_ahead/near_wins.h"
#include "env/scoring/win_facts.h"

namespace zimo {
namespace {

// A route that is only dearer is followed from this far off at most. One that
// requires particular tiles is given up sooner.
constexpr int kFarthestForValue = 9;
constexpr int kFarthestForRequiredGroups = 5;
// From this near, a thorough search tries all its placements.
constexpr int kSureForValue = 3;

// Sets each of kMeldedFacts.
void SetMeldedFacts(const Rules& rules, const Win& holding, KindSet triplets,
                    Facts& facts) {
  using enum Fact;
  const TileBag tiles = holding.melds.Tiles();
  facts[kHonours] = tiles.CountIn(kHonourKinds);
  facts[kSuitCount] = CountSuits(tiles.kinds());
  facts[kDragonTriplets] = CountKinds(triplets & kDragonKinds);
  facts[kWindTriplets] = CountKinds(triplets & kWindKinds);
  facts[kSeatWindTriplet] =
      Contains(triplets, kEast + holding.setting.seat_wind);
  facts[kRoundWindTriplet] =
      Contains(triplets, kEast + holding.setting.round_wind);
  facts[kMarkedTriplets] = CountKinds(triplets & rules.marked_tiles);
}

int WholeHand(const DistanceLanes& distance) {
  return distance.missing[kWholeHandLane];
}

// Most goals are the first of their sort, and need only be copied.
void Merge(const DistanceLanes& distance, DistanceLanes& nearest) {
  nearest = WholeHand(nearest) == Distance::kNever ? distance
                                                   : Nearer(nearest, distance);
}

// Of the other routes, only a ready hand's waits are scored.
bool CanBeListed(const Route& route) {
  return !route.is_rare_shape() && route.wilds != WildUse::kOneKept;
}

[[gnu::noinline]] bool MeasureRareShape(const Room& room, Fact shape,
                                        const DiscardLanes& part,
                                        int most_missing, DistanceLanes& out) {
  const auto distance =
      std::ranges::find(RareShapes(), shape, &RareShape::fact)->distance;
  const Distance whole = distance(room, part.before(), most_missing);
  if (whole.missing > most_missing) return false;
  out = part.EachOf(
      [&](Tile tile) {
        return distance(room, part.before().Without(tile), Distance::kNever);
      },
      whole);
  return true;
}

}  // namespace

LookAhead::LookAhead(const Room& room, const Win& holding, KindSet discards,
                     const SearchEffort& effort, const TileBag* unseen)
    : room_(room),
      holding_(holding),
      effort_(effort),
      bars_wins_(room.routes().bars_wins()),
      hand_(holding.hand, holding.melds, holding.wild_kinds,
            holding.void_kinds),
      discards_(hand_, discards),
      goals_(room, holding_, hand_,
             effort.detours + room.routes().traits().more_detours, unseen) {
  SetSeatFacts(holding.melds, holding.setting, seat_);
  if (effort.is_thorough) {
    SetMeldedFacts(room.rules(), holding, goals_.melded_triplets(), seat_);
  }
  appraisals_ = room.routes().For(seat_, scratch_);
  if (bars_wins_ && !holding.melds.empty()) PlanCallsIfMeldsBarEveryWin();
  MeasureRoutes();
  if (!bars_wins_) return;
  SettleDoubts();
  Merge(by_draws_, win_);
  for (TierLanes& tier : tiers_) {
    tier.distance = NoNearerThan(win_, tier.distance);
  }
}

Distance LookAhead::WinNow() const {
  if (discards_.size() == 0) return win()[kWholeHandLane];
  Distance nearest;
  for (const Tile tile : SetBits(discards_.kinds())) {
    const Distance after = win()[LaneOf(tile)];
    if (after.missing == 1 && Contains(after.wanted, tile)) return {0, 0};
    nearest = Nearer(nearest, after);
  }
  return nearest;
}

bool LookAhead::IsOpen(const Route& route) const {
  return holding_.melds.size() <= route.most_melds &&
         (route.is_rare_shape() || goals_.IsOpen(route));
}

// The book knows how many melds a seat has, but not which. A chow closes all
// pungs, and a kong may then be the only way to reach the minimum.
void LookAhead::PlanCallsIfMeldsBarEveryWin() {
  RouteBook::RouteSet open;
  int index = 0;
  for (const Route& route : room_.routes().routes()) {
    open[index] = IsOpen(route);
    if (open[index] && appraisal(index).legality != Legality::kNever) return;
    ++index;
  }
  const int most_calls = effort_.is_thorough ? kSetsInHand : 1;
  appraisals_ = room_.routes().Among(open, seat_, most_calls, scratch_);
}

void LookAhead::MeasureRoutes() {
  // By route: it is no nearer than this, as far as the effort can tell.
  std::array<std::int8_t, kMostRoutes> least_missing;
  int index = 0;
  for (const Route& route : room_.routes().routes()) {
    int least = 0;
    for (const int wider : route.wider) {
      least = std::max<int>(least, least_missing[wider]);
    }
    const int most = MostMissingFor(route, appraisals_[index]);
    if (least <= most) least = MeasureRoute(index, least, most);
    least_missing[index++] = static_cast<std::int8_t>(least);
  }
}

// A discard raises a distance by one at most. So a route that is two further
// than the best so far is the nearest after no discard.
int LookAhead::MostMissingFor(const Route& route,
                              const Appraisal& appraisal) const {
  const int slack =
      discards_.size() > 0 && (effort_.is_thorough || !route.requires_groups);
  int most = -1;
  if (route.is_shape_alone()) most = WholeHand(complete_) + slack;
  if (appraisal.legality == Legality::kNever) return most;
  if (!appraisal.adds_no_win) {
    int nearest = WholeHand(by_draws());
    if (appraisal.call_count() > 0) {
      nearest = std::min(nearest, WholeHand(win_));
    }
    most = std::max(most, nearest + slack);
  }
  if (effort_.finds_tiers && !appraisal.adds_no_tier && appraisal.has_tier) {
    const int farthest = route.requires_groups || route.is_rare_shape()
                             ? kFarthestForRequiredGroups
                             : kFarthestForValue;
    most = std::max(
        most,
        std::min(WholeHand(tiers_[appraisal.tier].distance) + slack, farthest));
  }
  return std::min(most, Distance::kNever - 1);
}

// Gives the least that the route may be missing.
int LookAhead::MeasureRoute(int index, int least_missing, int most_missing) {
  const Route& route = room_.routes().routes()[index];
  if (!IsOpen(route)) return Distance::kNever;
  if (!route.has_placements) {
    // Most routes take the hand as it is, and copying it would show.
    if (route.wilds == WildUse::kAny &&
        (hand_.naturals.kinds() & ~route.kinds) == 0) {
      return MeasurePart(index, discards_, {.pairs = route.pairs},
                         most_missing);
    }
    return MeasurePart(index, DiscardLanes(goals_.HandOn(route), discards_),
                       {.pairs = route.pairs, .barred = goals_.BarredOn(route)},
                       most_missing);
  }
  const Appraisal& appraisal = appraisals_[index];
  int nearest = most_missing + 1;
  const auto measure = [&](const RouteGoal& goal) {
    nearest = std::min(nearest, MeasureGoal(index, goal, most_missing));
    return most_missing = MostMissingFor(route, appraisal);
  };
  GoalFinder::Scope scope = {.most_missing = most_missing};
  if (effort_.is_thorough) {
    scope.sure_within = appraisal.adds_no_win ? kSureForValue : effort_.reach;
  } else {
    scope.only_begun = appraisal.adds_no_win;
  }
  goals_.ForEach(route, scope, std::ref(measure));
  // A narrower route that is needed for a win may lie where this did not look.
  if (!bars_wins_ ||
      (!effort_.is_thorough && room_.routes().traits().trusts_wider_routes)) {
    return nearest;
  }
  return std::max(least_missing, std::min(nearest, scope.sure_within + 1));
}

int LookAhead::MeasureGoal(int index, const RouteGoal& goal, int most_missing) {
  return MeasurePart(
      index, DiscardLanes(goal.rest, discards_),
      {goal.pairs, goal.lacking.size(), goal.lacking.kinds(),
       goal.required.kinds(), goal.required.AtLeast(kCopies), goal.barred},
      most_missing);
}

int LookAhead::MeasurePart(int index, const DiscardLanes& part,
                           const Beside& beside, int most_missing) {
  return RunWidest([&] {
    DistanceLanes distance;
    const Route& route = room_.routes().routes()[index];
    if (!Measure(route, part, beside, most_missing, distance)) {
      return most_missing + 1;
    }
    Keep(index, distance);
    return WholeHand(distance);
  });
}

// False if the whole hand is further than `most_missing` from the goal.
bool LookAhead::Measure(const Route& route, const DiscardLanes& part,
                        const Beside& beside, int most_missing,
                        DistanceLanes& out) const {
  const Hand& rest = part.before();
  if (route.is_rare_shape() && !route.has_placements) {
    return MeasureRareShape(room_, route.shape, part, most_missing, out);
  }
  // The wild tile that is kept, and the tile that it pairs with.
  const bool keeps_wild = route.wilds == WildUse::kOneKept;
  const int lacking = beside.lacking + (keeps_wild ? 2 : 0);
  const KindSet usable = route.kinds & ~rest.void_kinds & ~beside.barred;

  // Step 1. The rest of the hand, by its natural tiles.
  if (route.shape == Fact::kSevenPairs) {
    out = part.ToPairs(usable & ~beside.required_fours, beside.pairs,
                       route.min_suit_tiles);
  } else if (route.tables[0] == nullptr) {
    const int kinds = CountKinds(usable & ~rest.melded.kinds());
    if (kinds < rest.sets_needed + beside.pairs) return false;
    out = part.ToTriplets(usable, beside.pairs);
  } else {
    const int exact_within =
        effort_.is_thorough ? kOutOfReach : effort_.reach - lacking;
    const int farthest = most_missing - lacking + rest.wilds;
    SetsDistance sets(
        room_, rest,
        {route.tables, route.min_suit_tiles, beside.pairs, exact_within,
         farthest, route.every_suit, discards_.size() > 0});
    if (sets.least_missing() > farthest) return false;
    out = part.ToSets(sets);
  }

  // Step 2. The required tiles: those lacking, and one that the discard takes.
  if (route.requires_groups || keeps_wild) {
    const TileLanes& tiles = discards_.tiles();
    const ByteVector takes = tiles.In(
        beside.required_kinds & ~rest.naturals.kinds() & ~rest.wild_kinds);
    out.missing += Splat(lacking) - takes;
    out.wanted = out.wanted | KindLanes::Everywhere(beside.lacking_kinds) |
                 tiles.AsKinds().Where(takes);
  }

  // Step 3. Wild tiles fill as many gaps.
  if (keeps_wild) {
    const ByteVector ready = out.missing - part.wilds() == 1;
    out.wanted = out.wanted | KindLanes::Everywhere(usable).Where(ready);
  }
  out = part.WithWilds(out);
  if (beside.barred != 0) {
    out.wanted = out.wanted.Except(KindLanes::Everywhere(beside.barred));
  }
  return WholeHand(out) <= most_missing;
}

void LookAhead::Keep(int index, const DistanceLanes& distance) {
  const Route& route = room_.routes().routes()[index];
  const Appraisal& appraisal = appraisals_[index];
  if (route.is_shape_alone()) Merge(distance, complete_);
  if (appraisal.legality == Legality::kNever) return;

  if (appraisal.call_count() > 0) {
    const DistanceLanes after = AfterCalls(appraisal, distance);
    if (effort_.finds_tiers) KeepInTier(index, after);
    if (appraisal.adds_no_win) return;
    if (route.shape == Fact::kSets) Merge(distance, sets_);
    win_ = Nearer(win_, after);
    return;
  }
  if (effort_.finds_tiers && appraisal.has_tier) KeepInTier(index, distance);
  if (appraisal.adds_no_win) return;
  if (route.shape == Fact::kSets) Merge(distance, sets_);
  if (!bars_wins_) return;
  if (appraisal.legality == Legality::kSure) {
    by_draws_ = Nearer(by_draws_, distance);
    return;
  }
  least_doubtful_ = std::min(least_doubtful_, WholeHand(distance));
  if (!CanBeListed(route) && appraisal.legality == Legality::kLikely) {
    by_draws_ = Nearer(by_draws_, distance);
    return;
  }
  DistanceLanes guess = distance;
  guess.missing += Splat(appraisal.guess);
  doubtful_ = Nearer(doubtful_, guess);
}

void LookAhead::KeepInTier(int index, const DistanceLanes& distance) {
  const Appraisal& appraisal = appraisals_[index];
  TierLanes& tier = tiers_[appraisal.tier];
  const ByteVector nearer = distance.missing < tier.distance.missing;
  tier.route = nearer ? Splat(index) : tier.route;
  tier.pay = nearer ? Splat(appraisal.pay_byte) : tier.pay;
  if (!effort_.is_thorough) return Merge(distance, tier.distance);
  Merge({distance.missing, distance.wanted.Where(tier.route == Splat(index))},
        tier.distance);
}

// A claim can bring a tile that the route lacks, but not its winning tile. A
// kong takes a tile besides.
DistanceLanes LookAhead::AfterCalls(const Appraisal& appraisal,
                                    const DistanceLanes& distance) const {
  const Rules& rules = room_.rules();
  const TileBag& held = hand_.naturals;
  const auto calls = std::span(appraisal.calls).first(appraisal.call_count());
  const auto serves = [&](MeldCall call, bool allowed) {
    return room_.Reads(Fact::kChows) ? std::ranges::count(calls, call) > 0
                                     : allowed && appraisal.claims > 0;
  };
  const bool pungs = serves(MeldCall::kPung, rules.pung);
  const bool chows = serves(MeldCall::kChow, rules.chow);
  const auto claims = [&](const TileBag& tiles) {
    return Distance{appraisal.claims + 1,
                    (pungs ? tiles.AtLeast(2) : 0) |
                        (chows ? RunPartners(tiles.kinds()) : 0)};
  };
  DistanceLanes after = NoNearerThan(
      discards_.EachOf([&](Tile tile) { return claims(held.Without(tile)); },
                       claims(held)),
      distance);
  if (appraisal.kongs > 0) {
    const KindLanes kongs =
        discards_.AtLeast(3) | KindLanes::Everywhere(goals_.melded_triplets());
    after.wanted = after.wanted.Where(after.missing > 1) | kongs;
  }
  const int more = appraisal.kongs + appraisal.guess;
  after.missing = Min(after.missing + Splat(more), Splat(Distance::kNever));
  after.wanted = after.wanted.Except(KindLanes::Everywhere(hand_.all_four));
  return after;
}

void LookAhead::SettleDoubts() {
  if (least_doubtful_ == Distance::kNever && !effort_.is_thorough) return;
  NearWins near(room_, holding_, discards_, by_draws_, effort_.work);
  if (least_doubtful_ <= 1 || effort_.is_thorough) near.ScoreWaits(complete_);

  // Iterative deepening. Every win within `listed` tiles is known.
  int listed = std::max(least_doubtful_ - 1, 1);
  const auto goes_on = [&] {
    if (near.least() > listed) return listed < effort_.reach;
    // The worse discards are one further.
    return effort_.is_thorough && discards_.size() > 0 &&
           near.least() == listed;
  };
  while (near.has_work_left() && goes_on()) {
    ++listed;
    for (const Legality legality : {Legality::kLikely, Legality::kUnlikely}) {
      int index = 0;
      for (const Route& route : room_.routes().routes()) {
        const Appraisal& appraisal = appraisals_[index++];
        if (appraisal.legality != legality || appraisal.adds_no_win ||
            appraisal.call_count() > 0 || !CanBeListed(route) ||
            !IsOpen(route)) {
          continue;
        }
        const auto list = [&](const RouteGoal& goal) {
          near.List(route, goal, listed);
          return near.has_work_left() ? listed : -1;
        };
        GoalFinder::Scope scope = {.most_missing = listed};
        if (effort_.is_thorough) scope.sure_within = listed;
        goals_.ForEach(route, scope, std::ref(list));
      }
    }
  }

  // A guess stands only where it is nearer than all that is known.
  const DistanceLanes known = near.distances();
  const ByteVector guess = Max(doubtful_.missing, Splat(listed + 1));
  const ByteVector guesses = guess < known.missing;
  by_draws_ = {guesses ? guess : known.missing,
               doubtful_.wanted.Where(guesses) | known.wanted.Where(~guesses)};
}

}  // namespace zimo
