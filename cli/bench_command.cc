#include <cstdint>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "agents/roster.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/exec_flags.h"
#include "cli/output.h"
#include "env/rules/presets.h"
#include "eval/throughput.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

std::string ObservationNames() {
  std::string names = "none";
  for (const Encoder& encoder : Encoders()) {
    absl::StrAppend(&names, ", ", ShortName(encoder));
  }
  return names;
}

class BenchCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    options_.seconds = 3;
    flags.Rules(rules_);
    flags.Text("--observation", observation_, ObservationNames());
    flags.Threads(options_.env.threads);
    flags.Number("--tables", options_.env.tables, 1, kMaxTables,
                 "Tables in a batch");
    flags.Number("--seconds", options_.seconds, 0.001, 1e6, "How long to run");
    flags.Number("--steps", options_.steps, 1, std::int64_t{1} << 50,
                 "How many steps to run, rounded up to whole batches");
    flags.Exclude("--seconds", "--steps");
    flags.Seed(options_.env.seed);
    flags.Text("--replay", agent_,
               "Replay this agent's recorded actions, in place of random play");
    DeclareExecFlags(flags, exec_);
    flags.Json(json_);
    flags.Examples(
        "  zimo bench --rules xian --observation features --seconds 5\n"
        "  zimo bench --replay greedy");
  }

  FileUse Files() const override {
    return {.rules = {rules_}, .agents = {agent_}};
  }

  Status Run(const Flags& flags) override {
    ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                          LoadRules(rules_, flags.encoding()));
    ZIMO_ASSIGN_OR_RETURN(options_.env.observation,
                          ParseObservation(observation_));
    options_.env.rooms = {rules};
    std::unique_ptr<Agent> agent;
    if (!agent_.empty()) {
      ZIMO_ASSIGN_OR_RETURN(
          agent, MakeAgentOrProgram(agent_, rules, Coverage::kRequired, exec_));
      options_.agent = agent.get();
    }
    ZIMO_ASSIGN_OR_RETURN(const Throughput result, MeasureThroughput(options_));

    const double step_rate = static_cast<double>(result.steps) / result.seconds;
    const double hand_rate = static_cast<double>(result.hands) / result.seconds;
    const int bytes = ObservationBytes(options_.env.observation);
    if (json_) {
      return PrintLine(PrintJson({{"steps_per_second", step_rate},
                                  {"hands_per_second", hand_rate},
                                  {"observation_bytes", bytes},
                                  {"table_bytes", kBytesPerTable},
                                  {"allocations", result.allocations},
                                  {"checksum", result.checksum},
                                  {"steps", result.steps},
                                  {"hands", result.hands},
                                  {"seconds", result.seconds}}));
    }
    return PrintLine(absl::StrFormat(
        "%s, %d tables, %d thread(s), %d-byte observation\n"
        "%.2fM steps/s, %.0f hands/s, %d allocations, checksum %s",
        RulesName(rules), options_.env.tables, options_.env.threads, bytes,
        step_rate / 1e6, hand_rate, result.allocations, result.checksum));
  }

 private:
  std::string rules_ = "ningdu";
  std::string observation_ = "planes";
  std::string agent_;
  ThroughputOptions options_;
  ExecOptions exec_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeBenchCommand() {
  return std::make_unique<BenchCommand>();
}

}  // namespace zimo
