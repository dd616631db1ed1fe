#include "env/observation/routes/route_lanes.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "base/wide_code.h"
#include "env/observation/features/choice_list.h"
#include "env/observation/features/discard_features.h"
#include "env/observation/features/hand_lanes.h"
#include "env/scoring/scorer.h"
#include "env/scoring/wait_values.h"

namespace zimo {
namespace {

// One more than the farthest that is shown. A goal that is out of reach looks
// like one that is only very far, and does not dwarf the nearer ones.
constexpr int kOutOfSight = 10;

class RouteLanes {
 public:
  RouteLanes(const RouteSetting& setting, const Win& holding, KindSet discards)
      : setting_(setting),
        room_(setting.hands.room),
        holding_(holding),
        ahead_(room_, holding, discards, kEffortToEncode,
               &setting.hands.unseen) {}

  const LookAhead& ahead() const { return ahead_; }
  bool has_stacks() const {
    return room_.digest().minds_suits_and_stacks ||
           setting_.hands.table.indicator != kNoTile;
  }

  // All but the values of waits. The fields of suits, stacks and jing are set
  // only if has_stacks().
  void Describe(HandLanes& hands, ExtraLanes& extras) const {
    const HandSetting& common = setting_.hands;
    const DiscardLanes& discards = ahead_.discards();
    DescribeGoals(hands, extras);
    DescribeAccepts(common, setting_.unseen, setting_.outs, discards,
                    ahead_.win(), ahead_.sets().wanted, hands);
    hands.wait_worth = hands.wait_mean = hands.wait_least = hands.wait_most =
        ByteVector{};
    DescribeGroupsAfter(common, setting_.unseen, discards, hands);
    hands.concealed_kongs = Splat(ahead_.seat()[Fact::kConcealedKongs]);
    DescribeOutsAfter(common, setting_.outs, discards, ahead_.win().wanted,
                      hands);
    if (has_stacks()) DescribeStacks(hands);
    DescribeHoldings(extras);
  }

  void DescribeWaits(int lane, RouteChoice& out) const {
    Win win = holding_;
    if (lane != kWholeHandLane) {
      win.hand.Remove(ahead_.discards().tiles().tiles()[lane]);
    }
    win.way = {.self_draw = true};
    const TileBag& unseen = setting_.hands.unseen;
    const KindSet waits = ahead_.win().wanted[lane];
    const WaitValues values = EstimateWaits(room_, win, waits, unseen);
    const auto total = static_cast<float>(values.total);
    HandFeatures& hand = out.common.hand;
    hand.wait_worth = room_.routes().ValueByte(total / 8);
    hand.wait_mean = room_.routes().ValueByte(
        total / static_cast<float>(std::max(values.outs, 1)));
    hand.wait_least =
        room_.routes().ValueByte(static_cast<float>(values.least));
    hand.wait_most = room_.routes().ValueByte(static_cast<float>(values.most));
    if (room_.rules().discard_wins) {
      out.extras.discard_outs = unseen.CountIn(WaitsOnDiscards(win, waits));
    }
  }

 private:
  void DescribeGoals(HandLanes& hands, ExtraLanes& extras) const {
    const auto describe = [&](int goal, const DistanceLanes& distance) {
      hands.missing[goal] = Min(distance.missing, Splat(kOutOfSight));
      const bool is_empty = LaneBits(distance.missing < Distance::kNever) == 0;
      hands.accepts[goal] =
          is_empty ? ByteVector{} : setting_.outs.Sum(distance.wanted);
    };
    describe(0, ahead_.win());
#pragma GCC unroll 4
    for (int tier = 0; tier < kTiers; ++tier) {
      describe(1 + tier, ahead_.tier(tier).distance);
      extras.pay[tier] = ahead_.tier(tier).pay;
    }
    extras.complete_missing = ahead_.complete().missing;
  }

  void DescribeStacks(HandLanes& hands) const {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(&hands);
    std::memset(bytes + offsetof(HandLanes, suit_sizes), 0,
                kVectorLanes * sizeof(ByteVector));
    if (room_.digest().minds_suits_and_stacks) {
      DescribeZuiAfterDiscards(setting_.hands, setting_.unseen,
                               ahead_.discards(), hands);
    }
    DescribeJingAfter(setting_.hands, holding_.hand, ahead_.discards(), hands);
  }

