#include "logs/referee.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/json.h"
#include "env/rules/presets.h"
#include "env/table/match.h"
#include "gtest/gtest.h"
#include "logs/draws.h"
#include "logs/log_writer.h"
#include "logs/rule_suspects.h"
#include "tests/support/effort.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

Record Play(const Room& room, std::uint64_t hand) {
  Record record = {DealHand(room, Dealing::kSampled, {.hand = hand}), {}};
  Table table(room, record.deal);
  Random random(hand);
  const auto style = static_cast<Style>(hand % kStyles);
  while (!table.done()) {
    table.Apply(
        record.actions.emplace_back(ChooseAction(table.view(), style, random)));
  }
  return record;
}

Log Read(const Json& json) {
  return Must(ReadLog(Must(ParseLogText(PrintJson(json), {})), {}));
}

std::string Why(const Verdict& verdict) {
  return verdict.disagreement.value_or(Disagreement{}).why;
}

int EventAtFault(const Verdict& verdict) {
  return verdict.disagreement.value_or(Disagreement{}).event.value_or(-1);
}

// Returns how many of the unknown passes really were claims.
int ExpectTrueLabels(const Verdict& verdict, const Record& truth) {
  int outbid = 0;
  EXPECT_LE(verdict.record.actions.size(), truth.actions.size());
  for (std::size_t step = 0; step < verdict.record.actions.size(); ++step) {
    const bool same = verdict.record.actions[step] == truth.actions.at(step);
    EXPECT_TRUE(same || verdict.unknown[step]) << "step " << step;
    outbid += !same;
  }
  return outbid;
}

TEST(RefereeTest, EveryRoomsLogsAgreeAndNoInferredLabelIsWrong) {
  int outbid = 0;
  for (const Room* room : EveryRoom()) {
    for (std::uint64_t hand = 0; hand < 60; ++hand) {
      const Record truth = Play(*room, hand);
      const Json log = RecordToLog(*room, truth);
      const Verdict verdict = Referee(*room, Read(log));
      ASSERT_TRUE(verdict.ok()) << Why(verdict) << PrintJson(log);
      ASSERT_TRUE(verdict.complete && verdict.scores_checked) << PrintJson(log);
      outbid += ExpectTrueLabels(verdict, truth);
      ASSERT_FALSE(HasFailure()) << PrintJson(log);
    }
  }
  EXPECT_GT(outbid, 20);
}

// Gives whether there was one.
bool RemoveLastWin(Log& log) {
  for (auto event = log.events.end(); event != log.events.begin();) {
    if ((--event)->is_draw() || event->action != Action::Win()) continue;
    log.events.erase(event);
    return true;
  }
  return false;
}

// A win may be worth 0, or jing may pay it all back. A log without such a win
// is the true log of another hand, so no referee could refuse it.
bool LastWinPays(const Room& room, const Record& record) {
  Table table(room, record.deal);
  bool pays = false;
  for (const Action action : record.actions) {
    const Table before = table;
    table.Apply(action);
    for (Seat seat = 0; seat < room.players(); ++seat) {
      if (table.wins(seat).count == before.wins(seat).count) continue;
      pays = table.scores()[seat] != before.scores()[seat];
    }
  }
  return pays;
}

void ExpectOnlyTheTrueLogAgrees(const Room& room, const Log& log,
                                bool last_win_pays, Random& random) {
  const Verdict verdict = Referee(room, log);
  ASSERT_TRUE(verdict.ok() && verdict.scores_checked) << Why(verdict);

  // The scores still add up to zero, so only the rules can tell.
  Log altered = log;
  const Seat payer = static_cast<Seat>(random.Below(room.players()));
  --altered.scores[payer];
  ++altered.scores[room.SeatAfter(payer, 1)];
  EXPECT_FALSE(Referee(room, altered).ok()) << "an altered score";

  if (Log shortened = log; last_win_pays && RemoveLastWin(shortened)) {
    EXPECT_FALSE(Referee(room, shortened).ok()) << "a missing win";
  }

  // Without these tiles the true scores can still be had, but not any at all.
  Log bare = log;
  bare.bonus_tiles.reset();
  bare.lower_indicator = kNoTile;
  const Rules& rules = room.rules();
  const bool won =
      std::ranges::count(verdict.record.actions, Action::Win()) > 0;
  if (won && rules.purse > 0 && rules.bonus_tiles > 0 &&
      rules.after_win != AfterWin::kEnd) {
    EXPECT_TRUE(Why(Referee(room, bare)).starts_with("bonus_tiles: is needed"));
    return;
  }
  EXPECT_TRUE(Referee(room, bare).ok()) << Why(Referee(room, bare));
  ++bare.scores[payer];
  EXPECT_FALSE(Referee(room, bare).ok()) << "a score from nowhere";
}

