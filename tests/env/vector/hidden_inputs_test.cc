#include "env/critic/hidden_inputs.h"

#include <cstdint>
#include <cstring>
#include <vector>

#include "env/critic/wall_outs.h"
#include "env/hand/completion.h"
#include "env/observation/routes.h"
#include "env/table/match.h"
#include "env/vector/vector_env.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

// Calls visit(table, action) before each action of eager play.
template <typename Visit>
void ForEachDecision(const Room& room, std::uint64_t hands, Visit visit) {
  Random random;
  for (std::uint64_t hand = 0; hand < hands; ++hand) {
    Table table(room, DealHand(room, Dealing::kSampled, {1, 0, hand}));
    while (!table.done()) {
      const Action action = ChooseAction(table.view(), Style::kEager, random);
      visit(table, action);
      table.Apply(action);
    }
  }
}

// The seats that may win on the tile that `action` offers.
int WinnersOn(Table table, Action action) {
  const Seat seat = table.seat_to_act();
  table.Apply(action);
  const auto offered = [&] { return !table.done() && table.view().offered(); };
  // A direct kong is offered to robbers once the discard has been answered.
  while (action.kind() == ActionKind::kKong && offered() &&
         !table.public_state().offer.robbing) {
    table.Apply(Action::Pass());
  }
  int winners = 0;
  for (const Offer offer = table.public_state().offer;
       offered() && offer.seat == seat &&
       table.public_state().offer.seat == seat;
       table.Apply(Action::Pass())) {
    winners += table.legal().Has(Action::Win());
  }
  return winners;
}

// Otherwise a resumed run, which has forgotten, would differ.
TEST(HiddenInputsTest, AreTheSameWhetherOrNotHandsAreRemembered) {
  for (const char* rules : {"ningdu", "xian", "hefei", "hongzhong",
                            "sichuan:exchange=true,blood_flow=true"}) {
    Prospects kept;
    ForEachDecision(RoomOf(rules), 100, [&](const Table& table, Action) {
      Prospects fresh;
      HiddenInputs a;
      HiddenInputs b;
      EncodeHiddenInputs(table, kept, a);
      EncodeHiddenInputs(table, fresh, b);
      ASSERT_EQ(std::memcmp(&a, &b, sizeof(a)), 0) << rules;
    });
  }
}

TEST(HiddenInputsTest, KnowWhichDiscardsDealIn) {
  Prospects prospects;
  int deal_ins = 0;
  ForEachDecision(RoomOf("hefei"), 600, [&](const Table& table, Action action) {
    if (action.kind() != ActionKind::kDiscard) return;
    const Claims claims = HiddenView(table, prospects).ClaimsOn(action);
    deal_ins += claims.winners;
    ASSERT_EQ(claims.winners, WinnersOn(table, action));
    ASSERT_EQ(claims.winning_value > 0, claims.winners > 0);
  });
  EXPECT_GT(deal_ins, 50);
}

TEST(WallOutsTest, CountTheWallsTilesThatWouldWin) {
  const Room& room = RoomOf("hefei");
  Prospects prospects;
  int outs = 0;
  ForEachDecision(room, 300, [&](const Table& table, Action action) {
    if (action.kind() != ActionKind::kDiscard) return;
    const SeatView view = table.view();
    const TileBag kept = view.tiles().Without(action.tile());
    int winning = 0;
    for (const Tile tile : table.undrawn()) {
      winning +=
          tile != kNoTile && WinsOnOffer(room, kept, view.melds(), 0, tile);
    }
    ASSERT_EQ(WallOutsCounter(table, prospects).After(action).waits, winning);
    Routes row;
    DistanceLanes wins;
    EncodeRoutesAndWins(view, row, wins);
    ASSERT_EQ(WallOutsCounter(table, prospects, &wins).After(action).waits,
              winning);
    outs += winning;
  });
  EXPECT_GT(outs, 500);
}

TEST(HiddenInputsTest, ValueARobbedKongOnlyWhereItCanBeRobbed) {
  for (const auto& [rules, robbable] :
       {std::pair("ningdu", true), {"shaanxi", true}, {"xian", false}}) {
    Prospects prospects;
    int robbed = 0;
    ForEachDecision(
        RoomOf(rules), 3000, [&](const Table& table, Action action) {
          if (action.kind() != ActionKind::kKong) return;
          const Claims claims = HiddenView(table, prospects).ClaimsOn(action);
          robbed += claims.winners;
          ASSERT_EQ(claims.winning_value > 0, claims.winners > 0);
          // The seat that fed a direct kong cannot rob it, whatever it waits
          // for.
          if (table.view().offered() && table.room().rules().rob_direct_kongs) {
            return;
          }
          ASSERT_EQ(claims.winners, WinnersOn(table, action)) << rules;
        });
    EXPECT_EQ(robbed > 0, robbable) << rules;
  }
}

TEST(HiddenInputsTest, AVectorEnvWritesTheTrainersBytes) {
  const auto env = Must(VectorEnv::Create({.rooms = {RoomOf("sichuan").rules()},
                                           .tables = 4,
                                           .critic_version = 2}));
  StepStorage storage(*env, {.critic = true, .random_actions = true});
  const StepBuffers out = storage.buffers();
  Must(env->Observe(out));
  for (int step = 0; step < 100; ++step) {
    Must(env->Step(out.random_actions, out));
    Prospects prospects;
    HiddenInputs expected;
    EncodeHiddenInputs(env->table(3), prospects, expected);
    ASSERT_EQ(std::memcmp(&out.critic[3 * sizeof(expected)], &expected,
                          sizeof(expected)),
              0);
  }
}

}  // namespace
}  // namespace zimo
