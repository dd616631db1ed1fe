// The fast hand analysis against a brute-force search, on seeded hands.

#include "env/hand/outlook.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/bits.h"
#include "env/hand/completion.h"
#include "gtest/gtest.h"
#include "tests/env/hand/brute_force.h"
#include "tests/env/hand/random_hands.h"
#include "tests/support/effort.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

std::string Text(Distance distance) {
  return Cat(distance.missing, " from ", KindsText(distance.wanted));
}

Distance Best(Distance a, Distance b) {
  if (a.missing != b.missing) return a.missing < b.missing ? a : b;
  return {a.missing, a.wanted | b.wanted};
}

Distance BrutePure(const Rules& rules, const PlainHand& plain,
                   const Melds& melds) {
  Distance pure;
  for (int suit = 0; suit < kSuits; ++suit) {
    if ((melds.Tiles().kinds() & ~GroupKinds(suit)) != 0) continue;
    pure =
        Best(pure, BruteDistance(rules, plain, Goal::kSets, GroupKinds(suit)));
  }
  return pure;
}

void CheckOutlook(const Room& room, const LoneHand& hand, const Outlook& got,
                  Distance got_win) {
  SCOPED_TRACE(HandText(hand));
  const Rules& rules = room.rules();
  const PlainHand plain(hand.tiles, hand.melds, room.WildKinds(hand.indicator));
  const Distance sets = BruteDistance(rules, plain, Goal::kSets);
  const Distance pairs = BruteDistance(rules, plain, Goal::kSevenPairs);
  EXPECT_EQ(Text(got.sets), Text(sets));
  EXPECT_EQ(Text(got.seven_pairs), Text(pairs));
  EXPECT_EQ(Text(got.win),
            Text(Best(Best(sets, pairs),
                      BruteDistance(rules, plain, Goal::kOrphans))));
  EXPECT_EQ(Text(got_win), Text(got.win));

  // The two estimates are exact where the limits they ignore do not apply.
  EXPECT_GE(got.all_pungs.missing, sets.missing);
  EXPECT_GE(got.pure_suit.missing, sets.missing);
  if (!room.has_wilds() && !rules.pair_258 && rules.min_suit_tiles == 0 &&
      hand.melds.Count(MeldKind::kChow) == 0) {
    EXPECT_EQ(Text(got.all_pungs),
              Text(BruteDistance(rules, plain, Goal::kAllPungs)));
  }
  if (rules.scoring != Scoring::kLadder &&
      (room.has_wilds() || hand.melds.empty())) {
    EXPECT_EQ(Text(got.pure_suit), Text(BrutePure(rules, plain, hand.melds)));
  }
}

void CheckWaits(const Room& room, const LoneHand& hand, Distance distance) {
  SCOPED_TRACE(HandText(hand));
  const Rules& rules = room.rules();
  const KindSet wild_kinds = room.WildKinds(hand.indicator);
  const KindSet gone = (hand.tiles + hand.melds.Tiles()).AtLeast(kCopies);
  for (const Tile tile : SetBits(rules.tiles & ~gone)) {
    const TileBag drawn = hand.tiles.With(tile);
    const bool wins = distance.missing == 1 && Contains(distance.wanted, tile);
    EXPECT_EQ(WinsOnDraw(room, drawn, hand.melds, wild_kinds), wins)
        << "drawing " << TileText(tile);
    bool wins_on_offer = wins;
    if (Contains(wild_kinds, tile)) {
      PlainHand offered(hand.tiles, hand.melds, wild_kinds);
      ++offered.naturals[tile];
      wins_on_offer = BruteWins(rules, offered);
    }
    EXPECT_EQ(WinsOnOffer(room, hand.tiles, hand.melds, wild_kinds, tile),
              wins_on_offer)
        << "offered " << TileText(tile);
  }
}

// How often the hands reached each corner.
struct Corners {
  int complete = 0;
  int ready = 0;
  int far = 0;
  int short_of_copies = 0;  // A fifth copy would have changed the answer.
  int short_of_suit = 0;    // So would dropping min_suit_tiles.
};

void NoteCorners(const Rules& rules, const PlainHand& hand, Distance sets,
                 Corners& corners) {
  corners.ready += sets.missing == 1;
  corners.far += sets.missing > 3;
  Rules other = rules;
  // Allows a fifth copy if the room does not, and the other way about.
  other.jing = CountWildKinds(rules) == 0 || !rules.fifth_copies;
  other.wild_tiles = 0;
  other.fifth_copies = true;
  corners.short_of_copies += BruteDistance(other, hand, Goal::kSets) != sets;
  if (rules.min_suit_tiles == 0) return;
  other = rules;
  other.min_suit_tiles = 0;
  corners.short_of_suit += BruteDistance(other, hand, Goal::kSets) != sets;
}

