// A request is read as it was meant, or refused.

#include "env/query/request.h"

#include <string>
#include <string_view>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/answer.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

// Complete, with a pung: a win after a draw, and not after the pung.
constexpr std::string_view kComplete = R"({"rules": "hongzhong", "seat": 0,
    "tiles_left": 40, "hand": "123m 456m 55s 678s",
    "seats": [{"melds": ["pung 9p"], "discards": "1s"}, {}, {}, {}]})";

// Seat 1 may win on 9p, which counts 0 fan.
constexpr std::string_view kOffered = R"({"rules": "sichuan", "seat": 1,
    "tiles_left": 2, "hand": "234m 55m 123456p 78p",
    "seats": [{"discards": "9p", "void": "s"}, {"void": "s"}, {"void": "m"},
              {"void": "p"}], "offer": {"seat": 0, "tile": "9p"}})";

Json With(std::string_view base, std::string_view changes) {
  Json json = Must(ParseJson(base));
  json.update(Must(ParseJson(Cat("{", changes, "}"))));
  return json;
}

StatusOr<bool> Wins(const Json& request) {
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        PositionFromJson(room, request));
  return position.by_rules().Has(Action::Win());
}

StatusOr<bool> Wins(std::string_view base, std::string_view changes) {
  return Wins(With(base, changes));
}

std::string TileCodesFrom(int first) {
  Json codes;
  for (int tile = 0; tile < kKinds; ++tile) codes.push_back(first + tile);
  return Cat(R"("tile_codes": )", PrintJson(codes), ", ");
}

TEST(MissingDrawTest, IsAskedForWhereItDecidesAWin) {
  for (const char* unset : {"", R"("drawn": "")", R"("drawn": 0)"}) {
    EXPECT_TRUE(Refused(Wins(kComplete, unset), "drawn: is needed"));
  }
  EXPECT_TRUE(Refused(AnswerScore(With(kComplete, "")), "drawn: is needed"));
  EXPECT_TRUE(Must(Wins(kComplete, R"("drawn": "8s")")));
  EXPECT_TRUE(Must(Wins(kComplete, R"("hand": "123456m 55s 67s + 8s")")));
  EXPECT_FALSE(Must(Wins(kComplete, R"("after_call": true)")));
  EXPECT_FALSE(Must(Wins(kComplete, R"("hand": "123m 456m 55s 679s")")));
  EXPECT_EQ(Must(AnswerHint(With(kComplete, "")))["shanten"], -1);
}

TEST(MissingDrawTest, TheHostsListSettlesIt) {
  EXPECT_TRUE(Must(Wins(kComplete, R"("legal": ["win", "pass"])")));
  EXPECT_FALSE(Must(Wins(kComplete, R"("legal": ["discard 1m"])")));
}

TEST(MissingDrawTest, IsAskedForWhereItDecidesAKongOrAValueOrADiscard) {
  const Json kong = With(kComplete, R"("hand": "123m 456m 55s 67s 9p")");
  EXPECT_TRUE(Refused(Wins(kong), "whether a kong may be made"));
  EXPECT_TRUE(IsOk(AnswerScore(kong)));
  // A single wait is worth more.
  EXPECT_TRUE(Refused(Wins(kComplete, R"("rules": "hefei", "tiles_left": 10,
      "hand": "234m 345m 678m 55s 678s",
      "seats": [{"discards": "2s"}, {}, {}, {}])"),
                      "what the win counts"));
  const Json locked = With(kOffered, R"("rules": "sichuan:blood_flow=true",
      "offer": null, "hand": "234m 55m 123456p 78p 1m",
      "seats": [{"void": "s"}, {"void": "s", "state": "locked"}, {"void": "m"},
                {"void": "p"}])");
  EXPECT_TRUE(Refused(Wins(locked), "a locked hand"));
  EXPECT_TRUE(Refused(AnswerHint(locked), "a locked hand"));
}

TEST(MissingDrawTest, AfterCallMustBePossible) {
  EXPECT_TRUE(Refused(Wins(kComplete, R"("after_call": true, "drawn": "8s")"),
                      "after_call: it cannot come with drawn"));
  EXPECT_TRUE(Refused(Wins(kComplete, R"("after_call": true,
      "seats": [{"melds": ["kong 9p"]}, {}, {}, {}])"),
                      "has no chow or pung"));
}

