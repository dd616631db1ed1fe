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
#include "training/config.h"
#include "training/run/run.h"

namespace zimo {
namespace {

std::string ProgressText(const RunProgress& progress) {
  const int left = static_cast<int>(progress.seconds_left);
  if (progress.agreement) {
    return absl::StrFormat("%.0fK steps/s, %d:%02d left, %.1f%% agreement",
                           progress.steps_per_second / 1e3, left / 60,
                           left % 60, 100 * *progress.agreement);
  }
  return absl::StrFormat(
      "%.0fK steps/s, %d:%02d left, %s against greedy",
      progress.steps_per_second / 1e3, left / 60, left % 60,
      progress.strength ? StrengthText(*progress.strength) : "?");
}

class TrainCommand : public Command {
 public:
  TrainCommand(ProcessGroup& group, Learning learning)
      : group_(group), flags_(learning) {}

  void Declare(Flags& flags) override { flags_.Declare(flags); }

  FileUse Files() const override { return flags_.Files(); }

  Status Run(const Flags& given) override {
    RunRequest request = {.changes = {},
                          .folder = flags_.out,
                          .resume = flags_.resume,
                          .needs_logs = flags_.learning == Learning::kFromLogs};
    ZIMO_ASSIGN_OR_RETURN(request.changes, Changes(given));
    if (flags_.print_config) return PrintConfig(request.changes);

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
  StatusOr<TrainConfig> Changes(const Flags& given) const {
    const std::string settings_encoding =
        flags_.learning == Learning::kFromLogs ? "" : given.encoding();
    TrainConfig config;
    if (given.Given("--config")) {
      ZIMO_ASSIGN_OR_RETURN(config,
                            ReadConfig(flags_.config, settings_encoding));
    }
    for (const std::string& bytes : flags_.overrides) {
      ZIMO_ASSIGN_OR_RETURN(const std::string text,
                            ReadSettings(StreamOf("--set", bytes)));
      ZIMO_ASSIGN_OR_RETURN(const TrainConfig changes,
                            ParseConfig(text).In("--set"));
      Overlay(changes, config);
    }
    if (given.Given("--rules")) config.set_rules(flags_.rules);
    if (given.Given("--encoding")) config.set_encoding(given.encoding());
    if (!settings_encoding.empty() && IsRulesPath(config.rules())) {
      ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                            LoadRules(config.rules(), settings_encoding));
      config.set_rules(PrintJson(RulesToJson(rules)));
    }
    if (given.Given("--all-rooms")) config.set_all_rooms(flags_.all_rooms);
    if (given.Given("--minutes")) config.set_minutes(flags_.minutes);
    if (given.Given("--steps")) config.set_steps(flags_.steps);
    if (given.Given("--seed")) config.set_seed(flags_.seed);
    if (given.Given("--threads")) config.set_threads(flags_.threads);
    if (given.Given("--init")) config.set_init(flags_.init);
    if (given.Given("--network")) {
      config.mutable_network()->set_architecture(flags_.network);
    }
    if (given.Given("--keep-bots")) config.set_keep_bots(flags_.keep_bots);
    if (given.Given("--device")) config.set_device(flags_.device);
    if (flags_.learning == Learning::kFromLogs) {
      ZIMO_RETURN_IF_ERROR(AddLogFlags(given, config));
      return config;
    }
    if (given.Given("--teacher")) {
      config.mutable_teacher()->set_agent(flags_.teacher);
    }
    if (given.Given("--anchor")) {
      config.mutable_anchor()->set_bot(flags_.anchor);
    }
    return config;
  }

  Status AddLogFlags(const Flags& given, TrainConfig& config) const {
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
    if (!logs.files().empty() || flags_.resume || flags_.print_config) {
      return Ok();
    }
    return BadInput("--logs is required");
  }

  static Status PrintConfig(const TrainConfig& changes) {
    TrainConfig config = DefaultConfig();
    Overlay(changes, config);
    ZIMO_ASSIGN_OR_RETURN(config, ResolveConfig(config));
    return PrintLine(absl::StripAsciiWhitespace(ConfigText(config)));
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
