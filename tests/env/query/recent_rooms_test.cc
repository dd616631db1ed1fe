#include "env/query/recent_rooms.h"

#include "env/rules/rules_json.h"
#include "gtest/gtest.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

Room RecentWithBase(int base_points) {
  Rules rules = Must(ParseRules("sichuan"));
  rules.base_points = base_points;
  return Must(RecentRoom(rules));
}

TEST(RecentRoomsTest, ARoomIsCompiledAgainOnlyOnceItHasLongGoneUnused) {
  const Room used = RecentWithBase(101);
  const Room unused = RecentWithBase(102);
  for (int other = 1; other <= kRecentRooms; ++other) {
    EXPECT_EQ(&RecentWithBase(101).routes(), &used.routes());
    EXPECT_EQ(RecentWithBase(200 + other).rules().base_points, 200 + other);
  }
  EXPECT_NE(&RecentWithBase(102).routes(), &unused.routes());
}

}  // namespace

}  // namespace zimo
