#include "eval/analysis.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "agents/greedy.h"
#include "env/notation.h"
#include "env/query/position.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

// Two players who have only thrown what they drew, until three tiles are left.
// Seat 0 then cannot tell those from the other's thirteen.
class Endgame : public testing::Test {
 protected:
  static constexpr int kTilesLeft = 3;

  Table PlayedOn(const Deal& dealt) const {
    Table table(room, dealt);
    Drift(table, kTilesLeft);
    return table;
  }

  Position PositionOn(const Deal& dealt) const {
    return Must(Position::From(room, TakeSnapshot(PlayedOn(dealt).view())));
  }

  // The wall's places that seat 0 has not seen, with the undrawn ones first.
  std::vector<int> HiddenPlaces() const {
    std::vector<int> places;
    for (int left = kTilesLeft; left > 0; --left) {
      places.push_back(room.wall_size() - left);
    }
    for (const int place : {4, 5, 6, 7, 12, 13, 14, 15, 20, 21, 22, 23, 25}) {
      places.push_back(place);
    }
    return places;
  }

  // Calls `visit` once for each way to fill the undrawn places from `next` on.
  void ForEachWall(Deal wall, int next,
                   const std::function<void(const Deal&)>& visit) const {
    if (next == kTilesLeft) return visit(wall);
    const std::vector<int> places = HiddenPlaces();
    for (int other = next; other < std::ssize(places); ++other) {
      std::swap(wall.wall[places[next]], wall.wall[places[other]]);
      ForEachWall(wall, next + 1, visit);
    }
  }

  // By action number, and by which tiles are undrawn in whatever order.
  using PointsByWall = std::map<int, std::map<std::string, RunningMean>>;

  static std::string UndrawnOf(const Table& table) {
    TileBag tiles;
    for (const Tile tile : table.undrawn()) tiles.Add(tile);
    return TilesText(tiles);
  }

  PointsByWall ExactPoints() const {
    PointsByWall exact;
    ForEachWall(deal, 0, [&](const Deal& wall) {
      const Table now = PlayedOn(wall);
      for (const Action action : now.legal()) {
        Table table = now;
        Random unused;
        table.Apply(action);
        while (!table.done()) table.Apply(greedy.Decide(table.view(), unused));
        exact[action.id()][UndrawnOf(now)].Add(
            static_cast<double>(table.scores()[0]));
      }
    });
    return exact;
  }

  // What the other seat's likely hand leaves undrawn, in each play-out.
  std::vector<std::string> LikelyWalls(int playouts) const {
    const Position position = PositionOn(deal);
    std::vector<std::string> walls;
    for (int number = 0; number < playouts; ++number) {
      Random random(StreamSeed(0, number));
      const HiddenHands hands = Must(Table::LikelyHands(position, random));
      walls.push_back(
          UndrawnOf(Must(Table::FromPosition(position, hands, random))));
    }
    return walls;
  }

  std::vector<ActionValue> Analyzed(const Deal& dealt, int playouts,
                                    int threads) const {
    ThreadPool pool(threads);
    return Must(
        Analyze(PositionOn(dealt), greedy, {.playouts = playouts}, pool));
  }

  const Room& room = RoomOf(
      R"({"preset": "ningdu", "players": 2, "bonus_tiles": 0, "sea_zone": 0,
          "discard_wins": true})");
  const Deal deal =
      BuildDeal(room, {.hands = {"123456m789p2355s", "11122233345p44s"},
                       .from_end = "1s6p4s3p"});
  const GreedyAgent greedy;
};

TEST_F(Endgame, MatchesTheAnswersFoundByEnumeration) {
  constexpr int kPlayouts = 20000;
  const PointsByWall exact = ExactPoints();
  const std::vector<std::string> walls = LikelyWalls(kPlayouts);
  const auto truth = [&](Action action, std::int64_t playouts) {
    RunningMean points;
    for (const std::string& wall : std::span(walls).first(playouts)) {
      points.Add(exact.at(action.id()).at(wall).mean());
    }
    return points.mean();
  };
  const std::vector<ActionValue> values = Analyzed(deal, kPlayouts, 2);
  ASSERT_EQ(values.size(), exact.size());
  for (const ActionValue& value : values) {
    EXPECT_NEAR(value.points.mean(), truth(value.action, value.points.count()),
                4 * value.points.StandardError() + 1e-9)
        << ActionText(value.action);
    EXPECT_GE(truth(values[0].action, kPlayouts),
              truth(value.action, kPlayouts));
  }
  EXPECT_LT(values[0].points.Ci95(), 0.05);
}

TEST_F(Endgame, SpendsItsPlayoutsOnTheActionsInContention) {
  const std::vector<ActionValue> values = Analyzed(deal, 4000, 2);
  EXPECT_EQ(values.front().points.count(), 4000);
  EXPECT_LT(values.back().points.count(), 1000);
  EXPECT_GT(values.back().behind.mean(), values.back().behind.Ci95());
}

TEST_F(Endgame, DependsOnNeitherTheHiddenTilesNorTheThreads) {
  Deal other = deal;
  const std::vector<int> places = HiddenPlaces();
  std::swap(other.wall[places.front()], other.wall[places[kTilesLeft]]);
  ASSERT_NE(other.wall, deal.wall);
  const auto means = [](const std::vector<ActionValue>& values) {
    std::vector<double> all;
    all.reserve(values.size());
    for (const ActionValue& value : values) all.push_back(value.points.mean());
    return all;
  };
  EXPECT_EQ(means(Analyzed(deal, 300, 1)), means(Analyzed(other, 300, 3)));
}

TEST_F(Endgame, RefusesTooFewPlayouts) {
  ThreadPool pool(1);
  EXPECT_TRUE(Refused(Analyze(PositionOn(deal), greedy, {.playouts = 1}, pool),
                      "playouts must be from 2"));
}

}  // namespace
}  // namespace zimo
