#include "env/observation/routes.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "env/query/hand_query.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

Routes RoutesOf(const SeatView& view) {
  Routes row;
  EncodeRoutes(view, row);
  return row;
}

// The dealer's first decision, with the last tile as the one drawn.
Position FirstTurn(const Room& room, std::string_view hand,
                   std::string_view drawn) {
  return Must(PositionFromJson(
      room,
      Must(ParseJson(Cat(
          R"({"seat": 0, "dealer": 0, "tiles_left": 83, "hand": ")", hand,
          R"(", "drawn": ")", drawn, R"(", "seats": [{}, {}, {}, {}]})")))));
}

const RouteChoice& ChoiceFor(const Routes& row, std::string_view action) {
  return row.choices.at(std::ranges::find(row.actions, ActionOf(action).id()) -
                        row.actions.begin());
}

TEST(RoutesTest, TheLayoutsCoverEveryByte) {
  const auto bytes_in = [](const Layout& layout) {
    std::size_t end = 0;
    for (const LayoutField& field : layout) {
      EXPECT_EQ(field.offset, end) << field.name;
      end += field.bytes;
    }
    return end;
  };
  EXPECT_EQ(bytes_in(RoutesEncoder().layout), sizeof(Routes));
  EXPECT_EQ(bytes_in(RouteContextLayout()), sizeof(RouteContext));
  EXPECT_EQ(bytes_in(RouteChoiceLayout()), sizeof(RouteChoice));
  EXPECT_EQ(bytes_in(RoomSummaryLayout()), sizeof(RoomSummary));
}

TEST(RoutesTest, DescribesEachTierOfValue) {
  const Position position =
      FirstTurn(RoomOf("ningdu"), "1122m 3344p 5566s E W", "W");
  const RouteChoice choice = ChoiceFor(RoutesOf(position.view()), "discard W");
  const HandFeatures& hand = choice.common.hand;
  // Any win; plain; none at twice the value; all pungs; seven pairs.
  EXPECT_EQ(hand.missing, (ShapeBytes{1, 4, 10, 4, 1}));
  EXPECT_EQ(hand.accepts[0], 3);
  EXPECT_EQ(choice.extras.pay[0], AmountByte(1));
  EXPECT_EQ(choice.extras.pay[2], AmountByte(3));
  EXPECT_EQ(choice.extras.pay[3], AmountByte(5));
  EXPECT_EQ(hand.wait_most, AmountByte(5));
}

TEST(RoutesTest, ARoomWithEveryAmountTenTimesAsLargeLooksTheSame) {
  const auto room_at = [](int unit) -> const Room& {
    return RoomOf(Cat(
        R"({"preset": "shaanxi", "combine": "sum", "chow": true, "min_value": )",
        2 * unit, R"(, "kong_payments": {"direct": )", unit, R"(, "added": 0,
            "concealed": 0}, "patterns": [
            {"name": "plain", "value": )",
        unit, R"(},
            {"name": "pungs", "when": "all_pungs", "value": )",
        3 * unit, R"(},
            {"name": "eyes", "when": "pair_258", "value": )",
        unit, "}]}"));
  };
  Random random(1);
  int ready = 0;
  for (std::uint64_t hand = 0; hand < 10; ++hand) {
    const Deal deal = DealHand(room_at(1), Dealing::kSampled, {.hand = hand});
    Table small(room_at(1), deal);
    Table large(room_at(10), deal);
    while (!small.done()) {
      const Routes expected = RoutesOf(small.view());
      const Routes got = RoutesOf(large.view());
      ASSERT_EQ(std::memcmp(&expected, &got, sizeof(got)), 0);
      ready += got.context.hand.ready;
      const Action action = ChooseAction(small.view(), Style::kEager, random);
      small.Apply(action);
      large.Apply(action);
    }
  }
  EXPECT_GT(ready, 0);
}

TEST(RoutesTest, HoldsSixteenChoices) {
  const Room& room = RoomOf(
      R"({"preset": "shaanxi", "unconnected": true, "ready_call": "any_turn"})");
  const Position position = FirstTurn(room, "147m 258p 369s E S W N C", "C");
  ASSERT_EQ(position.view().legal().size(), 16);
  const Routes row = RoutesOf(position.view());
  EXPECT_EQ(row.actions[14], Action::Win().id());
  EXPECT_EQ(row.actions[15], Action::Ready().id());
  EXPECT_EQ(row.choices[15].extras.is_ready, 1);
  EXPECT_EQ(row.choices[15].common.hand.ready, 1);
}

TEST(RoutesTest, ADiscardIsReadyJustWhenAHintSaysSo) {
  Random random(2);
  int ready = 0;
  for (const Room* room : CustomRooms()) {
    Table table(*room, DealHand(*room, Dealing::kSampled, {}));
    for (; !table.done();
         table.Apply(ChooseAction(table.view(), Style::kPatient, random))) {
      if (table.legal().discards() == 0) continue;
      const Routes row = RoutesOf(table.view());
      for (const Hint::Option& option : HintView(table.view()).discards) {
        const Action discard = Action::Discard(option.tile);
        if (!table.legal().Has(discard)) continue;
        const HandFeatures& hand =
            ChoiceFor(row, ActionText(discard)).common.hand;
        // A route with no tile left to come is given up, but a hint shows it.
        if (option.shanten == 0 && option.unseen == 0) continue;
        ASSERT_EQ(hand.ready, option.shanten == 0)
            << TilesText(table.view().tiles());
        if (hand.ready == 0) continue;
        EXPECT_EQ(hand.accepts[0], option.unseen);
        ++ready;
      }
    }
  }
  EXPECT_GT(ready, 50);
}

}  // namespace
}  // namespace zimo
