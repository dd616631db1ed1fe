#include <map>
#include <string>
#include <string_view>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

Json Seen(const Table& table) {
  return SnapshotToJson(table.room().rules(), TakeSnapshot(table.view()));
}

StatusOr<Table> Sample(const Room& room, const Snapshot& snapshot,
                       Random& random) {
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        Position::From(room, snapshot));
  ZIMO_ASSIGN_OR_RETURN(const HiddenHands hands,
                        Table::LikelyHands(position, random));
  return Table::FromPosition(position, hands, random);
}

// Fails unless the table holds each tile of the set exactly once.
void ExpectWholeTileSet(const Table& table) {
  TileBag all = table.public_state().face_up;
  int count = all.size();
  for (Seat seat = 0; seat < table.room().players(); ++seat) {
    const SeatView view = table.ViewOf(seat);
    TileBag own = view.tiles() +
                  (view.melds().Tiles() - view.table().melds[seat].Tiles());
    for (const Tile tile : view.own().given) {
      if (view.table().phase == Phase::kExchange) own.Add(tile);
    }
    if (view.own().face_down != kNoTile) own.Add(view.own().face_down);
    all += own;
    count += own.size();
  }
  for (const auto part :
       {table.undrawn(), table.held_back(), table.set_aside()}) {
    for (const Tile tile : part) all.Add(tile);
    count += static_cast<int>(part.size());
  }
  EXPECT_EQ(count, table.room().wall_size());
  EXPECT_TRUE(all == TileBag::AllOf(table.room().rules().tiles));
}

std::string_view KindOfDecision(const SeatView& view) {
  const Offer offer = view.table().offer;
  if (!view.offered()) {
    if (view.in_sea()) return "sea";
    return view.own().drawn == kNoTile ? "after a call" : "after a draw";
  }
  if (!offer.robbing) return "discard";
  return Contains(view.table().melds[offer.seat].pungs(), offer.tile)
             ? "added kong"
             : "direct kong";
}

void CheckSampleOf(const Table& real, Random& random) {
  const Room& room = real.room();
  const StatusOr<Table> sampled =
      Sample(room, TakeSnapshot(real.view()), random);
  ASSERT_TRUE(IsOk(sampled)) << Seen(real);
  Table table = *sampled;
  ASSERT_EQ(Seen(table), Seen(real));
  EXPECT_TRUE(table.legal() == real.legal());
  EXPECT_EQ(table.scores(), Scores{});
  for (Seat seat = 0; seat < room.players(); ++seat) {
    // Of two seats that are out, either may have been the one to self-draw.
    if (real.public_state().IsOut(seat)) continue;
    EXPECT_EQ(table.ViewOf(seat).tiles().size(),
              real.ViewOf(seat).tiles().size());
  }
  const PublicState& shown = real.public_state();
  if (room.rules().jing && !shown.indicator_taken) {
    // Only the indicator is sure to lie at the same place in both walls.
    int kongs = 0;
    for (const Melds& melds : shown.melds) {
      kongs += melds.Count(MeldKind::kKong);
      kongs += melds.Count(MeldKind::kConcealedKong);
      kongs += melds.Count(MeldKind::kHiddenKong);
    }
    const int place = shown.tiles_left + kongs - (2 * shown.jing_roll - 1);
    ASSERT_EQ(real.undrawn()[place], shown.indicator);
    EXPECT_EQ(table.undrawn()[place], shown.indicator);
  }
  ExpectWholeTileSet(table);
  while (!table.done()) {
    ASSERT_TRUE(IsOk(Position::From(room, TakeSnapshot(table.view()))));
    table.Apply(table.legal().Sample(random));
  }
  ExpectWholeTileSet(table);
}

TEST(FromSnapshotTest, EveryKindOfDecisionLooksTheSameAndPlaysToItsEnd) {
  // Common decisions are thinned out, and rare ones are all checked.
  constexpr int kAlwaysChecked = 100;
  std::map<std::string_view, int> met;
  Random random(1);
  for (const Room* room : EveryRoom()) {
    for (int hand = 0; hand < 12 && !HasFailure(); ++hand) {
      const Style style = hand % 4 == 0 ? Style::kEager : Style::kPatient;
      Table real(*room, ShuffleDeal(*room, random));
      while (!real.done()) {
        if (++met[KindOfDecision(real.view())] <= kAlwaysChecked ||
            random.Below(40) == 0) {
          CheckSampleOf(real, random);
        }
        real.Apply(ChooseAction(real.view(), style, random));
      }
    }
  }
  for (const std::string_view kind : {"after a draw", "after a call", "discard",
                                      "added kong", "direct kong", "sea"}) {
    EXPECT_GT(met[kind], 0) << kind;
  }
}