TEST(RequestTest, APassedWinOfZeroBarsNothingUnlessBarred) {
  for (const char* unset : {R"("passed_win": 0)", R"("passedWin": "0")",
                            R"("passed_win": 0, "barred": false)"}) {
    EXPECT_TRUE(Must(Wins(kOffered, unset))) << unset;
  }
  for (const char* bar : {R"("barred": true)", R"("passed_win": 1)",
                          R"("barred": 1, "passed_win": 0)"}) {
    EXPECT_FALSE(Must(Wins(kOffered, bar))) << bar;
  }
  EXPECT_TRUE(Must(Wins(kComplete, R"("drawn": "8s", "passed_win": 0)")));
  EXPECT_TRUE(Refused(Wins(kComplete, R"("barred": true)"), "no such bar"));
}

TEST(RequestTest, EveryOptionalFieldMayBeZeroEmptyOrNull) {
  for (const char* zero : {"0", R"("0")", R"("")", "[]", "{}", "null"}) {
    Json request = With(kComplete, R"("drawn": "8s")");
    for (const char* name : {"seat",       "dealer",          "streak",
                             "after_call", "offer",           "legal",
                             "indicator",  "lower_indicator", "indicator_taken",
                             "jing_roll",  "replacement",     "dealer_followed",
                             "no_pung",    "no_kong",         "barred",
                             "passed_win", "opening",         "exchange_to",
                             "given",      "received",        "tile_codes"}) {
      request[name] = Must(ParseJson(zero));
    }
    for (const char* name : {"melds", "discards", "fed_by", "from_draw", "void",
                             "state", "won_on"}) {
      request["seats"][1][name] = Must(ParseJson(zero));
    }
    request["seats"][2] = nullptr;
    EXPECT_TRUE(Must(Wins(request))) << zero;
  }
}

TEST(RequestTest, TilesLeftMayBeLeftOutOnlyOnceTheWallIsEmpty) {
  Json request = With(kOffered, R"("tiles_left": null)");
  request["seats"][1]["discards"] = "111122223333444455556666777s";
  request["seats"][2]["discards"] = "788889999s 1111666677778888m";
  request["seats"][3]["discards"] = "99m";
  EXPECT_TRUE(Refused(Wins(request), "tiles_left: is missing"));
  request["seats"][3]["discards"] = "999m";
  EXPECT_TRUE(Must(Wins(request)));
}

TEST(RequestTest, ANearMissIsAnErrorWithTheSuggestion) {
  const struct {
    std::string_view changes, words;
  } cases[] = {
      {R"("drawnTile": "8s")", "'drawnTile'; did you mean drawn?"},
      {R"("last_draw": "8s")", "did you mean drawn?"},
      {R"("drawnTile": null)", "did you mean drawn?"},
      {R"("takeWin": true)", "did you mean take_wins?"},
      {R"("legalActions": ["win"])", "did you mean legal?"},
      {R"("dealer_seat": 2)", "did you mean dealer?"},
      {R"("seat": null, "seat_id": 2)", "did you mean seat?"},
      {R"("rules": null, "rule": "xian")", "did you mean rules?"},
      {R"("seats": [{}, {"voidSuit": "m"}])",
       "seats[1]: unknown field 'voidSuit'; did you mean void?"},
      {R"("offer": {"tile": "1s", "robbed": true})",
       "offer: unknown field 'robbed'; did you mean robbing?"},
      {R"("melds": ["pung 9p"])", "it belongs in an entry of seats"},
      {R"("afterKong": true)", "it belongs in offer"},
      {R"("tilesLeft": 41)", "tiles_left: is given again as 'tilesLeft'"},
  };
  for (const auto& bad : cases) {
    EXPECT_TRUE(Refused(Wins(kComplete, bad.changes), bad.words));
  }
  constexpr std::string_view kHand =
      R"({"rules": "xian", "hand": "123456789m 234p 55s"})";
  EXPECT_TRUE(Refused(AnswerHint(With(kHand, R"("meld": [])")), "mean melds?"));
  EXPECT_TRUE(Refused(AnswerHint(With(kHand, R"("seatz": 1)")), "mean seat"));
  EXPECT_TRUE(Refused(AnswerScore(With(kHand, R"("selfDraw": true)")), "how"));
  EXPECT_TRUE(Refused(AnswerToRecord({{"dealr", 1}}, Json::object()),
                      "did you mean dealer?"));
}

