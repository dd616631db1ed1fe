// `score`, `hint` and snapshots, through their JSON.

#include <string>
#include <string_view>

#include "base/json.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

Json Merged(std::string_view base, std::string_view changes) {
  Json json = Must(ParseJson(base));
  json.update(Must(ParseJson(Cat("{", changes, "}"))));
  return json;
}

StatusOr<Json> ScoreWith(std::string_view changes) {
  return AnswerScore(Merged(R"({"rules": "xian", "indicator": "C",
      "hand": "12346m C 99m 234p 67s", "tile": "8s"})",
                            changes));
}

TEST(ScoreQueryTest, ListsItemsGroupsAndWhatWildTilesStoodFor) {
  const Json answer = Must(ScoreWith(R"("id": "a")"));
  EXPECT_EQ(PrintJson(answer),
            R"({"id":"a","wins":true,"value":15,)"
            R"("items":[{"name":"win","label":"胡牌","value":15}],)"
            R"("groups":["1m 2m 3m","4m 5m 6m","9m 9m","2p 3p 4p","6s 7s 8s"],)"
            R"("wilds_as":"5m","working":[{"step":"value","result":15}]})");
}

TEST(ScoreQueryTest, BadHandsAreRefusedWithTheCause) {
  const struct {
    std::string_view changes, words;
  } cases[] = {
      {R"("hand": "123m")", "has 3 tiles, but with 0 melds it needs 13"},
      {R"("hand": "11111m")", "five or more of 1m"},
      {R"("hand": "8888s 123456789m")", "tile: five or more of 8s"},
      {R"("hand": "11m 23456789p", "melds": ["pung 1m"])", "five or more"},
      {R"("tile": null)", "tile: is missing"},
      {R"("rules": null)", "rules: is missing"},
      {R"("rules": "ningdu")", "indicator: these rules have no jing"},
      {R"("rules": "hefei", "indicator": null)", "1m is not in"},
      {R"("rules": "ningdu", "indicator": null, "melds": ["chow 1s"])",
       "do not allow chow 1s"},
      {R"("how": ["luck"])", "unknown word 'luck'; choose from self_draw"},
      {R"("how": ["rob", "sea"])", "rob is not a self-draw"},
      {R"("how": ["heavenly", "earthly"])", "heavenly is the dealer's"},
      {R"("how": ["earthly", "last"])", "a first draw cannot be"},
      {R"("how": ["replacement"])", "a replacement needs a kong"},
      {R"("how": ["rob"], "tile": "9m")", "a robbed kong has all four 9m"},
      {R"("hand": "12346m C 99m 234p 67s + 5s")", "has 5s after its +"},
  };
  for (const auto& bad : cases) {
    EXPECT_TRUE(Refused(ScoreWith(bad.changes), bad.words));
  }
}

TEST(ScoreQueryTest, TheWinningTileAndMeldsMayBeWrittenInTheHand) {
  const Json usual =
      Must(ScoreWith(R"("hand": "46m C 99m 234p 67s", "melds": ["pung 1m"])"));
  for (const char* hand :
       {"[111m] 46m C 99m 234p 67s + 8s", "46m C 99m 234p 67s 8s (碰 一万)"}) {
    EXPECT_EQ(Must(ScoreWith(Cat(R"("tile": null, "hand": ")", hand, "\""))),
              usual);
  }
}

Json HintFor(std::string_view fields) {
  return Must(AnswerHint(Merged(R"({"rules": "ningdu"})", fields)));
}

TEST(HintQueryTest, AReadyHandGetsItsWaitsWithCopiesAndValues) {
  EXPECT_EQ(
      PrintJson(HintFor(R"("hand": "1112m 555p 777s", "melds": ["pung E"])")),
      R"({"shanten":0,"shanten_by_shape":{"sets":0},"accepts":"2m 3m",)"
      R"("unseen":7,"waits":[)"
      R"({"tile":"2m","unseen":3,"value":6,"discard_value":0},)"
      R"({"tile":"3m","unseen":4,"value":2,"discard_value":0}],)"
      R"("discards":[],"routes":[)"
      R"({"name":"plain","label":"小胡","value":2,"shanten":0,)"
      R"("accepts":"2m 3m","unseen":7},)"
      R"({"name":"all_pungs","label":"碰碰胡","value":6,"shanten":0,)"
      R"("accepts":"2m","unseen":3}]})");
}

TEST(HintQueryTest, AFullHandGetsEachDiscardBestFirst) {
  const Json hint = HintFor(R"("hand": "123456789m 11p 45s E")");
  EXPECT_EQ(PrintJson(hint.at("shanten_by_shape")),
            R"({"sets":0,"seven_pairs":5})");
  EXPECT_EQ(hint.at("discards").size(), 13);
  EXPECT_EQ(PrintJson(hint.at("discards").at(0)),
            R"({"tile":"E","shanten":0,"accepts":"3s 6s","unseen":8})");
}

