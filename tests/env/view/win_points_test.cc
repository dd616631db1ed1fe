#include "env/view/win_points.h"

#include <cmath>
#include <optional>

#include "agents/greedy.h"
#include "base/json.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/table/table.h"
#include "eval/running_mean.h"
#include "gtest/gtest.h"
#include "tests/support/effort.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

// Calls visit(position) wherever a seat may win. Most wins are then declined.
template <typename Visit>
void VisitWins(const Room& room, int hands, Random& random, Visit visit) {
  for (int hand = 0; hand < hands; ++hand) {
    Deal deal = ShuffleDeal(room, random);
    deal.dealership = {static_cast<Seat>(random.Below(room.players())),
                       1 + random.Below(3)};
    const Style style = hand % 2 == 0 ? Style::kEager : Style::kPatient;
    for (Table table(room, deal); !table.done();
         table.Apply(ChooseAction(table.view(), style, random))) {
      if (!table.legal().Has(Action::Win())) continue;
      visit(Must(Position::From(room, TakeSnapshot(table.view()))));
    }
  }
}

// What the referee pays the seat up to the hand's end, with the hidden tiles
// dealt evenly. Nothing if another seat must win on the same tile.
std::optional<Points> PaidForWin(const Position& position, Random& random) {
  Table table = Must(Table::FromPosition(position, {}, random));
  const Seat winner = table.seat_to_act();
  table.Apply(Action::Win());
  while (!table.done() && table.view().offered() &&
         !table.outcome().Won(winner)) {
    if (!table.legal().Has(Action::Pass())) return std::nullopt;
    table.Apply(Action::Pass());
  }
  while (!table.done()) table.Apply(GreedyAgent().Decide(table.view(), random));
  return table.scores()[winner];
}

bool LeavesNothingToChance(const Room& room) {
  return !room.rules().jing && room.rules().bonus_tiles == 0 &&
         !room.Reads(Fact::kNoRivalWilds);
}

TEST(WinPointsTest, AreWhatTheRefereePaysInPresetsAndRandomRooms) {
  Random random(1);
  int checked = 0;
  const auto check = [&](const Room& room) {
    if (!LeavesNothingToChance(room)) return;
    VisitWins(room, WithEffort(20), random, [&](const Position& position) {
      const std::optional<float> points = PointsForWin(position.view());
      const std::optional<Points> paid = PaidForWin(position, random);
      if (!points || !paid || HasFailure()) return;
      ++checked;
      EXPECT_FLOAT_EQ(*points, static_cast<float>(*paid)) << PrintJson(
          SnapshotToJson(room.rules(), TakeSnapshot(position.view())));
    });
  };
  for (const Room* room : EveryRoom()) check(*room);
  for (int room = 0; room < 200; ++room) check(RandomRoom(random));
  EXPECT_GT(checked, WithEffort(2000));
}

TEST(WinPointsTest, BonusTilesCountForTheirMean) {
  Random random(2);
  for (const char* rules : {"ningdu", "hongzhong"}) {
    const Room& room =
        RoomOf(Cat(R"({"preset":")", rules, R"(","bonus_tiles":4})"));
    int checked = 0;
    VisitWins(room, 30, random, [&](const Position& position) {
      if (checked == 8) return;
      RunningMean paid;
      for (int deal = 0; deal < 1000; ++deal) {
        if (const auto points = PaidForWin(position, random)) {
          paid.Add(static_cast<double>(*points));
        }
      }
      checked += paid.StandardError() > 0;
      EXPECT_NEAR(PointsForWin(position.view()).value_or(0), paid.mean(),
                  4 * paid.StandardError() + 1e-3)
          << rules;
    });
    EXPECT_EQ(checked, 8) << rules;
  }
}

TEST(WinPointsTest, JingAreExactOnceNoneIsHidden) {
  Random random(3);
  for (const char* rules : {"xian", "nanchang"}) {
    const Room& room = RoomOf(rules);
    int checked = 0;
    VisitWins(room, 600, random, [&](const Position& position) {
      const SeatView view = position.view();
      if (view.Unseen().CountIn(room.JingKinds(view.table().indicator)) > 0) {
        return;
      }
      const std::optional<float> points = PointsForWin(view);
      const std::optional<Points> paid = PaidForWin(position, random);
      if (!paid) return;
      ++checked;
      EXPECT_FLOAT_EQ(points.value_or(0), static_cast<float>(*paid))
          << PrintJson(SnapshotToJson(room.rules(), TakeSnapshot(view)));
    });
    EXPECT_GT(checked, 0) << rules;
  }
}

TEST(WinPointsTest, ThereAreNoneWhereLaterPlayOrHiddenHandsPayTheWinner) {
  Random random(4);
  for (const char* rules : {"xueliu", "guizhou"}) {
    int wins = 0;
    VisitWins(RoomOf(rules), 20, random, [&](const Position& position) {
      ++wins;
      EXPECT_FALSE(PointsForWin(position.view()).has_value()) << rules;
    });
    EXPECT_GT(wins, 0) << rules;
  }
}

}  // namespace
}  // namespace zimo
