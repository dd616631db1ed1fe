#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "base/json.h"
#include "env/notation.h"
#include "env/observation/features.h"
#include "env/query/hand_query_json.h"
#include "env/query/snapshot_json.h"
#include "eval/allocation_count.h"
#include "eval/sdk/positions.h"
#include "gtest/gtest.h"
#include "sdk/c_api/structs.h"
#include "sdk/c_api/zimo.h"
#include "tests/agents/bots.h"
#include "tests/support/effort.h"

namespace zimo {
namespace {

// Programs in other languages copy these layouts, so they can only grow.
static_assert(sizeof(zimo_error) == 512 && sizeof(zimo_room_info) == 156 &&
              sizeof(zimo_seat) == 376 &&
              offsetof(zimo_snapshot, asks_ready) == 3304 &&
              sizeof(zimo_snapshot) == 6168 && sizeof(zimo_decision) == 280 &&
              offsetof(zimo_decision, has_points) == 212 &&
              sizeof(zimo_hint_result) == 2840 &&
              sizeof(zimo_score_result) == 2192);
static_assert(offsetof(zimo_snapshot, seed) == 8 &&
              offsetof(zimo_snapshot, hand) == 36 &&
              offsetof(zimo_snapshot, seats) == 112 &&
              offsetof(zimo_snapshot, legal) == 1620 &&
              offsetof(zimo_snapshot, no_kong) == 2040 &&
              offsetof(zimo_snapshot, opening) == 2176);

using Codes = std::array<std::int32_t, kKinds>;
using Observation = std::array<std::uint8_t, ZIMO_OBSERVATION_BYTES>;

// 0x01-0x37, with the suits in another order than Zimo's.
Codes HostCodes() {
  constexpr std::array kBases = {0x11, 0x21, 0x01, 0x31};
  Codes codes;
  for (Tile tile = 0; tile < kKinds; ++tile) {
    codes[tile] = kBases[GroupOf(tile)] + RankOf(tile);
  }
  return codes;
}

template <typename Struct>
Struct Sized() {
  Struct result = {};
  result.size = sizeof(result);
  return result;
}

class CApiTest : public testing::Test {
 protected:
  void Open(const std::string& preset) {
    const std::string bytes = SerializeBotFile(ShippedFile(preset));
    ASSERT_EQ(zimo_bot_load(bytes.data(), bytes.size(), 0, &bot_, &error_), 0);
    ASSERT_EQ(zimo_room_create(bot_, preset.c_str(), HostCodes().data(), &room_,
                               &error_),
              ZIMO_OK);
  }
  ~CApiTest() override {
    zimo_bot_free(bot_);
    zimo_room_free(room_);
  }

  zimo_snapshot SnapshotWith(std::string_view fields) const {
    return ToC(Must(SnapshotFromJson(RequestWith(fields))), codes_);
  }

  testing::AssertionResult Says(zimo_status status, std::string_view words,
                                zimo_status expected = ZIMO_BAD_INPUT) const {
    const std::string message = error_.message;
    return testing::AssertionResult(status == expected &&
                                    message.find(words) != std::string::npos)
           << "status " << status << ": " << message;
  }