void CheckHand(const Room& room, const LoneHand& hand, Random& random,
               Corners& corners) {
  const KindSet wild_kinds = room.WildKinds(hand.indicator);
  HandAnalysis analysis(room, Hand(hand.tiles, hand.melds, wild_kinds));
  const Tile looked_at = RandomTileOf(hand.tiles, random);
  // Now() comes last, as it may refine what AfterDiscard() starts from.
  for (const Tile tile : SetBits(hand.tiles.kinds())) {
    const LoneHand after = {hand.tiles.Without(tile), hand.melds,
                            hand.indicator};
    const Outlook outlook = analysis.AfterDiscard(tile);
    CheckOutlook(room, after, outlook, analysis.WinAfterDiscard(tile));
    if (outlook.win.missing == 1) {
      EXPECT_TRUE(HandOutline(after.tiles, wild_kinds).MayBeReady(room))
          << HandText(after);
      EXPECT_TRUE(HandOutline(hand.tiles, wild_kinds).MayBeReady(room, 1))
          << HandText(hand);
    }
    HandAnalysis afresh(room, Hand(after.tiles, after.melds, wild_kinds),
                        /*for_discards=*/false);
    EXPECT_EQ(Text(afresh.WinNow()), Text(outlook.win)) << HandText(after);
    // With melds the search is short enough to repeat for every discard.
    if (tile != looked_at && hand.melds.empty()) continue;
    CheckWaits(room, after, outlook.win);
    NoteCorners(room.rules(), {after.tiles, after.melds, wild_kinds},
                outlook.sets, corners);
  }
  const Outlook now = analysis.Now();
  CheckOutlook(room, hand, now, analysis.WinNow());
  EXPECT_EQ(WinsOnDraw(room, hand.tiles, hand.melds, wild_kinds),
            now.win.missing == 0)
      << HandText(hand);
  corners.complete += now.win.missing == 0;
}

void CheckRoom(std::string_view rules, int hands) {
  const Room& room = RoomOf(rules);
  Random random(room.rules().tiles + hands);
  Corners corners;
  for (int i = 0; i < WithEffort(hands) && !testing::Test::HasFailure(); ++i) {
    // Every other hand has 0-2 wild tiles, as most in play do.
    const int wilds = i / 2 %
                      std::min(i % 2 == 0 ? 9 : 3,
                               kCopies * CountWildKinds(room.rules()) + 1);
    const int changes = random.Below(4) == 0 ? 14 : random.Below(4);
    CheckHand(room, RandomHand(room, wilds, changes, random), random, corners);
  }
  EXPECT_GT(corners.complete, 0);
  EXPECT_GT(corners.ready, 0);
  EXPECT_GT(corners.far, 0);
  EXPECT_GT(corners.short_of_copies, 0);
  EXPECT_EQ(corners.short_of_suit > 0, room.rules().min_suit_tiles > 0);
}

TEST(OutlookTest, MatchesBruteForceOnTheFullSet) { CheckRoom("ningdu", 100); }

TEST(OutlookTest, MatchesBruteForceWhenChowsUseUpCopies) {
  CheckRoom(R"({"preset": "ningdu", "chow": true})", 120);
}

TEST(OutlookTest, MatchesBruteForceOn84TilesWithTheEightTileRule) {
  CheckRoom("hefei", 80);
}

TEST(OutlookTest, MatchesBruteForceWithMeldsAndTheEightTileRule) {
  CheckRoom(R"({"preset": "xian", "jing": false})", 40);
}

TEST(OutlookTest, MatchesBruteForceWithUpToEightWildTiles) {
  CheckRoom("xian", 18);
}

TEST(OutlookTest, MatchesBruteForceWithWildTilesOn84Tiles) {
  CheckRoom(R"({"preset": "xian", "tiles": "2345678m 2345678p 2345678s"})", 54);
}

TEST(OutlookTest, MatchesBruteForceWithWildTilesAndNoSuitRule) {
  CheckRoom(R"({"preset": "ningdu", "jing": true})", 54);
}

TEST(OutlookTest, MatchesBruteForceOnTwoSuitsWithALongerSuitRule) {
  CheckRoom(R"({"preset": "xian", "tiles": "123456789m 2345678s E C",
                "jing": false, "min_suit_tiles": 11})",
            54);
}

