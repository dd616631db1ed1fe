// Holds the look-ahead to a search of every draw and discard, in random rooms
// where a plain hand may not win.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "agents/greedy.h"
#include "base/json.h"
#include "env/look_ahead/look_ahead.h"
#include "env/notation.h"
#include "env/rules/rules_json.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "eval/random_rooms.h"
#include "tests/env/look_ahead/exchange_search.h"
#include "tests/support/effort.h"
#include "tests/support/must.h"

namespace zimo {
namespace {

bool BarsThePlainHand(const Room& room) {
  RouteBook::Scratch scratch;
  const Appraisal plain = room.routes().For(UsualSeat(), scratch)[0];
  return plain.call_count() > 0 || plain.legality != Legality::kSure;
}

struct Tally {
  int near = 0;  // Hands that either search finds within reach.
  int wrong = 0;
  int accepted = 0;
  int useless = 0;
  std::string faults;
};

// The seat is about to discard, so that the lanes are what is checked.
void CheckDiscard(const SeatView& view, Tile discard, int reach, Tally& tally) {
  const Win holding = view.Holding();
  const LookAhead ahead(view.room(), holding, holding.hand.kinds(),
                        kEffortToHint);
  const Distance found = ahead.by_draws()[ahead.LaneOf(discard)];
  const TileBag tiles = holding.hand.Without(discard);

  ExchangeSearch search(view.room(), holding);
  int draws = 1;
  while (draws <= reach && !search.WinsWithin(tiles, draws)) ++draws;
  if (draws > reach && found.missing > reach) return;
  const std::string hand =
      Cat("\n", TilesText(tiles), " with ", holding.melds.size(),
          " melds, wild ", KindsText(holding.wild_kinds), ", void ",
          KindsText(holding.void_kinds & InEverySuit(1)), ": ", found.missing);
  ++tally.near;
  if (draws != found.missing) {
    ++tally.wrong;
    tally.faults += Cat(hand, ", not ", draws);
    return;
  }
  for (const Tile tile : SetBits(found.wanted)) {
    ++tally.accepted;
    if (search.WinsAfter(tiles, tile, draws)) continue;
    ++tally.useless;
    tally.faults += Cat(hand, ", but ", TileText(tile), " is of no use");
  }
}

// On positions of `greedy`, a few from each hand.
Tally CheckRoom(const Room& room, int hands_wanted, int reach) {
  Tally tally;
  Random random(1);
  const int most_deals = 20 * hands_wanted;
  for (int deal = 0; deal < most_deals && tally.near < hands_wanted; ++deal) {
    Table table(room, DealHand(room, Dealing::kSampled,
                               {.hand = static_cast<std::uint64_t>(deal)}));
    while (!table.done() && tally.near < hands_wanted) {
      const Action action = GreedyAgent().Decide(table.view(), random);
      if (action.kind() == ActionKind::kDiscard && random.Below(12) == 0) {
        CheckDiscard(table.view(), action.tile(), reach, tally);
      }
      table.Apply(action);
    }
  }
  return tally;
}

// The full suite goes three from ready, with enough hands to tell 99%.
TEST(LookAheadBruteForceTest, DistancesAreThoseOfEveryDrawAndDiscard) {
  const bool is_full = Effort() > 1;
  const int reach = is_full ? 4 : 3;
  int rooms = 0;
  int right_rooms = 0;
  std::string faults;
  Tally all;
  for (std::uint64_t seed = 0; rooms < std::min(WithEffort(50), 60); ++seed) {
    const Room room = Must(Room::Create(RandomRules(seed)));
    if (!BarsThePlainHand(room)) continue;
    ++rooms;
    const Tally tally = CheckRoom(room, is_full ? WithEffort(5) : 8, reach);
    const std::string where = Cat("seed ", seed, ": ", tally.wrong,
                                  " wrong of ", tally.near, tally.faults);
    if (is_full) std::cout << where << '\n';
    const bool is_right =
        tally.wrong <= std::max(tally.near / 100, 1) && tally.useless == 0;
    right_rooms += is_right;
    if (!is_right) faults += where + "\n";
    all.near += tally.near;
    all.wrong += tally.wrong;
    all.accepted += tally.accepted;
  }
  // Two of the full suite's rooms meet limits that docs/look-ahead.md states.
  EXPECT_GE(right_rooms, is_full ? rooms - 2 : rooms) << faults;
  EXPECT_GT(all.near, 5 * rooms);
  EXPECT_GT(all.accepted, all.near);
  EXPECT_LE(all.wrong, all.near / 100);
}

}  // namespace
}  // namespace zimo
