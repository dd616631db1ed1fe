#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/json.h"
#include "env/query/snapshot_json.h"
#include "env/table/record.h"
#include "env/vector/history_json.h"
#include "env/vector/vector_env.h"
#include "eval/allocation_count.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

// A table in every room, keeping its history.
struct Tables {
  static VectorEnvOptions Options(std::uint64_t seed) {
    VectorEnvOptions options = {
        .rooms = {}, .seed = seed, .keep_history = true};
    for (const Room* room : EveryRoom()) options.rooms.push_back(room->rules());
    options.tables = static_cast<int>(options.rooms.size());
    return options;
  }

  explicit Tables(std::uint64_t seed)
      : env(Must(VectorEnv::Create(Options(seed)))),
        storage(*env, {.critic = true, .random_actions = true}),
        out(storage.buffers()),
        actions(env->size()) {}

  void Step(Random& random) {
    for (int i = 0; i < env->size(); ++i) {
      actions[i] =
          ChooseAction(env->table(i).view(), Style::kEager, random).id();
    }
    Must(env->Step(actions, out));
  }

  std::unique_ptr<VectorEnv> env;
  StepStorage storage;
  StepBuffers out;
  std::vector<std::int32_t> actions;
};

Ending EndingInRecord(const Json& record) {
  Ending ending = {.drawn = record["wins"].empty()};
  for (const Json& win : record["wins"]) {
    const int seat = win["seat"];
    ending.winners[seat] = true;
    ending.self_draw[seat] = win["from"] == seat;
    ending.payer[seat] =
        win["from"] == seat ? Ending::kNoPayer : win["from"].get<Seat>();
  }
  return ending;
}

TEST(HistoryTest, AnEndedHandsRecordReplaysToItsRewardsAndItsEnding) {
  Tables tables(1);
  Random random;
  std::vector<Scores> sums(tables.env->size());
  int drawn = 0;
  int self_drawn = 0;
  int fed = 0;
  for (int step = 0; step < 250; ++step) {
    tables.Step(random);
    for (int i = 0; i < tables.env->size(); ++i) {
      for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
        sums[i][seat] += static_cast<Points>(tables.out.rewards[4 * i + seat]);
      }
      if (tables.out.dones[i] == 0) continue;
      const Json replayed = Must(AnswerReplay(
          Must(ParseJson(Must(tables.env->RecordOf(i, WhichHand::kEnded))))));
      for (Seat seat = 0; seat < tables.env->table(i).room().players();
           ++seat) {
        ASSERT_EQ(replayed["scores"][seat], sums[i][seat]);
      }
      const Ending& ending = tables.out.endings[i];
      ASSERT_TRUE(ending == EndingInRecord(replayed)) << replayed["wins"];
      drawn += ending.drawn;
      self_drawn += ending.self_draw[0];
      fed += ending.payer[0] != Ending::kNoPayer;
      sums[i] = {};
    }
  }
  EXPECT_GT(drawn * self_drawn * fed, 0);
}

TEST(HistoryTest, ASavedTablePlaysOnInAnotherEnvironment) {
  Tables first(1);
  Tables second(2);
  Random random;
  for (int step = 0; step < 100; ++step) first.Step(random);
  for (int i = 0; i < first.env->size(); i += 2) {
    const Snapshot seen = TakeSnapshot(first.env->table(i).view());
    Must(first.env->ResetFromSnapshot(i, seen, /*seed=*/i));
  }
  for (int step = 0; step < 5; ++step) first.Step(random);
  for (int i = 0; i < first.env->size(); ++i) {
    const std::string saved = Must(Must(first.env->Clone(i)).Save());
    Must(second.env->Restore(i, Must(second.env->Load(saved))));
    ASSERT_EQ(Must(Must(second.env->Clone(i)).Save()), saved);
  }
  const auto same = [](auto a, auto b) { return std::ranges::equal(a, b); };
  for (int step = 0; step < 150; ++step) {
    first.Step(random);
    Must(second.env->Step(first.actions, second.out));
    ASSERT_TRUE(same(first.out.observations, second.out.observations));
    ASSERT_TRUE(same(first.out.rewards, second.out.rewards));
    ASSERT_TRUE(same(first.out.critic, second.out.critic));
    ASSERT_TRUE(same(first.out.random_actions, second.out.random_actions));
  }
}

