#include "env/observation/observation.h"

#include <algorithm>
#include <string>

#include "env/critic/hidden_inputs.h"
#include "env/observation/layout.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

// Checks that the fields tile `bytes`, and lists them with their offsets.
std::string Tiled(const Layout& layout, int bytes) {
  int end = 0;
  for (const LayoutField& field : layout) {
    EXPECT_EQ(field.offset, end) << field.name;
    end += field.bytes;
  }
  EXPECT_EQ(end, bytes);
  return Join(layout, " ", [](const LayoutField& field) {
    return Cat(field.name, "@", field.offset);
  });
}

// Trained bots and other programs read these bytes: a change to any of them
// needs a new version number.
TEST(LayoutTest, PlanesVersion1) {
  EXPECT_EQ(Planes::kVersion, 1);
  EXPECT_EQ(
      Tiled(PlanesLayout(), sizeof(Planes)),
      "hand@0 face_up@34 marks@68 discard_counts@102 melds@238 rivers@286 "
      "seat@414 dealer@415 streak@416 tiles_left@417 drawn@418 replacement@419 "
      "offer_tile@420 offer_seat@421 robbing@422 indicator@423 "
      "indicator_taken@424 lower_indicator@425 jing_roll@426 "
      "dealer_followed@427 players@428 raised@429 last_tile@430 "
      "bonus_tiles@431 bonus_mode@432 dealer_doubles@433 streak_bonus@434 "
      "multiple_winners@435 self_draw_bonus@436 padding@437");
}

TEST(LayoutTest, FeaturesVersion1) {
  EXPECT_EQ(Features::kVersion, 1);
  EXPECT_EQ(Tiled(FeaturesLayout(), sizeof(Features)),
            "planes@0 context@448 actions@576 choices@592");
  EXPECT_EQ(Tiled(HandLayout(), sizeof(HandFeatures)),
            "missing@0 accepts@5 ready@10 accepted_kinds@11 pung_accepts@12 "
            "chow_accepts@13 pair_outs@14 kong_outs@15 wait_worth@16 "
            "wait_mean@17 wait_least@18 wait_most@19 kinds@20 pairs@21 "
            "triplets@22 fours@23 runs@24 neighbours@25 loose@26 run_outs@27 "
            "honours@28 wilds@29 melds@30 concealed_kongs@31 suit_sizes@32 "
            "long_suit_outs@35 longest_rank@36 rank_excess@37 twin_held@38 "
            "twin_outs@39 twins@40 near_twins@41 linked_held@42 linked_outs@43 "
            "live_triplets@44 live_fours@45 main_jing@46 second_jing@47 "
            "outer_accepts@48 central_accepts@49 discarded_accepts@50 "
            "shunned_accepts@51 untouched_accepts@52 robbing_accepts@53 "
            "outer_pung_accepts@54 outer_pair_outs@55 central_pair_outs@56 "
            "full_pair_outs@57 single_outs@58 outer_single_outs@59 "
            "near_outs@60 open_neighbours@61 lone_pairs@62 dead_pairs@63");
  EXPECT_EQ(
      Tiled(ChoiceLayout(), sizeof(ChoiceFeatures)),
      "hand@0 missing_behind@64 accepts_behind@69 worth_behind@74 kind@75 "
      "concealed_kong@81 win_value@82 honour@83 centre@84 wild@85 held@86 "
      "unseen@87 held_adjacent@88 held_two_away@89 unseen_adjacent@90 "
      "unseen_two_away@91 held_in_suit@92 held_in_rank@93 follows_dealer@94 "
      "unseen_run_waits@95 unseen_in_suit@96 discarded@97 discarded_nearby@100 "
      "discarded_in_suit@103 lately_in_suit@106 melded_in_suit@109 recency@112 "
      "adjacent_recency@113 closed_waits@114 open_waits@115 recency_by@116 "
      "adjacent_recency_by@119 discarded_two_away@122 open_waits_by@125");
  EXPECT_EQ(Tiled(ContextLayout(), sizeof(ContextFeatures)),
            "hand@0 best_missing@64 best_accepts@69 best_worth@74 win_value@75 "
            "tiles_left@76 turns_left@77 players@78 dealer@79 streak@83 "
            "offer_seat@84 offer_from_dealer@85 robbing@86 in_sea@87 "
            "dealer_followed@88 jing_shown@89 unseen@90 unseen_wilds@91 "
            "raised@92 last_tile@93 bonus_tiles@94 bonus_hits@95 lower_jing@96 "
            "dealer_doubles@97 streak_bonus@98 multiple_winners@99 "
            "self_draw_bonus@100 present@101 melds@104 kongs@107 discards@110 "
            "honour_discards@113 lately_central@116 fewest_in_suit@119 "
            "longest_melded_suit@122 opponent_jing_shown@125");
}

