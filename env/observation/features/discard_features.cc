#include "env/observation/features/discard_features.h"

#include <array>
#include <cstddef>

#include "base/bits.h"
#include "base/wide_code.h"
#include "env/observation/features/guessed_analysis.h"
#include "env/observation/features/hand_lanes.h"
#include "env/observation/features/pattern_features.h"

namespace zimo {
namespace {

void DescribeDistances(const HandSetting& setting, const KindBytes& unseen,
                       const KindWeights& outs, const DiscardLanes& discards,
                       const OutlookLanes& outlook, HandLanes& out) {
  const std::array<const DistanceLanes*, kShapes> shapes = {
      &outlook.win, &outlook.sets, &outlook.seven_pairs, &outlook.all_pungs,
      &outlook.pure_suit};
#pragma GCC unroll 5
  for (int shape = 0; shape < kShapes; ++shape) {
    out.missing[shape] = shapes[shape]->missing;
    out.accepts[shape] = outs.Sum(shapes[shape]->wanted);
  }
  DescribeAccepts(setting, unseen, outs, discards, outlook.win,
                  outlook.sets.wanted, out);
}

}  // namespace

void DescribeDiscards(const HandSetting& setting, const KindBytes& unseen,
                      const SeatView& view, Choices out) {
  RunWidest([&] {
    GuessedAnalysis analysis(view.room(), view.Holding());
    const DiscardLanes discards(analysis.hand(), view.legal().discards());
    const OutlookLanes outlook = analysis.AfterDiscards(discards);
    const ByteVector filled = kLaneNumbers < Splat(discards.size());

    HandLanes hands;
    const KindWeights outs(unseen);
    DescribeDistances(setting, unseen, outs, discards, outlook, hands);
    WriteSlots(hands, 0, filled, out);

    hands.wait_worth = hands.wait_mean = hands.wait_least = hands.wait_most =
        ByteVector{};
    DescribeGroupsAfter(setting, unseen, discards, hands);
    hands.concealed_kongs = Splat(view.melds().Count(MeldKind::kConcealedKong));
    WriteSlots(hands, offsetof(HandFeatures, wait_worth), filled, out);

    const bool zui = view.rules().scoring == Scoring::kZui;
    const Tile indicator = setting.table.indicator;
    if (zui || indicator != kNoTile) {
      HandLanes rest = {};
      if (zui) DescribeZuiAfterDiscards(setting, unseen, discards, rest);
      DescribeJingAfter(setting, view.tiles(), discards, rest);
      WriteSlots(rest, offsetof(HandFeatures, suit_sizes), filled, out);
    }

    DescribeOutsAfter(setting, outs, discards, outlook.win.wanted, hands);
    WriteSlots(hands, offsetof(HandFeatures, outer_accepts), filled, out);

    if (view.rules().scoring == Scoring::kPatterns) {
      for (int slot = 0; slot < discards.size(); ++slot) {
        DescribePatterns(setting,
                         view.tiles().Without(discards.tiles().tiles()[slot]),
                         view.melds(), out[slot].hand);
      }
    }
    for (const int slot : SetBits(LaneBits(filled & (hands.ready != 0)))) {
      DescribeWaits(setting,
                    view.tiles().Without(discards.tiles().tiles()[slot]),
                    view.melds(), outlook.win.wanted[slot], out[slot].hand);
    }
  });
}

}  // namespace zimo
