// Describing all discards at once against describing each on its own.

#include "env/observation/features/discard_features.h"

#include <array>
#include <bit>
#include <cstdint>

#include "base/bits.h"
#include "env/notation.h"
#include "env/observation/features/guessed_analysis.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

auto BytesIn(const HandFeatures& hand) {
  return std::bit_cast<std::array<std::uint8_t, sizeof(HandFeatures)>>(hand);
}

// Returns how many of the discards leave a ready hand.
int CheckDiscards(const SeatView& view) {
  const HandSetting setting(view);
  KindBytes unseen;
  EncodeCounts(setting.unseen, unseen);
  std::array<ChoiceFeatures, Features::kSlots> together = {};
  DescribeDiscards(setting, unseen, view, Choices(together));

  GuessedAnalysis analysis(view.room(), view.Holding());
  int slot = 0;
  int ready = 0;
  for (const Tile tile : SetBits(view.legal().discards())) {
    HandFeatures alone;
    DescribeHand(setting, view.tiles().Without(tile), view.melds(),
                 analysis.hand().Without(tile), analysis.AfterDiscard(tile),
                 alone);
    EXPECT_EQ(BytesIn(together[slot].hand), BytesIn(alone))
        << "discarding " << TileText(tile) << " in " << view.rules().preset;
    ready += alone.ready;
    ++slot;
  }
  for (; slot < Features::kSlots; ++slot) {
    EXPECT_EQ(BytesIn(together[slot].hand), BytesIn({})) << "slot " << slot;
  }
  return ready;
}

TEST(DiscardFeaturesTest, MatchOneDiscardAtATimeInEveryRoom) {
  Random random;
  int ready = 0;
  for (const Room* room : EveryRoom()) {
    for (int style = 0; style < kStyles; ++style) {
      Table table(*room, ShuffleDeal(*room, random));
      while (!table.done() && !HasFailure()) {
        if (table.legal().discards() != 0) ready += CheckDiscards(table.view());
        table.Apply(
            ChooseAction(table.view(), static_cast<Style>(style), random));
      }
    }
  }
  EXPECT_GT(ready, 1000);
}

}  // namespace
}  // namespace zimo
