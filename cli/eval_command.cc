#include <cstdint>
#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/roster.h"
#include "base/json.h"
#include "base/thread_pool.h"
#include "cli/bots_own_rules.h"
#include "cli/commands.h"
#include "cli/eval_text.h"
#include "cli/exec_flags.h"
#include "cli/output.h"
#include "cli/output_file.h"
#include "cli/progress.h"
#include "cli/stop_signal.h"
#include "eval/evaluation.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

class EvalCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    options_.arena.threads = AvailableCores();
    options_.arena.deals = kUsualDeals;
    flags.Rules(rules_);
    flags.Texts("--agent", agents_,
                "random, greedy, planner, pretrained, a bot file, a run's "
                "folder or exec:COMMAND. Repeat it to compare agents on the "
                "same walls, or without --against for a round robin");
    flags.Require("--agent");
    flags.Text("--against", against_, "The agent in the other seats");
    flags.Number("--deals", options_.arena.deals, 1, kMaxDeals,
                 "Walls, each played once from every seat");
    flags.Number(
        "--matches", options_.arena.deals, 1, kMaxDeals,
        "Play this many whole matches instead, by the real dealer rule");
    flags.HideDefault("--matches");
    flags.Exclude("--deals", "--matches");
    flags.Switch("--until-decided", options_.until_decided,
                 "Stop once the agents differ, or at --deals (then 200000)");
    flags.Switch("--remove-luck", options_.remove_luck,
                 "Take the luck of the draw out of the points");
    flags.Text("--per-wall", per_wall_path_,
               "A JSON Lines file to write each wall's points to");
    flags.Seed(options_.arena.seed);
    flags.Threads(options_.arena.threads);
    flags.AnyRules(any_rules_);
    DeclareExecFlags(flags, exec_);
    flags.Json(json_);
    flags.Examples(
        "  zimo eval --agent pretrained --against greedy --deals 20000\n"
        "  zimo eval --rules xian --agent pretrained --matches 200\n"
        "  zimo eval --agent 'exec:./our_bot' --against pretrained\n"
        "  zimo eval --agent runs/a --agent runs/b --against greedy "
        "--until-decided\n"
        "  zimo eval --agent greedy --agent planner --agent pretrained");
  }

  FileUse Files() const override {
    FileUse use = {
        .rules = {rules_}, .agents = agents_, .outputs = {per_wall_path_}};
    use.agents.push_back(against_);
    return use;
  }

  Status Run(const Flags& flags) override {
    options_.arena.matches = flags.Given("--matches");
    if (options_.until_decided && !options_.arena.matches &&
        !flags.Given("--deals")) {
      options_.arena.deals = kDealsToDecide;
    }
    const bool round_robin = agents_.size() > 1 && !flags.Given("--against");
    if (!round_robin) agents_.push_back(against_);
    ZIMO_ASSIGN_OR_RETURN(const Rules named,
                          LoadRules(rules_, flags.encoding()));
    ZIMO_ASSIGN_OR_RETURN(
        const Rules rules,
        RulesForAgents(flags, named, agents_, CoverageFor(any_rules_)));
    ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
    if (flags.Given("--per-wall")) {
      CatchStopSignals();
      exec_.interrupted = StopRequested;
      ZIMO_ASSIGN_OR_RETURN(per_wall_, OutputFile::Create(per_wall_path_));
    }
    std::vector<std::unique_ptr<Agent>> agents;
    std::vector<NamedPlayer> players;
    for (const std::string& name : agents_) {
      ZIMO_ASSIGN_OR_RETURN(
          agents.emplace_back(),
          MakeAgentOrProgram(name, rules, CoverageFor(any_rules_), exec_));
      players.push_back({name, {agents.back().get()}});
    }

    ZIMO_ASSIGN_OR_RETURN(const Json answer, Play(room, players, round_robin));
    if (per_wall_) ZIMO_RETURN_IF_ERROR(per_wall_->Commit());
    const std::string text =
        json_ ? PrintJson(answer) : DescribeEvaluation(answer);
    if (!IsStandardOutput(per_wall_path_)) return PrintLine(text);
    std::cerr << text << "\n";
    return Ok();
  }

 private:
  // `agents` end with the opponent, unless it is a round robin.
  StatusOr<Json> Play(const Room& room, std::span<const NamedPlayer> agents,
                      bool round_robin) {
    const auto entrants = agents.first(round_robin ? 1 : agents.size() - 1);
    const std::int64_t most = options_.arena.deals * std::ssize(entrants);
    Progress progress;
    EvaluationOptions options = {options_};
    options.comparison.arena.progress = [&](std::int64_t done) {
      progress.Show(static_cast<double>(done) / static_cast<double>(most),
                    absl::StrCat(done, " of ", most));
      if (!StopRequested()) return Ok();
      return Failure("stopped; ", per_wall_path_, " is unchanged");
    };
    if (per_wall_) {
      options.each_wall = [&](const Json& wall) {
        return per_wall_->Write(PrintJson(wall) + "\n");
      };
    }
    return PlayEvaluation(room, agents, round_robin, options);
  }

  std::string rules_ = "ningdu";
  std::vector<std::string> agents_;
  std::string against_ = "greedy";
  ComparisonOptions options_;
  std::string per_wall_path_;
  std::unique_ptr<OutputFile> per_wall_;
  ExecOptions exec_;
  bool any_rules_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeEvalCommand() {
  return std::make_unique<EvalCommand>();
}

}  // namespace zimo
