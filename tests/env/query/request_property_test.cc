// Real snapshots, from seeded play in the presets and in random rooms, written
// in the ways that game servers write them and get them wrong.

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/hand_query.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "env/rules/presets.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/play.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

struct Sample {
  const Room* room;
  Json json;  // Without `rules`.
  ActionSet legal;
};

// Most wins, kongs, bars and calls, and a few of the other decisions.
void AddSamples(const Room& room, int hands, Random& random,
                std::vector<Sample>& samples) {
  for (int hand = 0; hand < hands; ++hand) {
    const Style style = hand % 2 == 0 ? Style::kEager : Style::kPatient;
    for (Table table(room, ShuffleDeal(room, random)); !table.done();
         table.Apply(ChooseAction(table.view(), style, random))) {
      Snapshot snapshot = TakeSnapshot(table.view());
      const bool rare = table.legal().Has(Action::Win()) ||
                        snapshot.after_call || snapshot.replacement ||
                        snapshot.passed_win == 0;
      const bool wins_past_a_bar = table.legal().Has(Action::Win()) &&
                                   snapshot.passed_win != kNoPassedWin;
      if (!wins_past_a_bar && random.Below(rare ? 3 : 60) != 0) continue;
      if (random.Below(4) == 0) snapshot.legal = table.legal();
      Json json = SnapshotToJson(room.rules(), snapshot);
      json.erase("rules");
      samples.push_back({&room, json, table.legal()});
    }
  }
}

const std::vector<Sample>& Samples() {
  static const auto* const kSamples = [] {
    static auto* const kRandomRooms = new std::deque<Room>;
    auto* samples = new std::vector<Sample>;
    Random random(23);
    for (const Preset& preset : Presets()) {
      AddSamples(RoomOf(preset.name), 64, random, *samples);
    }
    for (const Room* room : CustomRooms()) {
      AddSamples(*room, 2, random, *samples);
    }
    // Few rooms let a barred seat win at all.
    AddSamples(RoomOf("sichuan:passed_win=by_value"), 300, random, *samples);
    for (int room = 0; room < 200; ++room) {
      AddSamples(kRandomRooms->emplace_back(RandomRoom(random)), 2, random,
                 *samples);
    }
    return samples;
  }();
  return *kSamples;
}

std::string Describe(const Sample& sample, const Json& request) {
  return Cat(PrintJson(request), "\nfrom ",
             PrintJson(SnapshotToJson(sample.room->rules(),
                                      Must(SnapshotFromJson(sample.json)))));
}

// All that a request is taken to say.
Json Meaning(const Position& position) {
  Snapshot snapshot = TakeSnapshot(position.view());
  snapshot.legal = position.allowed();
  return SnapshotToJson(Presets()[0].rules, snapshot);
}

Json MeaningOf(const Sample& sample) {
  return Meaning(Must(PositionFromJson(*sample.room, sample.json)));
}

// Calls `visit` for the snapshot, one of its seats and its offer, with the
// place of that object and each of its fields' names.
using Place = Json::json_pointer;
void ForEachField(
    const Json& snapshot, Random& random,
    const std::function<void(const Place&, const std::string&)>& visit) {
  const int seat = random.Below(2) == 0
                       ? snapshot["seat"].get<int>()
                       : random.Below(snapshot["seats"].size());
  for (const Place& place :
       {Place(), Place("/seats") / seat, Place("/offer")}) {
    if (!snapshot.contains(place)) continue;
    for (const auto& [name, value] : snapshot[place].items()) {
      visit(place, name);
    }
  }
}

Json ZeroOf(const Json& value) { return Json(value.type()); }

std::string CamelCase(std::string name) {
  for (std::size_t at = 0; (at = name.find('_')) != std::string::npos;) {
    name.erase(at, 1);
    if (name[at] >= 'a') name[at] -= 'a' - 'A';
  }
  return name;
}

