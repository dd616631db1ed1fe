// No encoder may depend on a hidden tile. The same public play is replayed from
// the deal on another wall, so that even what the referee itself writes into a
// view has to come out the same.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "env/observation/encoder.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

constexpr int kSwapsTried = 150;

using Bytes = std::vector<std::uint8_t>;

// One action, with what the observer knew for itself just before it.
struct Event {
  Seat seat;
  Action action;
  bool answers_offer;
  bool robbing;  // A discard that is made a kong is offered a second time.
  bool uses_drawn_tile;  // For a discard, or a kong that lies face up.
  int tiles_left;
  TileBag own_tiles;
  Tile own_draw;
  Tile indicator;
  Tile lower_indicator;
  std::array<TileBag, kMaxPlayers> won_on;  // Face up, even if self-drawn.
  std::array<int, kMaxPlayers> purses;

  bool operator==(const Event&) const = default;
};

Event EventOf(const Table& table, Action action, Seat observer) {
  const Tile drawn = table.view().own().drawn;
  const PrivateState& own = table.ViewOf(observer).own();
  std::array<int, kMaxPlayers> purses = {};
  std::ranges::transform(table.public_state().notes, purses.begin(),
                         &SeatNotes::purse);
  // An added kong lies face up even where a concealed one does not.
  const bool shows_kongs =
      table.room().has_rare_rules() &&
      (!table.room().rules().hidden_kongs ||
       (drawn != kNoTile && Contains(table.view().melds().pungs(), drawn)));
  return {table.seat_to_act(),
          action,
          table.view().offered(),
          table.public_state().offer.robbing,
          drawn != kNoTile && (action == Action::Discard(drawn) ||
                               (shows_kongs && action == Action::Kong(drawn))),
          table.public_state().tiles_left,
          own.tiles,
          own.drawn,
          table.public_state().indicator,
          table.public_state().lower_indicator,
          table.public_state().won_on,
          purses};
}

// What the seat that decides after `actions` has witnessed, ending with that
// decision. It has not seen others pass, nor their answers to an open offer.
std::vector<Event> Witnessed(const Room& room, const Deal& deal,
                             const std::vector<Action>& actions,
                             Seat observer) {
  std::vector<Event> events;
  Table table(room, deal);
  for (const Action action : actions) {
    if (table.seat_to_act() == observer || action != Action::Pass()) {
      events.push_back(EventOf(table, action, observer));
    }
    table.Apply(action);
  }
  while (table.view().offered() && events.back().answers_offer &&
         events.back().robbing == table.public_state().offer.robbing) {
    events.pop_back();
  }
  events.push_back(EventOf(table, Action::Pass(), observer));
  return events;
}

struct Replayed {
  Table table;
  int passes = 0;  // By other seats, each of which could have claimed a tile.
};

// Nothing, if the observer could tell this deal from the one it witnessed.
std::optional<Replayed> Replay(const Room& room, const Deal& deal,
                               const std::vector<Event>& events) {
  const Seat observer = events.back().seat;
  Replayed replayed = {Table(room, deal)};
  Table& table = replayed.table;
  for (std::size_t next = 0; !table.done();) {
    const Event& event = events[next];
    if (EventOf(table, event.action, observer) == event) {
      if (++next == events.size()) return replayed;
      if (!table.legal().Has(event.action)) break;
      table.Apply(event.action);
    } else if (table.seat_to_act() != observer &&
               table.legal().Has(Action::Pass())) {
      ++replayed.passes;
      table.Apply(Action::Pass());
    } else {
      break;
    }
  }
  return std::nullopt;
}

// Swaps tiles of the wall at random, keeping the swaps that go unnoticed.
Replayed OnAnotherWall(const Room& room, Deal deal,
                       const std::vector<Event>& events, Random& random) {
  Replayed other = Replay(room, deal, events).value();
  for (int i = 0; i < kSwapsTried; ++i) {
    Deal swapped = deal;
    const int first = random.Below(room.wall_size());
    std::swap(swapped.wall[first],
              swapped.wall[random.Below(room.wall_size())]);
    if (const auto replayed = Replay(room, swapped, events)) {
      deal = swapped;
      other = *replayed;
    }
  }
  return other;
}