TEST(RefereeTest, InRandomRoomsTrueLogsAgreeAndFalseOnesDoNot) {
  Random random(23);
  int won = 0;
  int hands = 0;
  for (int rooms = 0; rooms < WithEffort(300); ++rooms) {
    const Room room = RandomRoom(random);
    for (int hand = 0; hand < 24; ++hand) {
      const Record truth = Play(room, ++hands);
      const Json log = RecordToLog(room, truth);
      const bool last_win_pays = LastWinPays(room, truth);
      ExpectOnlyTheTrueLogAgrees(room, Read(log), last_win_pays, random);
      ASSERT_FALSE(HasFailure()) << PrintJson(log);
      won += last_win_pays;
    }
  }
  EXPECT_GT(won, hands / 10);
}

TEST(RefereeTest, AnOutbidWinIsNoPassEvenWhereWinsMustBeTaken) {
  const Room& room = RoomOf(R"({"preset": "sichuan", "must_win": true,
      "multiple_winners": false, "passed_win": "free",
      "own_discard_bars": false})");
  int outbid = 0;
  for (std::uint64_t hand = 0; hand < 1500; ++hand) {
    const Record truth = Play(room, hand);
    const Log log = Read(RecordToLog(room, truth));
    const Verdict verdict = Referee(room, log);
    ASSERT_TRUE(verdict.ok()) << Why(verdict);
    outbid += std::ranges::count(truth.actions, Action::Win()) >
              std::ranges::count(log.events, Action::Win(), &LogEvent::action);
  }
  EXPECT_GT(outbid, 5);
}

TEST(RefereeTest, ALogMayStopAnywhere) {
  for (const Preset& preset : Presets()) {
    const Room& room = RoomOf(preset.name);
    for (std::uint64_t hand = 0; hand < 30; ++hand) {
      const Record truth = Play(room, hand);
      Log log = Read(RecordToLog(room, truth));
      log.scores.clear();
      log.bonus_tiles.reset();
      while (!log.events.empty()) {
        log.events.pop_back();
        const Verdict verdict = Referee(room, log);
        ASSERT_TRUE(verdict.ok()) << Why(verdict);
        ExpectTrueLabels(verdict, truth);
        ASSERT_FALSE(HasFailure())
            << preset.name << " " << hand << " " << log.events.size();
      }
    }
  }
}

TEST(RefereeTest, WorksOutTheDiceAndTheExchange) {
  for (const char* rules : {"xian", "sichuan:exchange=true"}) {
    const Room& room = RoomOf(rules);
    for (std::uint64_t hand = 0; hand < 300; ++hand) {
      Log log = Read(RecordToLog(room, Play(room, hand)));
      log.jing_roll = log.exchange_to = 0;
      const Verdict verdict = Referee(room, log);
      ASSERT_TRUE(verdict.ok() && verdict.scores_checked) << Why(verdict);
    }
  }
}