// Where a win must count enough, these can add what it lacks. But false and
// seat 0 are real values, so without one the snapshot is of another position.
bool MayAddToTheCount(const Sample& sample, const std::string& name) {
  const Rules& rules = sample.room->rules();
  const bool must_count = rules.min_value > 0 || rules.min_claim_value > 0 ||
                          !rules.conditions.empty() ||
                          sample.json.contains("barred");
  return must_count && (name == "replacement" || name == "after_kong" ||
                        name == "dealer" || name == "declared");
}

TEST(RequestPropertyTest, ADroppedOrZeroedFieldNeverLosesAWinInSilence) {
  std::map<std::string, int> wins_tried;
  int asked = 0;
  Random random(1);
  for (const Sample& sample : Samples()) {
    if (!sample.legal.Has(Action::Win())) continue;
    ForEachField(
        sample.json, random, [&](const Place& place, const auto& name) {
          const bool required = place.empty() && name == "seat";
          if (required || MayAddToTheCount(sample, name)) return;
          ++wins_tried[name];
          Json dropped = sample.json;
          dropped[place].erase(name);
          Json zeroed = sample.json;
          zeroed[place][name] = ZeroOf(zeroed[place][name]);
          for (const Json& request : {dropped, zeroed}) {
            // An empty wall is a real value too.
            if (name == "tiles_left" && request.contains(name)) continue;
            const auto position = PositionFromJson(*sample.room, request);
            if (position.ok()) {
              ASSERT_TRUE(position->allowed().Has(Action::Win()))
                  << Describe(sample, request);
            } else if (name == "drawn") {
              ASSERT_TRUE(Refused(position, "drawn: is needed"));
              ++asked;
            }
          }
        });
    if (HasFailure()) return;
  }
  for (const char* name : {"drawn", "offer", "legal", "barred", "state"}) {
    EXPECT_GT(wins_tried[name], 5) << name;
  }
  EXPECT_GT(asked, 50);
}

TEST(RequestPropertyTest, WithoutTheDrawTheChoicesAreTheSameOrItIsAskedFor) {
  int answered = 0;
  for (const Sample& sample : Samples()) {
    Json request = sample.json;
    if (request.erase("drawn") + request.erase("after_call") == 0) continue;
    const auto position = PositionFromJson(*sample.room, request);
    if (!position.ok()) {
      ASSERT_TRUE(Refused(position, "drawn: is needed"));
      continue;
    }
    ++answered;
    ASSERT_TRUE(position->by_rules() == sample.legal)
        << Describe(sample, request);
    const Position real = Must(PositionFromJson(*sample.room, sample.json));
    ASSERT_EQ(ScorePosition(*position).value, ScorePosition(real).value);
  }
  EXPECT_GT(answered, 200);
}

std::string Misspelt(std::string name, Random& random) {
  const int at = random.Below(name.size() - 1);
  switch (random.Below(7)) {
    case 0:
      return name.erase(at, 1);
    case 1:
      return name.insert(at, 1, name[at]);
    case 2:
      std::swap(name[at], name[at + 1]);
      return name;
    case 3:
      return name.replace(at, 1, "x");
    case 4:
      return CamelCase(name + "_tile");
    case 5:
      return CamelCase("is_" + name);
    default:
      std::ranges::replace(name, '_', '-');
      return CamelCase("_" + name);
  }
}

TEST(RequestPropertyTest, ARespeltFieldIsReadOrSuggestedAndNeverIgnored) {
  int read = 0;
  int refused = 0;
  Random random(2);
  for (const Sample& sample : Samples()) {
    if (random.Below(3) != 0) continue;
    const Json meaning = MeaningOf(sample);
    ForEachField(
        sample.json, random, [&](const Place& place, const auto& name) {
          const std::string respelt = Misspelt(name, random);
          if (sample.json[place].contains(respelt)) return;
          Json request = sample.json;
          request[place].erase(name);
          request[place][respelt] = sample.json[place][name];
          const auto position = PositionFromJson(*sample.room, request);
          if (position.ok()) {
            ++read;
            ASSERT_EQ(Meaning(*position), meaning) << respelt;
            ASSERT_TRUE(Must(ReadRequest(request, Question::kAction, nullptr))
                            .ignored.empty())
                << respelt;
          } else {
            ++refused;
            // One slip can be as near `seat` as `seats` or `seed`.
            ASSERT_TRUE(
                Refused(position, name.starts_with("seat")
                                      ? "did you mean "
                                      : Cat("did you mean ", name, "?")));
          }
        });
    if (HasFailure()) return;
  }
  EXPECT_GT(read, 500);
  EXPECT_GT(refused, 5000);
}

