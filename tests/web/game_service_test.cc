#include "web/game_service.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/json.h"
#include "env/query/json_fields.h"
#include "env/table/record.h"
#include "gtest/gtest.h"
#include "logs/log_writer.h"
#include "tests/support/must.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "web/site.h"

namespace zimo {
namespace {

class GameServiceTest : public testing::Test {
 protected:
  Json Open(const Json& request = Json::object()) {
    return Must(service_.Answer("open", request));
  }
  StatusOr<Json> Send(std::string_view call, const Json& state,
                      const Json& action = nullptr) {
    return service_.Answer(call, {{"table", state["table"]},
                                  {"move", state["move"]},
                                  {"action", action}});
  }
  Json FollowAdvice(Json state) {
    while (state.contains("choices")) {
      state = Must(Send("play", state, state["choices"][0]["action"]));
    }
    return state;
  }
  Json ReviewFile(const Json& hand) {
    const Json upload = Must(service_.Upload(PrintJson(hand)));
    return Must(
        service_.Answer("review", {{"file", upload["file"]}, {"hand", 1}}));
  }
  HttpResponse Request(const std::string& path, const std::string& host,
                       const std::string& origin = "",
                       const std::string& type = "application/json",
                       std::string_view body = "{}") {
    return AnswerSiteRequest(
        service_, {path,
                   {{"host", host}, {"origin", origin}, {"content-type", type}},
                   body});
  }

