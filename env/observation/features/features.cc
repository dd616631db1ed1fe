#include "env/observation/features.h"

#include <algorithm>
#include <array>

#include "base/bits.h"
#include "base/wide_code.h"
#include "env/observation/features/choice_list.h"
#include "env/observation/features/discard_features.h"
#include "env/observation/features/guessed_analysis.h"
#include "env/observation/features/table_features.h"
#include "env/scoring/scorer.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

// Bounds the work on a hand rich in wild tiles.
constexpr int kMostWinReadings = 256;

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
  GuessedAnalysis analysis(setting.room, holding);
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
  GuessedAnalysis analysis(setting.room, HoldingOf(setting, tiles, melds));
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
void DescribeGifts(HandSetting setting, const SeatView& view, Choices out) {
  const int suits = view.rules().void_suit ? kSuits : 1;
  for (int suit = 0; suit < suits; ++suit) {
    if (view.rules().void_suit) setting.void_kinds = GroupKinds(suit);
    GuessedAnalysis analysis(view.room(),
                             HoldingOf(setting, view.tiles(), view.melds()));
    int slot = 0;
    for (const Tile tile : SetBits(view.legal().gives())) {
      HandFeatures& best = out[slot++].hand;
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

}  // namespace

void EncodeFeatures(const SeatView& view, Features& out) {
  EncodeScaledFeatures(view, 1, out);
}

void EncodeScaledFeatures(const SeatView& view, float value_scale,
                          Features& out) {
  EncodePlanes(view, out.planes);
  ClearBytes(out.context);
  ClearBytes(out.choices);

  const HandSetting setting(view, value_scale);
  const TableFeatures table(view, setting.unseen);
  const KindBytes& unseen = table.unseen_counts();

  table.DescribeTable(out.context);

  const ByteVector tiles = ListActions(view, out.actions);
  const int slots = view.legal().size();
  const int discards = CountKinds(view.legal().discards());
  const Choices choices(out.choices);
  table.DescribeTiles(TileLanes(tiles), choices);
  if (view.room().has_limits()) table.MarkSafeTiles(tiles, slots, choices);
  if (view.legal().gives() != 0) DescribeGifts(setting, view, choices);
  if (discards > 0) DescribeDiscards(setting, unseen, view, choices);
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
  CompareChoices(choices, slots, out.context);
}

}  // namespace zimo
