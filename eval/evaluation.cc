#include "eval/evaluation.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "env/rules/rules_json.h"

namespace zimo {
namespace {

Json ToJson(const Room& room, std::span<const NamedPlayer> entrants,
            const NamedPlayer& against, const Comparison& comparison,
            const ComparisonOptions& options) {
  const auto add_points = [&](const RunningMean& points, Json& figure) {
    figure["points_per_hand"] = points.mean();
    figure["ci95"] = points.Ci95();
  };
  const auto add_anytime = [&](const RunningMean& points, Json& figure) {
    if (!options.until_decided) return;
    figure["anytime_ci95"] = comparison.AnytimeCi95(points);
  };
  Json answer = Json::object();
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    const auto& [stats, points] = comparison.entrants[i];
    Json result = {{"rules", RulesToShortJson(room.rules())},
                   {"agent", entrants[i].name},
                   {"against", against.name}};
    result.update(stats.ToJson());
    if (options.arena.matches) {
      result["placings"] = stats.PlacingsJson(room.players());
    }
    if (options.remove_luck) {
      result["with_luck"] = {{"points_per_hand", stats.PointsPerHand()},
                             {"ci95", stats.Ci95()}};
      add_points(points, result);
    }
    add_anytime(points, result);
    answer["results"].push_back(std::move(result));
  }
  if (entrants.size() == 1) answer = Json(answer["results"][0]);
  for (const auto& [a, b, points] : comparison.differences) {
    Json difference = {{"a", entrants[a].name}, {"b", entrants[b].name}};
    add_points(points, difference);
    add_anytime(points, difference);
    answer["differences"].push_back(std::move(difference));
  }
  if (options.until_decided) answer["decided"] = comparison.Decided();
  return answer;
}

StatusOr<Json> PlayAgainst(const Room& room,
                           std::span<const NamedPlayer> entrants,
                           const NamedPlayer& against,
                           const EvaluationOptions& options) {
  ComparisonOptions own = options.comparison;
  own.each_deal = [&](std::int64_t deal, std::span<const Points> points) {
    for (std::size_t i = 0; options.each_wall && i < entrants.size(); ++i) {
      ZIMO_RETURN_IF_ERROR(options.each_wall({{"agent", entrants[i].name},
                                              {"against", against.name},
                                              {"deal", deal},
                                              {"points", points[i]}}));
    }
    return Ok();
  };
  std::vector<Player> players;
  for (const NamedPlayer& entrant : entrants) players.push_back(entrant.player);
  ZIMO_ASSIGN_OR_RETURN(const Comparison comparison,
                        Compare(room, players, against.player, own));
  return ToJson(room, entrants, against, comparison, own);
}

}  // namespace

StatusOr<Json> PlayEvaluation(const Room& room,
                              std::span<const NamedPlayer> players,
                              bool round_robin,
                              const EvaluationOptions& options) {
  if (!round_robin) {
    return PlayAgainst(room, players.first(players.size() - 1), players.back(),
                       options);
  }
  Json results = Json::array();
  for (const NamedPlayer& player : players) {
    for (const NamedPlayer& against : players) {
      if (&player == &against) continue;
      ZIMO_ASSIGN_OR_RETURN(Json result,
                            PlayAgainst(room, {&player, 1}, against, options));
      results.push_back(std::move(result));
    }
  }
  return Json{{"results", results}};
}

}  // namespace zimo