  void DescribeHoldings(ExtraLanes& extras) const {
    const TileLanes& tiles = ahead_.discards().tiles();
    const KindSet due = holding_.void_kinds & ~holding_.wild_kinds;
    if (due != 0) {
      extras.void_tiles = Splat(holding_.hand.CountIn(due)) + tiles.In(due);
    }
    extras.kongs = Splat(ahead_.seat()[Fact::kKongs]);
    if (const KindSet paid = room_.digest().paid_kinds; paid != 0) {
      extras.paid_tiles =
          Splat((holding_.hand + ahead_.hand().melded).CountIn(paid)) +
          tiles.In(paid);
    }
  }

  // A hand that waits on nearly anything is judged by its first few waits.
  KindSet WaitsOnDiscards(Win win, KindSet waits) const {
    constexpr int kMostScored = 5;
    constexpr int kMostReadings = 8;
    const KindSet natural = waits & ~win.wild_kinds;
    if (!room_.has_conditions()) return natural;
    win.way = {};
    KindSet winning = 0;
    int scored = 0;
    bool wins = false;
    for (const Tile tile : SetBits(natural)) {
      win.tile = tile;
      if (scored++ < kMostScored) {
        wins = EstimateWin(room_, win, waits, kMostReadings) > 0;
      }
      if (wins) winning |= Kind(tile);
    }
    return winning;
  }

  const RouteSetting& setting_;
  const Room& room_;
  const Win& holding_;
  const LookAhead ahead_;
};

// Copies one lane of sixteen fields, from the one at offset `first`.
template <typename Lanes, typename Fields>
void CopyLane(const Lanes& lanes, int lane, std::size_t first, Fields& out) {
  const auto* from = reinterpret_cast<const std::uint8_t*>(&lanes) + lane;
  auto* to = reinterpret_cast<std::uint8_t*>(&out);
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kVectorLanes; ++i) {
    to[first + i] = from[(first + i) * sizeof(ByteVector)];
  }
}

constexpr std::size_t kGroupFields = offsetof(HandFeatures, wait_worth);
constexpr std::size_t kStackFields = offsetof(HandFeatures, suit_sizes);
constexpr std::size_t kOutFields = offsetof(HandFeatures, outer_accepts);

}  // namespace

DistanceLanes DescribeEachDiscard(const RouteSetting& setting,
                                  const Win& holding, KindSet discards,
                                  Choices out) {
  const RouteLanes lanes(setting, holding, discards);
  RunWidest([&] {
    HandLanes hands;
    ExtraLanes extras;
    ClearBytes(extras);
    lanes.Describe(hands, extras);
    const ByteVector filled = kLaneNumbers < Splat(CountKinds(discards));
    WriteSlots(hands, 0, filled, out);
    WriteSlots(hands, kGroupFields, filled, out);
    if (lanes.has_stacks()) WriteSlots(hands, kStackFields, filled, out);
    WriteSlots(hands, kOutFields, filled, out);
    WriteSlots(extras, 0, filled, out, offsetof(RouteChoice, extras));
    for (const int slot : SetBits(LaneBits(filled & (hands.ready != 0)))) {
      lanes.DescribeWaits(slot,
                          *reinterpret_cast<RouteChoice*>(out.BytesOf(slot)));
    }
  });
  return lanes.ahead().win();
}

void DescribeOneHand(const RouteSetting& setting, const Win& holding,
                     KindSet discards, RouteChoice& out) {
  const RouteLanes lanes(setting, holding, discards);
  RunWidest([&] {
    HandLanes hands;
    ExtraLanes extras;
    ClearBytes(extras);
    lanes.Describe(hands, extras);
    const auto best_lane = [&](const DistanceLanes& distance) {
      return discards == 0
                 ? kWholeHandLane
                 : BestLane(distance, setting.outs, CountKinds(discards));
    };
    const int lane = best_lane(lanes.ahead().win());
    HandFeatures& hand = out.common.hand;
    CopyLane(hands, lane, 0, hand);
    CopyLane(hands, lane, kGroupFields, hand);
    if (lanes.has_stacks()) CopyLane(hands, lane, kStackFields, hand);
    CopyLane(hands, lane, kOutFields, hand);
    CopyLane(extras, lane, 0, out.extras);
    for (int tier = 0; discards != 0 && tier < kTiers; ++tier) {
      const int own = best_lane(lanes.ahead().tier(tier).distance);
      hand.missing[1 + tier] = hands.missing[1 + tier][own];
      hand.accepts[1 + tier] = hands.accepts[1 + tier][own];
      out.extras.pay[tier] = extras.pay[tier][own];
    }
    if (hand.ready != 0) lanes.DescribeWaits(lane, out);
  });
}

}  // namespace zimo