  GameService service_{
      {.rules = RoomOf(R"({"preset":"hefei","hands_per_match":3})").rules(),
       .agent = "greedy",
       .seed = 7,
       .max_tables = 3}};
};

TEST_F(GameServiceTest, AHandOfEachPresetEndsInARecordThatReplays) {
  for (const char* rules :
       {"ningdu:players=3", "xian", "hefei",
        "sichuan:exchange=true,blood_flow=true", "hongzhong", "shaanxi",
        "xueliu", "guizhou", "shanxi", "nanchang"}) {
    const Json end = FollowAdvice(Open({{"rules", rules}, {"level", 2}}));
    const Json& record = end["record"];
    EXPECT_EQ(record["rules"], rules);
    EXPECT_EQ(Must(AnswerReplay(record))["scores"], record["scores"]);
    EXPECT_EQ(end["frames"].back()["seats"][0]["score"], record["scores"][0]);
  }
}

TEST(GameServiceSetupTest, ARoomThatTheControlsCannotMakeIsCustom) {
  const auto custom = [](const char* rules) {
    GameService service({.rules = RoomOf(rules).rules(), .agent = "greedy"});
    return Must(service.Answer("setup", Json::object()))["start"]["custom"];
  };
  EXPECT_EQ(custom("sichuan:exchange=true,self_draw=add_fan"), false);
  EXPECT_EQ(custom("xian:base_points=7"), false);
  EXPECT_EQ(custom("sichuan:hidden_kongs=true"), true);
  EXPECT_EQ(custom("ningdu:base_points=7"), true);
  EXPECT_EQ(custom("ningdu:bonus_tiles=8"), true);
}

TEST_F(GameServiceTest, HandsFollowTheDealerRuleAndAMatchKeepsTotals) {
  Json state = Open();
  std::vector<int> totals(4);
  for (int hand = 2; hand <= 3; ++hand) {
    const Json end = FollowAdvice(state);
    const Json& record = end["record"];
    for (int seat = 0; seat < 4; ++seat) {
      totals[seat] += record["scores"][seat].get<int>();
    }
    state = Must(Send("next", end));
    EXPECT_EQ(state["hand"], hand);
    EXPECT_EQ(state["totals"], Json(totals));
    EXPECT_EQ(state["frames"][0]["dealer"], record["next_dealer"]);
    EXPECT_EQ(state["frames"][0]["streak"], record["next_streak"]);
  }
  EXPECT_NE(totals, std::vector<int>(4));
  state = Must(Send("next", FollowAdvice(state)));
  EXPECT_EQ(state["hand"], 1);
  EXPECT_EQ(state["totals"], Json({0, 0, 0, 0}));
}

TEST_F(GameServiceTest, BadOrRepeatedRequestsChangeNothing) {
  const Json first = Open();
  EXPECT_TRUE(Refused(Send("play", first, "pung E"), "is illegal"));
  EXPECT_TRUE(Refused(Send("play", first, "dance"), "action"));
  EXPECT_TRUE(Refused(Send("play", first), "action"));
  EXPECT_TRUE(Refused(Send("next", first), "not over"));
  EXPECT_TRUE(Refused(Send("undo", first), "unknown call"));
  EXPECT_TRUE(Refused(service_.Answer("open", {{"level", 6}}), "level"));
  EXPECT_TRUE(
      Refused(service_.Answer("open", {{"rules", "mars"}}), "unknown preset"));
  for (const std::string_view call : GameService::kCalls) {
    EXPECT_TRUE(Refused(service_.Answer(call, Json::array()), "object"));
  }
  EXPECT_EQ(Must(Send("table", first)), first);

  const Json& action = first["choices"][0]["action"];
  const Json second = Must(Send("play", first, action));
  EXPECT_NE(second, first);
  EXPECT_EQ(Must(Send("play", first, action)), second);
  EXPECT_TRUE(Refused(Send("play", FollowAdvice(second), "pass"), "is over"));
}

TEST_F(GameServiceTest, ClosesTheTableUnusedTheLongest) {
  const std::vector<Json> tables = {Open(), Open(), Open()};
  Must(Send("table", tables[0]));
  const Json fourth = Open();
  EXPECT_TRUE(Refused(Send("table", tables[1]), "closed"));
  EXPECT_EQ(Must(Send("setup", tables[1]))["table_is_open"], false);

  EXPECT_TRUE(IsOk(Send("table", fourth)));
  EXPECT_EQ(Must(Send("setup", tables[0]))["table_is_open"], true);
  EXPECT_TRUE(IsOk(Send("table", tables[2])));
}

TEST_F(GameServiceTest, AReviewMarksJustWhereThePlayerLeftTheAdvice) {
  Json state = Open({{"rules", "xian"}});
  std::vector<Json> advice;
  std::vector<bool> strayed;
  while (state.contains("choices")) {
    const Json choices = advice.emplace_back(state["choices"]);
    strayed.push_back(strayed.size() % 3 == 0);
    state =
        Must(Send("play", state,
                  (strayed.back() ? choices.back() : choices[0])["action"]));
  }
  const Json review = Must(service_.Answer("review", state["record"]));
  ASSERT_EQ(review["steps"].size(), state["record"]["actions"].size());
  std::vector<Json> opinions;
  std::vector<bool> marked;
  for (const Json& step : review["steps"]) {
    for (const Json& seat : step["frame"]["seats"]) {
      EXPECT_TRUE(seat.contains("hand"));
    }
    if (step["seat"] != 0) continue;
    opinions.push_back(step["choices"]);
    marked.push_back(step["mistake"]);
  }
  EXPECT_EQ(opinions, advice);
  EXPECT_EQ(marked, strayed);
  EXPECT_EQ(review["end"], state["frames"].back());

  GameService with_values(
      {.rules = RoomOf("xian").rules(), .agent = "pretrained"});
  const Json valued = Must(with_values.Answer("review", state["record"]));
  int real_losses = 0;
  int close_choices = 0;
  for (const Json& step : valued["steps"]) {
    ASSERT_TRUE(step["choices"][0].contains("points"));
    const Json& choices = step["choices"];
    const auto played = std::ranges::find_if(choices, [&](const Json& choice) {
      return choice["action"] == step["played"];
    });
    const double behind =
        choices[0]["points"].get<double>() - (*played)["points"].get<double>();
    if (step["mistake"] == true) {
      ++real_losses;
      EXPECT_NEAR(step["lost"], behind, 1e-3);
      EXPECT_GT(behind, 0.05);
    } else if (played != choices.begin()) {
      ++close_choices;
      EXPECT_LT(step["lost"], 2);
    }
  }
  EXPECT_GT(real_losses, 0);
  EXPECT_GT(close_choices, 0);

  // The same hand as a server's log, whole and then cut short.
  const Room room = Must(ReadRoom(state["record"]));
  Json log = RecordToLog(room, Must(RecordFromJson(room, state["record"])));
  const Json whole = ReviewFile(log);
  EXPECT_EQ(whole["record"], log);
  EXPECT_EQ(whole["result"], state["result"]);
  log.erase("scores");
  log["events"] = {log["events"][0], log["events"][1]};
  const Json opening = ReviewFile(log);
  EXPECT_EQ(opening["steps"].size(), 1);
  EXPECT_FALSE(opening.contains("result"));

  state["record"]["actions"][0] = "pass";
  EXPECT_TRUE(Refused(service_.Answer("review", state["record"]), "action 1"));
}

TEST_F(GameServiceTest, RatesEachPlayerOverAWholeFileASliceAtATime) {
  constexpr int kHands = 8;
  const Room& room = RoomOf("hongzhong");
  const auto bot = Must(MakeAgent("pretrained", room.rules()));
  Random random(1);
  std::string file = "{}\n";
  for (int hand = 0; hand < kHands; ++hand) {
    const Seat careless = hand % 4;
    Record record = {ShuffleDeal(room, random), {}};
    for (Table table(room, record.deal); !table.done();
         table.Apply(record.actions.back())) {
      record.actions.push_back(table.seat_to_act() == careless
                                   ? table.legal().Sample(random)
                                   : bot->Decide(table.view(), random));
    }
    Json log = RecordToLog(room, record);
    log["players"] = {"bot", "bot", "bot", "bot"};
    log["players"][careless] = "<careless>";
    file += PrintJson(log) + "\n";
  }

  GameService service(
      {.rules = room.rules(), .agent = "pretrained", .rating_slice = {}});
  const Json asked = {{"file", Must(service.Upload(file))["file"]}};
  Json ratings = Must(service.Answer("rate", asked));
  EXPECT_EQ(ratings["hands_read"], 1);
  while (ratings["done"] == false) {
    ratings = Must(service.Answer("rate", asked));
  }
  EXPECT_EQ(ratings["hands_read"], kHands + 1);
  EXPECT_EQ(Must(service.Answer("rate", asked)), ratings);

  ASSERT_EQ(ratings["players"].size(), 2);
  const Json& sound = ratings["players"][0];
  EXPECT_EQ(sound["player"], "bot");
  EXPECT_EQ(sound["agreements"], sound["decisions"]);
  EXPECT_EQ(sound["lost"], 0);

  int mistakes = 0;
  double lost = 0;
  for (int hand = 0; hand < kHands; ++hand) {
    const Json review = Must(service.Answer(
        "review", {{"file", asked["file"]}, {"hand", hand + 2}}));
    for (const Json& step : review["steps"]) {
      mistakes += step["mistake"] == true;
      lost += step.value("lost", 0.0);
    }
  }
  const Json& careless = ratings["players"][1];
  EXPECT_EQ(careless["player"], "<careless>");
  EXPECT_EQ(careless["hands"], kHands);
  EXPECT_GT(mistakes, 2 * kHands);
  EXPECT_EQ(careless["mistakes"], mistakes);
  EXPECT_NEAR(careless["lost"], lost, 1e-3);
}

TEST_F(GameServiceTest, AReviewReadsTheContestsText) {
  const Json upload = Must(service_.Upload(R"(Match made-up
Wind 1
Player 0 Deal T5 W1 W1 W2 B1 B2 B9 B9 T1 T9 F2 F3 J3
Player 1 Deal T3 T4 W2 W3 W9 B1 B3 B7 T1 T8 F2 F4 J1
Player 2 Deal W4 W5 W6 B4 B5 B6 T4 T6 W7 W8 W9 F1 F1
Player 3 Deal T5 T5 W3 W7 B2 B3 B8 T2 T7 F3 F4 J1 J2
Player 0 Draw J2
Player 0 Play T5
Player 2 Hu T5 Ignore Player 1 Chi T4
Score -20 -8 36 -8
)"));
  const Json review =
      Must(service_.Answer("review", {{"file", upload["file"]}, {"hand", 1}}));
  std::vector<std::string> played;
  for (const Json& step : review["steps"]) played.push_back(step["played"]);
  EXPECT_EQ(played,
            (std::vector<std::string>{"discard 5s", "chow 3s", "win", "pass"}));
}

TEST_F(GameServiceTest, AReviewDoesNotJudgeAnAnswerThatTheLogLeavesOut) {
  int unjudged = 0;
  for (int hand = 0; hand < 20; ++hand) {
    const Json record = FollowAdvice(Open({{"rules", "xian"}}))["record"];
    const Room room = Must(ReadRoom(record));
    const Json review =
        ReviewFile(RecordToLog(room, Must(RecordFromJson(room, record))));
    for (const Json& step : review["steps"]) {
      if (step.contains("played")) continue;
      ++unjudged;
      EXPECT_EQ(step["mistake"], false);
    }
  }
  EXPECT_GT(unjudged, 0);
}

TEST_F(GameServiceTest, ClosesTheFileUnusedTheLongest) {
  const std::string record = PrintJson(FollowAdvice(Open())["record"]);
  const auto review = [this](const Json& upload, int hand = 1) {
    return service_.Answer("review",
                           {{"file", upload["file"]}, {"hand", hand}});
  };
  std::vector<Json> files;
  while (files.size() < Uploads::kMostFilesKept) {
    files.push_back(Must(service_.Upload(record)));
  }
  EXPECT_TRUE(Refused(review(files[0], 2), "from 1 to 1"));
  Must(service_.Upload(record));
  EXPECT_TRUE(IsOk(review(files[0])));
  EXPECT_TRUE(Refused(review(files[1]), "open it again"));
}

TEST_F(GameServiceTest, TheSiteAnswersOnlyThisMachinesPage) {
  for (const std::string path : {"/", "/api/setup"}) {
    for (const std::string host :
         {"127.0.0.1:8136", "LocalHost:9", "localhost", "[::1]:80"}) {
      EXPECT_EQ(Request(path, host).status, 200) << host;
      EXPECT_EQ(Request(path, host, "http://" + host).status, 200) << host;
    }
    for (const std::string host :
         {"", "other.test:8136", "localhost.other.test", "127.0.0.1:1.test"}) {
      EXPECT_EQ(Request(path, host).status, 403) << host;
      EXPECT_EQ(Request(path, host, "http://" + host).status, 403) << host;
    }
    for (const std::string origin :
         {"null", "http://other.test", "http://localhost:9"}) {
      EXPECT_EQ(Request(path, "localhost:8136", origin).status, 403) << origin;
    }
  }
  EXPECT_EQ(Request("/api/open", "localhost", "", "text/plain").status, 415);
  EXPECT_EQ(Request("/api/upload", "localhost", "", "text/plain").status, 415);
  EXPECT_EQ(Request("/api/open", "localhost", "", "application/json",
                    std::string(1 << 17, ' '))
                .status,
            413);
  EXPECT_EQ(
      Request("/api/open", "localhost", "", "application/json", "{").status,
      400);
}

TEST_F(GameServiceTest, TheSiteHoldsThePageAndLetsItLoadNothingElse) {
  const HttpResponse page = Request("/", "localhost");
  EXPECT_TRUE(page.body.starts_with("<!doctype html>"));
  EXPECT_TRUE(page.headers.at("Content-Security-Policy")
                  .starts_with("default-src 'self';"));
  EXPECT_TRUE(Request("/main.js", "localhost")
                  .content_type.starts_with("text/javascript"));
  EXPECT_EQ(Request("/missing.js", "localhost").status, 404);
}

}  // namespace
}  // namespace zimo