  const TileCodes codes_ = Must(TileCodes::Create(HostCodes().data(), 0));
  zimo_bot* bot_ = nullptr;
  zimo_room* room_ = nullptr;
  zimo_error error_ = {};
  zimo_decision decision_ = Sized<zimo_decision>();
};

TEST_F(CApiTest, GivesPointsOnlyToAStructThatHasRoomForThem) {
  Open("ningdu");
  const zimo_snapshot asked =
      SnapshotWith(R"("hand": "1111m 23m 789p 55s 678s")");
  ASSERT_EQ(zimo_decide(room_, &asked, &decision_, &error_), ZIMO_OK);
  EXPECT_EQ(decision_.has_points, 1);
  EXPECT_GT(decision_.points[0], decision_.points[decision_.ranked_count - 1]);

  zimo_decision first = {};
  first.size = offsetof(zimo_decision, has_points);
  first.has_points = 77;
  ASSERT_EQ(zimo_decide(room_, &asked, &first, &error_), ZIMO_OK);
  EXPECT_EQ(first.action.kind, decision_.action.kind);
  EXPECT_EQ(first.size, 212);
  EXPECT_EQ(first.has_points, 77);
}

TEST_F(CApiTest, AStructCarriesAllThatRareRulesShow) {
  const Encoder& encoder = *Must(FindEncoder("planes@2"));
  for (const char* preset :
       {"xueliu", "guizhou", "shanxi", "nanchang", "mcr"}) {
    zimo_room_free(room_);
    ASSERT_EQ(
        zimo_room_create(nullptr, preset, HostCodes().data(), &room_, &error_),
        ZIMO_OK);
    VisitPositions(RoomOf(preset), WithEffort(3000), [&](const SeatView& view) {
      std::vector<std::uint8_t> live(encoder.bytes);
      std::vector<std::uint8_t> bytes(encoder.bytes);
      encoder.encode(view, live.data());
      const zimo_snapshot asked = ToC(TakeSnapshot(view), codes_);
      ASSERT_EQ(zimo_encode_as(room_, "planes@2", &asked, bytes.data(),
                               bytes.size(), &error_),
                ZIMO_OK)
          << error_.message;
      ASSERT_EQ(bytes, live) << preset;
    });
  }
}

TEST_F(CApiTest, ASnapshotMayEndBeforeTheRareRules) {
  Open("ningdu");
  zimo_snapshot asked = SnapshotWith(R"("hand": "1111m 23m 789p 55s 678s")");
  asked.size = (offsetof(zimo_snapshot, asks_ready) + 7) / 8 * 8;
  asked.asks_ready = 1;  // Past its end, so never read.
  EXPECT_EQ(zimo_decide(room_, &asked, &decision_, &error_), ZIMO_OK)
      << error_.message;
}

class CApiPresetTest : public CApiTest,
                       public testing::WithParamInterface<std::string> {};

TEST_P(CApiPresetTest, ASnapshotGivesTheTablesObservationAndAction) {
  Open(GetParam());
  const Bot bot = Must(Bot::Create(ShippedFile(GetParam())));
  Random unused;
  const int positions = WithEffort(10'000);
  VisitPositions(RoomOf(GetParam()), positions, [&](const SeatView& view) {
    Features live;
    EncodeFeatures(view, live);
    const Action action = bot.Decide(view, unused);
    const Snapshot snapshot = TakeSnapshot(view);

    const zimo_snapshot asked = ToC(snapshot, codes_);
    Observation bytes = {};
    ASSERT_EQ(zimo_encode(room_, &asked, bytes.data(), bytes.size(), &error_),
              0);
    ASSERT_EQ(std::memcmp(bytes.data(), &live, sizeof(live)), 0);
    ASSERT_EQ(zimo_decide(room_, &asked, &decision_, &error_), ZIMO_OK);
    zimo_action expected;
    ASSERT_EQ(zimo_action_from_id(room_, action.id(), &expected, &error_), 0);
    ASSERT_EQ(decision_.action.kind, expected.kind);
    ASSERT_EQ(decision_.action.tile, expected.tile);

    const std::string request =
        PrintJson(SnapshotToJson(view.rules(), snapshot));
    std::array<char, 2048> answer;
    ASSERT_EQ(zimo_decide_json(bot_, request.c_str(), answer.data(),
                               answer.size(), nullptr, &error_),
              ZIMO_OK);
    ASSERT_TRUE(std::string_view(answer.data())
                    .starts_with(Cat(R"({"action":")", ActionText(action))));
  });
}

TEST_P(CApiPresetTest, QuestionsFromAStructAllocateNothing) {
  Open(GetParam());
  auto hint = Sized<zimo_hint_result>();
  auto score = Sized<zimo_score_result>();
  Observation bytes;
  int level = 0;
  const Room& room = RoomOf(GetParam());
  const std::int64_t before = AllocationCount();
  VisitPositions(room, WithEffort(1000), [&](const SeatView& view) {
    Snapshot snapshot = TakeSnapshot(view);
    snapshot.legal = view.legal();
    zimo_snapshot asked = ToC(snapshot, codes_);
    asked.level = 1 + level++ % 5;
    ASSERT_EQ(zimo_decide(room_, &asked, &decision_, &error_), ZIMO_OK);
    ASSERT_EQ(decision_.rules_disagree, 0);
    ASSERT_EQ(zimo_hint(room_, &asked, &hint, &error_), ZIMO_OK);
    ASSERT_EQ(zimo_score(room_, &asked, &score, &error_), ZIMO_OK);
    ASSERT_EQ(score.wins, view.legal().Has(Action::Win()));
    ASSERT_EQ(zimo_encode(room_, &asked, bytes.data(), bytes.size(), &error_),
              0);
  });
  EXPECT_EQ(AllocationCount(), before);
}

// Whatever a host writes, the answer is an error or a member of its list.
TEST_P(CApiPresetTest, ScrambledSnapshotsAreRefusedOrAnsweredFromTheList) {
  Open(GetParam());
  auto hint = Sized<zimo_hint_result>();
  auto score = Sized<zimo_score_result>();
  Observation bytes;
  Random random;
  int answered = 0;
  const int positions = WithEffort(10'000);
  VisitPositions(RoomOf(GetParam()), positions, [&](const SeatView& view) {
    Snapshot snapshot = TakeSnapshot(view);
    ActionSet& legal = snapshot.legal.emplace();
    for (int i = random.Below(30); i >= 0; --i) {
      legal.Add(Action(random.Below(3) == 0 ? kActions - 1 - random.Below(2)
                                            : random.Below(kActions)));
    }
    zimo_snapshot asked = ToC(snapshot, codes_);
    asked.level = 1 + random.Below(5);
    // Most of a snapshot is unused room, so favour the fields at its start.
    const int words = random.Below(2) == 0 ? 48 : sizeof(asked) / 4;
    const std::int32_t value = random.Below(4) == 0
                                   ? static_cast<std::int32_t>(random.Next())
                                   : random.Below(0x39) - 1;
    std::memcpy(reinterpret_cast<char*>(&asked) + 4 * random.Below(words),
                &value, sizeof(value));

    zimo_hint(room_, &asked, &hint, nullptr);
    zimo_score(room_, &asked, &score, nullptr);
    zimo_encode(room_, &asked, bytes.data(), bytes.size(), nullptr);
    const zimo_status status = zimo_decide(room_, &asked, &decision_, &error_);
    ASSERT_TRUE(status == ZIMO_OK || Says(status, ": ")) << error_.message;
    if (status != ZIMO_OK || asked.legal_count == 0) return;
    ++answered;
    const auto chosen = [&](zimo_action action) {
      return action.kind == decision_.action.kind &&
             (action.kind >= ZIMO_WIN || action.tile == decision_.action.tile);
    };
    ASSERT_TRUE(
        std::any_of(asked.legal, asked.legal + asked.legal_count, chosen));
  });
  EXPECT_GT(answered, 0.3 * positions);
}

INSTANTIATE_TEST_SUITE_P(Presets, CApiPresetTest,
                         testing::Values("ningdu", "xian", "hefei", "sichuan",
                                         "hongzhong", "shaanxi"),
                         [](const auto& info) { return info.param; });

TEST_F(CApiTest, AHostFillsInASnapshotWithItsOwnNumbers) {
  Open("ningdu");
  zimo_snapshot snapshot;
  zimo_snapshot_init(&snapshot, sizeof(snapshot));
  snapshot.tiles_left = 50;
  // 123m 456m 789p 55s 67s E.
  for (const int code : {0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x27, 0x28, 0x29,
                         0x05, 0x05, 0x06, 0x07, 0x31}) {
    snapshot.hand[snapshot.hand_count++] = code;
  }
  snapshot.seats[0].discards[snapshot.seats[0].discard_count++] = 0x08;
  snapshot.drawn = 0x31;
  snapshot.indicator = 0;  // Not one of this host's numbers, so none.

  auto hint = Sized<zimo_hint_result>();
  ASSERT_EQ(zimo_hint(room_, &snapshot, &hint, &error_), ZIMO_OK);
  const zimo_discard_hint& best = hint.discards[0];
  EXPECT_EQ(std::tuple(best.tile, best.shanten, best.accepts.unseen),
            std::tuple(0x31, 0, 5));
  EXPECT_EQ(std::vector(best.accepts.tiles, best.accepts.tiles + 3),
            std::vector({0x05, 0x08, 0}));

  snapshot.drawn = snapshot.hand[13] = 0x08;
  auto score = Sized<zimo_score_result>();
  ASSERT_EQ(zimo_score(room_, &snapshot, &score, &error_), ZIMO_OK);
  EXPECT_EQ(std::tuple(score.wins, score.value, score.item_count),
            std::tuple(1, 2, 1));
  EXPECT_STREQ(score.items[0].name, "plain");
  const Json request = RequestWith(R"("hand": "123m 456m 789p 55s 678s")");
  EXPECT_EQ(Must(AnswerScore(request))["value"], 2);
  EXPECT_EQ(Must(AnswerScore(RequestWith("")))["wins"], false);
}

TEST_F(CApiTest, AnImpossibleSnapshotIsRefusedByField) {
  Open("ningdu");
  const std::pair<std::function<void(zimo_snapshot&)>, const char*> cases[] = {
      {[](auto& s) { s.size = 8; }, "snapshot.size: is 8"},
      {[](auto& s) { s.level = 6; }, "level: must be from 1 to 5"},
      {[](auto& s) { s.hand_count = 15; }, "hand_count: must be from 0 to 14"},
      {[](auto& s) { s.hand_count = 13; }, "hand: has 13 tiles"},
      {[](auto& s) { s.hand[0] = 0x1A; }, "hand: no tile has the number 26"},
      {[](auto& s) { std::fill_n(s.hand, 5, 0x11); }, "five or more of 1m"},
      {[](auto& s) { s.seats[2].discard_count = -1; }, "seats[2]: discard_c"},
      {[](auto& s) { s.seats[3].meld_count = 1; }, "seats[3]: melds.kind"},
      {[](auto& s) { s.legal[s.legal_count++] = {ZIMO_CHOW, 0x18}; },
       "legal: no run starts at 8m"},
      {[](auto& s) { s.offer_tile = 0x11; }, "offer: 1m must be the last"},
  };
  for (const auto& [spoil, words] : cases) {
    zimo_snapshot snapshot = SnapshotWith("");
    spoil(snapshot);
    EXPECT_TRUE(
        Says(zimo_decide(room_, &snapshot, &decision_, &error_), words));
  }
  const zimo_snapshot sound = SnapshotWith("");
  EXPECT_TRUE(Says(zimo_decide(nullptr, &sound, &decision_, &error_), "room"));
  EXPECT_TRUE(
      Says(zimo_decide(room_, nullptr, &decision_, &error_), "snapshot"));
  EXPECT_EQ(zimo_decide(room_, &sound, nullptr, nullptr), ZIMO_BAD_INPUT);
  EXPECT_EQ(zimo_decide(room_, &sound, &decision_, &error_), ZIMO_OK);
  EXPECT_STREQ(error_.message, "");
}

TEST_F(CApiTest, AMissingDrawIsAskedForAndZeroIsNotSet) {
  Open("ningdu");
  constexpr std::string_view kWon = R"("hand": "123m 456m 55s 678s",
      "seats": [{}, {"melds": ["pung 9p"]}, {}, {}])";
  zimo_snapshot snapshot = SnapshotWith(kWon);
  snapshot.level = snapshot.streak = 0;
  const auto decide = [&](std::int32_t drawn) {
    snapshot.drawn = drawn;
    return zimo_decide(room_, &snapshot, &decision_, &error_);
  };
  EXPECT_TRUE(Says(decide(ZIMO_NO_TILE), "drawn: is needed"));
  auto hint = Sized<zimo_hint_result>();
  EXPECT_EQ(zimo_hint(room_, &snapshot, &hint, &error_), ZIMO_OK);
  ASSERT_EQ(decide(0x08), ZIMO_OK);
  EXPECT_EQ(decision_.action.kind, ZIMO_WIN);
  ASSERT_EQ(decide(ZIMO_AFTER_CALL), ZIMO_OK);
  EXPECT_EQ(decision_.action.kind, ZIMO_DISCARD);

  std::string answer(4096, '\0');
  const auto decide_json = [&](std::string_view fields) {
    return zimo_decide_json(
        bot_, PrintJson(RequestWith(Cat(kWon, ", ", fields))).c_str(),
        answer.data(), answer.size(), nullptr, &error_);
  };
  EXPECT_TRUE(Says(decide_json(R"("drawnTile": "8s")"), "mean drawn?"));
  ASSERT_EQ(decide_json(Cat(R"("drawn": 8, "level": 0, "tileCodes": )",
                            PrintJson(HostCodes()))),
            ZIMO_OK);
  EXPECT_TRUE(answer.starts_with(R"({"action":"win")"));
}

TEST_F(CApiTest, BadBotsAndRoomsAreRefused) {
  Open("ningdu");
  zimo_bot* bot = bot_;
  const std::string bytes = SerializeBotFile(ShippedFile("ningdu"));
  EXPECT_TRUE(
      Says(zimo_bot_load(bytes.data(), 9999, 0, &bot, &error_), "truncated"));
  EXPECT_EQ(bot, nullptr);
  EXPECT_TRUE(Says(zimo_bot_load_file("absent", 0, &bot, &error_), "absent"));

  zimo_room* room = nullptr;
  const auto create = [&](const char* rules, const Codes& codes) {
    return zimo_room_create(bot_, rules, codes.data(), &room, &error_);
  };
  Codes codes = HostCodes();
  EXPECT_TRUE(Says(create("ningdu:players=9", codes), "players"));
  EXPECT_TRUE(Says(create("xian", codes), "trained for", ZIMO_NOT_COVERED));
  codes[1] = codes[0];
  EXPECT_TRUE(Says(create("ningdu", codes), "1m and 2m both have the number"));
  codes[1] = ZIMO_NO_TILE;
  EXPECT_TRUE(Says(create("ningdu", codes), "tile_codes: 2m is in play"));

  ASSERT_EQ(
      zimo_room_create(nullptr, "ningdu", HostCodes().data(), &room, nullptr),
      0);
  const zimo_snapshot snapshot = SnapshotWith("");
  EXPECT_TRUE(
      Says(zimo_decide(room, &snapshot, &decision_, &error_), "without a bot"));
  zimo_room_free(room);
}

TEST_F(CApiTest, ASmallBufferIsToldTheSizeAndNotOverrun) {
  const std::string request = PrintJson(RequestWith(""));
  std::size_t length = 0;
  EXPECT_TRUE(
      Says(zimo_hint_json(request.c_str(), nullptr, 0, &length, &error_),
           "capacity", ZIMO_BUFFER_TOO_SMALL));
  std::string answer(length + 1, '#');
  EXPECT_EQ(
      zimo_hint_json(request.c_str(), answer.data(), length, nullptr, nullptr),
      ZIMO_BUFFER_TOO_SMALL);
  EXPECT_EQ(answer.back(), '#');
  ASSERT_EQ(zimo_hint_json(request.c_str(), answer.data(), length + 1, nullptr,
                           nullptr),
            ZIMO_OK);
  EXPECT_EQ(Must(ParseJson(answer.substr(0, length)))["shanten"], 0);
  EXPECT_EQ(zimo_score_json("{", answer.data(), length, &length, nullptr),
            ZIMO_BAD_INPUT);
  EXPECT_EQ(length, 0);
}

TEST_F(CApiTest, ThreadsShareARoomThatOutlivesItsBot) {
  Open("xian");
  zimo_bot_free(std::exchange(bot_, nullptr));
  const auto decide_all = [&](std::vector<int>& tiles, const Room& room) {
    VisitPositions(room, 1000, [&](const SeatView& view) {
      const zimo_snapshot asked = ToC(TakeSnapshot(view), codes_);
      auto decision = Sized<zimo_decision>();
      EXPECT_EQ(zimo_decide(room_, &asked, &decision, nullptr), ZIMO_OK);
      tiles.push_back(decision.action.tile);
    });
  };
  std::vector<int> alone;
  decide_all(alone, RoomOf("xian"));
  std::array<std::vector<int>, 4> together;
  std::vector<std::jthread> threads;
  threads.reserve(together.size());
  for (std::vector<int>& tiles : together) {
    threads.emplace_back(decide_all, std::ref(tiles),
                         std::cref(RoomOf("xian")));
  }
  threads.clear();
  for (const std::vector<int>& tiles : together) EXPECT_EQ(tiles, alone);
}

TEST_F(CApiTest, NamesItsBotAndTakesWinsOnRequest) {
  Open("xian");
  EXPECT_EQ(zimo_bot_checksum(bot_), ShippedFile("xian").checksum);
  EXPECT_STREQ(zimo_bot_checksum(nullptr), "");
  int declined = 0;
  VisitPositions(RoomOf("xian"), 5000, [&](const SeatView& view) {
    if (!view.legal().Has(Action::Win())) return;
    zimo_snapshot snapshot = ToC(TakeSnapshot(view), codes_);
    auto decision = Sized<zimo_decision>();
    ASSERT_EQ(zimo_decide(room_, &snapshot, &decision, &error_), ZIMO_OK);
    declined += decision.action.kind != ZIMO_WIN;
    snapshot.take_wins = 1;
    ASSERT_EQ(zimo_decide(room_, &snapshot, &decision, &error_), ZIMO_OK);
    EXPECT_EQ(decision.action.kind, ZIMO_WIN);
  });
  EXPECT_GT(declined, 0);
}

}  // namespace
}  // namespace zimo