TEST(OutlookTest, MatchesBruteForceWithWildTilesThatMakeNoFifthCopy) {
  CheckRoom("hongzhong", 60);
}

TEST(OutlookTest, MatchesBruteForceWithA258Pair) {
  CheckRoom(R"({"preset": "shaanxi", "pair_258": true, "chow": true})", 100);
}

TEST(OutlookTest, MatchesBruteForceWithThirteenOrphansAndAWildTile) {
  CheckRoom(
      R"({"preset": "shaanxi", "thirteen_orphans": true, "wild_tiles": "P", "pair_258": true})",
      60);
}

TEST(OutlookTest, MatchesBruteForceWithAVoidSuit) {
  const Room& room = RoomOf("sichuan");
  Random random;
  int changed = 0;
  for (int i = 0; i < WithEffort(150) && !HasFailure(); ++i) {
    const LoneHand hand = RandomHand(room, 0, random.Below(4), random);
    const KindSet void_kinds = GroupKinds(random.Below(kSuits));
    if ((hand.melds.Tiles().kinds() & void_kinds) != 0) continue;
    const Tile tile = RandomTileOf(hand.tiles, random);
    const PlainHand plain(hand.tiles.Without(tile), hand.melds, 0);
    const auto brute = [&](KindSet kinds) {
      return Best(BruteDistance(room.rules(), plain, Goal::kSets, kinds),
                  BruteDistance(room.rules(), plain, Goal::kSevenPairs, kinds));
    };
    HandAnalysis analysis(room, Hand(hand.tiles, hand.melds, 0, void_kinds));
    EXPECT_EQ(Text(analysis.WinAfterDiscard(tile)), Text(brute(~void_kinds)))
        << HandText(hand);
    changed += brute(~void_kinds) != brute(kAllKinds);
  }
  EXPECT_GT(changed, 20);
}

TEST(OutlookTest, MatchesBruteForceAroundTheSeatsOwnMelds) {
  for (const std::string_view rules :
       {R"({"preset": "ningdu", "chow": true})",
        R"({"preset": "xian", "jing": false})"}) {
    const Room& room = RoomOf(rules);
    Random random;
    Corners corners;
    for (int hands = 0; hands < WithEffort(400) && !HasFailure();) {
      const LoneHand hand = RandomHand(room, 0, 1 + random.Below(4), random);
      const KindSet melded = hand.melds.Tiles().kinds();
      if (hand.melds.size() < 2 || hand.tiles.CountIn(melded) == 0) continue;
      CheckHand(room, hand, random, corners);
      ++hands;
    }
    EXPECT_GT(corners.short_of_copies, 100);
  }
}

Distance WinDistance(std::string_view rules, std::string_view tiles,
                     std::string_view melds = "",
                     std::string_view indicator = "") {
  const Room& room = RoomOf(rules);
  return HandAnalysis(room, Hand(BagOf(tiles), MeldsOf(melds),
                                 room.WildKinds(TileOf(indicator))))
      .WinNow();
}

TEST(OutlookTest, NineGatesWaitsOnEveryRank) {
  EXPECT_EQ(Text(WinDistance("ningdu", "1112345678999m")),
            "1 from 1m 2m 3m 4m 5m 6m 7m 8m 9m");
}

TEST(OutlookTest, AWaitOnAFifthCopyIsNotReady) {
  EXPECT_EQ(WinDistance("ningdu", "1111m 234p 567p 789s").missing, 2);
  EXPECT_EQ(WinDistance("ningdu", "E 234p 567p 789s", "pung E").missing, 2);
  EXPECT_EQ(WinDistance("ningdu", "13m 55p 567s 789s", "kong 2m").missing, 2);
}

TEST(OutlookTest, AJingCanBeTheFifthCopy) {
  EXPECT_EQ(Text(WinDistance("xian", "1111m 234p 567p 789p", "", "C")),
            "1 from C F");
}

TEST(OutlookTest, ACompleteShapeNeedsEightOfASuit) {
  EXPECT_EQ(WinDistance("hefei", "234m 567m 88m 555p 234s").missing, 0);
  EXPECT_EQ(WinDistance("hefei", "234m 567m 88p 555p 234s").missing, 2);
}

TEST(OutlookTest, ThreeHonourMeldsRuleOutEightOfASuit) {
  EXPECT_EQ(WinDistance("xian", "1234m", "pung E, pung S, pung W", "C"),
            Distance{});
}

}  // namespace
}  // namespace zimo
