#include "env/observation/suit_order.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "agents/greedy.h"
#include "base/json.h"
#include "env/rules/rules_json.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "eval/allocation_count.h"
#include "eval/random_rooms.h"
#include "gtest/gtest.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

using Row = std::vector<std::uint8_t>;

Row Encoded(const Encoder& encoder, const Table& table) {
  Row row(encoder.bytes);
  encoder.encode(table.view(), row.data());
  return row;
}

Row Permuted(SuitOrder order, const Encoder& encoder, const Row& row) {
  Row permuted(row.size());
  const std::int64_t before = AllocationCount();
  Must(order.PermuteRow(encoder, row.data(), permuted.data()));
  EXPECT_EQ(AllocationCount(), before);
  return permuted;
}

Row MaskOf(const Table& table) {
  Row mask(table.room().actions());
  table.legal().WriteMask(mask.data(), table.room().actions());
  return mask;
}

// Plays a hand beside the same hand with its suits relabelled.
template <typename Compare>
void PlayBoth(const Room& room, SuitOrder order, std::uint64_t seed,
              const Compare& compare) {
  Deal deal = DealHand(room, Dealing::kSampled, {seed});
  Table table(room, deal);
  for (Tile& tile : deal.wall) tile = order.Of(tile);
  Table twin(room, deal);
  Random random(seed);
  while (!table.done()) {
    Row mask = MaskOf(table);
    order.PermuteMask(MaskOf(table), mask);
    ASSERT_EQ(mask, MaskOf(twin));
    compare(table, twin);
    const Action action = random.Below(8) == 0
                              ? table.legal().Sample(random)
                              : GreedyAgent().Decide(table.view(), random);
    table.Apply(action);
    twin.Apply(order.Of(action));
    ASSERT_EQ(twin.scores(), table.scores());
  }
  EXPECT_TRUE(twin.done());
}

void ExpectSymmetries(const Room& room, std::uint64_t& seed) {
  SCOPED_TRACE(PrintJson(RulesToShortJson(room.rules())));
  for (const SuitOrder order : SuitSymmetries(room.rules())) {
    if (order == SuitOrder()) continue;
    PlayBoth(room, order, ++seed, [&](const Table& table, const Table& twin) {
      for (const char* name : {"planes", "planes@2", "tensor", "tensor@2"}) {
        const Encoder& encoder = *Must(FindEncoder(name));
        ASSERT_EQ(Permuted(order, encoder, Encoded(encoder, table)),
                  Encoded(encoder, twin))
            << name;
      }
    });
    if (testing::Test::HasFailure()) return;
  }
}

TEST(SuitOrder, ASymmetryChangesNothingButTheLabels) {
  std::uint64_t seed = 0;
  for (const Room* room : EveryRoom()) {
    if (!HasFailure()) ExpectSymmetries(*room, seed);
  }
  for (int made = 0; made < 30 && !HasFailure(); ++made) {
    ExpectSymmetries(Must(Room::Create(RandomRules(made))), seed);
  }
}

TEST(SuitOrder, TilesThatTheRulesSingleOutLimitTheSymmetries) {
  const auto count = [](std::string_view rules) {
    return SuitSymmetries(RoomOf(rules).rules()).size();
  };
  EXPECT_EQ(count("ningdu"), 6);
  EXPECT_EQ(count("sichuan"), 6);
  EXPECT_EQ(count(R"({"preset": "shaanxi", "wild_tiles": "1s"})"), 2);
  EXPECT_EQ(count("guizhou"), 1);  // Its chickens are 1s and 8p.
  EXPECT_EQ(count("mcr"), 1);
  EXPECT_EQ(SuitSymmetries(RoomOf("ningdu").rules())[0], SuitOrder());
}

TEST(SuitOrder, EachChoiceOfALookAheadMovesWithItsAction) {
  const SuitOrder order = {{2, 0, 1}};
  const SuitOrder back = {{1, 2, 0}};
  for (const char* name : {"routes", "features"}) {
    const Encoder& encoder = *Must(FindEncoder(name));
    const int actions =
        std::ranges::find(encoder.layout, "actions", &LayoutField::name)
            ->offset;
    int bytes = 0;
    int unlike = 0;
    for (int seed = 0; seed < 3; ++seed) {
      PlayBoth(RoomOf("sichuan"), order, seed,
               [&](const Table& table, const Table& twin) {
                 const Row row = Encoded(encoder, table);
                 const Row permuted = Permuted(order, encoder, row);
                 const Row direct = Encoded(encoder, twin);
                 ASSERT_EQ(Permuted(back, encoder, permuted), row);
                 ASSERT_TRUE(std::equal(&direct[actions],
                                        &direct[actions + kMaxLegalActions],
                                        &permuted[actions]));
                 for (int at = 0; at < encoder.bytes; ++at) {
                   bytes += direct[at] != 0;
                   unlike += permuted[at] != direct[at];
                 }
               });
    }
    // Only ties are settled otherwise.
    EXPECT_LT(unlike, bytes / 20) << name;
  }
}

}  // namespace
}  // namespace zimo