// Writes a snapshot as a server with a Protobuf message for it would.
struct ProtobufServer {
  Json Number(Tile tile) const { return Cat(first_number + tile); }

  Json Value(const std::string& name, const Json& value) const {
    const auto is = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, name) > 0;
    };
    if (value.is_object()) return Object(value);
    if (value.is_number()) return PrintJson(value);
    if (is({"drawn", "tile", "indicator", "lower_indicator"})) {
      return Number(Must(ParseTile(value.get<std::string>())));
    }
    Json list = Json::array();
    if (is({"hand", "discards", "no_pung", "no_kong", "given", "received",
            "won_on"})) {
      for (const Tile tile : Must(ParseTiles(value.get<std::string>()))) {
        list.push_back(first_number + tile);
      }
      return list;
    }
    if (!value.is_array()) return value;
    for (const Json& item : value) {
      list.push_back(item.is_string() ? Phrase(item) : Value("", item));
    }
    return list;
  }

  Json Phrase(const std::string& text) const {
    const std::size_t space = text.find(' ');
    const StatusOr<Tile> tile = ParseTile(text.substr(space + 1));
    if (!tile.ok() || text.starts_with("void")) return text;
    return Cat(text.substr(0, space), " ", first_number + *tile);
  }

  Json Object(const Json& object) const {
    Json written = Json::object();
    for (const auto& [name, value] : object.items()) {
      if (!writes_zeros && value == ZeroOf(value)) continue;
      written[CamelCase(name)] = Value(name, value);
    }
    return written;
  }

  Json Write(const Json& snapshot) const {
    Json request = Json::object();
    if (writes_zeros) {
      request = Must(ParseJson(R"({"drawn": 0, "afterCall": false,
          "offer": {"seat": 0, "tile": 0, "robbing": false}, "legal": [],
          "indicator": 0, "lowerIndicator": 0, "jingRoll": 0, "passedWin": 0,
          "barred": false, "opening": "OPENING_UNSPECIFIED", "exchangeTo": 0,
          "given": [], "received": null, "level": 0, "seed": "0"})"));
    }
    request.update(Object(snapshot));
    for (Tile tile = 0; tile < kKinds; ++tile) {
      request["tileCodes"].push_back(Number(tile));
    }
    return request;
  }

  int first_number;
  bool writes_zeros;
};

TEST(RequestPropertyTest, ProtobufsJsonMeansTheSame) {
  for (const Sample& sample : Samples()) {
    const Json meaning = MeaningOf(sample);
    for (const ProtobufServer server :
         {ProtobufServer{1, false}, {101, true}, {0, true}}) {
      const Json request = server.Write(sample.json);
      const auto position = PositionFromJson(*sample.room, request);
      ASSERT_TRUE(IsOk(position)) << Describe(sample, request);
      ASSERT_EQ(Meaning(*position), meaning) << PrintJson(request);
    }
  }
}

TEST(RequestPropertyTest, EveryRealSnapshotCanBePlayedOn) {
  Random random(3);
  for (const Sample& sample : Samples()) {
    const Position position = Must(PositionFromJson(*sample.room, sample.json));
    const HiddenHands hands = Must(Table::LikelyHands(position, random));
    ASSERT_TRUE(IsOk(Table::FromPosition(position, hands, random)))
        << Describe(sample, sample.json);
  }
}

}  // namespace
}  // namespace zimo