// With the longest wall that the rules allow, two seats can fill their rivers.
TEST(FromSnapshotTest, NoRealPositionOfTheLongestWallIsRefused) {
  const Room& room = RoomOf(R"({"preset": "sichuan", "blood_flow": true,
      "tiles": "123456789m 123456789p 123456789s C", "wild_tiles": "C",
      "exchange": true, "hidden_kongs": true, "rob_direct_kongs": true})");
  Random random(4);
  for (int hand = 0; hand < 40; ++hand) {
    for (Table real(room, ShuffleDeal(room, random)); !real.done();
         real.Apply(ChooseAction(real.view(), Style::kEager, random))) {
      ASSERT_TRUE(IsOk(Sample(room, TakeSnapshot(real.view()), random)))
          << Seen(real);
    }
  }
}

TEST(FromSnapshotTest, EachFaceDownKongGetsAKindOutsideItsVoidSuit) {
  // Only 9m and 9p are wholly unseen, and seat 2 can have only the 9m.
  const Snapshot snapshot = Must(SnapshotFromJson(Must(ParseJson(R"({"seat": 0,
      "tiles_left": 20, "hand": "12345678m 123456p", "seats": [
      {"void": "s", "discards": "123456789s 78p"},
      {"void": "s", "melds": ["concealed_kong ?"]},
      {"void": "p", "melds": ["concealed_kong ?"]}, {"void": "s"}]})"))));
  Random random(5);
  for (int deal = 0; deal < 20; ++deal) {
    const Table table =
        Must(Sample(RoomOf("sichuan:hidden_kongs=true"), snapshot, random));
    EXPECT_EQ(MeldText(*table.ViewOf(2).melds().begin()), "concealed_kong 9m");
  }
}

TEST(FromSnapshotTest, ADealerThatNamesNoDrawKeepsItsDealtWin) {
  const Snapshot snapshot = Must(SnapshotFromJson(Must(ParseJson(R"({"seat": 0,
      "tiles_left": 55, "hand": "123456789m 123p 55p", "opening": "void",
      "seats": [{}, {}, {}, {}]})"))));
  Random random;
  Table table = Must(Sample(RoomOf("sichuan"), snapshot, random));
  for (int seat = 0; seat < 4; ++seat) table.Apply(Action::Void(2));
  EXPECT_TRUE(table.legal().Has(Action::Win()));
}

TEST(FromSnapshotTest, TheSeedChoosesTheHiddenTiles) {
  const Room& room = RoomOf("xian");
  Random dealer(2);
  const Table real(room, ShuffleDeal(room, dealer));
  const auto wall = [&](int seed) {
    Random random(seed);
    return TilesText(
        Must(Sample(room, TakeSnapshot(real.view()), random)).undrawn());
  };
  EXPECT_EQ(wall(1), wall(1));
  EXPECT_NE(wall(1), wall(2));
}

TEST(FromSnapshotTest, AHostMayKeepADeadWallAndLeaveOutTheRoll) {
  const Room& room = RoomOf("xian:lower_jing=true");
  Random random(3);
  const Table real(room, ShuffleDeal(room, random));
  Snapshot snapshot = TakeSnapshot(real.view());
  snapshot.jing_roll = 0;
  for (snapshot.tiles_left = 0; snapshot.tiles_left < 60;
       ++snapshot.tiles_left) {
    Table table = Must(Sample(room, snapshot, random));
    ASSERT_EQ(Seen(table), SnapshotToJson(room.rules(), snapshot));
    while (!table.done()) table.Apply(table.legal().Sample(random));
    if (table.public_state().tiles_left == 0 && snapshot.tiles_left > 0) {
      EXPECT_TRUE(table.public_state().indicator_taken);
    }
  }
}

TEST(FromSnapshotTest, ASnapshotThatCannotBePlayedOnIsRefused) {
  const auto sample = [](std::string_view text) {
    Random random;
    const Snapshot snapshot = Must(SnapshotFromJson(Must(ParseJson(text))));
    return Sample(RoomOf("ningdu"), snapshot, random);
  };
  EXPECT_TRUE(Refused(
      sample(R"({"seat":0,"tiles_left":50,"hand":"123456789s EESSW","seats":
        [{},{},{},{"discards":"111222333444555666777888999m"}]})"),
      "seats[3]: cannot have 27 discards"));
  EXPECT_TRUE(Refused(
      sample(R"({"seat":0,"tiles_left":50,"hand":"123456789s EESS","seats":
        [{},{"discards":"1s"},{},{}],
        "offer":{"seat":2,"tile":"1s","robbing":true}})"),
      "seat 2 cannot hold three 1s"));
}

}  // namespace
}  // namespace zimo
