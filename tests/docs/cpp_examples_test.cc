// Compiles and runs the docs' C++ examples, which BUILD cuts out of the pages.

#include <span>

#include "gtest/gtest.h"
#include "tests/docs/play_at_random.inc"
#include "tests/support/must.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

Status ResetTableExample(VectorEnv* env, std::span<const Tile> wall) {
#include "tests/docs/reset_table.inc"
  return Ok();
}

TEST(CppExamples, PlayAtRandom) { EXPECT_EQ(PlayAtRandom(10).message(), ""); }

TEST(CppExamples, ResetTable) {
  const Room& room = RoomOf("xian");
  const auto env = Must(VectorEnv::Create({.rooms = {room.rules()}}));
  Random random(1);
  const Deal deal = ShuffleDeal(room, random);
  const auto wall = std::span(deal.wall).first(room.wall_size());
  EXPECT_EQ(ResetTableExample(env.get(), wall).message(), "");
  EXPECT_EQ(env->table(0).public_state().dealer, 2);
}

TEST(CppExamples, RuleTest) {
#include "tests/docs/rule_test.inc"
}

}  // namespace
}  // namespace zimo