TEST(LayoutTest, CriticVersions2And3) {
  const std::string shared =
      "rivals@0 bonus_hits@30 wilds_in_wall@34 claims@35";
  EXPECT_EQ(Tiled(HiddenInputsLayout(2), sizeof(HiddenInputs)), shared);
  EXPECT_EQ(Tiled(HiddenInputsLayout(3), sizeof(HiddenInputsAndTiles)),
            shared + " hands@115");
}

// Seat 2 has punged the dealer's E and discarded N. Seat 3 has drawn W, and is
// ready without it.
Table Example() {
  const Room& room = RoomOf("xian");
  Table table(
      room, BuildDeal(room, {.hands = {"E", "", "E E N", "123456789m 11p 45s"},
                             .draws = "9p W 7p",
                             .indicator = "C"}));
  Play(table, "0: discard E, 2: pung E, 2: discard N");
  return table;
}

TEST(PlanesTest, SeatsAreCountedFromTheObserver) {
  Planes planes;
  EncodePlanes(Example().view(), planes);
  EXPECT_EQ(planes.seat, 3);
  EXPECT_EQ(planes.dealer, 1);
  EXPECT_EQ(planes.tiles_left, 82);
  EXPECT_EQ(planes.drawn, TileOf("W") + 1);
  EXPECT_EQ(planes.indicator, TileOf("C") + 1);
  EXPECT_EQ(planes.hand[TileOf("1p")], 2);
  EXPECT_EQ(planes.face_up[TileOf("E")], 3);
  EXPECT_EQ(planes.marks[TileOf("F")], 1);
  EXPECT_EQ(planes.discard_counts[1], KindBytes{});
  EXPECT_EQ(planes.discard_counts[3][TileOf("N")], 1);
  EXPECT_EQ(std::bit_cast<std::uint8_t>(planes.rivers[3 * 32]),
            TileOf("N") + 1 + 64);
  using MeldBytes = std::array<std::uint8_t, 3>;
  EXPECT_EQ(std::bit_cast<MeldBytes>(planes.melds[3][0]),
            (MeldBytes{2, 27, 2}));
}

TEST(FeaturesTest, EachLegalActionGetsItsLookAhead) {
  const Table table = Example();
  Features features;
  EncodeFeatures(table.view(), features);
  ASSERT_EQ(table.legal().size(), 13);
  EXPECT_EQ(features.actions[12], ActionOf("discard W").id());
  EXPECT_EQ(features.actions[13], Features::kNoAction);

  const ChoiceFeatures& best = features.choices[12];
  EXPECT_EQ(best.hand.missing[0], 1);
  EXPECT_EQ(best.hand.missing[2], 6);
  EXPECT_EQ(best.hand.accepts[0], 8 + 7);  // 3s, 6s and the unseen jing.
  EXPECT_EQ(best.hand.wait_least, ValueByte(16));
  EXPECT_EQ(best.honour, 1);
  EXPECT_EQ(best.missing_behind[0], 0);
  EXPECT_EQ(features.choices[0].missing_behind[0], 1);
  EXPECT_EQ(features.context.best_accepts[0], 15);
  EXPECT_EQ(features.context.melds, (OpponentBytes{0, 0, 1}));
}

