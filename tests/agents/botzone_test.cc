// Botzone's protocol, against a judge made of one of our own tables.

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "agents/greedy.h"
#include "env/observation/routes.h"
#include "env/query/botzone_tiles.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sdk/botzone/botzone_seat.h"
#include "sdk/botzone/carried_bot.h"
#include "sdk/botzone/interaction.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

using testing::HasSubstr;

// Every byte that a bot would see has a say in its choice.
class TouchyAgent : public Agent {
 public:
  Action Decide(const SeatView& view, Random& /*random*/) const override {
    Routes row;
    EncodeRoutes(view, row);
    std::uint64_t seed = 0;
    for (const std::uint8_t byte :
         std::bit_cast<std::array<std::uint8_t, sizeof(row)>>(row)) {
      seed = 31 * seed + byte;
    }
    Random random(StreamSeed(seed));
    return ChooseAction(view, Style::kEager, random);
  }
};

class TableJudge {
 public:
  TableJudge(const Room& room, const Deal& deal,
             std::map<std::string, int>& verbs)
      : table_(room, deal),
        seats_(kMaxPlayers, BotzoneSeat(room)),
        verbs_(verbs) {
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
      TileBag dealt = table_.ViewOf(seat).tiles();
      if (seat == 0) dealt.Remove(table_.view().own().drawn);
      std::vector<Tile> tiles;
      dealt.AppendTo(tiles);
      EXPECT_EQ(Ask(seat, Cat("0 ", seat, " ", deal.round_wind)), "PASS");
      EXPECT_EQ(Ask(seat, "1 0 0 0 0 " + Join(tiles, " ", BotzoneTileText)),
                "PASS");
    }
  }

  void Play() {
    while (!table_.done() && !testing::Test::HasFailure()) PlayTurn();
  }

 private:
  std::string Ask(Seat seat, const std::string& request) {
    const Status heard = seats_[seat].Hear(request);
    EXPECT_TRUE(heard.ok()) << request << ": " << heard.message();
    std::string response = Must(seats_[seat].Answer(agent_, random_));
    seats_[seat].NoteResponse(response);
    return response;
  }

  std::array<std::string, kMaxPlayers> Announce(Seat seat,
                                                const std::string& event) {
    std::array<std::string, kMaxPlayers> responses;
    ++verbs_[event.substr(0, event.find(' '))];
    for (Seat other = 0; other < kMaxPlayers; ++other) {
      responses[other] = Ask(other, Cat("3 ", seat, " ", event));
    }
    return responses;
  }

  // Plays what the agent would choose at the table, and gives the judge's
  // words.
  std::string Act() {
    const SeatView view = table_.view();
    const Action action = agent_.Decide(view, random_);
    std::string words = action == Action::Win() ? "HU" : "PASS";
    if (action.kind() == ActionKind::kDiscard) {
      words = "PLAY " + BotzoneTileText(action.tile());
    }
    if (action.kind() == ActionKind::kChow) {
      words = "CHI " + BotzoneTileText(action.tile() + 1);
    }
    if (action.kind() == ActionKind::kPung) words = "PENG";
    if (action.kind() == ActionKind::kKong) {
      const bool adds = Contains(view.melds().pungs(), action.tile());
      words = view.offered() ? "GANG"
                             : (adds ? "BUGANG " : "GANG ") +
                                   BotzoneTileText(action.tile());
    }
    table_.Apply(action);
    return words;
  }

  void PlayTurn() {
    Seat seat = table_.seat_to_act();
    for (Seat other = 0; other < kMaxPlayers; ++other) {
      if (other != seat) {
        EXPECT_EQ(Ask(other, Cat("3 ", seat, " DRAW")), "PASS");
      }
    }
    std::string event =
        Ask(seat, "2 " + BotzoneTileText(table_.view().own().drawn));
    ASSERT_EQ(event, Act());
    while (!table_.done()) {
      const auto responses =
          Announce(seat, event.starts_with("GANG") ? "GANG" : event);
      std::array<std::string, kMaxPlayers> chosen = {"PASS", "PASS", "PASS",
                                                     "PASS"};
      while (!table_.done() && table_.view().offered()) {
        const Seat asked = table_.seat_to_act();
        chosen[asked] = Act();
      }
      for (Seat other = 0; other < kMaxPlayers; ++other) {
        ASSERT_THAT(responses[other], testing::StartsWith(chosen[other]));
      }
      if (table_.done()) return;
      seat = table_.seat_to_act();
      event = responses[seat];
      if (table_.view().own().drawn == kNoTile) {
        ASSERT_EQ(event,
                  chosen[seat] + Act().substr(std::string_view("PLAY").size()));
      } else if (event != "GANG") {
        return;
      }
    }
  }

  Table table_;
  std::vector<BotzoneSeat> seats_;
  std::map<std::string, int>& verbs_;
  const TouchyAgent agent_;
  Random random_;
};

