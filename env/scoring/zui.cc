#include "env/scoring/zui.h"

#include <algorithm>

#include "base/bits.h"
#include "env/scoring/zui_ceiling.h"

namespace zimo {
namespace {

int WithReplacement(const Rules& rules, const WinWay& way, int count) {
  return way.replacement ? count * rules.zui.replacement_multiplier : count;
}

}  // namespace

struct ZuiScorer::Tally {
  int suits = 0;
  bool pure = false;
  int rank_excess = 0;
  int longest_rank = 0;
  int four_alike = 0;
  bool seven_pairs = false;
  int concealed_fours = 0;  // Eight alike are two.
  int triplets = 0;
  KindSet triplet_kinds = 0;
  KindSet pair_kinds = 0;
  int twins = 0;
  int chow_twins = 0;  // Those with a chow for one run, or for both.
  KindSet in_twins = 0;
  KindSet outside_twins = 0;  // A kind can be in a twin and in another group.
};

ZuiScorer::ZuiScorer(const Rules& rules, const Win& win, KindSet discard_waits)
    : rules_(rules),
      win_(win),
      counted_waits_(discard_waits & ~kTerminalKinds &
                     ~(win.hand + win.melds.Tiles()).AtLeast(kCopies)),
      melds_(rules, win.melds) {}

ZuiScorer::Tally ZuiScorer::Count(const Reading& reading) const {
  Tally tally;
  for (int suit = 0; suit < kSuits; ++suit) {
    tally.suits += reading.group_tiles[suit] > 0;
  }
  tally.pure = tally.suits == 1 && reading.group_tiles[kSuits] == 0;

  const auto& counts = reading.counts;
  for (int rank = 0; rank < kRanks; ++rank) {
    const int tiles = melds_.ranks[rank] + counts[rank] +
                      counts[kRanks + rank] + counts[2 * kRanks + rank];
    tally.rank_excess += std::max(tiles - kSameRankFrom, 0);
    tally.longest_rank = std::max(tally.longest_rank, tiles);
  }

  int odd = 0;
  for (const Tile tile : SetBits(reading.kinds | melds_.kinds)) {
    tally.four_alike += counts[tile] + melds_.outside_kongs[tile] >= 4;
    tally.concealed_fours += counts[tile] / 4;
    odd |= counts[tile] % 2;
  }
  tally.seven_pairs = rules_.seven_pairs && win_.melds.empty() && odd == 0;

  KindSet lone_runs = 0;
  for (const Group& group : reading.groups) {
    if (group.shape == Group::kRun) {
      tally.twins += Contains(lone_runs, group.tile);
      tally.in_twins |= RunKinds(lone_runs & Kind(group.tile));
      lone_runs ^= Kind(group.tile);
    } else {
      tally.outside_twins |= Kind(group.tile);
    }
    if (group.shape == Group::kPair) tally.pair_kinds |= Kind(group.tile);
    if (group.shape == Group::kTriplet) {
      ++tally.triplets;
      tally.triplet_kinds |= Kind(group.tile);
    }
  }
  tally.outside_twins |= RunKinds(lone_runs);
  TileBag unpaired = melds_.chows;
  unpaired.AddKinds(lone_runs);
  tally.chow_twins =
      CountKinds(unpaired.AtLeast(2)) + CountKinds(unpaired.AtLeast(4));
  return tally;
}

void ZuiScorer::Improve(const Reading& reading, Score& best) const {
  const Tally tally = Count(reading);
  const bool wild = win_.way.self_draw && Contains(win_.wild_kinds, win_.tile);
  const KindSet stands_for = wild ? reading.stood_for : Kind(win_.tile);
  // The kinds on which the win is a single wait: the one counted wait, or any
  // kind if no wait is counted.
  const KindSet single = counted_waits_ == 0               ? kAllKinds
                         : CountKinds(counted_waits_) == 1 ? counted_waits_
                                                           : 0;
  for (const bool in_twin : {false, true}) {
    const KindSet kinds =
        stands_for & (in_twin ? tally.in_twins : tally.outside_twins);
    if (kinds == 0) continue;
    // The winning tile makes one pair a triplet, and the other wait is the
    // pair.
    const KindSet other_waits = counted_waits_ & ~tally.pair_kinds;
    const KindSet either_pair = kinds & tally.triplet_kinds &
                                (other_waits == 0 ? kAllKinds : other_waits);
    const bool two_pairs = rules_.two_pair_single_wait && !in_twin &&
                           either_pair != 0 && CountKinds(other_waits) <= 1;
    Price(reading, tally, {(kinds & single) != 0 || two_pairs, in_twin}, best);
  }
}

void ZuiScorer::Price(const Reading& reading, const Tally& tally,
                      Placing placing, Score& best) const {
  const ZuiValues& zui = rules_.zui;
  const WinWay& way = win_.way;
  const int concealed_twins = tally.twins - placing.in_twin;
  const bool double_twin = concealed_twins == 2 && way.self_draw;
  const bool self_draw_pays = tally.twins + tally.chow_twins > 0 ||
                              rules_.self_draw_bonus == SelfDrawBonus::kAlways;

  const auto for_each_item = [&](auto add) {
    // clang-format off
    add(Item::kWin,              1,                                                  zui.win);
    add(Item::kLongSuit,         std::max(reading.LongestSuit() - kLongSuitFrom, 0), zui.long_suit);
    add(Item::kMissingSuit,      tally.suits <= 2 && !tally.pure,                    zui.missing_suit);
    add(Item::kSameRank,         tally.rank_excess,                                  zui.same_rank);
    add(Item::kConcealedTriplet, tally.triplets,                                     zui.concealed_triplet);
    add(Item::kConcealedKong,    melds_.concealed_kongs,                             zui.concealed_kong);
    add(Item::kFourAlike,        tally.four_alike,                                   zui.four_alike);
    add(Item::kSingleWait,       placing.single_wait,                                zui.single_wait);
    add(Item::kTwinRuns,         placing.in_twin + tally.chow_twins,                 zui.open_twin);
    add(Item::kTwinRuns,         double_twin ? 0 : concealed_twins,                  zui.concealed_twin);
    add(Item::kSelfDraw,         way.self_draw && self_draw_pays,                    zui.self_draw);
    add(Item::kSevenPairs,       tally.seven_pairs,                                  SevenPairsValue(zui, tally.concealed_fours));
    add(Item::kPureSuit,         tally.pure,                                         zui.pure_suit);
    add(Item::kSea,              way.sea,                                            zui.sea);
    add(Item::kHeavenly,         way.heavenly,                                       zui.heavenly);
    add(Item::kEarthly,          way.earthly,                                        zui.earthly);
    add(Item::kLinkedTriplets,   RunsIn(tally.triplet_kinds) != 0,                   zui.linked_triplets);
    add(Item::kFourTriplets,     tally.triplets == 4 && way.self_draw,               zui.four_triplets);
    add(Item::kTenOfARank,       tally.longest_rank >= TenOfARankFrom(rules_),       zui.ten_of_a_rank);
    add(Item::kDoubleTwin,       double_twin,                                        zui.double_twin);
    // clang-format on
  };

  // Most readings lose to the best so far, and need no list of items.
  int count = 0;
  for_each_item([&](Item, int times, int value) { count += times * value; });
  const int total = WithReplacement(rules_, way, count);
  if (best.wins && total <= best.count) return;
  best = {.wins = true, .count = total, .groups = reading.groups};
  for_each_item(
      [&](Item item, int times, int value) { best[item] += times * value; });
  best[Item::kReplacement] = total - count;
}

int ZuiScorer::Ceiling(const Reading& reading, const Unplaced& rest) const {
  // A wait on either of two pairs is on two kinds.
  const bool single =
      CountKinds(counted_waits_) <= 1 + rules_.two_pair_single_wait;
  return WithReplacement(rules_, win_.way,
                         ZuiCeiling(rules_, win_.way, melds_, reading, rest) +
                             single * rules_.zui.single_wait);
}

}  // namespace zimo
