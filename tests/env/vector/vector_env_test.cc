#include "env/vector/vector_env.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/checksum.h"
#include "env/critic/hidden_inputs.h"
#include "env/rules/presets.h"
#include "eval/allocation_count.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/play.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "tests/support/script.h"

namespace zimo {
namespace {

std::vector<Rules> EveryRules() {
  std::vector<Rules> rules;
  for (const Room* room : EveryRoom()) rules.push_back(room->rules());
  return rules;
}

VectorEnvOptions OneTableInEveryRoom() {
  const std::vector<Rules> rooms = EveryRules();
  return {.rooms = rooms, .tables = static_cast<int>(rooms.size()), .seed = 5};
}

VectorEnvOptions FourTables(std::string_view rules = "ningdu") {
  return {.rooms = {RoomOf(rules).rules()}, .tables = 4, .threads = 2};
}

// An environment with every buffer.
struct Rig {
  explicit Rig(const VectorEnvOptions& options)
      : env(Must(VectorEnv::Create(options))),
        storage(*env, {.critic = true, .random_actions = true}),
        out(storage.buffers()),
        actions(env->size()) {
    Must(env->Observe(out));
  }

  void StepAtRandom() { Must(env->Step(out.random_actions, out)); }

  // Table i's hand h is played in style i + h + `shift`.
  void Choose(int shift = 0) {
    for (int i = 0; i < env->size(); ++i) {
      const auto style = (i + HandNumber(i) + shift) % kStyles;
      actions[i] =
          ChooseAction(env->table(i).view(), static_cast<Style>(style), random)
              .id();
    }
  }
  void Step() { Must(env->Step(actions, out)); }

  std::uint64_t HandNumber(int index) const {
    return Must(env->Clone(index)).hand_number();
  }

  std::uint64_t RowHash(int index) const {
    const auto row = [&](auto buffer) {
      const std::size_t width = buffer.size() / env->size();
      return buffer.subspan(index * width, width);
    };
    return Checksum()
        .Add(row(out.observations))
        .Add(row(out.masks))
        .Add(row(out.seats))
        .Add(row(out.rewards))
        .Add(row(out.dones))
        .Add(row(out.critic))
        .Add(row(out.random_actions))
        .value();
  }

  std::vector<std::uint64_t> Hashes() const {
    std::vector<std::uint64_t> hashes(env->size());
    for (int i = 0; i < env->size(); ++i) hashes[i] = RowHash(i);
    return hashes;
  }

