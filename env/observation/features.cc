#include "env/observation/features.h"

#include <algorithm>
#include <span>

#include "base/bits.h"
#include "env/hand/outlook.h"
#include "env/observation/table_features.h"
#include "env/scoring/scorer.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

// Bounds the work on a hand rich in wild tiles.
constexpr int kMostWinReadings = 256;

// Lower is better: the nearer hand, then the one with more accepting tiles.
int Standing(int missing, int accepts) { return missing * 256 + 255 - accepts; }

// After a chow or pung the seat must discard. Each shape is given its own best
// discard, and the hand is described after the best one for any win.
void DescribeBestDiscard(const HandSetting& setting, const TileBag& tiles,
                         const Melds& melds, HandFeatures& out) {
  HandAnalysis analysis(setting.room,
                        Hand(tiles, melds, setting.table.wild_kinds));
  const auto keep_better = [&](Distance& best, const Distance& other) {
    const bool better =
        Standing(other.missing, setting.unseen.CountIn(other.wanted)) <=
        Standing(best.missing, setting.unseen.CountIn(best.wanted));
    if (better) best = other;
    return better;
  };
  Outlook best;
  Tile discard = 0;
  for (const Tile tile : SetBits(tiles.kinds())) {
    const Outlook outlook = analysis.AfterDiscard(tile);
    if (keep_better(best.win, outlook.win)) discard = tile;
    keep_better(best.all_pungs, outlook.all_pungs);
    keep_better(best.pure_suit, outlook.pure_suit);
  }
  best.sets = best.win;
  DescribeHand(setting, tiles.Without(discard), melds,
               analysis.hand().Without(discard), best, out);
}

void DescribeCall(const HandSetting& setting, const SeatView& view, Action call,
                  ChoiceFeatures& out) {
  TileBag tiles = view.tiles();
  Melds melds = view.melds();
  const TileBag used =
      ApplyCall(call, view.table().offer.tile, 0, tiles, melds);
  if (call.kind() != ActionKind::kKong) {
    DescribeBestDiscard(setting, tiles, melds, out.hand);
    return;
  }
  out.concealed_kong = used.size() == kCopies;
  HandAnalysis analysis(view.room(),
                        Hand(tiles, melds, view.table().wild_kinds));
  DescribeHand(setting, tiles, melds, analysis.hand(), analysis.Now(),
               out.hand);
}

std::uint8_t WinValueByte(const SeatView& view) {
  const Win win = view.PendingWin();
  if (win.tile == kNoTile) return 0;
  HandAnalysis before(view.room(), Hand(win.hand, win.melds, win.wild_kinds));
  return ValueByte(
      EstimateWin(view.room(), win, before.WinNow().wanted, kMostWinReadings));
}

bool LeavesHand(const ChoiceFeatures& choice) {
  return choice.hand.missing[0] != 0;
}

// Compares the choices that leave a hand to play on with.
void Compare(std::span<ChoiceFeatures> choices, ContextFeatures& context) {
  std::array<int, kShapes> best;
  best.fill(Standing(Distance::kNever, 0));
  int best_worth = 0;
  const ChoiceFeatures* nearest = nullptr;
  for (const ChoiceFeatures& choice : choices) {
    const HandFeatures& hand = choice.hand;
    if (!LeavesHand(choice)) continue;
    if (Standing(hand.missing[0], hand.accepts[0]) <= best[0])
      nearest = &choice;
#pragma GCC unroll 5
    for (int shape = 0; shape < kShapes; ++shape) {
      best[shape] = std::min(
          best[shape], Standing(hand.missing[shape], hand.accepts[shape]));
    }
    best_worth = std::max<int>(best_worth, hand.wait_worth);
  }
  if (nearest == nullptr) return;

  for (ChoiceFeatures& choice : choices) {
    const HandFeatures& hand = choice.hand;
    if (!LeavesHand(choice)) continue;
#pragma GCC unroll 5
    for (int shape = 0; shape < kShapes; ++shape) {
      const int behind = hand.missing[shape] - best[shape] / 256;
      const int fewer =
          Standing(hand.missing[shape], hand.accepts[shape]) - best[shape];
      choice.missing_behind[shape] = behind;
      choice.accepts_behind[shape] = (behind == 0) * fewer;
    }
    choice.worth_behind = best_worth - hand.wait_worth;
  }
  context.hand = nearest->hand;
  for (int shape = 0; shape < kShapes; ++shape) {
    context.best_missing[shape] = best[shape] / 256;
    context.best_accepts[shape] = 255 - best[shape] % 256;
  }
  context.best_worth = best_worth;
}

}  // namespace

void EncodeFeatures(const SeatView& view, Features& out) {
  EncodePlanes(view, out.planes);
  out.context = {};
  out.actions.fill(Features::kNoAction);
  out.choices = {};

  const HandSetting setting = {view.room(), view.table(), view.Unseen()};
  const TableFeatures table(view, setting.unseen);
  HandAnalysis analysis(view.room(), view.hand());
  table.DescribeTable(out.context);

  int slot = 0;
  for (const Action action : view.legal()) {
    ChoiceFeatures& choice = out.choices[slot];
    out.actions[slot] = action.id();
    choice.kind[static_cast<int>(action.kind())] = 1;
    if (action.kind() == ActionKind::kDiscard) {
      const Tile tile = action.tile();
      DescribeHand(setting, view.tiles().Without(tile), view.melds(),
                   analysis.hand().Without(tile), analysis.AfterDiscard(tile),
                   choice.hand);
      table.DescribeTile(tile, choice);
    } else if (action == Action::Win()) {
      out.context.win_value = choice.win_value = WinValueByte(view);
    } else if (action != Action::Pass()) {
      DescribeCall(setting, view, action, choice);
      table.DescribeTile(
          view.offered() ? view.table().offer.tile : action.tile(), choice);
    } else if (view.offered()) {
      DescribeHand(setting, view.tiles(), view.melds(), analysis.hand(),
                   analysis.Now(), choice.hand);
      table.DescribeTile(view.table().offer.tile, choice);
    }
    ++slot;
  }
  Compare(std::span(out.choices).first(slot), out.context);
}

}  // namespace zimo
