// The flags of `zimo train` and `zimo imitate`. Each overrides a field of the
// training config.

#ifndef ZIMO_CLI_TRAIN_FLAGS_H_
#define ZIMO_CLI_TRAIN_FLAGS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/thread_pool.h"
#include "cli/command.h"

namespace zimo {

inline constexpr std::string_view kTrainSummary = "Train a bot by self-play";
inline constexpr std::string_view kImitateSummary =
    "Train a bot to play as a game server's logs do";
inline constexpr std::string_view kTileCodesHelp =
    "The server's 34 numbers for 1m-9m, 1p-9p, 1s-9s and E S W N C F P";

enum class Learning : std::uint8_t { kSelfPlay, kFromLogs };

struct TrainFlags {
  explicit TrainFlags(Learning learning) : learning(learning) {}

  void Declare(Flags& flags) {
    learning == Learning::kSelfPlay ? DeclareSelfPlay(flags)
                                    : DeclareLogs(flags);
    flags.Switch("--all-rooms", all_rooms,
                 "Train one bot for every option of the preset");
    flags.Number("--minutes", minutes, 0.001, 1e6, "How long to train");
    flags.Number("--steps", steps, 1, std::int64_t{1} << 50,
                 "How many decisions to train on; repeatable bit for bit");
    flags.Exclude("--minutes", "--steps");
    flags.Seed(seed);
    flags.Number("--threads", threads, 1, kMaxThreads,
                 "Threads; all cores by default");
    flags.Text("--out", out, "The run's folder; a new one in runs/ by default");
    flags.Switch("--resume", resume, "Go on from the last checkpoint in --out");
    flags.Text("--init", init,
               "Start from pretrained, a bot file or a run's folder");
    flags.Text("--network", network,
               "A new policy's architecture: choices or resnet");
    flags.Exclude("--network", "--init");
    flags.Text("--critic", critic,
               "A critic of your own, from zimo.nn.save_critic");
    flags.Number("--keep-bots", keep_bots, 0, 1000,
                 "Keep this many bots along the way, in the run's bots/");
    flags.Text("--config", config, "A TrainConfig textproto");
    flags.Texts("--set", overrides,
                "NAME=VALUE, or a textproto, laid over the config");
    flags.Text("--device", device, "cpu or cuda");
    flags.Switch("--print-config", print_config, "Print the config and stop");
    flags.Json(json);
  }

  FileUse Files() const {
    FileUse use = {.inputs = logs, .rules = {rules}};
    use.inputs.push_back(config);
    // A new run sets aside what it finds in the way, which must not be its
    // logs.
    if (!out.empty() && !resume) use.outputs = {out + "/metrics.jsonl"};
    return use;
  }

  void DeclareLogs(Flags& flags) {
    flags.Texts(
        "--logs", logs,
        "JSON Lines of logs or records, perhaps compressed, or folders of them",
        /*several=*/true);
    flags.Texts("--player", players, "Learn only from these players' decisions",
                /*several=*/true);
    flags.Text("--tile-codes", tile_codes, std::string(kTileCodesHelp));
    flags.Rules(rules);
    flags.HideDefault("--rules");
    flags.Examples(
        "  zimo imitate --logs monday.jsonl.gz --out runs/clone --minutes 5\n"
        "  zimo imitate --logs hands.jsonl --player p17 --network resnet");
  }

  void DeclareSelfPlay(Flags& flags) {
    flags.Rules(rules);
    flags.Text("--teacher", teacher,
               "An agent that the policy first learns to imitate");
    flags.Text("--anchor", anchor,
               "A bot that the policy stays near, and by default starts from");
    flags.AnyRules(any_rules);
    flags.Examples(
        "  zimo train\n"
        "  zimo train --rules xian --minutes 10 --out runs/xian\n"
        "  zimo train --out runs/xian --resume\n"
        "  zimo train --rules room.textproto --init pretrained\n"
        "  zimo train --network resnet --teacher pretrained --minutes 30\n"
        "  zimo train --set ppo.entropy=0.01");
  }

  Learning learning;
  std::vector<std::string> logs;
  std::vector<std::string> players;
  std::string tile_codes;
  std::string anchor;
  std::string rules = "ningdu";
  bool all_rooms = false;
  bool any_rules = false;
  double minutes = 2;
  std::int64_t steps = 0;
  std::uint64_t seed = 0;
  int threads = 0;
  std::string out;
  bool resume = false;
  std::string init;
  std::string network = "choices";
  std::string critic;
  std::string teacher;
  int keep_bots = 0;
  std::string config;
  std::vector<std::string> overrides;
  std::string device = "cpu";
  bool print_config = false;
  bool json = false;
};

}  // namespace zimo

#endif  // ZIMO_CLI_TRAIN_FLAGS_H_
