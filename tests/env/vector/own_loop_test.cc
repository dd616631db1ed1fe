// What a user's own trainer asks of the environment.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "agents/greedy.h"
#include "env/notation.h"
#include "env/vector/vector_env.h"
#include "eval/allocation_count.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

struct Loop {
  explicit Loop(const VectorEnvOptions& options)
      : env(Must(VectorEnv::Create(options))),
        storage(*env, {.critic = true, .random_actions = true}),
        out(storage.buffers()) {
    Must(env->Observe(out));
  }

  void Play(int steps) {
    while (steps-- > 0) Must(env->Step(out.random_actions, out));
  }
  std::span<const std::int32_t> ActionsOf(int half) const {
    const auto [begin, end] = env->TablesOf(half);
    return out.random_actions.subspan(begin, end - begin);
  }
  std::span<const std::uint8_t> Seen(int table) const {
    return out.observations.subspan(table * sizeof(Planes), sizeof(Planes));
  }

  std::unique_ptr<VectorEnv> env;
  StepStorage storage;
  StepBuffers out;
};

VectorEnvOptions NineTables(std::string_view rules = "sichuan") {
  return {.rooms = {RoomOf(rules).rules()}, .tables = 9, .threads = 2};
}

bool AreTheSame(const StepBuffers& a, const StepBuffers& b) {
  using std::ranges::equal;
  return equal(a.observations, b.observations) && equal(a.masks, b.masks) &&
         equal(a.seats, b.seats) && equal(a.rewards, b.rewards) &&
         equal(a.dones, b.dones) && equal(a.critic, b.critic) &&
         equal(a.random_actions, b.random_actions) &&
         equal(a.endings, b.endings);
}

TEST(Halves, WriteWhatWholeStepsDoAndAllocateNothing) {
  VectorEnvOptions options = NineTables();
  Loop whole(options);
  options.halves = true;
  Loop halved(options);
  constexpr int kSteps = 300;
  whole.Play(kSteps);

  const std::int64_t before = AllocationCount();
  for (const int half : {1, 0}) {
    Must(halved.env->Send(half, halved.ActionsOf(half), halved.out));
  }
  for (int turn = 0; turn < kHalves * kSteps; ++turn) {
    const int half = Must(halved.env->Receive());
    ASSERT_EQ(half, 1 - turn % 2);
    if (turn >= kHalves * (kSteps - 1)) continue;
    Must(halved.env->Send(half, halved.ActionsOf(half), halved.out));
  }
  EXPECT_EQ(AllocationCount(), before);
  EXPECT_TRUE(AreTheSame(halved.out, whole.out));
}

TEST(Halves, RefuseWhatWouldRaceWithAStep) {
  VectorEnvOptions options = NineTables();
  Loop plain(options);
  EXPECT_TRUE(Refused(plain.env->Send(0, plain.ActionsOf(0), plain.out),
                      "without halves"));
  options.halves = true;
  Loop loop(options);
  VectorEnv& env = *loop.env;
  EXPECT_TRUE(Refused(env.Receive(), "no half has been sent"));
  EXPECT_TRUE(Refused(env.Send(2, {}, loop.out), "a half is 0 or 1"));
  EXPECT_TRUE(Refused(env.Send(0, loop.ActionsOf(1), loop.out),
                      "got 5 actions for 4 tables"));
  const std::vector<std::int32_t> passes(5, Action::Pass().id());
  EXPECT_TRUE(Refused(env.Send(1, passes, loop.out), "table 4"));

  Must(env.Send(1, loop.ActionsOf(1), loop.out));
  EXPECT_TRUE(Refused(env.Send(1, passes, loop.out), "sent already"));
  const std::string away = "half 1 has been sent";
  EXPECT_TRUE(Refused(env.Step(passes, loop.out), away));
  EXPECT_TRUE(Refused(env.Observe(loop.out), away));
  EXPECT_TRUE(Refused(env.Clone(8), away));
  EXPECT_TRUE(Refused(env.Redeal(std::array{8}, 1), away));
  env.Reset(0);
  Must(env.Observe(loop.out));
  EXPECT_TRUE(AreTheSame(loop.out, plain.out));
  // Nor does it end with a step under way.
  Must(env.Send(0, loop.ActionsOf(0), {}));
}