  std::unique_ptr<VectorEnv> env;
  StepStorage storage;
  StepBuffers out;
  std::vector<std::int32_t> actions;
  Random random;
};

// What a fresh hand shows of its wall, whoever deals.
std::string WallText(const Table& table) {
  std::string text = TilesText(table.undrawn());
  for (int steps = 0; steps < table.room().players(); ++steps) {
    const Seat seat =
        table.room().SeatAfter(table.public_state().dealer, steps);
    text += "/" + TilesText(table.ViewOf(seat).tiles());
  }
  return Cat(text, "/", TilesText(table.bonus_tiles()), "/",
             table.public_state().jing_roll);
}

TEST(AllocationCountTest, NoticesAnAllocationOnAnyThread) {
  static std::array<std::unique_ptr<int>, 2> kept;
  ThreadPool pool(2);
  const std::int64_t before = AllocationCount();
  pool.Run([](int worker) { kept[worker] = std::make_unique<int>(worker); });
  EXPECT_EQ(AllocationCount() - before, 2);
}

TEST(VectorEnvTest, NothingAllocatesAfterConstruction) {
  for (const Observation observation :
       {Observation::kNone, Observation::kPlanes, Observation::kFeatures}) {
    VectorEnvOptions options = OneTableInEveryRoom();
    options.observation = observation;
    options.threads = 2;
    const Deal deal = BuildDeal(RoomOf("ningdu"), {});
    Rig rig(options);
    const std::int64_t before = AllocationCount();
    int hands = 0;
    for (int step = 0; step < 300; ++step) {
      rig.Choose();
      rig.Step();
      hands += std::ranges::count(rig.out.dones, 1);
    }
    rig.env->Reset(9);
    Must(rig.env->ResetTable(0, deal));
    Must(rig.env->ReplayTable(1, 3, {}));
    Must(rig.env->Restore(2, Must(rig.env->Clone(0))));
    Must(rig.env->Observe(rig.out));
    EXPECT_EQ(AllocationCount() - before, 0);
    EXPECT_GT(hands, 2 * options.tables);
  }
}

TEST(VectorEnvTest, RewardsSumToEachHandsScoresAndTheNextHandStartsAtOnce) {
  Rig rig(OneTableInEveryRoom());
  std::vector<Scores> sums(rig.env->size());
  int paid_at_the_deal = 0;
  for (int step = 0; step < 500 && !HasFailure(); ++step) {
    rig.Choose();
    std::vector<Table> expected;
    for (int i = 0; i < rig.env->size(); ++i) {
      expected.push_back(rig.env->table(i));
      expected[i].Apply(Action(rig.actions[i]));
    }
    rig.Step();
    for (int i = 0; i < rig.env->size(); ++i) {
      for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
        sums[i][seat] += static_cast<Points>(rig.out.rewards[4 * i + seat]);
      }
      ASSERT_EQ(sums[i], expected[i].scores()) << "table " << i;
      ASSERT_EQ(rig.out.dones[i], expected[i].done());
      const Table& table = rig.env->table(i);
      ASSERT_FALSE(table.done());
      if (!expected[i].done()) continue;
      sums[i] = {};
      paid_at_the_deal += table.scores() != Scores{};
      const PublicState& next = table.public_state();
      if (rig.HandNumber(i) % table.room().rules().hands_per_match == 0) {
        EXPECT_EQ(next.streak, 1);
      } else {
        EXPECT_TRUE(Dealership(next.dealer, next.streak) ==
                    expected[i].outcome().next);
      }
    }
  }
  EXPECT_GT(paid_at_the_deal, 0);
}

TEST(VectorEnvTest, BuffersDescribeTheSeatToAct) {
  VectorEnvOptions options = OneTableInEveryRoom();
  options.observation = Observation::kFeatures;
  Rig rig(options);
  for (int step = 0; step < 120; ++step) {
    rig.StepAtRandom();
    for (int i = 0; i < rig.env->size(); ++i) {
      const Table& table = rig.env->table(i);
      ASSERT_EQ(rig.out.seats[i], table.seat_to_act());
      for (int id = 0; id < rig.env->actions(); ++id) {
        ASSERT_EQ(rig.out.masks[i * rig.env->actions() + id],
                  table.legal().Has(Action(id)));
      }
      // Starting from other bytes shows that each one is written.
      std::array<std::uint8_t, sizeof(Features)> bytes;
      bytes.fill(0xA5);
      EncodeObservation(Observation::kFeatures, table.view(), bytes.data());
      ASSERT_TRUE(std::ranges::equal(
          bytes, rig.out.observations.subspan(i * bytes.size(), bytes.size())));
    }
  }
}

// These encoders share work among the rows that are of one room.
TEST(VectorEnvTest, RowsOfMixedRoomsAreAsEachWouldBeAlone) {
  for (const Observation kind : {Observation::kPlanes, Observation::kTensor}) {
    VectorEnvOptions options = OneTableInEveryRoom();
    options.observation = kind;
    Rig rig(options);
    std::vector<std::uint8_t> alone;
    for (int step = 0; step < 120; ++step) {
      rig.StepAtRandom();
      for (int i = 0; i < rig.env->size(); ++i) {
        alone.assign(ObservationBytes(kind), 0xA5);
        EncodeObservation(kind, rig.env->table(i).view(), alone.data());
        ASSERT_TRUE(std::ranges::equal(
            alone,
            rig.out.observations.subspan(i * alone.size(), alone.size())));
      }
    }
  }
}

TEST(VectorEnvTest, TheWallDependsOnlyOnSeedTableAndHandNumber) {
  const VectorEnvOptions options = OneTableInEveryRoom();
  std::map<std::string, std::pair<int, std::uint64_t>> addresses;
  for (const int shift : {0, 1}) {
    Rig rig(options);
    for (int step = 0; step < 250; ++step) {
      rig.Choose(shift);
      rig.Step();
      for (int i = 0; i < rig.env->size(); ++i) {
        if (rig.out.dones[i] == 0) continue;
        const Room& room = rig.env->table(i).room();
        const HandAddress address = {options.seed, static_cast<unsigned>(i),
                                     rig.HandNumber(i)};
        const std::string wall = WallText(rig.env->table(i));
        ASSERT_EQ(wall,
                  WallText({room, DealHand(room, Dealing::kFixed, address)}));
        // No wall turns up at two addresses.
        const std::pair at = {i, address.hand};
        ASSERT_EQ(addresses.try_emplace(wall, at).first->second, at);
      }
    }
  }
  EXPECT_GT(addresses.size(), options.rooms.size());
}

TEST(VectorEnvTest, TheThreadCountChangesNoByte) {
  VectorEnvOptions options = OneTableInEveryRoom();
  options.observation = Observation::kFeatures;
  const auto run = [&options](int threads, std::uint64_t seed) {
    options.threads = threads;
    options.seed = seed;
    Rig rig(options);
    Checksum checksum;
    for (int step = 0; step < 150; ++step) {
      rig.StepAtRandom();
      checksum.Add(rig.Hashes());
    }
    return checksum.value();
  };
  const std::uint64_t alone = run(1, 1);
  for (const int threads : {2, 7, kMaxThreads}) {
    EXPECT_EQ(run(threads, 1), alone) << threads;
  }
  EXPECT_NE(run(1, 2), alone);
}

TEST(VectorEnvTest, FirstTableMakesAPartOfALargerEnvironment) {
  VectorEnvOptions options = OneTableInEveryRoom();
  Rig whole(options);
  options.tables = 1;
  options.first_table = 100;
  Rig part(options);
  for (int step = 0; step < 200; ++step) {
    whole.StepAtRandom();
    part.StepAtRandom();
    ASSERT_EQ(part.RowHash(0), whole.RowHash(100));
  }
}

TEST(VectorEnvTest, ABadActionNamesItsTableAndChangesNothing) {
  Rig rig(FourTables());
  Rig untouched(FourTables());
  const auto step_with = [&rig](int table, int action) {
    std::ranges::copy(rig.out.random_actions, rig.actions.begin());
    rig.actions[table] = action;
    return rig.env->Step(rig.actions, rig.out);
  };
  EXPECT_TRUE(Refused(step_with(3, Action::Pass().id()),
                      "table 3: action 124 (pass) is illegal; legal: discard"));
  EXPECT_TRUE(
      Refused(step_with(2, 125), "table 2: action 125 is out of range"));
  EXPECT_TRUE(Refused(step_with(0, -1), "table 0: action -1 is out of range"));
  EXPECT_TRUE(
      Refused(step_with(1, rig.out.random_actions[1] + 256), "out of range"));
  EXPECT_TRUE(Refused(rig.env->Step(std::vector<std::int32_t>(3), rig.out),
                      "got 3 actions for 4 tables"));
  for (int step = 0; step < 3; ++step) {
    EXPECT_EQ(rig.Hashes(), untouched.Hashes());
    rig.StepAtRandom();
    untouched.StepAtRandom();
  }
}

TEST(VectorEnvTest, ABufferOfTheWrongSizeIsNamed) {
  Rig rig(FourTables());
  const std::string before = WallText(rig.env->table(0));
  const auto check = [&](auto member, std::string_view name) {
    StepBuffers out = rig.out;
    out.*member = (out.*member).subspan(1);
    const std::string words = Cat("the ", name, " buffer");
    EXPECT_TRUE(Refused(rig.env->Observe(out), words));
    EXPECT_TRUE(Refused(rig.env->Step(rig.out.random_actions, out), words));
  };
  check(&StepBuffers::observations, "observations");
  check(&StepBuffers::masks, "masks");
  check(&StepBuffers::seats, "seats");
  check(&StepBuffers::rewards, "rewards");
  check(&StepBuffers::dones, "dones");
  check(&StepBuffers::critic, "critic");
  check(&StepBuffers::random_actions, "random_actions");
  EXPECT_EQ(WallText(rig.env->table(0)), before);
  EXPECT_TRUE(IsOk(rig.env->Step(rig.out.random_actions, {})));
  EXPECT_NE(WallText(rig.env->table(0)), before);
}

TEST(VectorEnvTest, BadOptionsAreRefused) {
  const std::vector<Rules> rooms = {DefaultPreset().rules};
  EXPECT_TRUE(Refused(VectorEnv::Create({}), "no rules"));
  EXPECT_TRUE(
      Refused(VectorEnv::Create({.rooms = rooms, .tables = 0}), "tables"));
  EXPECT_TRUE(
      Refused(VectorEnv::Create({.rooms = rooms, .threads = 0}), "threads"));
  VectorEnvOptions options = FourTables();
  options.rooms[0].players = 5;
  EXPECT_TRUE(Refused(VectorEnv::Create(options), "players"));
}

TEST(VectorEnvTest, ResetStartsAsIfNew) {
  VectorEnvOptions options = FourTables("xian");
  Rig used(options);
  for (int step = 0; step < 200; ++step) used.StepAtRandom();
  used.env->Reset(8);
  Must(used.env->Observe(used.out));
  options.seed = 8;
  EXPECT_EQ(used.Hashes(), Rig(options).Hashes());
}

TEST(VectorEnvTest, OneTableResetsToAGivenWall) {
  Rig rig(FourTables());
  const std::string neighbour = WallText(rig.env->table(2));
  Deal deal = BuildDeal(RoomOf("ningdu"), {.hands = {"", "123456789m 123p E"},
                                           .draws = "E",
                                           .dealership = {.dealer = 1}});
  ASSERT_TRUE(IsOk(rig.env->ResetTable(1, deal)));
  Must(rig.env->Observe(rig.out));
  EXPECT_EQ(WallText(rig.env->table(2)), neighbour);
  rig.out.random_actions[1] = Action::Win().id();
  rig.StepAtRandom();
  EXPECT_EQ(rig.out.dones[1], 1);
  EXPECT_EQ(std::vector(&rig.out.rewards[4], &rig.out.rewards[8]),
            (std::vector<float>{-10, 30, -10, -10}));

  EXPECT_TRUE(Refused(rig.env->ResetTable(4, deal), "there is no table 4"));
  deal.wall[0] = 99;
  EXPECT_TRUE(Refused(rig.env->ResetTable(1, deal), "99 is not a tile"));
}

TEST(VectorEnvTest, ARestoredCloneRepeatsItsFutureInAnyTable) {
  Rig rig(FourTables("xian:lower_jing=true"));
  for (int step = 0; step < 30; ++step) rig.StepAtRandom();
  const TableState state = Must(rig.env->Clone(0));
  const auto future = [&rig](int index) {
    Must(rig.env->Observe(rig.out));
    std::vector<std::uint64_t> rows;
    for (int step = 0; step < 300; ++step) {
      rig.StepAtRandom();
      rows.push_back(rig.RowHash(index));
    }
    return rows;
  };
  const std::vector<std::uint64_t> first = future(0);
  ASSERT_TRUE(IsOk(rig.env->Restore(3, state)));
  EXPECT_EQ(future(3), first);

  EXPECT_TRUE(Refused(rig.env->Clone(-1), "there is no table -1"));
  EXPECT_TRUE(Refused(rig.env->Restore(4, state), "there is no table 4"));
  EXPECT_TRUE(
      Refused(Rig(FourTables()).env->Restore(0, state), "another environment"));
}

TEST(VectorEnvTest, ReplayTableReturnsToAPositionFromItsActions) {
  VectorEnvOptions options = FourTables("xian:lower_jing=true");
  options.dealing = Dealing::kSampled;
  Rig played(options);
  std::vector<Action> actions;
  std::vector<Action> whole_hand;
  while (played.HandNumber(2) < 2 || actions.size() < 20) {
    actions.emplace_back(played.out.random_actions[2]);
    played.StepAtRandom();
    if (played.out.dones[2] != 0) whole_hand = std::exchange(actions, {});
  }
  Rig replayed(options);
  ASSERT_TRUE(IsOk(replayed.env->ReplayTable(2, 2, actions)));
  EXPECT_TRUE(Refused(replayed.env->ReplayTable(2, 1, whole_hand), "finish"));
  EXPECT_TRUE(Refused(replayed.env->ReplayTable(2, 0, {{Action::Pass()}}),
                      "table 2: action 124 (pass) is illegal"));
  Must(replayed.env->Observe(replayed.out));
  for (int step = 0; step < 200; ++step) {
    replayed.out.random_actions[2] = played.out.random_actions[2];
    played.StepAtRandom();
    replayed.StepAtRandom();
    replayed.out.random_actions[2] = played.out.random_actions[2];
    ASSERT_EQ(replayed.RowHash(2), played.RowHash(2));
  }
}

}  // namespace
}  // namespace zimo