TEST(RequestTest, AHostsOwnFieldsAreListedAndNoError) {
  for (const char* name :
       {"table_id",  "requestId",   "_id",     "uid",     "timestamp",
        "time",      "room",        "round",   "hand_id", "hand_number",
        "seat_wind", "dealer_name", "deal_id", "openId",  "received_at",
        "log_level", "user_agent",  "label",   "scores",  "players",
        "trace",     "type",        "seq",     "stats",   "备注",
        ""}) {
    Json request = With(kComplete, R"("drawn": "8s")");
    request[name] = 1;
    const StatusOr<Json> answer = AnswerScore(request);
    ASSERT_TRUE(IsOk(answer));
    EXPECT_EQ(answer->at("ignored_fields"), Json::array({name}));
  }
  EXPECT_TRUE(Must(Wins(kComplete, R"("drawn": "8s", "seats": [{"seat": 0,
      "melds": ["pung 9p"], "score": 5, "status": "away"}, {}, {}, {}])")));
}

TEST(RequestTest, TileNumbersNeedTheHostsCodes) {
  constexpr std::string_view kNumbered = R"("drawn": 26,
      "hand": [1, 2, 3, 4, 5, "6", 23, 23, 24, "7s", 26], "seats": [{"melds": )";
  for (const char* meld : {R"("pung 18")", R"("18 18 18")", "[18, 18, 18]"}) {
    const std::string fields = Cat(kNumbered, "[", meld, "]}, {}, {}, {}]");
    EXPECT_TRUE(Must(Wins(kComplete, TileCodesFrom(1) + fields)));
    EXPECT_TRUE(Refused(Wins(kComplete, fields), "--tile-codes"));
  }
  const Json listed = With(kComplete, TileCodesFrom(1) + R"("legal": [
      "discard 1", {"action": "discard", "tile": 2},
      {"action": "win", "tile": 0}, "void 10"])");
  EXPECT_EQ(
      ActionsText(Must(SnapshotFromJson(listed)).legal.value_or(ActionSet())),
      "discard 1m, discard 2m, win, void p");
  EXPECT_TRUE(Refused(Wins(kComplete, TileCodesFrom(1) + R"("drawn": 99)"),
                      "drawn: no tile has the number 99"));
  EXPECT_TRUE(Refused(Wins(kComplete, R"("tile_codes": [1, 2])"), "34"));
}

TEST(RequestTest, ATileNumberedZeroIsRealWhereItCanBe) {
  const std::string codes = TileCodesFrom(0);
  EXPECT_TRUE(Must(Wins(kComplete, codes + R"("drawn": 0, "indicator": 0)")));
  EXPECT_TRUE(Refused(
      Wins(kComplete, codes + R"("drawn": 0, "hand": "234m 456m 55s 678s")"),
      "drawn: is needed"));
  EXPECT_TRUE(Must(Wins(kOffered, codes + R"("drawn": 0, "offer": {},
      "hand": "23m 55m 123456789p", "seats": [{"discards": [0], "void": "s"},
      {"void": "s"}, {"void": "m"}, {"void": "p"}])")));
}

TEST(RequestTest, ARulesObjectMayBeInCamelCase) {
  EXPECT_EQ(RoomOf(R"({"formatVersion": 1, "preset": "sichuan", "cap": "4",
                "bloodFlow": true, "pair258": true, "minValue": 1,
                "kongPayments": {"direct": "5"}})")
                .rules(),
            RoomOf(R"({"preset": "sichuan", "cap": 4, "blood_flow": true,
                "pair_258": true, "min_value": 1,
                "kong_payments": {"direct": 5}})")
                .rules());
}

TEST(StoredSnapshotTest, Format1KeepsItsMeaning) {
  const Snapshot barred =
      Must(SnapshotFromStoredJson(With(kOffered, R"("passed_win": 0)")));
  EXPECT_EQ(barred.passed_win, 0);
  EXPECT_TRUE(Must(SnapshotFromStoredJson(With(kComplete, ""))).after_call);
  const Json no_call = With(kComplete, R"("hand": "123456m 999p 55s 687s",
      "seats": [{}, {}, {}, {}])");
  EXPECT_EQ(TileText(Must(SnapshotFromStoredJson(no_call)).drawn), "7s");
}

TEST(StoredSnapshotTest, ANewOneIsReadAsItWasGiven) {
  const Rules& rules = RoomOf("hongzhong").rules();
  const Snapshot given =
      Must(SnapshotFromJson(With(kComplete, R"("legal": ["win"])")));
  Json stored = SnapshotToStoredJson(rules, given);
  EXPECT_EQ(SnapshotToJson(rules, Must(SnapshotFromStoredJson(stored))),
            SnapshotToJson(rules, given));
  stored["format_version"] = 3;
  EXPECT_TRUE(Refused(SnapshotFromStoredJson(stored), "a newer Zimo"));
}

}  // namespace
}  // namespace zimo
