#include "env/observation/features.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "base/bits.h"
#include "base/wide_code.h"
#include "env/observation/features/discard_features.h"
#include "env/observation/features/table_features.h"
#include "env/scoring/legal_analysis.h"
#include "env/scoring/scorer.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

// Bounds the work on a hand rich in wild tiles.
constexpr int kMostWinReadings = 256;

// The lane that is nearest, then has the most accepting tiles, then is last.
int BestLane(const DistanceLanes& distances, const KindWeights& outs,
             int lanes) {
  const ByteVector filled = kLaneNumbers < Splat(lanes);
  const ByteVector missing = filled ? distances.missing : Splat(kOutOfReach);
  const ByteVector nearest = missing == Splat(SmallestLane(missing));
  // Lanes compare as signed bytes. The xor turns 0...255 outs into 127...-128,
  // so that the lane with the most outs is the smallest.
  const ByteVector lack = (outs.Sum(distances.wanted) & nearest) ^ 0x7F;
  return std::bit_width(
             LaneBits(nearest & (lack == Splat(SmallestLane(lack))))) -
         1;
}

Win HoldingOf(const HandSetting& setting, const TileBag& tiles,
              const Melds& melds) {
  return {tiles,   melds, setting.table.wild_kinds,
          kNoTile, {},    setting.void_kinds};
}

// After a chow or pung the seat must discard. Each shape is given its own best
// discard, and the hand is described after the best one for any win.
void DescribeBestDiscard(const HandSetting& setting, const KindBytes& unseen,
                         const TileBag& tiles, const Melds& melds,
                         HandFeatures& out) {
  const Win holding = HoldingOf(setting, tiles, melds);
  LegalAnalysis analysis(setting.room, holding);
  const DiscardLanes discards(
      analysis.hand(),
      DiscardableKinds(tiles, holding.wild_kinds, holding.void_kinds));
  const OutlookLanes each = analysis.AfterDiscards(discards);
  const KindWeights outs(unseen);
  const auto best_lane = [&](const DistanceLanes& distances) {
    return BestLane(distances, outs, discards.size());
  };
  const int lane = best_lane(each.win);
  const Tile discard = discards.tiles().tiles()[lane];
  const Outlook best = {each.win[lane], each.win[lane],
                        melds.empty() ? each.seven_pairs[lane] : Distance(),
                        each.all_pungs[best_lane(each.all_pungs)],
                        each.pure_suit[best_lane(each.pure_suit)]};
  DescribeHand(setting, tiles.Without(discard), melds,
               analysis.hand().Without(discard), best, out);
}

void DescribeAsItIs(const HandSetting& setting, const TileBag& tiles,
                    const Melds& melds, HandFeatures& out) {
  LegalAnalysis analysis(setting.room, HoldingOf(setting, tiles, melds));
  DescribeHand(setting, tiles, melds, analysis.hand(), analysis.Now(), out);
}

void DescribeCall(const HandSetting& setting, const KindBytes& unseen,
                  const SeatView& view, Action call, ChoiceFeatures& out) {
  TileBag tiles = view.tiles();
  Melds melds = view.melds();
  const TileBag used =
      ApplyCall(call, view.table().offer.tile, 0, tiles, melds);
  if (call.kind() != ActionKind::kKong) {
    DescribeBestDiscard(setting, unseen, tiles, melds, out.hand);
    return;
  }
  out.concealed_kong = used.size() == kCopies;
  DescribeAsItIs(setting, tiles, melds, out.hand);
}

void DescribeVoid(HandSetting setting, const KindBytes& unseen,
                  const SeatView& view, Action choice, HandFeatures& out) {
  setting.void_kinds = GroupKinds(GroupOf(choice.tile()));
  if (view.tiles().size() % 3 == 1) {
    return DescribeAsItIs(setting, view.tiles(), view.melds(), out);
  }
  DescribeBestDiscard(setting, unseen, view.tiles(), view.melds(), out);
}

// Each gift is described with the void suit that leaves the hand nearest a win.
void DescribeGifts(HandSetting setting, const SeatView& view, Choices& out) {
  const int suits = view.rules().void_suit ? kSuits : 1;
  for (int suit = 0; suit < suits; ++suit) {
    if (view.rules().void_suit) setting.void_kinds = GroupKinds(suit);
    LegalAnalysis analysis(view.room(),
                           HoldingOf(setting, view.tiles(), view.melds()));
    ChoiceFeatures* choice = out.data();
    for (const Tile tile : SetBits(view.legal().gives())) {
      HandFeatures& best = (choice++)->hand;
      const Outlook after = analysis.AfterDiscard(tile);
      if (suit > 0 && after.win.missing >= best.missing[0]) continue;
      DescribeHand(setting, view.tiles().Without(tile), view.melds(),
                   analysis.hand().Without(tile), after, best);
    }
  }
}

void MarkKind(ActionKind kind, ChoiceFeatures& out) {
  const auto mark = [&out](ActionKind marked) {
    out.kind[static_cast<int>(marked)] = 1;
  };
  if (kind < ActionKind::kVoid) return mark(kind);
  mark(ActionKind::kPass);
  if (kind == ActionKind::kReady) return mark(ActionKind::kPung);
  mark(kind == ActionKind::kGive ? ActionKind::kDiscard : ActionKind::kChow);
}

std::uint8_t WinValueByte(const HandSetting& setting, const SeatView& view) {
  const Win win = view.PendingWin();
  if (win.tile == kNoTile) return 0;
  HandAnalysis before(view.room(), view.HandOf(win.hand, win.melds));
  return ValueByte(setting.Scaled(
      EstimateWin(view.room(), win, before.WinNow().wanted, kMostWinReadings)));
}