// Two tables that the seat to act cannot tell apart.
using Twins = std::pair<Replayed, Replayed>;

void AddTwinsOfHand(const Room& room, std::uint64_t hand,
                    std::vector<Twins>& twins) {
  Random random(hand);
  const Deal deal = DealHand(room, Dealing::kSampled, {.hand = hand});
  Replayed real = {Table(room, deal)};
  std::vector<Action> actions;
  while (!real.table.done()) {
    const SeatView view = real.table.view();
    // Claims are rarer than turns, and the likelier place for a leak.
    if (view.offered() || random.Below(8) == 0) {
      const std::vector<Event> events =
          Witnessed(room, deal, actions, view.seat());
      real.passes = Replay(room, deal, events).value().passes;
      twins.emplace_back(real, OnAnotherWall(room, deal, events, random));
    }
    actions.push_back(
        ChooseAction(view, static_cast<Style>(hand % kStyles), random));
    real.table.Apply(actions.back());
  }
}

const std::vector<Twins>& AllTwins() {
  static const auto* const kTwins = [] {
    auto* twins = new std::vector<Twins>;
    std::uint64_t hand = 0;
    for (const Room* room : EveryRoom()) {
      for (int i = 0; i < kStyles; ++i) AddTwinsOfHand(*room, ++hand, *twins);
    }
    return twins;
  }();
  return *kTwins;
}

// The share of twins that `observe` tells apart.
double ShareToldApart(const std::function<Bytes(const Replayed&)>& observe) {
  double told = 0;
  for (const auto& [real, other] : AllTwins()) {
    told += observe(real) != observe(other);
  }
  return told / static_cast<double>(AllTwins().size());
}

Bytes RowOf(const Encoder& encoder, const Table& table) {
  Bytes row(encoder.bytes);
  encoder.encode(table.view(), row.data());
  return row;
}

TEST(HiddenTilesTest, NoEncoderOrMaskTellsTheWallsApart) {
  ASSERT_GT(AllTwins().size(), 1000);
  for (const Encoder& encoder : Encoders()) {
    const auto row = [&](const Replayed& at) {
      return RowOf(encoder, at.table);
    };
    EXPECT_EQ(ShareToldApart(row), 0) << encoder.name;
  }
  for (const auto& [real, other] : AllTwins()) {
    ASSERT_TRUE(real.table.legal() == other.table.legal());
  }
}

// The share of twins that an encoder gives away if one of its bytes leaks.
double ShareCaught(const std::function<int(const Replayed&)>& leak) {
  return ShareToldApart([&](const Replayed& at) {
    Bytes row = RowOf(Encoders()[0], at.table);
    row.back() = leak(at);
    return row;
  });
}

TEST(HiddenTilesTest, ALeakyEncoderIsCaught) {
  const auto next_draw = [](const Replayed& at) {
    return at.table.undrawn().empty() ? 0 : at.table.undrawn()[0];
  };
  const auto next_seats_pairs = [](const Replayed& at) {
    const Seat next = at.table.room().SeatAfter(at.table.seat_to_act());
    return CountKinds(at.table.ViewOf(next).tiles().AtLeast(2));
  };
  const auto bonus_tile = [](const Replayed& at) {
    return at.table.bonus_tiles().empty() ? 0 : at.table.bonus_tiles()[0];
  };
  // Only a replay can catch this one, which lies in the hand's history.
  const auto passes = [](const Replayed& at) { return at.passes; };
  EXPECT_GT(ShareCaught(next_draw), 0.3);
  EXPECT_GT(ShareCaught(next_seats_pairs), 0.2);
  EXPECT_GT(ShareCaught(bonus_tile), 0.02);
  EXPECT_GT(ShareCaught(passes), 0.1);
}

}  // namespace
}  // namespace zimo
