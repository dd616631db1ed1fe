#include <algorithm>
#include <cmath>
#include <string_view>

#include "agents/greedy.h"
#include "env/query/hand_query.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "env/table/table.h"
#include "eval/running_mean.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

// Calls visit(real, likely, even) with three views of each other seat, at some
// decisions of `greedy`.
template <typename Visit>
void VisitOtherSeats(std::string_view rules, int hands, Visit visit) {
  const Room& room = RoomOf(rules);
  Random random(1);
  for (int hand = 0; hand < hands; ++hand) {
    for (Table real(room, ShuffleDeal(room, random)); !real.done();
         real.Apply(GreedyAgent().Decide(real.view(), random))) {
      if (random.Below(30) != 0) continue;
      const Position position =
          Must(Position::From(room, TakeSnapshot(real.view())));
      const HiddenHands hidden = Must(Table::LikelyHands(position, random));
      const Table likely = Must(Table::FromPosition(position, hidden, random));
      const Table even = Must(Table::FromPosition(position, {}, random));
      for (int steps = 1; steps < room.players(); ++steps) {
        const Seat seat = room.SeatAfter(real.seat_to_act(), steps);
        if (real.public_state().IsOut(seat)) continue;
        visit(real.ViewOf(seat), likely.ViewOf(seat), even.ViewOf(seat));
      }
    }
  }
}

int Shanten(const SeatView& view) {
  return std::min(HintView(view).shanten, 6);
}

TEST(LikelyHandTest, IsAboutAsNearAWinAsTheRealOneWhereAnEvenDealIsNot) {
  for (const char* rules : {"shaanxi", "hefei", "sichuan", "xian"}) {
    RunningMean likely_excess;
    RunningMean even_excess;
    VisitOtherSeats(rules, 100,
                    [&](const SeatView& real, const SeatView& likely,
                        const SeatView& even) {
                      likely_excess.Add(Shanten(likely) - Shanten(real));
                      even_excess.Add(Shanten(even) - Shanten(real));
                    });
    EXPECT_LT(std::abs(likely_excess.mean()), 0.3) << rules;
    EXPECT_GT(even_excess.mean(), 0.8) << rules;
  }
}

TEST(LikelyHandTest, HasNoneOfAVoidSuitOnceAnotherSuitHasBeenThrown) {
  int cleared = 0;
  int holding = 0;
  VisitOtherSeats(
      "sichuan", 200,
      [&](const SeatView& real, const SeatView& likely,
          const SeatView& /*even*/) {
        const auto river = real.table().rivers[real.seat()];
        if (river.empty() || Contains(real.void_kinds(), river.back().tile())) {
          return;
        }
        ++cleared;
        holding += likely.tiles().CountIn(likely.void_kinds()) > 0;
      });
  EXPECT_GT(cleared, 200);
  // Near the wall's end too few other tiles may be left.
  EXPECT_LT(holding, cleared / 30);
}

TEST(LikelyHandTest, IsReadyIfTheSeatHasDeclaredOrWon) {
  for (const char* rules : {"shanxi", "xueliu"}) {
    RunningMean ready;
    VisitOtherSeats(rules, 100,
                    [&](const SeatView& real, const SeatView& likely,
                        const SeatView& /*even*/) {
                      if (real.hand_is_fixed()) ready.Add(Shanten(likely) == 0);
                    });
    EXPECT_GT(ready.count(), 50) << rules;
    EXPECT_GT(ready.mean(), 0.85) << rules;
  }
}

}  // namespace
}  // namespace zimo