TEST(FeaturesTest, OutsAreSortedByWhatOthersHaveShown) {
  const Room& room = RoomOf("ningdu");
  Table table(
      room,
      BuildDeal(room, {.hands = {"123456789m 23p 55s", "11p N", "1p 4p", "3p"},
                       .draws = "F C S W W P"}));
  Play(table,
       "0: discard F, 1: discard C, 2: discard 1p, 1: pung 1p, "
       "1: discard N, 2: discard 4p, 3: discard 3p");
  Features features;
  EncodeFeatures(table.view(), features);
  ASSERT_EQ(features.actions[table.legal().size() - 1], TileOf("P"));
  // It waits on the last 1p, which would make a kong, and on three 4p.
  const HandFeatures& hand = features.choices[table.legal().size() - 1].hand;
  EXPECT_EQ(hand.accepts[0], 4);
  EXPECT_EQ(hand.outer_accepts, 1);
  EXPECT_EQ(hand.robbing_accepts, 1);
  EXPECT_EQ(hand.central_accepts, 3);
  EXPECT_EQ(hand.discarded_accepts, 3);
  EXPECT_EQ(hand.shunned_accepts, 3);
  EXPECT_EQ(hand.untouched_accepts, 0);
  EXPECT_EQ(hand.central_pair_outs, 2);
  EXPECT_EQ(hand.lone_pairs, 1);
}

TEST(FeaturesTest, ATileThatWentByLatelyIsMarked) {
  const Room& room = RoomOf("hefei");
  Table table(room, BuildDeal(room, {.hands = {"2345m", "5m", "8s", "8p"},
                                     .draws = "2s 2s 3s 3s 4s"}));
  Play(table, "0: discard 2s, 1: discard 5m, 2: discard 8s, 3: discard 8p");
  Features features;
  EncodeFeatures(table.view(), features);
  const ChoiceFeatures& two = features.choices[0];
  const ChoiceFeatures& five = features.choices[3];
  EXPECT_EQ(five.recency, 8);
  EXPECT_EQ(five.recency_by, (OpponentBytes{8, 0, 0}));
  EXPECT_EQ(features.choices[2].adjacent_recency_by, (OpponentBytes{8, 0, 0}));
  // Whoever held 3m 4m would have won on the 5m.
  EXPECT_EQ(two.recency, 0);
  EXPECT_EQ(two.open_waits, 0);
  EXPECT_EQ(two.open_waits_by[0], 0);
  EXPECT_GT(two.open_waits_by[1], 0);
}

TEST(FeaturesTest, OnlyThePlanesReadOptionalPublicDetail) {
  const Table table = Example();
  Snapshot snapshot = TakeSnapshot(table.view());
  snapshot.jing_roll = 0;
  snapshot.seats[2].melds[0].fed_by = 0;
  snapshot.seats[2].discards[0] = {TileOf("N"), Discard::kUnknown};
  const Position position = Must(Position::From(table.room(), snapshot));
  std::array<std::uint8_t, sizeof(Features)> with;
  std::array<std::uint8_t, sizeof(Features)> without;
  EncodeObservation(Observation::kFeatures, table.view(), with.data());
  EncodeObservation(Observation::kFeatures, position.view(), without.data());
  EXPECT_NE(with, without);
  std::fill_n(with.begin(), sizeof(Planes), 0);
  std::fill_n(without.begin(), sizeof(Planes), 0);
  EXPECT_EQ(with, without);
}

TEST(CriticTest, SeesTheOtherSeatsTiles) {
  const Table table = Example();
  HiddenInputsAndTiles inputs;
  Prospects prospects;
  EncodeHiddenInputs(table, prospects, inputs);
  for (Tile tile = 0; tile < kKinds; ++tile) {
    for (Seat seat = 0; seat < 3; ++seat) {
      EXPECT_EQ(inputs.hands[seat][tile],
                table.ViewOf(seat).tiles().Count(tile));
    }
  }
}

}  // namespace
}  // namespace zimo
