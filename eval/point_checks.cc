#include "eval/point_checks.h"

#include <algorithm>
#include <vector>

#include "base/random.h"
#include "base/thread_pool.h"
#include "env/query/position.h"
#include "env/query/snapshot.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "eval/analysis.h"

namespace zimo {
namespace {

// The table at each decision that had a choice, and how the hand ended.
struct PlayedHand {
  Points ResultFrom(const Table& table) const {
    return scores[table.seat_to_act()] - table.scores()[table.seat_to_act()];
  }

  std::vector<Table> decisions;
  Scores scores;
};

PlayedHand PlayHand(const Room& room, const Agent& agent, std::uint64_t seed,
                    std::uint64_t number) {
  Random random(StreamSeed(seed, number));
  Table table(room, DealHand(room, Dealing::kSampled, {seed, 0, number}));
  PlayedHand hand;
  while (!table.done()) {
    if (table.legal().size() > 1) hand.decisions.push_back(table);
    table.Apply(agent.Decide(table.view(), random));
  }
  hand.scores = table.scores();
  return hand;
}

Points ResultOf(Table table, Action action, const Agent& agent,
                Random& random) {
  const Seat seat = table.seat_to_act();
  const Points before = table.scores()[seat];
  table.Apply(action);
  while (!table.done()) table.Apply(agent.Decide(table.view(), random));
  return table.scores()[seat] - before;
}

}  // namespace

StatusOr<PointsCheck> CheckPoints(const Room& room, const Agent& agent,
                                  std::int64_t decisions, std::uint64_t seed) {
  if (decisions < 1) return BadInput("decisions must be at least 1");
  PointsCheck check;
  // Each has a group for every hand.
  std::vector<SampleGroup> results;
  std::vector<SampleGroup> gaps;
  std::vector<SampleGroup> wins;
  Random random(seed);
  for (std::uint64_t number = 0; decisions > 0; ++number) {
    const PlayedHand hand = PlayHand(room, agent, seed, number);
    decisions -= std::ssize(hand.decisions);
    for (auto* groups : {&results, &gaps, &wins}) groups->emplace_back();
    for (const Table& table : hand.decisions) {
      const Ranking ranking = agent.RankWithPoints(table.view(), random);
      if (!ranking[0].points) return BadInput("the agent gives no points");
      const double points = *ranking[0].points;
      const auto result = static_cast<double>(hand.ResultFrom(table));
      const auto second = static_cast<double>(
          ResultOf(table, ranking[1].action, agent, random));
      results.back().Add(points, result);
      gaps.back().Add(points - *ranking[1].points, result - second);
      check.first_choice_behind += std::ranges::any_of(
          ranking,
          [&](const RankedAction& other) { return other.points > points; });
      if (ranking[0].action == Action::Win()) wins.back().Add(points, result);
    }
  }
  check.results = SlopeOf(results);
  check.gaps = SlopeOf(gaps);
  check.win_error = MeanExcessOf(wins);
  return check;
}

StatusOr<RunningMean> AnalysisError(const Room& room, const Agent& agent,
                                    int positions, int playouts,
                                    std::uint64_t seed) {
  RunningMean error;
  ThreadPool pool(1);
  Random random(seed);
  for (std::uint64_t number = 0; error.count() < positions; ++number) {
    const PlayedHand hand = PlayHand(room, agent, seed, number);
    // Long hands are likelier to be taken, as each decision should be alike.
    const auto place = static_cast<std::size_t>(random.Below(kMaxTiles));
    if (place >= hand.decisions.size()) continue;
    const Table& table = hand.decisions[place];
    Snapshot snapshot = TakeSnapshot(table.view());
    snapshot.legal = ActionSet::Only(agent.Decide(table.view(), random));
    ZIMO_ASSIGN_OR_RETURN(const Position position,
                          Position::From(room, snapshot));
    ZIMO_ASSIGN_OR_RETURN(
        const std::vector<ActionValue> values,
        Analyze(position, agent, {playouts, random.Next()}, pool));
    error.Add(values[0].points.mean() -
              static_cast<double>(hand.ResultFrom(table)));
  }
  return error;
}

}  // namespace zimo
