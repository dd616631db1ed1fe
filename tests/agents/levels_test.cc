#include "agents/levels.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "agents/random_agent.h"
#include "base/bits.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/query/hand_query.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/view/calls.h"
#include "eval/arena.h"
#include "eval/sdk/positions.h"
#include "gtest/gtest.h"
#include "tests/agents/bots.h"
#include "tests/support/effort.h"

namespace zimo {
namespace {

class LevelsTest : public testing::TestWithParam<std::string> {
 protected:
  const Room& room_ = RoomOf(GetParam());
  const Bot bot_ = Must(Bot::Create(ShippedFile(GetParam())));
};

// With the best discard made, if one is due.
int ShantenAfter(const SeatView& view, Action action) {
  PublicState table = view.table();
  PrivateState own = view.own();
  if (action.kind() == ActionKind::kDiscard) {
    own.tiles.Remove(action.tile());
  } else if (action != Action::Pass()) {
    ApplyCall(action, table.offer.tile, 0, own.tiles, own.melds);
  }
  const Hint hint = HintView({view.room(), table, view.seat(), own});
  return hint.discards.empty() ? hint.shanten : hint.discards[0].shanten;
}

// Over `random`, nothing but the level itself keeps the play believable.
TEST_P(LevelsTest, WeakLevelsKeepWinsReadyHandsAndWildTiles) {
  const RandomAgent reckless;
  Random random;
  int wins = 0;
  int ready_hands = 0;
  VisitPositions(room_, WithEffort(6000), [&](const SeatView& view) {
    if (view.table().InOpening()) return;
    const int level = 1 + random.Below(4);
    const Agent& agent =
        random.Below(2) == 0 ? static_cast<const Agent&>(bot_) : reckless;
    const Action action = LeveledAgent(agent, level).Decide(view, random);
    ASSERT_TRUE(view.legal().Has(action));
    if (view.legal().Has(Action::Win())) {
      ++wins;
      EXPECT_EQ(action, Action::Win());
      return;
    }
    const KindSet wild = view.table().wild_kinds;
    if (action.kind() == ActionKind::kDiscard &&
        (view.tiles().kinds() & ~wild) != 0) {
      EXPECT_FALSE(Contains(wild, action.tile()));
    }
    const Hint hint = HintView(view);
    if ((view.offered() ? hint.shanten : hint.discards[0].shanten) == 0) {
      ++ready_hands;
      EXPECT_EQ(ShantenAfter(view, action), 0)
          << TilesText(view.tiles()) << ": " << ActionText(action);
    }
  });
  EXPECT_GT(wins, 20 * Effort());
  EXPECT_GT(ready_hands, 200 * Effort());
}

// What an onlooker would find unbelievable in an action, or nothing. It judges
// by the hints that a player is shown.
std::string_view Blunder(const SeatView& view, Action action) {
  const Hint hint = HintView(view);
  const int shanten = view.offered() ? hint.shanten : hint.discards[0].shanten;
  const KindSet honours = kHonourKinds & ~view.table().wild_kinds;
  for (const Tile tile : SetBits(honours)) {
    if (view.legal().Has(Action::Kong(tile)) &&
        action.kind() != ActionKind::kKong &&
        ShantenAfter(view, Action::Kong(tile)) <= shanten) {
      return "lets a free kong go";
    }
  }
  if (action.kind() != ActionKind::kDiscard) return "";
  const Hint::Option& chosen =
      *std::ranges::find(hint.discards, action.tile(), &Hint::Option::tile);
  for (const Hint::Option& other : hint.discards) {
    if (other.shanten > chosen.shanten) break;
    const bool dead = other.shanten == 0 && other.unseen == 0;
    if (view.tiles().Count(chosen.tile) >= 3 && !dead &&
        view.tiles().Count(other.tile) == 1 && Contains(honours, other.tile)) {
      return "breaks a triplet for a lone honour";
    }
    if (chosen.shanten == 0 && chosen.unseen == 0 && !dead) {
      return "waits on dead tiles";
    }
  }
  return "";
}

// The full suite screens over 100,000 decisions of each level in each preset.
TEST_P(LevelsTest, NoWeakLevelBlunders) {
  const int count = WithEffort(3000);
  for (int level = kLowestLevel; level < kHighestLevel; ++level) {
    const LeveledAgent agent(bot_, level);
    Random random(level);
    for (int screened = 0; screened < count;) {
      for (Table table(room_, ShuffleDeal(room_, random)); !table.done();) {
        const SeatView view = table.view();
        const Action action = agent.Decide(view, random);
        if (!view.table().InOpening() && action != Action::Win()) {
          ++screened;
          ASSERT_EQ(Blunder(view, action), "")
              << level << ": " << TilesText(view.tiles()) << ": "
              << ActionText(action);
        }
        table.Apply(action);
      }
    }
  }
}

TEST(BlunderTest, TheScreenCatchesEachKindInRandomPlay) {
  if (Effort() < 1) GTEST_SKIP() << "fewer hands would miss the rare kinds";
  Random random;
  std::set<std::string_view> verdicts;
  VisitPositions(RoomOf("ningdu"), 100000, [&](const SeatView& view) {
    if (view.table().InOpening() || view.legal().Has(Action::Win())) return;
    verdicts.insert(Blunder(view, view.legal().Sample(random)));
  });
  EXPECT_EQ(verdicts.size(), 4);
}

TEST(FreeKongTest, IsMadeAtEveryLevelAndSeed) {
  const Bot bot = Must(Bot::Create(ShippedFile("ningdu")));
  const std::string added = R"("hand": "789p 1678s C", "drawn": "C",
      "seats": [{}, {"melds": ["pung C", "kong 5m"]}, {}, {}])";
  const std::string direct =
      Offering("P") + R"("hand": "678m 222p 77s WW PPP")";
  for (const std::string& fields : {added, direct}) {
    const Position position =
        Must(PositionFromJson(RoomOf("ningdu"), RequestWith(fields)));
    for (int seed = 0; seed < 100; ++seed) {
      Random random(seed);
      const LeveledAgent agent(bot, 1 + seed % 5);
      EXPECT_EQ(agent.Decide(position.view(), random).kind(),
                ActionKind::kKong);
    }
  }
}

TEST_P(LevelsTest, TheTopLevelIsTheAgentItself) {
  Random random;
  VisitPositions(room_, WithEffort(500), [&](const SeatView& view) {
    EXPECT_EQ(LeveledAgent(bot_, 5).Decide(view, random),
              bot_.Decide(view, random));
  });
}

// Neighbouring levels need more hands than a quick test has: tools/levels.sh.
TEST_P(LevelsTest, EachLevelBeatsTheOneTwoBelow) {
  if (Effort() < 1) GTEST_SKIP() << "fewer hands would show only luck";
  for (const int level : {3, 5}) {
    const Json result =
        Must(Evaluate(room_, LeveledAgent(bot_, level),
                      LeveledAgent(bot_, level - 2), {.deals = 250}))
            .ToJson();
    EXPECT_GT(result["points_per_hand"].get<double>(), 0) << level;
  }
}

// Seat 0 plays at random, calls included, until the agent takes it over.
double PointsAfterTakingOver(const Room& room, const Agent& agent) {
  constexpr int kHands = 1500;
  double points = 0;
  for (int hand = 0; hand < kHands; ++hand) {
    Random random(StreamSeed(hand));
    Table table(room, ShuffleDeal(room, random));
    for (int careless = 5; !table.done();) {
      const SeatView view = table.view();
      if (view.seat() != 0) {
        table.Apply(GreedyAgent().Decide(view, random));
      } else {
        table.Apply(careless-- > 0 ? view.legal().Sample(random)
                                   : agent.Decide(view, random));
      }
    }
    points += table.scores()[0];
  }
  return points / kHands;
}

TEST_P(LevelsTest, TheBotMakesTheBestOfAPoorHand) {
  if (Effort() < 1) GTEST_SKIP() << "fewer hands would show only luck";
  const double bot = PointsAfterTakingOver(room_, bot_);
  const double greedy = PointsAfterTakingOver(room_, GreedyAgent());
  const double random = PointsAfterTakingOver(room_, RandomAgent());
  RecordProperty("points",
                 testing::PrintToString(std::tuple(bot, greedy, random)));
  // The margin is for the luck of so few hands.
  EXPECT_GT(bot - random, 0.75 * (greedy - random));
}

INSTANTIATE_TEST_SUITE_P(Presets, LevelsTest,
                         testing::Values("ningdu", "xian", "hefei", "sichuan",
                                         "hongzhong", "shaanxi"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace zimo