TEST(SkipForced, PlaysTheSameHandsAndCarriesTheirRewardsOver) {
  for (const char* rules : {"sichuan", "xueliu"}) {
    VectorEnvOptions options = {
        .rooms = {RoomOf(rules).rules()}, .tables = 1, .keep_history = true};
    Loop plain(options);
    options.skip_forced = true;
    Loop skipping(options);
    Random random;
    int skipped = 0;
    for (int step = 0; step < 1500; ++step) {
      ASSERT_GT(skipping.env->table(0).legal().size(), 1);
      std::array<std::int32_t, 1> action = {
          GreedyAgent().Decide(skipping.env->table(0).view(), random).id()};
      const std::int64_t before = AllocationCount();
      Must(skipping.env->Step(action, skipping.out));
      ASSERT_EQ(AllocationCount(), before);

      std::array<float, kMaxPlayers> paid = {};
      for (;; ++skipped) {
        Must(plain.env->Step(action, plain.out));
        std::ranges::transform(paid, plain.out.rewards, paid.begin(),
                               std::plus());
        if (plain.env->table(0).legal().size() > 1) break;
        action[0] = plain.out.random_actions[0];
      }
      ASSERT_TRUE(std::ranges::equal(skipping.out.rewards, paid));
      ASSERT_TRUE(std::ranges::equal(skipping.Seen(0), plain.Seen(0)));
      ASSERT_EQ(skipping.out.dones[0], plain.out.dones[0]);
    }
    EXPECT_EQ(Must(skipping.env->RecordOf(0, WhichHand::kEnded)),
              Must(plain.env->RecordOf(0, WhichHand::kEnded)));
    EXPECT_GT(skipped, 100) << rules;
  }
}

TEST(MoreObservations, AreThoseOfAnEnvironmentOfEachKind) {
  VectorEnvOptions options = NineTables();
  options.more_observations = {Observation::kTensor,
                               Must(ParseObservation("routes"))};
  Loop all(options);
  const std::int64_t before = AllocationCount();
  all.Play(40);
  EXPECT_EQ(AllocationCount(), before);
  for (const int i : {0, 1}) {
    VectorEnvOptions single = NineTables();
    single.observation = options.more_observations[i];
    Loop one(single);
    one.Play(40);
    EXPECT_TRUE(
        std::ranges::equal(all.out.more_observations[i], one.out.observations));
  }
  StepBuffers wrong = all.out;
  wrong.more_observations[2] = wrong.more_observations[0];
  EXPECT_TRUE(Refused(all.env->Observe(wrong), "more_observations"));
  options.more_observations.resize(4);
  EXPECT_TRUE(Refused(VectorEnv::Create(options), "at most 3"));
}

TEST(Search, ClonesAndRestoresManyTablesAtOnce) {
  VectorEnvOptions options = NineTables();
  options.keep_history = true;
  Loop loop(options);
  VectorEnv& env = *loop.env;
  loop.Play(30);
  const std::array<std::string, 2> saved = {Must(Must(env.Clone(7)).Save()),
                                            Must(Must(env.Clone(2)).Save())};
  std::vector<TableState> states(2, Must(env.Clone(0)));
  const std::array tables = {0, 5, 8};
  const std::array which = {1, 0, 1};

  const std::int64_t before = AllocationCount();
  Must(env.Clone(std::array{7, 2}, states));
  loop.Play(5);
  Must(env.Restore(tables, states, which));
  EXPECT_EQ(AllocationCount(), before);

  EXPECT_TRUE(Refused(env.Restore(tables, states, std::array{0, 1, 2}),
                      "there is no state 2"));
  EXPECT_TRUE(Refused(env.Restore(std::array{0, 9}, states, std::array{0, 0}),
                      "there is no table 9"));
  EXPECT_TRUE(Refused(env.Clone(tables, states), "got 2 states for 3 tables"));
  for (std::size_t i = 0; i < tables.size(); ++i) {
    EXPECT_EQ(Must(Must(env.Clone(tables[i])).Save()), saved[which[i]]);
  }
}

TEST(Search, RedealKeepsWhatTheSeatSeesInEveryRoom) {
  for (const Room* room : EveryRoom()) {
    Loop loop({.rooms = {room->rules()}, .tables = 3, .keep_history = true});
    VectorEnv& env = *loop.env;
    for (int round = 0; round < 20; ++round) {
      loop.Play(7);
      const TableState root = Must(env.Clone(0));
      const std::array copies = {1, 2};
      for (const OtherHands hands : {OtherHands::kLikely, OtherHands::kEven}) {
        const std::int64_t before = AllocationCount();
        Must(env.Restore(copies, {&root, 1}, std::array{0, 0}));
        Must(env.Redeal(copies, round, hands));
        ASSERT_EQ(AllocationCount(), before);
        Must(env.Observe(loop.out));
        std::set<std::string> walls;
        for (int table = 0; table < env.size(); ++table) {
          ASSERT_TRUE(std::ranges::equal(loop.Seen(table), loop.Seen(0)));
          walls.insert(TilesText(env.table(table).undrawn()));
        }
        ASSERT_TRUE(walls.size() == 3 || env.table(0).undrawn().size() < 8);
      }
    }
  }
}

}  // namespace
}  // namespace zimo
