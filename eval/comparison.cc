#include "eval/comparison.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "env/critic/draw_luck.h"

namespace zimo {
namespace {

constexpr double kErrorRate = 0.05;
// With fewer, the rare large wins may not have come yet, and the spread would
// look smaller than it is.
constexpr std::int64_t kFewestHandsToDecide = 2000;

// Rounds grow with the deals played, and not with the threads, so that the
// result is the same on any machine.
std::int64_t DealsInRound(std::int64_t played,
                          const ComparisonOptions& options) {
  constexpr std::int64_t kMost = 8192;
  // Only these learn anything from the rounds so far.
  if (!options.remove_luck && !options.until_decided) return kMost;
  return std::clamp<std::int64_t>(played / 4, 128, kMost);
}

// One entrant's deals of one round.
class Round {
 public:
  Status Play(const Room& room, const Player& player, const Player& against,
              ArenaOptions arena, PlayStats& stats) {
    // Multiples that were fitted to a deal would bias it, so they come from the
    // rounds before. Luck then averages zero whatever they are.
    multiples_ = fit_.Solve();
    results_.assign(arena.deals, {});
    arena.results = results_;
    ZIMO_ASSIGN_OR_RETURN(const PlayStats played,
                          Evaluate(room, player, against, arena));
    stats += played;
    for (const DealResult& result : results_) {
      fit_.Add(result.luck, static_cast<float>(result.points));
    }
    return Ok();
  }

  Points TruePoints(std::int64_t index) const { return results_[index].points; }

  double PointsPerHand(std::int64_t index) const {
    const DealResult& result = results_[index];
    const double luck = std::inner_product(multiples_.begin(), multiples_.end(),
                                           result.luck.begin(), 0.0);
    return (static_cast<double>(result.points) - luck) /
           static_cast<double>(result.hands);
  }

 private:
  std::vector<DealResult> results_;
  LuckFit fit_;
  LuckWeights multiples_ = {};
};

void AddDeal(std::span<const Round> rounds, std::int64_t index,
             Comparison& comparison) {
  for (std::size_t entrant = 0; entrant < rounds.size(); ++entrant) {
    comparison.entrants[entrant].points.Add(
        rounds[entrant].PointsPerHand(index));
  }
  for (auto& [a, b, points] : comparison.differences) {
    points.Add(rounds[a].PointsPerHand(index) - rounds[b].PointsPerHand(index));
  }
}

}  // namespace

double Comparison::AnytimeCi95(const RunningMean& points) const {
  const auto claims = std::max<std::size_t>(differences.size(), 1);
  return points.AnytimeInterval(kErrorRate / static_cast<double>(claims));
}

bool Comparison::Decided() const {
  if (entrants[0].stats.hands() < kFewestHandsToDecide) return false;
  const auto is_not_zero = [this](const RunningMean& points) {
    return std::abs(points.mean()) > AnytimeCi95(points);
  };
  if (differences.empty()) return is_not_zero(entrants[0].points);
  return std::ranges::all_of(differences, is_not_zero, &Difference::points);
}

StatusOr<Comparison> Compare(const Room& room, std::span<const Player> entrants,
                             const Player& against,
                             const ComparisonOptions& options) {
  Comparison comparison;
  comparison.entrants.resize(entrants.size());
  for (std::size_t a = 0; a < entrants.size(); ++a) {
    for (std::size_t b = a + 1; b < entrants.size(); ++b) {
      comparison.differences.push_back({a, b});
    }
  }

  std::vector<Round> rounds(entrants.size());
  std::vector<Points> points(entrants.size());
  std::int64_t done = 0;
  ArenaOptions arena = options.arena;
  arena.measure_luck = options.remove_luck;
  if (arena.progress) {
    arena.progress = [&](std::int64_t in_round) {
      return options.arena.progress(done + in_round);
    };
  }
  for (std::int64_t played = 0; played < options.arena.deals;) {
    arena.first_deal = played;
    arena.deals =
        std::min(DealsInRound(played, options), options.arena.deals - played);
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      ZIMO_RETURN_IF_ERROR(rounds[i].Play(room, entrants[i], against, arena,
                                          comparison.entrants[i].stats));
      done += arena.deals;
    }
    for (std::int64_t index = 0; index < arena.deals; ++index, ++played) {
      AddDeal(rounds, index, comparison);
      if (!options.each_deal) continue;
      std::ranges::transform(rounds, points.begin(), [&](const Round& round) {
        return round.TruePoints(index);
      });
      ZIMO_RETURN_IF_ERROR(options.each_deal(played, points));
    }
    if (options.until_decided && comparison.Decided()) break;
  }
  return comparison;
}

}  // namespace zimo