// Seat 1 may pung the dealer's 5m.
constexpr std::string_view kSnapshot = R"({
    "rules": "ningdu", "seat": 1, "tiles_left": 70,
    "hand": "55m 123456789p 46s",
    "seats": [{"discards": "5s 5m"}, {}, {"melds": ["pung E"]}, {}],
    "offer": {"seat": 0, "tile": "5m"}})";

// The actions allowed, and then those that can be played.
StatusOr<std::string> ActionsWith(std::string_view changes) {
  const Json json = Merged(kSnapshot, changes);
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(json));
  ZIMO_ASSIGN_OR_RETURN(const Snapshot snapshot, SnapshotFromJson(json));
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        Position::From(room, snapshot));
  return Cat(ActionsText(position.allowed()), " / ",
             ActionsText(position.view().legal()));
}

TEST(SnapshotTest, LegalActionsFollowFromItUnlessTheHostListsThem) {
  EXPECT_EQ(Must(ActionsWith("")), "pung 5m, pass / pung 5m, pass");
  EXPECT_EQ(Must(ActionsWith(R"("legal": [])")), Must(ActionsWith("")));
  EXPECT_EQ(Must(ActionsWith(R"("no_pung": "5m")")), "pass / pass");
  EXPECT_EQ(Must(ActionsWith(R"("legal": ["win", "pung 1s"])")),
            "pung 1s, win / win");
}

TEST(SnapshotTest, ASeatCannotRobItsOwnDiscard) {
  constexpr std::string_view kOffer =
      R"("offer": {"seat": 2, "tile": "5s", "robbing": true}, "seats": )";
  EXPECT_EQ(Must(ActionsWith(Cat(kOffer, R"([{"discards":"5s"},{},{},{}])"))),
            "win, pass / win, pass");
  EXPECT_EQ(Must(ActionsWith(Cat(kOffer, R"([{},{"discards":"5s"},{},{}])"))),
            "pass / pass");
}

TEST(SnapshotTest, AHintCountsTheTablesTilesAsSeen) {
  EXPECT_EQ(PrintJson(Must(AnswerHint(Merged(kSnapshot, ""))).at("waits")),
            R"([{"tile":"5s","unseen":3,"value":2,"discard_value":0}])");
}

TEST(SnapshotTest, ImpossibleOnesAreRefusedWithTheField) {
  const struct {
    std::string_view changes, words;
  } cases[] = {
      {R"("seat": 4)", "seat: must be"},
      {R"("streak": -1)", "streak: must be"},
      {R"("tiles_left": 83)", "tiles_left: must be from 0 to 82"},
      {R"("tiles_left": null)", "tiles_left: is missing"},
      {R"("hand": "55m")", "hand: has 2 tiles"},
      {R"("hand": "5555m 123456789p")", "hand: five or more of 5m"},
      {R"("hand": "123456789m 123456p")", "14 is the most"},
      {R"("drawn": "5m")", "offer: it cannot come with drawn"},
      {R"("offer": null, "drawn": "N", "hand": "555m 123456789p 46s")",
       "drawn: N must be in the hand"},
      {R"("offer": {"seat": 1, "tile": "5m"})", "the seat's own tile"},
      {R"("offer": {"seat": 0, "tile": "5s"})", "must be the last of seat 0"},
      {R"("offer": {"seat": 3, "tile": "E", "robbing": true})", "to be robbed"},
      {R"("indicator": "C")", "indicator: these rules have no jing"},
      {R"("rules": "xian")", "indicator: these rules have jing"},
      {R"("rules": "ningdu:players=3")", "seats: has 4 entries"},
      {R"("rules": "hefei")", "seats[2]: melds: these rules do not allow"},
      {R"("seats": [{"discards": "EEEEE"}, {}, {}, {}])",
       "seats[0]: discards: five or more of E"},
      {R"("seats": [{"discards": "5m", "from_draw": [true, false]}])",
       "from_draw: has 2 entries, not 1"},
      {R"("seats": [{"melds": ["pung E"], "fed_by": [9]}])", "fed_by"},
      {R"("seats": [{}, {}, {}, {}, {}])", "4 is the most"},
      {R"("legal": ["fold"])", "legal: 'fold' is not an action"},
  };
  for (const auto& bad : cases) {
    EXPECT_TRUE(Refused(ActionsWith(bad.changes), bad.words));
  }
}

}  // namespace
}  // namespace zimo
