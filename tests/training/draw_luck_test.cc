#include "env/critic/draw_luck.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "agents/greedy.h"
#include "env/table/match.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"

namespace zimo {
namespace {

// If it did not, removing it would change what the learner maximizes.
TEST(DrawLuck, AveragesZeroForTheDrawer) {
  for (const char* rules :
       {"ningdu:bonus_tiles=4", "xian", "hefei", "sichuan:exchange=true",
        "sichuan:blood_flow=true", "hongzhong", "shaanxi"}) {
    const Room room = Must(Room::Parse(rules));
    std::array<double, kLuckTerms> sums = {};
    std::array<double, kLuckTerms> squares = {};
    Random random;
    Prospects prospects;
    for (std::uint64_t hand = 0; hand < 3000; ++hand) {
      Table table(room, DealHand(room, Dealing::kSampled, {1, 0, hand}));
      while (table.Apply(GreedyAgent().Decide(table.view(), random)),
             !table.done()) {
        const LuckWeights luck = LuckOfDraw(table, prospects, {1, -1, 2, -2},
                                            10)[table.seat_to_act()];
        for (int term = 0; term < kLuckTerms; ++term) {
          sums[term] += luck[term];
          squares[term] += luck[term] * luck[term];
        }
      }
    }
    EXPECT_GT(squares[0], 100) << rules;
    for (int term = 0; term < kLuckTerms; ++term) {
      EXPECT_LE(std::abs(sums[term]), 4 * std::sqrt(squares[term]))
          << rules << ", term " << term;
    }
  }
}

// Puts each tile that a seat cannot place first in the wall, in turn.
TEST(DrawLuck, SumsToZeroOverEveryPossibleDrawBesideALowerIndicator) {
  constexpr int kNextDraw = kDealtTiles * kMaxPlayers + 1;
  const Room room = Must(Room::Parse("xian:lower_jing=true"));
  for (std::uint64_t hand = 0; hand < 20; ++hand) {
    const Deal dealt = DealHand(room, Dealing::kFixed, {1, 0, hand});
    const int indicator = kNextDraw + Table(room, dealt).indicator_place();
    LuckWeights sums = {};
    float size = 0;
    for (int place = kNextDraw; place < room.wall_size(); ++place) {
      if (place == indicator || place == indicator - 1) continue;
      Deal deal = dealt;
      std::swap(deal.wall[kNextDraw], deal.wall[place]);
      Table table(room, deal);
      table.Apply(*table.legal().begin());
      while (table.legal().Has(Action::Pass())) table.Apply(Action::Pass());
      Prospects prospects;
      const LuckWeights luck =
          LuckOfDraw(table, prospects, {}, 10)[table.seat_to_act()];
      for (int term = 0; term < kLuckTerms; ++term) {
        sums[term] += luck[term];
        size += std::abs(luck[term]);
      }
    }
    EXPECT_GT(size, 1);
    for (const float sum : sums) EXPECT_NEAR(sum, 0, 1e-3) << hand;
  }
}

TEST(DrawLuck, TheFitFindsWhatEachTermIsWorth) {
  Random random;
  LuckFit fit;
  for (int step = 0; step < 20000; ++step) {
    const float first = random.Uniform() - 0.5F;
    const float overlapping = first / 2 + random.Uniform() - 0.5F;
    fit.Add({first, overlapping},
            3 * first - overlapping + random.Uniform() - 0.5F);
  }
  const LuckWeights weights = fit.Solve();
  EXPECT_NEAR(weights[0], 3, 0.05);
  EXPECT_NEAR(weights[1], -1, 0.05);
  EXPECT_EQ(weights[2], 0);
}

}  // namespace
}  // namespace zimo