TEST(HistoryTest, ADamagedSavedTableIsRefused) {
  Tables tables(1);
  const auto load_with = [&](const char* place, const Json& value) {
    Json saved = Must(ParseJson(Must(Must(tables.env->Clone(0)).Save())));
    saved[Json::json_pointer(place)] = value;
    return tables.env->Load(PrintJson(saved));
  };
  EXPECT_TRUE(Refused(load_with("/format_version", 3), "needs a newer Zimo"));
  EXPECT_TRUE(Refused(load_with("/random", nullptr), "random"));
  EXPECT_TRUE(Refused(load_with("/current/wall", "123m"), "wall: has 3 tiles"));
  EXPECT_TRUE(Refused(load_with("/current/actions/0", "pass"),
                      "current: action 1: action 124 (pass) is illegal"));
  EXPECT_TRUE(
      Refused(load_with("/rules", {{"preset", "ningdu"}, {"base_points", 37}}),
              "does not play its rules"));
  Must(tables.env->ResetFromSnapshot(
      0, TakeSnapshot(tables.env->table(0).view()), /*seed=*/1));
  EXPECT_TRUE(Refused(load_with("/current/seed", 2), "give other tiles"));
  EXPECT_TRUE(Refused(load_with("/current/hands/1", "1111m 2222m 3333m 4444m"),
                      "cannot hold"));
  EXPECT_TRUE(Refused(load_with("/current/hands/1", "11111111111111111m"),
                      "cannot hold"));
}

TEST(HistoryTest, ASavedSnapshotOfFormat1KeepsItsBarAtZeroFan) {
  const auto env = Must(VectorEnv::Create(
      {.rooms = {RoomOf("sichuan").rules()}, .keep_history = true}));
  const Json barred = Must(ParseJson(R"({"seat": 1, "tiles_left": 2,
      "barred": true, "hand": "234m 55m 123456p 78p", "offer": {"tile": "9p"},
      "seats": [{"discards": "9p", "void": "s"}, {"void": "s"}, {"void": "m"},
                {"void": "p"}]})"));
  Must(env->ResetFromSnapshot(0, Must(SnapshotFromJson(barred)), /*seed=*/1));
  Json saved = Must(ParseJson(Must(Must(env->Clone(0)).Save())));
  Json& snapshot = saved["current"]["snapshot"];
  ASSERT_EQ(snapshot.erase("barred") + snapshot.erase("format_version"), 2);
  const SavedTable loaded =
      Must(LoadTable({&RoomOf("sichuan"), 1}, PrintJson(saved)));
  EXPECT_EQ(loaded.play.table.view().own().passed_win, 0);
}

TEST(HistoryTest, AStoredHandFromASnapshotKeepsItsTilesInEachFormat) {
  for (const int format : {1, 2}) {
    const std::string text = Must(ReadFile(
        Cat("tests/compatibility/saved_tables/format_", format, ".json"),
        1 << 20));
    const auto env = Must(VectorEnv::Create(
        {.rooms = {RoomOf("xian").rules()}, .keep_history = true}));
    Must(env->Restore(0, Must(env->Load(text))));
    const Json stored = Must(ParseJson(text))["current"];
    const Json again =
        Must(ParseJson(Must(Must(env->Clone(0)).Save())))["current"];
    EXPECT_EQ(again["undrawn"], stored["undrawn"]);
    EXPECT_EQ(again["actions"], stored["actions"]);
  }
}

TEST(HistoryTest, KeepingItAllocatesNothing) {
  Tables tables(1);
  const Snapshot seen = TakeSnapshot(tables.env->table(1).view());
  Random random;
  const std::int64_t before = AllocationCount();
  Must(tables.env->ResetFromSnapshot(1, seen, /*seed=*/0));
  for (int step = 0; step < 200; ++step) tables.Step(random);
  Must(tables.env->Restore(2, Must(tables.env->Clone(0))));
  tables.env->Reset(3);
  EXPECT_EQ(AllocationCount() - before, 0);
}

TEST(HistoryTest, WhatHasNoRecordSaysWhy) {
  Tables tables(1);
  EXPECT_TRUE(
      Refused(tables.env->RecordOf(0, WhichHand::kEnded), "no hand has ended"));
  Must(tables.env->ResetFromSnapshot(
      0, TakeSnapshot(tables.env->table(0).view()), /*seed=*/0));
  EXPECT_TRUE(
      Refused(tables.env->RecordOf(0, WhichHand::kCurrent), "from a snapshot"));

  const auto plain =
      Must(VectorEnv::Create({.rooms = {RoomOf("xian").rules()}}));
  EXPECT_TRUE(Refused(plain->RecordOf(0, WhichHand::kCurrent), "no history"));
  EXPECT_TRUE(Refused(Must(plain->Clone(0)).Save(), "no history"));
}

}  // namespace
}  // namespace zimo
