#include "env/observation/features/guessed_analysis.h"

#include <algorithm>

#include "base/bits.h"
#include "env/scoring/scorer.h"

namespace zimo {
namespace {

// Only hands rich in wild tiles have more.
constexpr int kMostReadings = 64;

// The distance to a complete hand of only these kinds. Their other tiles are
// left out, as if already discarded.
Distance DistanceWithin(const Room& room, const Win& holding, KindSet kinds) {
  if ((holding.melds.Tiles().kinds() & ~kinds) != 0) return {};
  kinds |= holding.wild_kinds;
  HandAnalysis analysis(room, Hand(holding.hand.Only(kinds), holding.melds,
                                   holding.wild_kinds, holding.void_kinds));
  const Distance distance = analysis.WinNow();
  return {distance.missing, distance.wanted & kinds};
}

KindSet PaidWaits(const Room& room, Win win, KindSet candidates) {
  KindSet waits = 0;
  for (const Tile tile : SetBits(candidates)) {
    win.tile = tile;
    if (EstimateWin(room, win, candidates, kMostReadings) > 0) {
      waits |= Kind(tile);
    }
  }
  return waits;
}

}  // namespace

Distance GuessedAnalysis::ToLeastValue(const TileBag& tiles,
                                       const Outlook& outlook) const {
  const Rules& rules = room_.rules();
  Win win = holding_;
  win.hand = tiles;
  win.way = {.self_draw = true};
  const bool due_to_draw = tiles.size() % 3 == 1;
  if (outlook.win.missing == 0) {
    for (const Tile tile : SetBits(tiles.kinds())) {
      win.hand = tiles.Without(tile);
      if (PaidWaits(room_, win, Kind(tile)) != 0) return outlook.win;
    }
  } else if (outlook.win.missing == 1 && due_to_draw) {
    if (const KindSet waits = PaidWaits(room_, win, outlook.win.wanted);
        waits != 0) {
      return {1, waits};
    }
  }

  const ValueGuide& guide = room_.guide();
  const float least = ValueOfCount(rules, rules.min_value) -
                      (guide.self_draw_needs_twin ? 0 : guide.self_draw);
  Distance nearest;
  const auto consider = [&](float value, Distance distance) {
    if (value >= least) nearest = Nearer(nearest, distance);
  };
  consider(guide.plain, outlook.sets);
  consider(guide.plain + guide.seven_pairs, outlook.seven_pairs);
  consider(guide.all_pungs, outlook.all_pungs);
  consider(guide.plain + guide.pure_suit, outlook.pure_suit);
  consider(guide.rare_shapes,
           RareShapeDistance(room_, Hand(tiles, win.melds, win.wild_kinds)));
  const auto consider_within = [&](float extra, KindSet kinds) {
    if (guide.plain >= least || guide.plain + extra < least) return;
    win.hand = tiles;
    nearest = Nearer(nearest, DistanceWithin(room_, win, kinds));
  };
  for (int suit = 0; suit < kSuits; ++suit) {
    consider_within(guide.half_suit, GroupKinds(suit) | kHonourKinds);
  }
  consider_within(guide.no_terminals, kSuitKinds & ~kTerminalKinds);
  // No one shape is enough, so any complete hand is a step on the way.
  if (nearest.missing == Distance::kNever) nearest = outlook.win;
  // The hand was just found not to be complete, or not to be ready.
  nearest.missing = std::max(nearest.missing, due_to_draw ? 2 : 1);
  return nearest;
}

}  // namespace zimo
