#include "cli/train_command.h"

#include <iostream>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "base/json.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/stop_signal.h"
#include "cli/train_flags.h"
#include "cli/train_summary.h"
#include "env/rules/rules_json.h"
#include "proto/rules_file.h"
#include "proto/text_proto.h"
#include "training/assignment.h"
#include "training/config.h"
#include "training/run/run.h"
#include "training/starting_point.h"

namespace zimo {
namespace {

std::string ProgressText(const RunProgress& progress) {
  const int left = static_cast<int>(progress.seconds_left);
  std::string pace =
      absl::StrFormat("%s, %.0fK steps/s, %d:%02d left", progress.stage,
                      progress.steps_per_second / 1e3, left / 60, left % 60);
  if (!progress.strength) return pace;
  return absl::StrFormat(
      "%s, %s at %.0f%%", pace,
      progress.agreement
          ? absl::StrFormat("%.1f%% agreement", 100 * *progress.agreement)
          : StrengthText(*progress.strength) + " against greedy",
      100 * progress.probed_at);
}

class TrainCommand : public Command {
 public:
  TrainCommand(ProcessGroup& group, Learning learning)
      : group_(group), flags_(learning) {}

  void Declare(Flags& flags) override { flags_.Declare(flags); }

  FileUse Files() const override { return flags_.Files(); }

  Status Run(const Flags& given) override {
    RunRequest request = {.changes = {},
                          .chosen = {},
                          .folder = flags_.out,
                          .resume = flags_.resume,
                          .needs_logs = flags_.learning == Learning::kFromLogs};
    ZIMO_RETURN_IF_ERROR(ReadChanges(given, request));
    if (flags_.print_config) {
      ZIMO_ASSIGN_OR_RETURN(const TrainConfig config,
                            NewRunConfig(request.changes, request.chosen));
      return PrintLine(absl::StripAsciiWhitespace(ConfigText(config)));
    }

    CatchStopSignals();
    std::optional<Progress> progress;
    request.stop_requested = StopRequested;
    request.say = [&](const std::string& text) {
      progress.emplace();
      std::cerr << text << "\n";
    };
    request.show = [&](const RunProgress& now) {
      if (progress) progress->Show(now.fraction, ProgressText(now));
    };
    ZIMO_ASSIGN_OR_RETURN(const RunResult result, RunTraining(request, group_));
    progress.reset();
    if (group_.rank() != 0) return Ok();
    return PrintLine(flags_.json ? PrintJson(RunResultToJson(result))
                                 : RunSummary(result));
  }

 private:
  // The config file, then each --set, then the other flags.
  Status ReadChanges(const Flags& given, RunRequest& request) const {
    const std::string settings_encoding =
        flags_.learning == Learning::kFromLogs ? "" : given.encoding();
    TrainConfig& config = request.changes;
    if (given.Given("--config")) {
      ZIMO_ASSIGN_OR_RETURN(config,
                            ReadConfig(flags_.config, settings_encoding));
      ZIMO_ASSIGN_OR_RETURN(request.chosen, ChosenIn(config).In(flags_.config));
    }
    for (TrainConfig* layers : {&config, &request.chosen}) {
      ZIMO_RETURN_IF_ERROR(AddFlags(given, *layers));
    }
    if (!settings_encoding.empty() && IsRulesPath(config.rules())) {
      ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                            LoadRules(config.rules(), settings_encoding));
      config.set_rules(PrintJson(RulesToJson(rules)));
    }
    if (flags_.learning == Learning::kFromLogs &&
        config.logs().files().empty() && !flags_.resume &&
        !flags_.print_config) {
      return BadInput("--logs is required");
    }
    return Ok();
  }

  Status AddFlags(const Flags& given, TrainConfig& config) const {
    for (const std::string& bytes : flags_.overrides) {
      ZIMO_ASSIGN_OR_RETURN(const std::string text,
                            ReadSettings(StreamOf("--set", bytes)));
      ZIMO_ASSIGN_OR_RETURN(
          const TrainConfig changes,
          ParseConfig(AssignmentAsTextProto(text)).In("--set"));
      Overlay(changes, config);
    }
    if (given.Given("--rules")) config.set_rules(flags_.rules);
    if (given.Given("--encoding")) config.set_encoding(given.encoding());
    if (given.Given("--all-rooms")) config.set_all_rooms(flags_.all_rooms);
    if (given.Given("--minutes")) config.set_minutes(flags_.minutes);
    if (given.Given("--steps")) config.set_steps(flags_.steps);
    if (given.Given("--seed")) config.set_seed(flags_.seed);
    if (given.Given("--threads")) config.set_threads(flags_.threads);
    if (given.Given("--init")) config.set_init(flags_.init);
    if (given.Given("--network")) {
      config.mutable_network()->set_architecture(flags_.network);
    }
    if (given.Given("--critic")) {
      config.mutable_network()->set_critic(flags_.critic);
    }
    if (given.Given("--keep-bots")) config.set_keep_bots(flags_.keep_bots);
    if (given.Given("--device")) config.set_device(flags_.device);
    if (flags_.learning == Learning::kFromLogs) {
      AddLogFlags(given, config);
      return Ok();
    }
    if (given.Given("--any-rules")) config.set_any_rules(flags_.any_rules);
    if (given.Given("--teacher")) {
      config.mutable_teacher()->set_agent(flags_.teacher);
    }
    if (given.Given("--anchor")) {
      config.mutable_anchor()->set_bot(flags_.anchor);
    }
    return Ok();
  }

  void AddLogFlags(const Flags& given, TrainConfig& config) const {
    proto::LogsConfig& logs = *config.mutable_logs();
    if (given.Given("--logs")) {
      logs.mutable_files()->Assign(flags_.logs.begin(), flags_.logs.end());
    }
    if (given.Given("--player")) {
      logs.mutable_players()->Assign(flags_.players.begin(),
                                     flags_.players.end());
    }
    if (given.Given("--tile-codes")) logs.set_tile_codes(flags_.tile_codes);
    if (given.Given("--rules")) logs.set_override_rules(!config.all_rooms());
  }

  ProcessGroup& group_;
  TrainFlags flags_;
};

}  // namespace

std::unique_ptr<Command> MakeTrainCommand(ProcessGroup& group,
                                          Learning learning) {
  return std::make_unique<TrainCommand>(group, learning);
}

}  // namespace zimo
