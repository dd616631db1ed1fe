#include "training/rollout/logged_hands.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "env/rules/presets.h"
#include "env/rules/room_family.h"
#include "env/table/wall_places.h"
#include "logs/examples.h"
#include "logs/log_reader.h"
#include "training/config.h"

namespace zimo {
namespace {

// At about 350 bytes each. Of more, an even sample is kept.
constexpr std::int64_t kMostHands = 3'000'000;
constexpr std::int64_t kHoldOutEvery = 20;
constexpr std::size_t kMostHeldOut = 5000;

StatusOr<std::unique_ptr<LogReader>> OpenLogs(const proto::TrainConfig& run,
                                              LogOptions options) {
  const proto::LogsConfig& config = run.logs();
  options.encoding = run.encoding();
  if (std::ranges::count(config.files(), "-") > 0) {
    return BadInput("logs are read more than once, so they must be files");
  }
  ZIMO_ASSIGN_OR_RETURN(options.tile_codes,
                        ParseTileCodes(config.tile_codes()).In("tile codes"));
  return LogReader::Open({config.files().begin(), config.files().end()},
                         options);
}

Status NoSoundHand(const std::string& first_skipped) {
  if (first_skipped.empty()) {
    return BadInput(
        "the logs have no decisions to learn from; check any --player");
  }
  return BadInput("the logs have no hand to learn from; the first skipped is ",
                  first_skipped);
}

// Finds rooms in the room list. Comparing rules is slow, so it remembers its
// answers.
class RotaIndex {
 public:
  explicit RotaIndex(std::span<const Rules> room_list)
      : room_list_(room_list) {}

  std::optional<int> PlaceOf(const Rules& rules) {
    for (const auto& [known, place] : known_) {
      if (known == rules) return place;
    }
    const auto room = std::ranges::find_if(room_list_, [&](const Rules& own) {
      return RoomFamily(own).Covers(rules).ok();
    });
    std::optional<int> place;
    if (room != room_list_.end()) {
      place = static_cast<int>(room - room_list_.begin());
    }
    if (known_.size() < kMostKnown) known_.emplace_back(rules, place);
    return place;
  }

 private:
  static constexpr std::size_t kMostKnown = 1024;

  std::span<const Rules> room_list_;
  std::vector<std::pair<Rules, std::optional<int>>> known_;
};

ScriptedHand ScriptOf(const LoggedHand& hand, unsigned seats, int room) {
  ScriptedHand script = {hand.verdict.record.deal,
                         static_cast<std::uint8_t>(seats), room};
  script.steps.reserve(hand.verdict.record.actions.size());
  ForEachExample(
      *hand.room, hand.verdict, kEverySeat, [&](const Example& example) {
        const bool chosen = ((seats >> example.view.seat()) & 1) != 0;
        script.steps.push_back(
            {example.action,
             chosen && !example.unknown && example.view.legal().size() > 1});
      });
  return script;
}

// Decides which hands are held out. A hand that the logs repeat goes where its
// first copy went, or the bot would be tested on what it had learnt by heart.
class HeldOutSplit {
 public:
  bool HoldsOut(const ScriptedHand& script, int players) {
    // The rest of the wall is made up where the log does not show it.
    std::uint64_t key = 0;
    for (int steps = 0; steps < players; ++steps) {
      std::uint64_t hand = 0;  // A sum, as copies may sort the tiles.
      for (int nth = 0; nth < kDealtTiles; ++nth) {
        hand += StreamSeed(script.deal.wall[PlaceInWall(players, steps, nth)]);
      }
      key = StreamSeed(key, hand);
    }
    if (held_out_.contains(key)) return true;
    if (held_out_.size() == kMostHeldOut || !seen_.insert(key).second) {
      return false;
    }
    if (seen_.size() % kHoldOutEvery != 2) return false;
    held_out_.insert(key);
    return true;
  }

 private:
  absl::flat_hash_set<std::uint64_t> seen_;
  absl::flat_hash_set<std::uint64_t> held_out_;
};

void Keep(ScriptedHand script, bool held_out, Random& random,
          LoggedHands& logs) {
  for (const ScriptedHand::Step& step : script.steps) {
    logs.checksum = StreamSeed(logs.checksum, step.action.id(), step.taught);
  }
  ++logs.hands;
  if (held_out) {
    if (logs.held_out.size() == kMostHeldOut) return;
    logs.held_out.push_back(std::move(script));
  } else if (std::ssize(logs.training) < kMostHands) {
    logs.training.push_back(std::move(script));
  } else if (const std::uint64_t place = random.Next() % logs.hands;
             place < logs.training.size()) {
    logs.training[place] = std::move(script);
  }
}

}  // namespace

StatusOr<LoggedHands> LoggedHands::Load(const proto::TrainConfig& config,
                                        std::span<const Rules> room_list) {
  LogOptions options = {.threads = ThreadsOf(config)};
  if (config.logs().override_rules()) options.rules = room_list[0];
  ZIMO_ASSIGN_OR_RETURN(const auto reader, OpenLogs(config, options));
  const std::set<std::string> players(config.logs().players().begin(),
                                      config.logs().players().end());
  LoggedHands logs;
  RotaIndex index(room_list);
  HeldOutSplit split;
  Random random;
  const auto skip = [&](const std::string& why) {
    if (logs.skipped++ == 0) logs.first_skipped = why;
  };
  while (const LoggedHand* hand = reader->Next()) {
    if (!hand->verdict.ok()) {
      skip(DescribeDisagreement(*hand));
      continue;
    }
    const std::optional<int> room = index.PlaceOf(hand->room->rules());
    if (!room) {
      skip(absl::StrCat(hand->path, ", line ", hand->line,
                        ": the run does not train on ",
                        RulesName(hand->room->rules()), "; see --all-rooms"));
      continue;
    }
    ScriptedHand script = ScriptOf(*hand, hand->SeatsOf(players), *room);
    if (std::ranges::none_of(script.steps, &ScriptedHand::Step::taught)) {
      continue;
    }
    logs.unknown_passes += std::ranges::count(hand->verdict.unknown, true);
    const bool held_out = split.HoldsOut(script, hand->room->players());
    Keep(std::move(script), held_out, random, logs);
  }
  if (reader->refused() || logs.training.empty()) {
    ZIMO_RETURN_IF_ERROR(reader->status());
  }
  logs.damage = reader->status().message();
  if (logs.training.empty()) return NoSoundHand(logs.first_skipped);
  return logs;
}

StatusOr<Rules> RulesOfLogs(const proto::TrainConfig& config) {
  ZIMO_ASSIGN_OR_RETURN(const auto reader, OpenLogs(config, {}));
  std::string first_skipped;
  while (const LoggedHand* hand = reader->Next()) {
    if (hand->verdict.ok()) return hand->room->rules();
    if (first_skipped.empty()) first_skipped = DescribeDisagreement(*hand);
  }
  ZIMO_RETURN_IF_ERROR(reader->status());
  return NoSoundHand(first_skipped);
}

}  // namespace zimo
