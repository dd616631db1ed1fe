#include "training/run/matches.h"

#include <algorithm>
#include <array>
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
          .threads = options.threads,
          .progress = [&options](std::int64_t) { return options.interrupt(); },
          .first_deal = edge(group.rank())};
}

StatusOr<Bot> PlayerOf(const BotFile& file) {
  StatusOr<Bot> bot = Bot::Create(file);
  if (bot.ok()) return bot;
  return Failure("training has diverged: ", bot.status().message());
}

StatusOr<std::string> PlayShareAgainstGreedy(const BotFile& file,
                                             const Rules& rules,
                                             ArenaOptions arena,
                                             std::optional<Seconds> limit) {
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, PlayerOf(file));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
  const Clock::time_point start = Clock::now();
  const std::int64_t share = arena.deals;
  PlayStats stats;
  // Each round is what should fit in the time that is left, at the pace so far.
  // The first walls are a rough guide, so a round grows only fourfold.
  std::int64_t round = limit ? std::max(arena.threads, 2) : share;
  while (round > 0 && stats.deals() < share) {
    arena.deals = std::min(round, share - stats.deals());
    ZIMO_ASSIGN_OR_RETURN(const PlayStats played,
                          Evaluate(room, bot, GreedyAgent(), arena));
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
                                          const Rules& rules,
                                          const ArenaOptions& arena) {
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, PlayerOf(file));
  ZIMO_ASSIGN_OR_RETURN(const Bot other, Bot::Create(other_file));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
  const std::array<const Agent*, 1> entrants = {&bot};
  ZIMO_ASSIGN_OR_RETURN(
      const Comparison comparison,
      Compare(room, entrants, other, {.arena = arena, .remove_luck = true}));
  return comparison.entrants[0].points;
}

}  // namespace

StatusOr<PlayStats> PlayGreedy(const BotFile& bot, const MatchOptions& options,
                               ProcessGroup& group,
                               std::optional<Seconds> time_limit) {
  ZIMO_ASSIGN_OR_RETURN(
      const std::vector<std::string> shares,
      GatherResults(
          group, PlayShareAgainstGreedy(bot, options.rules,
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
  ZIMO_ASSIGN_OR_RETURN(const Bot bot, PlayerOf(file));
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(options.rules));
  ZIMO_ASSIGN_OR_RETURN(const PlayStats stats,
                        Evaluate(room, bot, bot,
                                 {.deals = std::min(options.deals, kMostWalls),
                                  .seed = options.seed,
                                  .purpose = WallsFor::kSelection,
                                  .threads = options.threads,
                                  .progress = [&options](std::int64_t) {
                                    return options.interrupt();
                                  }}));
  return stats.ToJson()["drawn_rate"].get<double>();
}

StatusOr<RunningMean> PlayBot(const BotFile& bot, const BotFile& other,
                              const MatchOptions& options,
                              ProcessGroup& group) {
  // A comparison starts at its seed's first wall, so each process has a seed.
  ArenaOptions arena = OwnShare(options, group);
  arena.seed = StreamSeed(options.seed, group.rank());
  return SumOverGroup(group,
                      PlayShareAgainstBot(bot, other, options.rules, arena));
}

}  // namespace zimo