TEST(BotzoneTest, ASeatThatHearsOnlyTheJudgePlaysAsItWouldAtTheTable) {
  const Room& room = RoomOf(kBotzoneRules);
  std::map<std::string, int> verbs;
  for (std::uint64_t hand = 0; hand < 60 && !HasFailure(); ++hand) {
    Deal deal = DealHand(room, Dealing::kSampled, {.hand = hand});
    deal.dealership = {};
    TableJudge(room, deal, verbs).Play();
  }
  for (const char* verb : {"PLAY", "CHI", "PENG", "GANG", "BUGANG"}) {
    EXPECT_GT(verbs[verb], 5) << verb;
  }
}

constexpr std::string_view kSeatAndDeal =
    "0 1 2\nPASS\n1 0 0 0 0 W4 W5 W6 B4 B5 B6 T4 T6 W7 W8 W9 F1 F1\nPASS\n";
constexpr std::string_view kKeptRunning =
    "\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n";

// The responses, and then any error.
std::string Talk(const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  const Status status =
      PlayOnBotzone(RoomOf(kBotzoneRules), GreedyAgent(), 1, in, out);
  return out.str() + (status.ok() ? "" : status.message());
}

TEST(BotzoneTest, TakesAWholeHistoryAndThenOneRequestAtATime) {
  EXPECT_EQ(Talk(Cat("3\n", kSeatAndDeal, "3 0 DRAW\n\n\n3 0 PLAY T5\n")),
            Cat("PASS", kKeptRunning, "HU", kKeptRunning));
}

TEST(BotzoneTest, AnswersJsonInJson) {
  const std::string pass = Cat(R"({"response":"PASS"})", kKeptRunning);
  EXPECT_EQ(Talk(R"({"requests": ["0 1 2"], "responses": []})"
                 "\n"
                 R"("1 0 0 0 0 W4 W5 W6 B4 B5 B6 T4 T6 W7 W8 W9 F1 F1")"),
            pass + pass);
}

TEST(BotzoneTest, ReadsLinesAsPeopleSaveThem) {
  EXPECT_EQ(Talk("\xEF\xBB\xBF"
                 "1\r\n 0  1\t2 \r\n"),
            Cat("PASS", kKeptRunning));
}

TEST(BotzoneTest, NamesWhatIsWrongWithARequest) {
  const auto after_deal = [](std::string_view requests) {
    return Talk(Cat("3\n", kSeatAndDeal, requests));
  };
  EXPECT_THAT(after_deal("2 H1"), HasSubstr("'h1' is no tile"));
  EXPECT_THAT(after_deal("3 2 PENG W1"),
              HasSubstr("seat 2 has no discard to claim"));
  EXPECT_THAT(after_deal("3 1 PLAY J1"), HasSubstr("the seat holds no J1"));
  EXPECT_THAT(after_deal("3 7 DRAW"), HasSubstr("from 0 to 3, not '7'"));
  EXPECT_THAT(after_deal("3 0 BUGANG W1"),
              HasSubstr("seat 0 has no pung of W1"));
  EXPECT_THAT(after_deal(""),
              HasSubstr("ends before the last of its 3 requests"));
  EXPECT_THAT(Talk("2 W1\n"), HasSubstr("a hand begins with 0 SEAT WIND"));
  EXPECT_THAT(Talk("99999\n"), HasSubstr("from 1 to 1000"));
  EXPECT_THAT(Talk(R"({"requests": [1]})"), HasSubstr("lists of text"));
  EXPECT_THAT(Talk(std::string(100000, '3')),
              HasSubstr("a line is longer than"));
}

}  // namespace
}  // namespace zimo