TEST(RefereeTest, LoggedPassesAndLosingClaimsAreTakenAsTheyAre) {
  for (const Preset& preset : Presets()) {
    const Room& room = RoomOf(preset.name);
    for (std::uint64_t hand = 0; hand < 200; ++hand) {
      const Record truth = Play(room, hand);
      Log log = Read(RecordToLog(room, truth));
      log.events.resize(1);
      Table table(room, truth.deal);
      for (const Action action : truth.actions) {
        log.events.push_back({table.seat_to_act(), kNoTile, action});
        for (const LogEvent& draw : ApplyAndSeeDraws(table, action)) {
          log.events.push_back(draw);
        }
      }
      const Verdict verdict = Referee(room, log);
      ASSERT_TRUE(verdict.ok())
          << preset.name << " " << hand << ": " << Why(verdict);
      ASSERT_TRUE(verdict.record.actions == truth.actions);
      ASSERT_EQ(std::ranges::count(verdict.unknown, true), 0);
    }
  }
}

TEST(RefereeTest, NamesTheFirstEventOrScoreThatDisagrees) {
  const Room& room = RoomOf("ningdu");
  const Json sound = Must(ParseJson(R"({"hands": ["123m456m789p55s67s",
      "1111p2222p3333pE", "1111s2222s3333sE", "SSSSWWWWNNNNE"],
      "events": [{"seat": 0, "draw": "C"}, {"seat": 0, "action": "discard C"},
                 {"seat": 1, "draw": "F"}, {"seat": 1, "action": "discard F"}]})"));
  ASSERT_TRUE(Referee(room, Read(sound)).ok());
  const auto with = [&](int event, const char* text) {
    Json log = sound;
    log["events"][event] = Must(ParseJson(text));
    const Verdict verdict = Referee(room, Read(log));
    EXPECT_EQ(EventAtFault(verdict), event);
    return Why(verdict);
  };
  EXPECT_EQ(with(2, R"({"seat": 1, "draw": "S"})"),
            "seat 1 draws S, but there is no fifth S");
  EXPECT_EQ(with(2, R"({"seat": 2, "draw": "F"})"),
            "seat 2 draws F, but seat 1 draws next");
  EXPECT_EQ(with(2, R"({"seat": 3, "action": "pung C"})"),
            "seat 3 plays pung C, but seat 1 draws next");
  EXPECT_TRUE(with(1, R"({"seat": 0, "action": "win"})")
                  .starts_with("seat 0 plays win, but seat 0 may: discard 1m"));

  Json won = sound;
  won["events"] = Must(ParseJson(
      R"([{"seat": 0, "draw": "8s"}, {"seat": 0, "action": "win"}])"));
  won["scores"] = {6, -2, -2, -2};
  const Verdict verdict = Referee(room, Read(won));
  EXPECT_EQ(EventAtFault(verdict), 2);
  EXPECT_NE(Why(verdict).find("seat 1 pays seat 0 10 for win: value 10"),
            std::string::npos);
}

TEST(RuleSuspectsTest, PointToTheOneValueThatWasChanged) {
  struct Case {
    const char* rules;
    const char* field;
    const char* right;
    void (*change)(Rules&);
  };
  for (const Case& test : {
           Case{"ningdu", "kong_payments.direct", "3",
                [](Rules& r) { r.kong_payments.direct = 1; }},
           Case{"xian", "chow", "true", [](Rules& r) { r.chow = false; }},
           Case{"xian", "zui.single_wait", "1",
                [](Rules& r) { r.zui.single_wait = 4; }},
           Case{"sichuan", "patterns.kong", "1",
                [](Rules& r) { r.patterns[0].value = 2; }},
       }) {
    const Room& real = RoomOf(test.rules);
    Rules rules = real.rules();
    test.change(rules);
    const Room wrong = Must(Room::Create(rules));
    LogSample sample;
    for (std::uint64_t hand = 0; hand < 150; ++hand) {
      const Log log = Read(RecordToLog(real, Play(real, hand)));
      (Referee(wrong, log).ok() ? sample.agreeing : sample.disagreeing)
          .push_back(log);
    }
    const std::vector<Suspect> suspects = FindSuspects(rules, sample);
    ASSERT_FALSE(suspects.empty()) << test.field;
    EXPECT_EQ(suspects[0].field, test.field);
    EXPECT_EQ(suspects[0].better, test.right);
    EXPECT_EQ(suspects[0].mended, sample.disagreeing.size());
  }
}

}  // namespace
}  // namespace zimo
