#include "training/run/matches.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "agents/bot/bot.h"
#include "agents/greedy.h"
#include "base/json.h"
#include "eval/arena.h"
#include "eval/comparison.h"
#include "training/gather.h"
#include "training/rollout/actor.h"

namespace zimo {
namespace {

ArenaOptions OwnShare(const MatchOptions& options, const ProcessGroup& group) {
  const auto edge = [&](int rank) {
    return options.deals * rank / group.size();
  };
  return {.deals = edge(group.rank() + 1) - edge(group.rank()),
          .seed = options.seed,
          .purpose = WallsFor::kSelection,
          .threads = options.trainer.threads(),
          .progress = [&options](std::int64_t) { return options.interrupt(); },
          .first_deal = edge(group.rank())};
}

StatusOr<BatchableBot> TrainedBot(const BotFile& file) {
  StatusOr<BatchableBot> bot = BatchableBot::Create(file);
  if (bot.ok()) return bot;
  return Failure("training has diverged: ", bot.status().message());
}

StatusOr<std::string> PlayShareAgainstGreedy(const BotFile& file,
                                             const Trainer& trainer,
                                             ArenaOptions arena,
                                             std::optional<Seconds> limit) {
  ZIMO_ASSIGN_OR_RETURN(const BatchableBot bot, TrainedBot(file));
  ZIMO_ASSIGN_OR_RETURN(const Player player, trainer.PlayerOf(bot));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(trainer.family().base()));
  const GreedyAgent greedy;
  const Clock::time_point start = Clock::now();
  const std::int64_t share = arena.deals;
  PlayStats stats;
  // Each round is what should fit in the time that is left, at the pace so far.
  // The first walls are a rough guide, so a round grows only fourfold.
  const int fewest =
      std::max(arena.threads, 2) * (player.policy ? kDealsInBatch : 1);
  std::int64_t round = limit ? fewest : share;
  while (round > 0 && stats.deals() < share) {
    arena.deals = std::min(round, share - stats.deals());
    ZIMO_ASSIGN_OR_RETURN(const PlayStats played,
                          Evaluate(room, player, Player{&greedy}, arena));
    stats += played;
    arena.first_deal += arena.deals;
    const double time_left =
        limit.value_or(Seconds()) / (Clock::now() - start) - 1;
    round = static_cast<std::int64_t>(static_cast<double>(stats.deals()) *
                                      std::min(time_left, 4.0));
  }
  return stats.Pack();
}

StatusOr<RunningMean> PlayShareAgainstBot(const BotFile& file,
                                          const BotFile& other_file,
                                          const Trainer& trainer,
                                          const ArenaOptions& arena) {
  ZIMO_ASSIGN_OR_RETURN(const BatchableBot bot, TrainedBot(file));
  ZIMO_ASSIGN_OR_RETURN(const BatchableBot other,
                        BatchableBot::Create(other_file));
  ZIMO_ASSIGN_OR_RETURN(const Player player, trainer.PlayerOf(bot));
  ZIMO_ASSIGN_OR_RETURN(const Player against, trainer.PlayerOf(other));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(trainer.family().base()));
  ZIMO_ASSIGN_OR_RETURN(const Comparison comparison,
                        Compare(room, std::span(&player, 1), against,
                                {.arena = arena, .remove_luck = true}));
  return comparison.entrants[0].points;
}

}  // namespace

StatusOr<PlayStats> PlayGreedy(const BotFile& bot, const MatchOptions& options,
                               ProcessGroup& group,
                               std::optional<Seconds> time_limit) {
  ZIMO_ASSIGN_OR_RETURN(
      const std::vector<std::string> shares,
      GatherResults(
          group, PlayShareAgainstGreedy(bot, options.trainer,
                                        OwnShare(options, group), time_limit)));
  PlayStats stats;
  for (const std::string& packed : shares) {
    ZIMO_ASSIGN_OR_RETURN(const PlayStats share, PlayStats::Unpack(packed));
    stats += share;
  }
  return stats;
}

StatusOr<double> DrawnShareAmongCopies(const BotFile& file,
                                       const MatchOptions& options) {
  constexpr std::int64_t kMostWalls = 200;
  const Trainer& trainer = options.trainer;
  ZIMO_ASSIGN_OR_RETURN(const BatchableBot bot, TrainedBot(file));
  ZIMO_ASSIGN_OR_RETURN(const Player player, trainer.PlayerOf(bot));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(trainer.family().base()));
  ArenaOptions arena = OwnShare(options, ProcessGroup());
  arena.deals = std::min(arena.deals, kMostWalls);
  ZIMO_ASSIGN_OR_RETURN(const PlayStats stats,
                        Evaluate(room, player, player, arena));
  return stats.ToJson()["drawn_rate"].get<double>();
}

StatusOr<RunningMean> PlayBot(const BotFile& bot, const BotFile& other,
                              const MatchOptions& options,
                              ProcessGroup& group) {
  // A comparison starts at its seed's first wall, so each process has a seed.
  ArenaOptions arena = OwnShare(options, group);
  arena.seed = StreamSeed(options.seed, group.rank());
  return SumOverGroup(group,
                      PlayShareAgainstBot(bot, other, options.trainer, arena));
}

}  // namespace zimo
