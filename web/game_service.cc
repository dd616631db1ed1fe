#include "web/game_service.h"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <random>
#include <utility>

#include "agents/levels.h"
#include "agents/roster.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/rules/preset_catalogue.h"
#include "env/rules/presets.h"
#include "env/rules/rule_fields.h"
#include "web/review.h"
#include "web/room_words.h"

namespace zimo {
namespace {

struct SeatedAgent {
  std::unique_ptr<Agent> agent;
  bool trained_for_rules = true;
};

// The page offers every room, so a bot plays even one that it was not trained
// for, and the page says so.
StatusOr<SeatedAgent> SeatAgent(const GameService::Options& options,
                                const Rules& rules) {
  const auto make = [&](Coverage coverage) {
    return options.make_agent ? options.make_agent(rules, coverage)
                              : MakeAgent(options.agent, rules, coverage);
  };
  if (auto agent = make(Coverage::kRequired); agent.ok()) {
    return SeatedAgent{*std::move(agent), true};
  }
  ZIMO_ASSIGN_OR_RETURN(auto agent, make(Coverage::kWaived));
  return SeatedAgent{std::move(agent), false};
}

// Not from the seed, which would give away the walls.
std::string NewId() {
  std::random_device device;
  return Cat(device(), "-", device(), "-", device());
}

Json OptionsOf(Rules rules) {
  Json options = Json::object();
  if (const auto preset = FindPreset(rules.preset); preset.ok()) {
    for (const std::string_view name : (*preset)->options) {
      options[name] = FieldOf(rules, name).Text();
    }
  }
  return options;
}

// Whether the setup page's controls, which are the preset's options, cannot
// make this room.
bool IsCustom(Rules rules) {
  const StatusOr<const Preset*> preset = FindPreset(rules.preset);
  if (!preset.ok()) return true;
  Rules reached = (*preset)->rules;
  for (const std::string_view name : (*preset)->options) {
    const std::string value = FieldOf(rules, name).Text();
    const std::vector<std::string> offered = (*preset)->ValuesOf(name);
    if (!offered.empty() && std::ranges::count(offered, value) == 0) {
      return true;
    }
    if (!FieldOf(reached, name).Set(value).ok()) return true;
  }
  return reached != rules;
}

Json RoomToJson(const Rules& rules, bool trained_for_rules) {
  return {{"preset", rules.preset},
          {"options", OptionsOf(rules)},
          {"custom", IsCustom(rules)},
          {"words", RoomWordsToJson(rules)},
          {"trained_for_rules", trained_for_rules}};
}

}  // namespace

GameService::GameService(Options options)
    : options_(std::move(options)), uploads_(options_.logs) {}

StatusOr<Json> GameService::Answer(std::string_view call, const Json& request) {
  if (call == "review") return Review(request);
  if (call == "rate") return Rate(request);
  const std::scoped_lock lock(mutex_);
  if (call == "setup") return Setup(request);
  if (call == "open") return Open(request);
  if (call == "table" || call == "play" || call == "next") {
    return AtTable(call, request);
  }
  return BadInput("unknown call ", Quoted(call));
}

StatusOr<Json> GameService::Upload(std::string_view bytes) {
  return uploads_.Add(NewId(), bytes);
}

StatusOr<Json> GameService::Setup(const Json& request) const {
  JsonFields fields(request);
  const std::string id = fields.String("table", "");
  ZIMO_RETURN_IF_ERROR(fields.status());
  Json json = PresetCatalogue();
  json["agent"] = std::filesystem::path(options_.agent).filename().string();
  for (Json& listed : json["presets"]) {
    if (options_.agent != "pretrained") break;
    const Preset& preset = **FindPreset(listed["name"].get<std::string>());
    listed["agent"] = DefaultAgentFor(preset.rules);
  }
  json["top_level"] = kHighestLevel;
  json["most_upload_bytes"] = kMostUploadBytes;
  json["start"] = {{"preset", options_.rules.preset},
                   {"options", OptionsOf(options_.rules)},
                   {"custom", IsCustom(options_.rules)}};
  json["table_is_open"] =
      std::ranges::find(tables_, id, &OpenTable::id) != tables_.end();
  return json;
}

StatusOr<Json> GameService::Open(const Json& request) {
  JsonFields fields(request);
  const int level =
      fields.Int("level", kLowestLevel, kHighestLevel, kHighestLevel);
  ZIMO_RETURN_IF_ERROR(fields.status());
  ZIMO_ASSIGN_OR_RETURN(Room room, fields.Has("rules")
                                       ? ReadRoom(request)
                                       : Room::Create(options_.rules));
  ZIMO_ASSIGN_OR_RETURN(SeatedAgent seated, SeatAgent(options_, room.rules()));

  if (std::ssize(tables_) >= options_.max_tables) tables_.pop_back();
  const HandAddress first = {options_.seed, tables_opened_++, 0};
  tables_.push_front(
      {NewId(), seated.trained_for_rules,
       std::make_unique<Game>(std::move(room), std::move(seated.agent), level,
                              first)});
  return StateOf(tables_.front());
}

StatusOr<Json> GameService::AtTable(std::string_view call,
                                    const Json& request) {
  JsonFields fields(request);
  const std::string id = fields.String("table");
  ZIMO_RETURN_IF_ERROR(fields.status());
  const auto table = std::ranges::find(tables_, id, &OpenTable::id);
  if (table == tables_.end()) {
    return BadInput("this table is closed; open a new one");
  }
  tables_.splice(tables_.begin(), tables_, table);
  if (call == "table") return StateOf(*table);

  Game& game = *table->game;
  const int move = fields.Int("move", 0, 1 << 30);
  const Action action =
      call == "play"
          ? fields.Take("action", ParseAction(fields.String("action")))
          : Action();
  ZIMO_RETURN_IF_ERROR(fields.status());
  // A second click, or a second window, changes nothing and catches up.
  if (move == game.move()) {
    ZIMO_RETURN_IF_ERROR(call == "play" ? game.Play(action)
                                        : game.DealNextHand());
  }
  return StateOf(*table);
}

StatusOr<LoggedHand> GameService::HandToReview(const Json& request) {
  JsonFields fields(request);
  if (fields.Has("file")) {
    const std::string file = fields.String("file");
    const int number = fields.Int("hand", 1, std::numeric_limits<int>::max());
    ZIMO_RETURN_IF_ERROR(fields.status());
    return uploads_.Hand(file, number);
  }
  ZIMO_ASSIGN_OR_RETURN(Room room, ReadRoom(request));
  LoggedHand hand;
  hand.room = std::make_shared<const Room>(std::move(room));
  ZIMO_ASSIGN_OR_RETURN(hand.verdict.record,
                        RecordFromJson(*hand.room, request));
  return hand;
}

StatusOr<Json> GameService::Review(const Json& request) {
  ZIMO_ASSIGN_OR_RETURN(const LoggedHand hand, HandToReview(request));
  if (!hand.verdict.ok()) return Json{{"fault", FaultToJson(hand)}};
  const Rules& rules = hand.room->rules();
  ZIMO_ASSIGN_OR_RETURN(const SeatedAgent seated, SeatAgent(options_, rules));
  Json json = RoomToJson(rules, seated.trained_for_rules);
  json.update(ReviewHand(hand, *seated.agent));
  ZIMO_RETURN_IF_ERROR(seated.agent->status());
  return json;
}

StatusOr<Json> GameService::Rate(const Json& request) {
  JsonFields fields(request);
  const std::string file = fields.String("file");
  ZIMO_RETURN_IF_ERROR(fields.status());
  const auto make_judge =
      [this](const Rules& rules) -> StatusOr<std::unique_ptr<Agent>> {
    ZIMO_ASSIGN_OR_RETURN(SeatedAgent seated, SeatAgent(options_, rules));
    return std::move(seated.agent);
  };
  return uploads_.Rate(file, make_judge, options_.rating_slice);
}

StatusOr<Json> GameService::StateOf(const OpenTable& table) {
  Json json = RoomToJson(table.game->rules(), table.trained_for_rules);
  json["table"] = table.id;
  json.update(table.game->ToJson());
  ZIMO_RETURN_IF_ERROR(table.game->agent().status());
  return json;
}

}  // namespace zimo
