// What must hold in every room, however the seats play.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/json.h"
#include "env/observation/observation.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "env/rules/rules_json.h"
#include "env/table/match.h"
#include "env/table/record.h"
#include "env/table/table.h"
#include "eval/allocation_count.h"
#include "eval/invariants.h"
#include "gtest/gtest.h"
#include "tests/support/effort.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

struct Played {
  Record record;
  Table table;
  std::vector<Payment> payments;
};

// Calls `visit` before each decision.
Played PlayHand(const Room& room, std::uint64_t number,
                const std::function<void(const Table&)>& visit = nullptr) {
  const Deal deal = DealHand(room, Dealing::kSampled, {.hand = number});
  Played played = {{deal, {}}, Table(room, deal), {}};
  Random random(number);
  const auto style = static_cast<Style>(number % kStyles);
  while (!played.table.done()) {
    if (visit) visit(played.table);
    const Action action = ChooseAction(played.table.view(), style, random);
    played.record.actions.push_back(action);
    played.table.Apply(action);
  }
  Table logged(room, deal, &played.payments);
  for (const Action action : played.record.actions) logged.Apply(action);
  return played;
}

// Plays `hands` in each room, and stops at the first hand that fails.
void ForEachHand(int hands,
                 const std::function<void(const Room&, std::uint64_t)>& check) {
  std::uint64_t number = 0;
  for (const Room* room : EveryRoom()) {
    const std::string rules = PrintJson(RulesToShortJson(room->rules()));
    for (int i = 0; i < hands; ++i) {
      SCOPED_TRACE(Cat("hand ", ++number, " of ", rules));
      check(*room, number);
      if (testing::Test::HasFailure()) return;
    }
  }
}

// The mask, and then every encoder's row.
std::vector<std::uint8_t> BytesGiven(const SeatView& view) {
  std::vector<std::uint8_t> bytes(kMaxActions);
  view.legal().WriteMask(bytes.data(), kMaxActions);
  for (const Encoder& encoder : Encoders()) {
    bytes.resize(bytes.size() + encoder.bytes);
    encoder.encode(view, &bytes[bytes.size() - encoder.bytes]);
  }
  return bytes;
}

void ExpectSound(const Table& table) {
  EXPECT_EQ(CheckTiles(table).message(), "");
  if (table.done()) return;
  EXPECT_EQ(CheckTurn(table).message(), "");
}

TEST(RandomPlayTest, TilesAndPointsAreConservedUntilARealEnd) {
  std::map<std::string, int> ends;
  ForEachHand(WithEffort(45), [&](const Room& room, std::uint64_t number) {
    const Played played = PlayHand(room, number, ExpectSound);
    ExpectSound(played.table);
    EXPECT_EQ(CheckEnd(played.table, played.payments).message(), "");
    const std::uint8_t winners = played.table.outcome().winners;
    ends["drawn"] += winners == 0;
    ends["several winners"] += std::popcount(winners) > 1;
    if (winners == 0) return;
    const WinWay way = played.table.WinOf(std::countr_zero(winners)).way;
    ends["discard"] += !way.self_draw && !way.rob;
    ends["self-draw"] += way.self_draw;
    ends["replacement"] += way.replacement;
    ends["robbery"] += way.rob;
    ends["sea"] += way.sea;
    ends["last tile"] += way.last;
  });
  EXPECT_EQ(ends.size(), 8);
  for (const auto& [end, count] : ends) EXPECT_GT(count, 0) << end;
}

TEST(RandomPlayTest, HiddenTilesChangeNoByteThatASeatIsGiven) {
  Random random(1);
  int positions = 0;
  int moved = 0;
  ForEachHand(WithEffort(6), [&](const Room& room, std::uint64_t number) {
    PlayHand(room, number, [&](const Table& table) {
      Table other = table;
      other.ReshuffleHiddenTiles(random);
      ASSERT_EQ(BytesGiven(other.view()), BytesGiven(table.view()));
      const Seat next = room.SeatAfter(table.seat_to_act());
      ++positions;
      moved += other.ViewOf(next).tiles() != table.ViewOf(next).tiles();
      // The reshuffled table is one that could have arisen, and plays on.
      for (int i = 0; i < 4 && !other.done(); ++i) {
        other.Apply(other.legal().Sample(random));
      }
      ExpectSound(other);
    });
  });
  EXPECT_GT(moved, positions * 9 / 10);
}