bool LeavesHand(const ChoiceFeatures& choice) {
  return choice.hand.missing[0] != 0;
}

// One lane for each shape. Lower is better: `missing` is the high byte, and 255
// less `accepts` the low.
ShortVector Standings(const HandFeatures& hand) {
  static_assert(offsetof(HandFeatures, accepts) == kShapes);
  constexpr ByteVector kPlaces = {5, 0, 6, 1, 7, 2, 8, 3, 9, 4};
  return std::bit_cast<ShortVector>(Pick(LoadBytes(&hand), kPlaces)) ^ 0xFF;
}

// The high bytes of each shape's lane, and then the low.
std::array<ShapeBytes, 2> SplitBytes(ShortVector lanes) {
  constexpr ByteVector kPlaces = {1, 3, 5, 7, 9, 0, 2, 4, 6, 8};
  const ByteVector bytes = Pick(std::bit_cast<ByteVector>(lanes), kPlaces);
  std::array<ShapeBytes, 2> split;
  std::memcpy(&split, &bytes, sizeof(split));
  return split;
}

// Compares the choices that leave a hand to play on with.
void Compare(std::span<ChoiceFeatures> choices, ContextFeatures& context) {
  RunWidest([&] {
    ShortVector best = ~ShortVector{};
    int best_worth = 0;
    for (const ChoiceFeatures& choice : choices) {
      if (!LeavesHand(choice)) continue;
      const ShortVector standings = Standings(choice.hand);
      best = standings < best ? standings : best;
      best_worth = std::max<int>(best_worth, choice.hand.wait_worth);
    }

    const ChoiceFeatures* nearest = nullptr;
    for (ChoiceFeatures& choice : choices) {
      if (!LeavesHand(choice)) continue;
      const ShortVector standings = Standings(choice.hand);
      const ShortVector further = (standings & 0xFF00) - (best & 0xFF00);
      const ShortVector behind = further == 0 ? standings - best : further;
      const std::array<ShapeBytes, 2> split = SplitBytes(behind);
      std::memcpy(reinterpret_cast<std::uint8_t*>(&choice) +
                      offsetof(ChoiceFeatures, missing_behind),
                  &split, sizeof(split));
      choice.worth_behind = best_worth - choice.hand.wait_worth;
      nearest = behind[0] == 0 ? &choice : nearest;
    }
    if (nearest == nullptr) return;

    context.hand = nearest->hand;
    const auto [missing, accepts] = SplitBytes(best ^ 0xFF);
    context.best_missing = missing;
    context.best_accepts = accepts;
    context.best_worth = best_worth;
  });
}

}  // namespace

void EncodeFeatures(const SeatView& view, Features& out) {
  EncodeScaledFeatures(view, 1, out);
}

void EncodeScaledFeatures(const SeatView& view, float value_scale,
                          Features& out) {
  EncodePlanes(view, out.planes);
  out.context = {};
  out.actions.fill(Features::kNoAction);
  out.choices = {};

  const HandSetting setting(view, value_scale);
  const TableFeatures table(view, setting.unseen);
  const KindBytes& unseen = table.unseen_counts();

  table.DescribeTable(out.context);

  // Discards come first, and a discard's id is its tile.
  int slots = 0;
  for (const Tile tile : SetBits(view.legal().discards())) {
    out.actions[slots++] = tile;
  }
  const int discards = slots;
  if (view.legal().size() > discards) {
    for (const Action action : view.legal()) {
      if (action.kind() != ActionKind::kDiscard) {
        out.actions[slots++] = action.id();
      }
    }
  }
  ByteVector tiles = LoadBytes(&out.actions);
  for (int slot = discards; slot < slots; ++slot) {
    const Action action(out.actions[slot]);
    const bool on_offer = view.offered() && action != Action::Win();
    const Tile tile = on_offer ? view.table().offer.tile : action.tile();
    tiles = kLaneNumbers == Splat(slot) ? Splat(tile) : tiles;
  }
  table.DescribeTiles(TileLanes(tiles), out.choices);
  if (view.room().has_limits()) table.MarkSafeTiles(tiles, slots, out.choices);
  if (view.legal().gives() != 0) DescribeGifts(setting, view, out.choices);
  if (discards > 0) DescribeDiscards(setting, unseen, view, out.choices);
#pragma GCC unroll 16
  for (int slot = 0; slot < Features::kSlots; ++slot) {
    out.choices[slot].kind[static_cast<int>(ActionKind::kDiscard)] =
        slot < discards;
  }

  for (int slot = discards; slot < slots; ++slot) {
    const Action action(out.actions[slot]);
    ChoiceFeatures& choice = out.choices[slot];
    MarkKind(action.kind(), choice);
    if (action.kind() == ActionKind::kGive) continue;
    if (action.kind() == ActionKind::kVoid) {
      DescribeVoid(setting, unseen, view, action, choice.hand);
    } else if (action == Action::Win()) {
      out.context.win_value = choice.win_value = WinValueByte(setting, view);
    } else if (action == Action::Ready() &&
               view.table().phase == Phase::kTurn) {
      DescribeBestDiscard(setting, unseen, view.tiles(), view.melds(),
                          choice.hand);
    } else if (action.tile() != kNoTile) {
      DescribeCall(setting, unseen, view, action, choice);
    } else if (view.offered() || view.table().phase == Phase::kReady) {
      DescribeAsItIs(setting, view.tiles(), view.melds(), choice.hand);
    }
  }
  Compare(std::span(out.choices).first(slots), out.context);
}

}  // namespace zimo
