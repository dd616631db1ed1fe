#include "web/live_hand.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <vector>

#include "agents/greedy.h"
#include "base/json.h"
#include "env/notation.h"
#include "gtest/gtest.h"
#include "tests/support/hands.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"
#include "web/wall_layout.h"

namespace zimo {
namespace {

constexpr auto kRooms = std::to_array<const char*>(
    {"ningdu:bonus_tiles=4", "ningdu:players=3", "ningdu:players=2",
     "xian:lower_jing=true,dice=twice", "hefei", "sichuan:hidden_kongs=true",
     "sichuan:blood_flow=true", "hongzhong", "guizhou", "nanchang"});

// Throws away each draw and passes on all else, so its hand never shows.
class Bystander : public Agent {
 public:
  Action Decide(const SeatView& view, Random& /*random*/) const override {
    const bool asked = view.legal().Has(Action::Pass());
    times_asked += asked;
    return asked ? Action::Pass() : Action::Discard(view.own().drawn);
  }

  mutable int times_asked = 0;
};

// Shuffles together the other seats' dealt hands and the bonus tiles.
Deal WithOtherHiddenTiles(const Room& room, Deal deal, Random& random) {
  const int players = room.players();
  std::vector<int> places;
  for (int place = 0; place < room.wall_size(); ++place) {
    const int steps = (place < 12 * players ? place / 4 : place) % players;
    const bool theirs =
        place < 13 * players &&
        room.SeatAfter(deal.dealership.dealer, steps) != kPlayerSeat;
    if (theirs || place >= room.wall_size() - room.rules().bonus_tiles) {
      places.push_back(place);
    }
  }
  for (int size = std::ssize(places); size > 1; --size) {
    std::swap(deal.wall[places[size - 1]],
              deal.wall[places[random.Below(size)]]);
  }
  return deal;
}

// Every byte that the player is sent before the hand's last frame.
std::string Transcript(const Room& room, const Deal& deal,
                       const Agent& opponent) {
  const GreedyAgent adviser;
  LiveHand hand(room, deal, opponent, adviser, Random(1));
  std::string transcript;
  while (!hand.table().done()) {
    const Json state = hand.ToJson();
    transcript += PrintJson(state);
    Must(hand.Play(ActionOf(state["choices"][0]["action"].get<std::string>())));
  }
  Json frames = hand.ToJson()["frames"];
  frames.erase(frames.size() - 1);
  return transcript + PrintJson(frames);
}

// This also shows that the player cannot tell who was asked about a discard.
TEST(LiveHand, SendsTheSameBytesWhateverTheHiddenTiles) {
  // Not lower_jing, whose payments rightly depend on the dealt hands.
  for (const char* rules :
       {"ningdu:bonus_tiles=4", "ningdu:players=3", "xian", "hefei"}) {
    const Room& room = RoomOf(rules);
    int asked_differently = 0;
    for (int seed = 0; seed < 12; ++seed) {
      Random random(seed);
      Deal deal = ShuffleDeal(room, random);
      deal.dealership.dealer = seed % room.players();
      const Bystander first;
      const Bystander second;
      ASSERT_TRUE(
          Transcript(room, deal, first) ==
          Transcript(room, WithOtherHiddenTiles(room, deal, random), second))
          << rules << ", seed " << seed;
      asked_differently += first.times_asked != second.times_asked;
    }
    // Without pungs only a ready hand is asked, and few are dealt.
    EXPECT_TRUE(asked_differently > 0 || !room.rules().pung) << rules;
  }
}

TEST(LiveHand, AnotherSeatsFaceDownDiscardIsSentWithoutItsTile) {
  const Room& room = RoomOf("shanxi");
  const GreedyAgent agent;
  int hidden = 0;
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    LiveHand hand(room, ShuffleDeal(room, random), agent, agent, random);
    while (!hand.table().done()) {
      const Json state = hand.ToJson();
      for (const Json& frame : state["frames"]) {
        for (Seat seat = 1; seat < room.players(); ++seat) {
          const Json& side = frame["seats"][seat];
          hidden += side.contains("face_down");
          ASSERT_FALSE(side.value("face_down", Json()).is_string()) << side;
        }
      }
      Must(hand.Play(hand.table().legal().Sample(random)));
    }
  }
  EXPECT_GT(hidden, 0);
}

int WallTiles(const Json& frame) {
  int tiles = 0;
  for (const Json& side : frame["wall"]) {
    for (const int height : side) tiles += height;
  }
  return tiles;
}

int TilesAtSeats(const Json& frame) {
  int tiles = 0;
  for (const Json& seat : frame["seats"]) {
    tiles += seat["concealed"].get<int>() + seat["discards"].size();
    for (const Json& meld : seat["melds"]) {
      tiles += meld["tiles"].empty() ? kCopies : meld["tiles"].size();
    }
    if (seat.contains("won_on")) tiles += seat["won_on"].size();
  }
  return tiles;
}

TEST(LiveHand, OpensOnlyThePlayersHandUntilTheEnd) {
  const GreedyAgent agent;
  for (const char* rules : kRooms) {
    SCOPED_TRACE(rules);
    const Room& room = RoomOf(rules);
    for (int seed = 0; seed < 8; ++seed) {
      Random random(seed);
      LiveHand hand(room, ShuffleDeal(room, random), agent, agent, random);
      while (true) {
        const Json state = hand.ToJson();
        const bool done = hand.table().done();
        ASSERT_EQ(state.contains("record"), done);
        for (const Json& frame : state["frames"]) {
          const bool last = done && &frame == &state["frames"].back();
          for (int seat = 0; seat < room.players(); ++seat) {
            ASSERT_EQ(frame["seats"][seat].contains("hand"),
                      seat == kPlayerSeat || last);
          }
          const Json& own = frame["seats"][kPlayerSeat];
          ASSERT_EQ(own["hand"].size(), own["concealed"].get<std::size_t>());
          ASSERT_EQ(WallTiles(frame), frame["tiles_left"].get<int>() +
                                          TilesSetAside(room.rules()));
          // A tile being added to a pung is neither in hand nor in the meld.
          if (frame.contains("offer") && frame["offer"]["robbing"]) continue;
          ASSERT_EQ(WallTiles(frame) + TilesAtSeats(frame), room.wall_size());
        }
        if (done) break;
        Must(hand.Play(hand.table().legal().Sample(random)));
      }
    }
  }
}

TEST(LiveHand, WaitsAfterADiscardAreThoseOfTheReadyHand) {
  const Room& room = RoomOf("ningdu");
  std::vector<Tile> wall;
  const std::vector<Tile> own = Must(ParseTiles("123m456m789m23p55s E"));
  TileBag rest = BagOf("123m456m789m23p55s E").Complement(kAllKinds);
  for (int place = 0, dealt = 0; place < room.wall_size(); ++place) {
    const bool mine = place < 48 ? place % 16 < 4 : place == 48 || place == 52;
    wall.push_back(mine ? own[dealt++] : std::countr_zero(rest.kinds()));
    if (!mine) rest.Remove(wall.back());
  }
  const GreedyAgent agent;
  const LiveHand hand(room, Must(MakeDeal(room, wall, {}, 0)), agent, agent,
                      Random());
  EXPECT_EQ(PrintJson(hand.ToJson()["waits"]["after"]),
            R"({"E":[{"tile":"1p","unseen":4,"value":2,"discard_value":0},)"
            R"({"tile":"4p","unseen":4,"value":2,"discard_value":0}]})");
}

TEST(WallLayout, StartsAtTheBreakAndShowsTheIndicator) {
  const Room& room = RoomOf("xian");
  Random random(1);
  Deal deal = ShuffleDeal(room, random);
  // The dealer's own side, with three stacks left standing.
  deal.wall_dice = {{3, 6}};
  deal.jing_roll = 2;
  const WallLayout wall =
      LayOutWall(room, deal, Table(room, deal).public_state());
  EXPECT_EQ(Join(wall.heights[0], ""), "22200000000000000");
  EXPECT_EQ(Join(wall.heights[3], ""), "00000000000012222");
  EXPECT_EQ(Join(wall.heights[1], ""), "22222222222222222");
  ASSERT_TRUE(wall.indicator.has_value());
  EXPECT_EQ(wall.indicator->side, 0);
  EXPECT_EQ(wall.indicator->stack, 1);
}

}  // namespace
}  // namespace zimo