TEST(RandomPlayTest, RandomRoomsThatUseEveryRuleAreSound) {
  Random random(26);
  Rules usual;
  std::set<std::string> unused;
  for (const RuleField& field : FieldsOf(usual)) {
    if (field.number >= kFirstNumberOfFormat2 && field.group.empty()) {
      unused.insert(field.Path());
    }
  }
  for (const RowList& list : RowListsOf(usual)) unused.emplace(list.name);
  const int hands = std::max(WithEffort(10), 1);
  for (std::uint64_t number = 0; number < 400 && !HasFailure(); ++number) {
    const Room room = RandomRoom(random);
    const Json rules = RulesToJson(room.rules());
    SCOPED_TRACE(PrintJson(rules));
    EXPECT_TRUE(Must(RulesFromJson(rules)) == room.rules());
    for (const auto& [name, value] : rules.items()) unused.erase(name);
    for (int hand = 0; hand < hands && !HasFailure(); ++hand) {
      const Played played = PlayHand(room, number * hands + hand, ExpectSound);
      ExpectSound(played.table);
      EXPECT_EQ(CheckEnd(played.table, played.payments).message(), "");

      Table quiet(room, played.record.deal);
      const auto before = AllocationCount();
      for (const Action action : played.record.actions) quiet.Apply(action);
      EXPECT_EQ(AllocationCount(), before);
    }
  }
  EXPECT_EQ(Join(unused, ", "), "");
}

TEST(RandomPlayTest, AFaceDownDiscardNeverReachesAnotherSeat) {
  const Room& room = RoomOf("shanxi");
  int compared = 0;
  for (std::uint64_t number = 1; number < 800; number += kStyles) {
    PlayHand(room, number, [&](const Table& table) {
      if (table.view().notes().declared != Declared::kDeclaring ||
          table.legal().size() < 2) {
        return;
      }
      // The two tables differ only in that tile, and so in the declarer's hand.
      ActionSet discards = table.legal();
      std::array tables = {table, table};
      for (Table& one : tables) {
        one.Apply(*discards);
        ++discards;
      }
      while (!tables[0].done() && !tables[1].done() &&
             tables[0].seat_to_act() != table.seat_to_act() &&
             tables[1].seat_to_act() != table.seat_to_act()) {
        const auto seen = [&room](const Table& one) {
          return PrintJson(
              SnapshotToJson(room.rules(), TakeSnapshot(one.view())));
        };
        ASSERT_EQ(seen(tables[0]), seen(tables[1]));
        ASSERT_EQ(BytesGiven(tables[0].view()), BytesGiven(tables[1].view()));
        ++compared;
        const Action action = *tables[0].legal();
        for (Table& one : tables) one.Apply(action);
      }
    });
  }
  EXPECT_GT(compared, 100);
}

TEST(RandomPlayTest, ARecordReplaysToTheSameResult) {
  ForEachHand(WithEffort(3), [](const Room& room, std::uint64_t number) {
    const Played played = PlayHand(room, number);
    const Json json = RecordToJson(room, played.record);
    const Json answer = Must(AnswerReplay(Must(ParseJson(PrintJson(json)))));
    EXPECT_EQ(answer.at("steps").size(), played.record.actions.size());
    for (Seat seat = 0; seat < room.players(); ++seat) {
      EXPECT_EQ(answer.at("scores").at(seat).get<Points>(),
                played.table.scores()[seat]);
    }
    EXPECT_EQ(PrintJson(RecordToJson(room, Must(RecordFromJson(room, json)))),
              PrintJson(json));
  });
}

void ExpectSnapshotsMatchTables(const std::vector<const Room*>& rooms) {
  const int wanted = WithEffort(10000);
  int positions = 0;
  for (std::uint64_t number = 0;
       positions < wanted && !testing::Test::HasFailure(); ++number) {
    const Room& room = *rooms[Mix(number) % rooms.size()];
    bool first = true;
    PlayHand(room, number, [&](const Table& table) {
      const std::string text =
          PrintJson(SnapshotToJson(room.rules(), TakeSnapshot(table.view())));
      const Json json = Must(ParseJson(text));
      if (std::exchange(first, false)) {
        EXPECT_TRUE(Must(ReadRules(json)) == room.rules()) << text;
      }
      const Position position =
          Must(Position::From(room, Must(SnapshotFromJson(json))).In(text));
      EXPECT_TRUE(position.allowed() == table.legal()) << text;
      EXPECT_EQ(BytesGiven(position.view()), BytesGiven(table.view())) << text;
      ++positions;
    });
  }
}

TEST(RandomPlayTest, ASnapshotGivesWhatTheTableGivesOnEveryPreset) {
  for (const Preset& preset : Presets()) {
    ExpectSnapshotsMatchTables(RoomsOfPreset(preset.name));
  }
}

TEST(RandomPlayTest, ASnapshotGivesWhatTheTableGivesInCustomRooms) {
  ExpectSnapshotsMatchTables(CustomRooms());
}

}  // namespace
}  // namespace zimo
