#include "eval/analysis.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <span>

#include "env/table/table.h"

namespace zimo {
namespace {

// Enough that a hand's rare large results have usually begun to show.
constexpr int kFirstPlayouts = 128;
// An action leaves contention when it is this many standard errors behind.
constexpr double kErrorsBehind = 3;

// Play-out i of every action has the same hidden tiles, so most of their luck
// cancels when two actions are compared.
struct Candidate {
  int playouts() const { return static_cast<int>(results.size()); }

  Action action;
  std::vector<Points> results = {};
  RunningMean points = {};
};

RunningMean Behind(const Candidate& leader, const Candidate& other) {
  RunningMean behind;
  for (int i = 0; i < std::min(leader.playouts(), other.playouts()); ++i) {
    behind.Add(static_cast<double>(leader.results[i] - other.results[i]));
  }
  return behind;
}

double MeanOf(const Candidate& candidate) { return candidate.points.mean(); }

class Race {
 public:
  Race(const Position& position, const Agent& agent, std::uint64_t seed,
       ThreadPool& pool)
      : position_(position), agent_(agent), seed_(seed), pool_(pool) {
    for (const Action action : position.view().legal()) {
      if (position.by_rules().Has(action)) candidates_.push_back({action});
    }
  }

  bool empty() const { return candidates_.empty(); }

  // Brings every action in contention up to `playouts`. That can change the
  // leader, and so bring back an action that had dropped out.
  Status RunTo(int playouts) {
    const auto dealt = static_cast<int>(hands_.size());
    hands_.resize(playouts);
    ZIMO_RETURN_IF_ERROR(ForEach(dealt, playouts, [&](int number) -> Status {
      ZIMO_ASSIGN_OR_RETURN(hands_[number],
                            Table::LikelyHands(position_, StreamOf(number)));
      return Ok();
    }));
    while (Candidate* const next = NextShortOf(playouts)) {
      ZIMO_RETURN_IF_ERROR(Extend(*next, playouts));
    }
    return Ok();
  }

  std::vector<ActionValue> Standings() {
    std::ranges::stable_sort(candidates_, std::greater(), MeanOf);
    std::vector<ActionValue> values;
    values.reserve(candidates_.size());
    for (const Candidate& candidate : candidates_) {
      values.push_back({candidate.action, candidate.points,
                        Behind(candidates_[0], candidate)});
    }
    return values;
  }

 private:
  Candidate* NextShortOf(int playouts) {
    Candidate& leader = *std::ranges::max_element(candidates_, {}, MeanOf);
    if (leader.playouts() < playouts) return &leader;
    for (Candidate& other : candidates_) {
      if (other.playouts() == playouts) continue;
      const RunningMean behind = Behind(leader, other);
      if (behind.mean() <= kErrorsBehind * behind.StandardError()) {
        return &other;
      }
    }
    return nullptr;
  }

  Random StreamOf(int number) const {
    return Random(StreamSeed(seed_, number));
  }

  template <typename Job>
  Status ForEach(int first, int end, Job job) {
    std::atomic<int> next = first;
    std::vector<Status> statuses(pool_.size());
    pool_.Run([&](int worker) {
      for (int i = next++; i < end && statuses[worker].ok(); i = next++) {
        statuses[worker] = job(i);
      }
    });
    for (const Status& status : statuses) ZIMO_RETURN_IF_ERROR(status);
    return Ok();
  }

  Status Extend(Candidate& candidate, int playouts) {
    const int first = candidate.playouts();
    candidate.results.resize(playouts);
    ZIMO_RETURN_IF_ERROR(ForEach(first, playouts, [&](int number) {
      return PlayOut(candidate.action, number, candidate.results[number]);
    }));
    for (const Points result : std::span(candidate.results).subspan(first)) {
      candidate.points.Add(static_cast<double>(result));
    }
    return Ok();
  }

  Status PlayOut(Action action, int number, Points& result) const {
    Random random = StreamOf(number);
    ZIMO_ASSIGN_OR_RETURN(
        Table table, Table::FromPosition(position_, hands_[number], random));
    table.Apply(action);
    while (!table.done()) table.Apply(agent_.Decide(table.view(), random));
    result = table.scores()[position_.view().seat()];
    return agent_.status();
  }

  const Position& position_;
  const Agent& agent_;
  const std::uint64_t seed_;
  ThreadPool& pool_;
  std::vector<Candidate> candidates_;
  std::vector<HiddenHands> hands_;  // By play-out.
};

}  // namespace

StatusOr<std::vector<ActionValue>> Analyze(const Position& position,
                                           const Agent& agent,
                                           const AnalysisOptions& options,
                                           ThreadPool& pool) {
  if (options.playouts < 2 || options.playouts > kMaxPlayouts) {
    return BadInput("playouts must be from 2 to ", kMaxPlayouts);
  }
  Race race(position, agent, options.seed, pool);
  if (race.empty()) {
    return BadInput("legal: the rules allow the seat none of these actions");
  }
  for (int playouts = kFirstPlayouts; playouts < options.playouts;
       playouts *= 2) {
    ZIMO_RETURN_IF_ERROR(race.RunTo(playouts));
  }
  ZIMO_RETURN_IF_ERROR(race.RunTo(options.playouts));
  return race.Standings();
}

}  // namespace zimo
